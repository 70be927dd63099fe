# shellcheck shell=bash
# For a user with neither root nor sudo: packages unpacked inside the checkout. Links to the
# system's own headers and libraries fill the gaps, which makes the prefix a whole sysroot.
# conda-forge cannot replace it, since that lacks Box2D and stb.

declare -r private_dir=$root/.cache/packages
declare -r prefix=$private_dir/root
declare -r private_list=$private_dir/unpacked.txt

is_in_private_prefix() {
    grep -qxF -- "$1" "$private_list" 2>/dev/null
}

# Such as x86_64-linux-gnu.
multiarch() {
    local -ra libraries=(/usr/lib/"$(uname -m)"-linux-gnu*)
    basename "${libraries[0]}"
}

download_packages() {
    local -r state=$private_dir/apt
    mkdir -p "$state"/{lists,cache/archives}/partial || return
    # The system's settings carry its proxy, but also hooks that only root may run.
    printf '#clear %s;\n' APT::Update::{Pre-Invoke,Post-Invoke,Post-Invoke-Success} >"$state/apt.conf"
    local -ra apt=(apt-get -qq -c "$state/apt.conf" -o Debug::NoLocking=true
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache")
    "${apt[@]}" update || true
    "${apt[@]}" install --download-only --no-install-recommends "$@"
}

unpack_packages() {
    mkdir -p "$prefix"/usr/{bin,lib,lib64} || return
    local directory archive name
    for directory in bin lib lib64; do
        ln -sfn "usr/$directory" "$prefix/$directory" || return
    done
    for archive in "$private_dir"/apt/cache/archives/*.deb; do
        name=$(dpkg-deb --field "$archive" Package) || return
        # The C library has to stay the one that the system's dynamic linker came with.
        if [[ $name != libc6 ]]; then
            dpkg-deb --fsys-tarfile "$archive" | tar -x --keep-directory-symlink -C "$prefix" || return
        fi
    done
}

# Packages name some of their own files by absolute paths.
relocate_packages() {
    local link target
    while IFS= read -r -d '' link; do
        target=$(readlink "$link")
        if [[ -e $prefix$target ]]; then
            ln -sfn "$prefix$target" "$link"
        fi
    done < <(find "$prefix" -type l -lname '/*' -xtype l -print0)
    # minetest also searches for its data in ../share/minetest.
    ln -sfn games/minetest "$prefix/usr/share/minetest"
    # Given a bare file name, a Vulkan driver is found on the library path.
    find "$prefix/usr/share" -path '*/vulkan/*.json' -exec sed -i 's|"/usr/lib/[^"]*/|"|' {} +
}

link_system_files() {
    local directory
    for directory in /usr/{include,lib/gcc,libexec/gcc,share/pkgconfig} \
        {/usr,}/lib{64,/"$(multiarch)"}; do
        if [[ -d $directory ]]; then
            mkdir -p "$prefix$directory"
            # cp reports errors for existing files, and for those that the user cannot read.
            cp --recursive --symbolic-link --no-clobber "$directory/." "$prefix$directory/" \
                2>/dev/null || true
        fi
    done
    touch "$private_list"
}

write_toolchain() {
    cat >"$private_dir/toolchain.cmake" <<TEXT
set(CMAKE_SYSROOT "\${CMAKE_CURRENT_LIST_DIR}/root")
set(CMAKE_BUILD_RPATH "\${CMAKE_SYSROOT}/usr/lib/$(multiarch)")
# DT_RPATH, unlike DT_RUNPATH, also applies to the libraries' own dependencies.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--disable-new-dtags)
TEXT
}

install_privately() {
    say "without root or sudo, they go into $private_dir"
    download_packages "$@" && unpack_packages || return
    [[ -f $private_list ]] || reset_build_directories
    relocate_packages && write_toolchain && link_system_files || return
    printf '%s\n' "$@" >>"$private_list"
}

# Links the system files that were installed after the prefix was created.
refresh_private_prefix() {
    if [[ -f $private_list && /var/lib/dpkg/status -nt $private_list ]]; then
        link_system_files
    fi
}

use_private_prefix() {
    [[ -f $private_list && ${CMAKE_TOOLCHAIN_FILE:-} != "$private_dir"/* ]] || return 0
    local libraries
    libraries=$prefix/usr/lib/$(multiarch)
    export PATH=$tool_directory:$prefix/usr/bin:$PATH
    export LD_LIBRARY_PATH=$libraries:$prefix/usr/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export XDG_DATA_DIRS=${XDG_DATA_DIRS:-/usr/local/share:/usr/share}:$prefix/usr/share
    export CMAKE_TOOLCHAIN_FILE=$private_dir/toolchain.cmake
    export LUA_PATH="$prefix/usr/share/lua/5.1/?.lua;$prefix/usr/share/lua/5.1/?/init.lua;;"
    export LUA_CPATH="$libraries/lua/5.1/?.so;;"
    export PKG_CONFIG_SYSROOT_DIR=$prefix
    export PKG_CONFIG_LIBDIR=$libraries/pkgconfig:$prefix/usr/share/pkgconfig
}
