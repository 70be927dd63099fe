# shellcheck shell=bash
# Completion for wildfire. It asks the program, so it knows every option and scenario.
_wildfire() {
    local -r program=$1 word=$2 previous=$3
    local choices=
    if ((COMP_CWORD == 1)); then
        choices=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p')
    elif [[ $previous == --scenario ]]; then
        choices=$("$program" scenarios | awk 'NR > 1 { print $1 }')
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-h,\)\{0,1\}\(--[a-z][a-z0-9-]*\).*/\2/p' | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _wildfire wildfire
