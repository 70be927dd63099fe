# A toolchain for 64-bit Windows: MinGW from the PATH, with Debian's packages for the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)

include(${CMAKE_CURRENT_LIST_DIR}/CrossHeaders.cmake)
set(sysroot ${system}/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH ${sysroot})

# So that a game ships no library but ours.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(ZLIB_LIBRARY ${sysroot}/lib/libz.a CACHE FILEPATH "")
foreach(name zconf.h zlib.h)
    file(CREATE_LINK ${sysroot}/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
set(ZLIB_INCLUDE_DIR ${headers} CACHE PATH "")
