# shellcheck shell=bash
# Installs from conda-forge the programs that the system lacks or has too old. Each gets an
# environment in the checkout, and only its own commands go on the PATH.

declare -r conda_directory=$root/.cache/conda
declare -r tool_directory=$conda_directory/bin
export PATH=$tool_directory:$PATH

# has_version MIN_VERSION COMMAND...: whether the first version that COMMAND prints is new enough.
has_version() {
    local -r min_version=$1
    shift
    [[ $("$@" 2>/dev/null) =~ [0-9]+(\.[0-9]+)* ]] || return
    printf '%s\n' "$min_version" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet
}

# create_environment NAME SPEC...
create_environment() {
    local -r directory=$conda_directory/$1
    shift
    local installer
    installer=$(command -v micromamba mamba conda | head -n 1) || true
    [[ -n $installer ]] ||
        die "this system lacks $*. Install micromamba, mamba or conda, and ./dev gets it from conda-forge."
    say "installing $* from conda-forge"
    rm -rf "$directory"
    mkdir -p "$tool_directory"
    "$installer" create --quiet --yes --prefix "$directory" --override-channels --channel conda-forge "$@" ||
        die "$installer could not install $*"
}

# write_wrapper NAME PROGRAM [ARGUMENT...] makes the command NAME run PROGRAM with those arguments.
write_wrapper() {
    local -r wrapper=$tool_directory/$1
    shift
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$wrapper"
    chmod +x "$wrapper"
}

# install_commands ENVIRONMENT 'SPEC...' COMMAND...
install_commands() {
    local -r environment=$1
    local -a specs
    read -ra specs <<<"$2"
    shift 2
    create_environment "$environment" "${specs[@]}"
    local name
    for name in "$@"; do
        write_wrapper "$name" "$conda_directory/$environment/bin/$name"
    done
}

# install_gcc MAJOR_VERSION SUFFIX provides gcc, g++, cc and c++, each with SUFFIX.
install_gcc() {
    local -r version=$1 suffix=$2 machine=$(uname -m)
    local -r compilers=$conda_directory/gcc-$version/bin/$machine-conda-linux-gnu
    create_environment "gcc-$version" "gxx_impl_linux-${machine/x86_64/64}=$version"

    # The compiler must use the system's multiarch directories, and put no run path into programs.
    # Its libstdc++ and libgcc are newer than the system's, so they link those statically, but for
    # the unwinder, which a process must share.
    local -r specs_file=$("$compilers-gcc" -print-file-name=specs)
    sed -i 's/%{!static:-rpath [^}]*}//' "$specs_file"
    printf '\n*multilib:\n.:../lib:%s ;\n\n' "$(multiarch)" >>"$specs_file"
    printf '%%rename libgcc shared_libgcc\n\n*libgcc:\n-lgcc %%(shared_libgcc)\n\n' >>"$specs_file"
    local name
    for name in gcc cc; do
        write_wrapper "$name$suffix" "$compilers-gcc" --sysroot=/
    done
    for name in g++ c++; do
        write_wrapper "$name$suffix" "$compilers-g++" --sysroot=/ -static-libstdc++
    done
}

# CMake records its own path, the compiler and the toolchain file when it first configures.
reset_build_directories() {
    rm -rf "$root"/build/*/{CMakeCache.txt,CMakeFiles,build.ninja}
}

install_build_tools() {
    if [[ -z ${CXX:-} && $(uname -s) == Linux ]] && ! has_version "$gcc_version" c++ -dumpversion; then
        install_gcc "$gcc_version" ''
        reset_build_directories
    fi
    if ! has_version "$cmake_version" cmake --version; then
        install_commands cmake "cmake=$cmake_version" cmake cpack ctest
        reset_build_directories
    fi
}

install_node() {
    has_version "$node_version" node --version ||
        install_commands node "nodejs=$node_version" node npm npx
}

install_dotnet() {
    has_version "$dotnet_version" dotnet --version && return
    create_environment dotnet "dotnet-sdk=$dotnet_version"
    local -r sdk=$conda_directory/dotnet/lib/dotnet
    # The invariant culture needs no ICU.
    write_wrapper dotnet env "DOTNET_ROOT=$sdk" DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false "$sdk/dotnet"
}

install_windows_dotnet_runtime() {
    [[ -f $conda_directory/dotnet-windows/dotnet/dotnet.exe ]] ||
        CONDA_SUBDIR=win-64 create_environment dotnet-windows --no-deps "dotnet-runtime=$dotnet_version"
}

install_oldest_gcc() {
    command -v "g++-$oldest_gcc_version" >/dev/null ||
        install_gcc "$oldest_gcc_version" "-$oldest_gcc_version"
}

install_mingw() {
    has_version "$mingw_version" x86_64-w64-mingw32-g++ -dumpversion ||
        install_commands mingw "gxx_impl_win-64=$mingw_version" \
            x86_64-w64-mingw32-{gcc,g++,ar,ranlib,strip,objdump,windres}
}

# Debian's cross compiler is too old, and its zlib for Arm needs root to add the architecture.
install_arm64_toolchain() {
    has_version "$arm64_gcc_version" aarch64-conda-linux-gnu-g++ -dumpversion ||
        install_commands arm64 "gxx_impl_linux-aarch64=$arm64_gcc_version" \
            aarch64-conda-linux-gnu-{gcc,g++,ar,ranlib,strip,objdump}
    [[ -f $conda_directory/arm64-libraries/lib/libz.a ]] ||
        CONDA_SUBDIR=linux-aarch64 create_environment arm64-libraries zlib
}

install_python_linters() {
    { has_version "$ruff_version" ruff --version && has_version "$mypy_version" mypy --version; } ||
        install_commands python-linters "ruff=$ruff_version mypy=$mypy_version" ruff mypy
}

install_stylua() {
    has_version "$stylua_version" stylua --version ||
        install_commands stylua "stylua=$stylua_version" stylua
}

# Debian has these, and Ubuntu 24.04 does not.
install_llvm() {
    if has_apt && apt-cache show "${llvm_packages[@]}" >/dev/null 2>&1; then
        install_missing "${llvm_packages[@]}"
    elif ! command -v "clang-tidy-$llvm_version" >/dev/null; then
        create_environment llvm {clangxx,clang-tools,compiler-rt}"=$llvm_version"
        local -r programs=$conda_directory/llvm/bin
        local name
        for name in clang clang++; do
            write_wrapper "$name-$llvm_version" "$programs/$name" --no-default-config --sysroot=/
        done
        for name in clang-format clang-tidy; do
            write_wrapper "$name-$llvm_version" "$programs/$name"
        done
    fi
}

# conda-forge has no C++ library for WASI, so a system without this LLVM uses its default one.
install_wasm_compiler() {
    if has_apt && apt-cache show "${wasm_packages[@]}" >/dev/null 2>&1; then
        install_missing "${wasm_packages[@]}"
    else
        install_missing "${default_wasm_packages[@]}"
    fi
}

# Prints the directory of GCC's standard library. Clang's default may be too old for C++23.
get_gcc_install_directory() {
    realpath "$(dirname "$(g++ -print-libgcc-file-name)")"
}

# configure_with_clang PRESET
configure_with_clang() {
    CXXFLAGS=--gcc-install-dir=$(get_gcc_install_directory) LDFLAGS=-static-libstdc++ \
        configure_preset "$1"
}
