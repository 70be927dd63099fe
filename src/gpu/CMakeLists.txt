if(NOT WILDFIRE_WITH_VULKAN)
    wildfire_add_library(gpu device_absent.cpp)
    target_link_libraries(wildfire_gpu PUBLIC wildfire::cpu)
    return()
endif()

find_path(WILDFIRE_VULKAN_HEADERS vulkan/vulkan_core.h HINTS ENV VULKAN_SDK
    PATH_SUFFIXES include REQUIRED)
find_path(WILDFIRE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# wildfire_embed_shaders(TARGET MODULE SHADER...) compiles the shaders and generates
# TARGET_spirv.hpp, in which wildfire::MODULE::spirv::step_comp is the ShaderCode of step.comp.
function(wildfire_embed_shaders target module)
    wildfire_add_kernels(${target} ${ARGN})
    set(declarations "")
    set(definitions "")
    foreach(shader IN LISTS ARGN)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} symbol)
        string(APPEND declarations "extern const gpu::ShaderCode ${symbol};\n")
        string(APPEND definitions
            "constexpr std::uint32_t ${symbol}_words[] = {\n#include \"${name}.inc\"\n};\n"
            "const gpu::ShaderCode ${symbol} = {\"${name}\", ${symbol}_words};\n")
    endforeach()
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/spirv/${target}_spirv)
    file(CONFIGURE OUTPUT ${stem}.hpp CONTENT [[
#pragma once
#include "gpu/shader_code.hpp"
namespace wildfire::${module}::spirv {
${declarations}}
]])
    file(CONFIGURE OUTPUT ${stem}.cpp CONTENT [[
#include "${target}_spirv.hpp"
namespace wildfire::${module}::spirv {
${definitions}}
]])
    target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()

wildfire_add_library(gpu
    buffer.cpp
    cache_file.cpp
    command_submitter.cpp
    commands.cpp
    context.cpp
    descriptors.cpp
    device.cpp
    host_frame.cpp
    instance.cpp
    kernel.cpp
    pipeline_cache.cpp
    texture.cpp
    transfer.cpp
    vulkan.cpp)
# Only the headers: the loader is opened at run time.
target_include_directories(wildfire_gpu SYSTEM PUBLIC $<BUILD_INTERFACE:${WILDFIRE_VULKAN_HEADERS}>)
target_include_directories(wildfire_gpu SYSTEM PRIVATE ${WILDFIRE_XXHASH_INCLUDE_DIR})
target_compile_definitions(wildfire_gpu PRIVATE WILDFIRE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wildfire_gpu PUBLIC wildfire::cpu)
