# A dedicated server. It embeds the Wildfire at WILDFIRE_SOURCE, or else finds an installed one.
cmake_minimum_required(VERSION 4.4)
project(server C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(WILDFIRE_SOURCE)
    set(WILDFIRE_WITH_VULKAN OFF)
    foreach(name BUILD_IMPORT BUILD_RENDER INSTALL WARNINGS_AS_ERRORS)
        set(WILDFIRE_${name} ON)
    endforeach()
    add_subdirectory(${WILDFIRE_SOURCE} wildfire)
else()
    find_package(wildfire REQUIRED COMPONENTS c fire growth redist scene shared)
endif()

add_executable(server_static server.cpp)
target_link_libraries(server_static PRIVATE wildfire::c wildfire::fire wildfire::growth wildfire::scene)

add_executable(server_shared server.cpp)
target_link_libraries(server_shared PRIVATE wildfire::shared)

add_executable(first_fire_c ../../../examples/first_fire.c)
target_link_libraries(first_fire_c PRIVATE wildfire::redist)
