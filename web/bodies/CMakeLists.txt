# The target `web_bodies` compiles the library's rigid bodies to WebAssembly.
find_program(WILDFIRE_WASM_COMPILER NAMES clang++-22 clang++ NAMES_PER_DIR HINTS /usr/bin
    DOC "A Clang that has a C++ library for WASI")
# Debian has its libraries under the target name that Clang deprecates.
set(WILDFIRE_WASM_FLAGS "--target=wasm32-wasi;--sysroot=${CMAKE_SYSROOT}/usr;-Wno-deprecated"
    CACHE STRING "The flags that select that library")

set(sources
    src/base/checks.cpp
    src/base/fields.cpp
    src/base/format.cpp
    src/base/input_limits.cpp
    src/runtime/archive.cpp
    src/runtime/bytes.cpp
    src/sand/bodies/body.cpp
    src/sand/bodies/body_world.cpp
    src/sand/bodies/displacer.cpp
    src/sand/bodies/forces.cpp
    src/sand/bodies/outline.cpp
    src/sand/bodies/state.cpp
    src/sand/bodies/terrain.cpp
    src/sand/bodies/tile_cache.cpp
    src/sand/bodies/units.cpp
    src/sand/state.cpp
    src/sand/window.cpp
    web/bodies/module.cpp
    web/bodies/protocol.cpp)
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${sources})
file(CONFIGURE OUTPUT unity.cpp CONTENT "${includes}")

# Undefined functions become the module's imports.
add_custom_command(OUTPUT ${site}/bodies.wasm
    COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
    COMMAND ${WILDFIRE_WASM_COMPILER} ${WILDFIRE_WASM_FLAGS} -mexec-model=reactor
        -std=c++23 -Os -DNDEBUG -fvisibility=hidden
        -I${wildfire_SOURCE_DIR} -I${wildfire_SOURCE_DIR}/include -I${wildfire_SOURCE_DIR}/src
        -Wl,--export-dynamic,--export=malloc,--allow-undefined,--strip-all,--stack-first
        -MD -MF unity.d unity.cpp -o ${site}/bodies.wasm
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/unity.cpp
    DEPFILE unity.d
    COMMENT "Compiling the rigid bodies to WebAssembly"
    VERBATIM)
add_custom_target(web_bodies DEPENDS ${site}/bodies.wasm)

# The tests replay the page's calls on the native library.
add_library(wildfire_web_protocol STATIC EXCLUDE_FROM_ALL protocol.cpp)
wildfire_configure_target(wildfire_web_protocol)
target_include_directories(wildfire_web_protocol PUBLIC .)
target_link_libraries(wildfire_web_protocol PUBLIC wildfire::sand)
