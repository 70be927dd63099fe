# Builds against an installed Wildfire: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 4.4)
project(wildfire_examples C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL)
    find_package(wildfire REQUIRED COMPONENTS consequences fire shared snapshot water
        OPTIONAL_COMPONENTS import)
    find_package(PkgConfig)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(Bullet IMPORTED_TARGET bullet)
        pkg_check_modules(Box2D IMPORTED_TARGET box2d)
    endif()
endif()

# add_example(NAME LIBRARY...) builds NAME.cpp, if all of its libraries were found.
function(add_example name)
    foreach(library IN LISTS ARGN)
        if(NOT TARGET ${library})
            message(STATUS "Skipping the example ${name}, which needs ${library}")
            return()
        endif()
    endforeach()
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

add_example(first_fire wildfire::fire)
add_example(frame_loop wildfire::fire)
add_example(streamed_world wildfire::fire)
add_example(village wildfire::consequences wildfire::import)
add_example(float_bullet wildfire::water PkgConfig::Bullet)
add_example(float_box2d wildfire::water PkgConfig::Box2D)

add_executable(first_fire_c first_fire.c)
set_target_properties(first_fire_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(first_fire_c PRIVATE wildfire::shared)

if(WILDFIRE_WITH_VULKAN)
    if(UNIX) # It uses POSIX sockets.
        add_example(rollback_peers wildfire::fire wildfire::snapshot)
    endif()
    find_package(Vulkan OPTIONAL_COMPONENTS glslc)
    if(TARGET Vulkan::Vulkan AND TARGET Vulkan::glslc)
        add_subdirectory(engine)
    endif()
endif()
