cmake_minimum_required(VERSION 3.22)
project(wildfire VERSION 0.1.0 DESCRIPTION "Fire for games, on the GPU" LANGUAGES CXX)

option(WILDFIRE_BUILD_IMPORT "Build wildfire::import, the file readers" ${PROJECT_IS_TOP_LEVEL})
option(WILDFIRE_BUILD_RENDER "Build wildfire::render" ${PROJECT_IS_TOP_LEVEL})
option(WILDFIRE_BUILD_APPS "Build the wildfire command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(WILDFIRE_BUILD_VIEWER "Give the command its viewer; needs GLFW and Dear ImGui"
    ${PROJECT_IS_TOP_LEVEL})
option(WILDFIRE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WILDFIRE_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)

include(cmake/Targets.cmake)
include(cmake/Kernels.cmake)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src/core)
add_subdirectory(src/gpu)
add_subdirectory(src/snapshot)
add_subdirectory(src/fire)
add_subdirectory(src/forest)
add_subdirectory(src/consequences)
add_subdirectory(src/replay)
add_subdirectory(src/scene)

# These have dependencies that a game which only simulates should not have to install.
if(WILDFIRE_BUILD_IMPORT OR WILDFIRE_BUILD_APPS OR WILDFIRE_BUILD_TESTS)
    add_subdirectory(src/import)
endif()
if(WILDFIRE_BUILD_RENDER OR WILDFIRE_BUILD_APPS OR WILDFIRE_BUILD_TESTS)
    add_subdirectory(src/render)
endif()

if(WILDFIRE_BUILD_APPS OR WILDFIRE_BUILD_TESTS)
    add_subdirectory(bench)
    add_subdirectory(apps/colony)
    if(WILDFIRE_BUILD_VIEWER)
        add_subdirectory(src/render/window)
        add_subdirectory(apps/viewer)
    endif()
    add_subdirectory(apps/wildfire)
    add_subdirectory(examples)
endif()

if(WILDFIRE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
