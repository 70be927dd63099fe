find_package(Python3 REQUIRED COMPONENTS Interpreter)

# packages.WithoutVulkan builds this source itself. The target gives clang-tidy its flags.
add_library(server_without_vulkan OBJECT EXCLUDE_FROM_ALL without_vulkan/server.cpp)
wildfire_configure_target(server_without_vulkan)
target_link_libraries(server_without_vulkan PRIVATE wildfire::core)

set(environment WILDFIRE_BUILD=${wildfire_BINARY_DIR}
    WILDFIRE_VULKAN_HEADERS=${WILDFIRE_VULKAN_HEADERS}
    WILDFIRE_CACHE_DIR=${wildfire_BINARY_DIR}/wildfire-test-cache)

foreach(way Installed Fetched WithoutVulkan)
    add_test(NAME packages.${way}
        COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose package_test.${way}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(packages.${way} PROPERTIES
        ENVIRONMENT "${environment}" TIMEOUT 1200)
endforeach()
set_tests_properties(packages.Fetched packages.WithoutVulkan PROPERTIES LABELS slow)

# ./dev test --all makes the builds that these run.
add_test(NAME packages.Windows
    COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose windows_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME packages.Arm64
    COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose arm64_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME packages.OldestGcc
    COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose oldest_gcc_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME packages.NuGet
    COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose nuget_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(packages.Windows packages.Arm64 packages.OldestGcc packages.NuGet PROPERTIES
    ENVIRONMENT "${environment}" LABELS slow TIMEOUT 1200)
