# shellcheck shell=bash
# Formatting and static checks.

declare -ra source_directories=(include src apps bench bindings examples tests web)
declare -ra formatted_types=(c cpp hpp h comp glsl)
declare -r clang_format=clang-format-$llvm_version

# Prints the project's files that have one of the extensions given.
list_sources() {
    local -a names=()
    local extension
    for extension in "$@"; do
        names+=(-o -name "*.$extension")
    done
    find "${source_directories[@]/#/$root/}" -name node_modules -prune -o \
        -type f \( "${names[@]:1}" \) -print | sort
}

need_linters() {
    need "${lint_packages[@]}"
    step install_llvm
    step install_python_linters
    step install_stylua
}

format_sources() {
    need_linters
    local -a files
    mapfile -t files < <(list_sources "${formatted_types[@]}")
    "$clang_format" -i "${files[@]}"
    ruff format --quiet "$root"
    (cd "$root" && stylua integrations tests/luanti)
}

# Sources include the compiled kernels, so clang-tidy needs those, and nothing else built.
compile_kernels() {
    local -a kernels
    mapfile -t kernels < <(ninja -C "$build_dir" -t targets all | sed -n 's/^\([^/].*\.inc\): .*/\1/p')
    ((${#kernels[@]} == 0)) || compile "${kernels[@]}"
}

# Checks the C++ sources among the files given. Headers are checked where they are included.
tidy() {
    python3 "$root/scripts/tidy.py" --clang-tidy "clang-tidy-$llvm_version" --jobs "$cores" \
        --build-dir "$build_dir" --gcc-install-dir "$(get_gcc_install_directory)" -- "$@"
}

# These take seconds, so they always check the whole project.
lint_python() (
    cd "$root" && ruff check --quiet && ruff format --quiet --check && mypy --no-error-summary
)

lint_lua() (
    cd "$root" && luacheck --quiet integrations tests/luanti && stylua --check integrations tests/luanti
)

lint_typescript() {
    step build_preset "$preset" web_lint
}

lint_shell() (
    cd "$root" && shellcheck --external-sources --check-sourced dev .ci/run scripts/make_media.sh \
        packaging/completion.bash
)

# Runs every check, even after one has failed.
lint() {
    local file
    for file in "$@"; do
        [[ -f $file ]] || die "there is no file \"$file\""
    done
    need_test_tools
    need_linters
    step configure ON
    step compile build.ninja # Brings compile_commands.json up to date.
    step compile_kernels

    local -a files=() failed=()
    for file in "$@"; do
        [[ " ${formatted_types[*]} " != *" ${file##*.} "* ]] || files+=("$file")
    done
    if (($# == 0 || ${#files[@]} < $#)); then
        lint_python || failed+=(Python)
        lint_lua || failed+=(Lua)
        lint_typescript || failed+=(TypeScript)
        lint_shell || failed+=(shellcheck)
    fi
    python3 "$root/scripts/check_includes.py" || failed+=("the layers of includes")
    (($# > 0)) || mapfile -t files < <(list_sources "${formatted_types[@]}")
    if ((${#files[@]} > 0)); then
        "$clang_format" --dry-run --Werror "${files[@]}" || failed+=("clang-format (run ./dev format)")
        tidy "${files[@]}" || failed+=(clang-tidy)
    fi
    ((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
    say "$(($# > 0 ? $# : ${#files[@]})) files are clean"
}
