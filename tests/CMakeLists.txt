find_package(GTest REQUIRED)
include(GoogleTest)

add_library(wildfire_test_support STATIC support/test_files.cpp)
wildfire_configure_target(wildfire_test_support)
target_include_directories(wildfire_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wildfire_test_support PUBLIC
    wildfire::core fmt::fmt GTest::gmock GTest::gtest_main)

# wildfire_add_tests(NAME SOURCES file... LIBRARIES target...) makes the program NAME_tests.
function(wildfire_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 TESTS "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${TESTS_SOURCES})
    wildfire_configure_target(${name}_tests)
    target_link_libraries(${name}_tests PRIVATE wildfire_test_support ${TESTS_LIBRARIES})
    # Assertion macros compile several times faster without the optimiser's later passes.
    target_compile_options(${name}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)
    gtest_discover_tests(${name}_tests
        TEST_PREFIX ${name}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(core)
add_subdirectory(gpu)
add_subdirectory(fire)
add_subdirectory(forest)
add_subdirectory(visual)
add_subdirectory(snapshot)
add_subdirectory(import)
add_subdirectory(consequences)
add_subdirectory(scene)
add_subdirectory(render)
add_subdirectory(colony)
if(WILDFIRE_BUILD_RIGID)
    add_subdirectory(rigid)
endif()
add_subdirectory(cli)
if(WILDFIRE_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
