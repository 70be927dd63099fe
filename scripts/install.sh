# shellcheck shell=bash
# Installs system packages as root, with sudo, or into a private prefix.

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Prints those of the packages given that neither the system nor the private prefix has.
list_missing_packages() {
    local installed package
    installed=$'\n'$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')$'\n'
    for package in "$@"; do
        if [[ $installed != *$'\n'"installed $package"$'\n'* ]] && ! is_in_private_prefix "$package"; then
            printf '%s\n' "$package"
        fi
    done
}

# Prompts for a password only on a terminal.
can_sudo() {
    command -v sudo >/dev/null || return 1
    sudo --non-interactive true 2>/dev/null || { [[ -t 2 ]] && sudo --validate; }
}

# install_with_apt env|sudo PACKAGE...
install_with_apt() {
    local -ra apt=("$1" DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    shift
    # One broken source fails the update, though the packages may well be in another.
    "${apt[@]}" update || true
    "${apt[@]}" install --no-install-recommends --no-remove "$@"
}

# Without apt nothing can be checked, so the list is shown until a first build has been set up.
print_required_packages() {
    [[ ! -f $build_dir/build.ninja ]] || return 0
    say "this is not Debian or Ubuntu, so install your system's equivalents of these yourself:"
    say "  $*"
}

install_missing() {
    if ! has_apt; then
        print_required_packages "$@"
        return
    fi
    refresh_private_prefix
    local -a missing
    mapfile -t missing < <(list_missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0

    say "installing ${missing[*]}"
    if ((EUID == 0)); then
        install_with_apt env "${missing[@]}" && return
    elif can_sudo; then
        install_with_apt sudo "${missing[@]}" && return
    else
        install_privately "${missing[@]}" && return
    fi
    say "that failed. Debian 12, Ubuntu 24.04 and later have these packages; as root, run:"
    die "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
}
