# A toolchain for 64-bit Arm Linux: conda-forge's GCC from the PATH. Set CMAKE_FIND_ROOT_PATH to a
# prefix that has the target's zlib.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-conda-linux-gnu-g++)

include(${CMAKE_CURRENT_LIST_DIR}/CrossHeaders.cmake)

# So that programs need only the target's C library.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
set(ZLIB_USE_STATIC_LIBS ON)
