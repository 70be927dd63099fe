#compdef wildfire
# It asks the program, so it knows every option and scenario.
local program=$words[1]
if ((CURRENT == 2)); then
    compadd -- $($program --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p')
elif [[ $words[CURRENT-1] == --scenario ]]; then
    compadd -- $($program scenarios | awk 'NR > 1 { print $1 }')
elif [[ $PREFIX == -* ]]; then
    compadd -- $($program $words[2] --help 2>/dev/null |
        sed -n 's/^  \(-h,\)\{0,1\}\(--[a-z][a-z0-9-]*\).*/\2/p')
else
    _files
fi
