find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(CliTestFormats REQUIRED IMPORTED_TARGET libzip spng zlib)

wildfire_add_tests(cli
    SOURCES backend_test.cpp bench_test.cpp colony_test.cpp compatibility_test.cpp files.cpp flow_test.cpp forest_test.cpp
            landscape_test.cpp levels_test.cpp limits_test.cpp images_test.cpp preview_test.cpp program.cpp
            reference_test.cpp robustness_test.cpp run_test.cpp sand_test.cpp saves_test.cpp
            export_test.cpp measured_test.cpp outputs_test.cpp resume_test.cpp sweep_test.cpp
            mesh_test.cpp timberborn_test.cpp usage_test.cpp world_test.cpp
    LIBRARIES wildfire::import wildfire::render wildfire::scene wildfire::snapshot
              wildfire_platform nlohmann_json::nlohmann_json PkgConfig::CliTestFormats
    SLOW WorldCommand.DrawsTheMap*)
target_compile_definitions(cli_tests PRIVATE
    WILDFIRE_SOURCE="${wildfire_SOURCE_DIR}"
    WILDFIRE_PROGRAM="$<TARGET_FILE:wildfire>" WILDFIRE_VERSION="${PROJECT_VERSION}")
add_dependencies(cli_tests wildfire)
if(WILDFIRE_BUILD_RIGID)
    target_sources(cli_tests PRIVATE water_test.cpp)
    target_compile_definitions(cli_tests PRIVATE WILDFIRE_HAS_RIGID)
endif()
