# Builds against an installed Wildfire: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 4.4)
project(engine CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL)
    find_package(wildfire REQUIRED COMPONENTS fire water)
endif()
# The engine links the Vulkan loader, as most do; Wildfire itself does not.
find_package(Vulkan REQUIRED COMPONENTS glslc)

add_library(engine_parts STATIC gpu.cpp level.cpp view.cpp)
target_include_directories(engine_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(engine_parts PUBLIC wildfire::fire wildfire::water Vulkan::Vulkan)

# Each shader becomes NAME.inc, a list of SPIR-V words that view.cpp includes.
foreach(shader island.frag screen.vert)
    add_custom_command(OUTPUT ${shader}.inc
        COMMAND Vulkan::glslc --target-env=vulkan1.2 -O -Werror -mfmt=num -o ${shader}.inc
                ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        DEPENDS ${shader}
        VERBATIM)
    target_sources(engine_parts PRIVATE ${shader}.inc)
endforeach()

add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE engine_parts)
