# shellcheck shell=bash
# Builds the sand's page, and serves it to this machine alone.

# serve_web [--port N] [--rules FILE.toml]
serve_web() {
    local port=8888 rules='' site=$build_dir/site
    while (($# > 0)); do
        [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
        case $1 in
        --port | --rules) [[ -n ${2:-} ]] || fail_with_usage "$1 needs a value" ;;&
        --port) port=$2 ;;
        --rules) rules=$2 ;;
        *) fail_with_usage "web takes --port N and --rules FILE.toml, and not \"$1\"" ;;
        esac
        shift 2
    done
    if [[ ! $port =~ ^[0-9]{1,5}$ ]] || ((10#$port > 65535)); then
        fail_with_usage "the port is \"$port\", but must be 0 to 65535"
    fi

    need_build_tools
    need "${web_packages[@]}"
    step install_node
    step install_wasm_compiler
    step configure OFF
    step compile web
    if [[ -n $rules ]]; then
        rm -rf "$site-custom"
        cp -R "$site" "$site-custom"
        site+=-custom
        "$build_dir/web/wildfire_web_export" "$site" "$rules"
    fi
    exec python3 "$root/scripts/serve.py" "$site" "$port"
}
