# shellcheck shell=bash
# Everything that the project needs: the versions of its tools, and its system packages by their
# names in Debian and Ubuntu.

declare -r gcc_version=16
declare -r oldest_gcc_version=13
declare -r mingw_version=15
declare -r arm64_gcc_version=15
declare -r cmake_version=4.4
declare -r node_version=26
declare -r dotnet_version=10
declare -r llvm_version=22 # Exactly this, because each version formats and warns differently.
declare -r ruff_version=0.16
declare -r mypy_version=2.3
declare -r stylua_version=2.5

declare -ra build_packages=(
    libc6-dev binutils ninja-build ccache pkgconf
    libvulkan-dev glslc mesa-vulkan-drivers
    libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libutfcpp-dev
    libminizip-dev zlib1g-dev libxxhash-dev libhwy-dev libpng-dev libglm-dev libstb-dev
    libtiff-dev libgeotiff-dev libproj-dev
    libglfw3-dev libimgui-dev fonts-dejavu-core
    libtinygltf-dev libbullet-dev libbox2d-dev
)

declare -ra web_packages=(python3 wasi-libc)
declare -ra wasm_packages=({clang,lld}-"$llvm_version" lib{c++,clang-rt}-"$llvm_version"-dev-wasm32)
declare -ra default_wasm_packages=(clang lld lib{c++,clang-rt}-dev-wasm32)

# The client includes the server. minetest-server would also start one, on every network interface.
declare -ra luanti_packages=(minetest)

# The tests write and read PNG and zip files with other libraries than the product's.
declare -ra test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev libspng-dev libzip-dev vulkan-validationlayers
    ffmpeg xvfb xdotool git
    mono-mcs mono-runtime libmono-system-core4.0-cil
    "${web_packages[@]}" chromium chromium-driver python3-selenium
    "${luanti_packages[@]}"
)

declare -ra llvm_packages=(
    clang{,-format,-tidy}-"$llvm_version" "libclang-rt-$llvm_version-dev"
    "llvm-$llvm_version" # Its symbolizer names the frames in a sanitizer's report.
)
declare -ra lint_packages=(lua-check python3 shellcheck)
declare -ra windows_packages=(libz-mingw-w64-dev)
declare -ra wine_packages=(wine wine64)
declare -ra qemu_packages=(qemu-user)
declare -ra packaging_packages=(dpkg-dev file)
