# shellcheck shell=bash
# The cross builds for Windows and Arm, and the build with the oldest supported GCC.

readonly windows_dir=$root/build/windows

need_mingw() {
    need_build_tools
    need "${windows_packages[@]}"
    step install_mingw
}

build_for_windows() {
    need_mingw
    step configure_preset windows
    step build_preset windows
}

# Builds tests/digests for Windows and for 64-bit Arm, both without Vulkan.
build_cross_digests() {
    need_mingw
    step install_arm64_toolchain
    local name
    for name in windows-no-vulkan arm64; do
        step configure_preset "$name"
        step build_preset "$name" print_digests
    done
}

build_with_oldest_gcc() {
    need_build_tools
    step install_oldest_gcc
    step configure_preset "gcc$oldest_gcc_version"
    step build_preset "gcc$oldest_gcc_version"
}
