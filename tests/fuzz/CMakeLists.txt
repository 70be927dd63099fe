# Only the `fuzz` preset builds these. Other builds list them, so that they are linted.
find_package(ZLIB REQUIRED)

add_library(wildfire_fuzz_targets OBJECT EXCLUDE_FROM_ALL main.cpp readers.cpp saves.cpp)
wildfire_configure_target(wildfire_fuzz_targets)
target_include_directories(wildfire_fuzz_targets PUBLIC
    ${wildfire_SOURCE_DIR}/tests ${wildfire_SOURCE_DIR}/bench)
target_compile_definitions(wildfire_fuzz_targets PRIVATE
    WILDFIRE_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
target_link_libraries(wildfire_fuzz_targets PUBLIC
    wildfire::forest_import wildfire::sand wildfire::scene wildfire::scene_file wildfire::structures
    wildfire::sweep wildfire_session ZLIB::ZLIB)

if(NOT WILDFIRE_BUILD_FUZZER)
    return()
endif()

# The command's parsers, without the rest of it. The linker drops their files' other functions.
set(parsers
    apps/cli/fire/options.cpp
    apps/cli/forest/measured.cpp
    apps/cli/forest/options.cpp
    apps/cli/option_table.cpp
    apps/cli/solver_options.cpp
    apps/cli/text.cpp
    apps/cli/value_parsers.cpp
    apps/cli/water/options.cpp
    src/render/camera.cpp
    src/render/image.cpp
    src/render/common/camera_basis.cpp)
list(TRANSFORM parsers PREPEND ${wildfire_SOURCE_DIR}/)
add_executable(wildfire_fuzz ${parsers})
wildfire_configure_target(wildfire_fuzz)
target_compile_options(wildfire_fuzz PRIVATE -ffunction-sections -fdata-sections)
target_link_options(wildfire_fuzz PRIVATE -fsanitize=fuzzer LINKER:--gc-sections,-z,start-stop-gc)
target_link_libraries(wildfire_fuzz PRIVATE wildfire_fuzz_targets)
set_target_properties(wildfire_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${wildfire_BINARY_DIR})
