# The settings common to every target of the project.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(WILDFIRE_CCACHE ccache)
    if(WILDFIRE_CCACHE)
        # Without this setting, ccache skips every source that uses a precompiled header.
        set(CMAKE_CXX_COMPILER_LAUNCHER
            ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${WILDFIRE_CCACHE})
    endif()
endif()

function(wildfire_add_warnings target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initialisers leave fields to their defaults on purpose.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers
            $<$<BOOL:${WILDFIRE_WARNINGS_AS_ERRORS}>:-Werror>)
    elseif(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive-)
    endif()
endfunction()

# Forbids fused multiply-add and reordering, whatever flags the host's build has. They round
# differently, and digests depend on floats: the water's forces, and what scenes and levels generate.
function(wildfire_require_strict_floats target)
    if(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
        # From Visual Studio 2022, /fp:precise does not contract. In clang-cl it does.
        target_compile_options(${target} PRIVATE
            /fp:precise $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
    endif()
endfunction()

# Sets the language level, floating-point mode and warnings, and lets the target include private
# headers of src/.
function(wildfire_set_compile_options target)
    target_compile_features(${target} PRIVATE cxx_std_23 INTERFACE cxx_std_20)
    target_include_directories(${target} PRIVATE ${wildfire_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE WILDFIRE_WITH_VULKAN=$<BOOL:${WILDFIRE_WITH_VULKAN}>)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
        UNITY_BUILD ${WILDFIRE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 24)
    wildfire_add_warnings(${target})
    wildfire_require_strict_floats(${target})
    if(WILDFIRE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC treats the sources that a unity file includes as headers.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
endfunction()

# wildfire_add_precompiled_header(TARGET HEADER...) compiles the standard library's common headers
# and each HEADER once, for the targets that pass TARGET to wildfire_use_precompiled_header.
function(wildfire_add_precompiled_header target)
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    wildfire_set_compile_options(${target})
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <atomic> <bit> <chrono> <cmath> <deque> <filesystem> <format>
        <functional> <map> <memory> <mutex> <numeric> <optional> <ranges> <set> <span> <string>
        <thread> <variant> <vector> ${ARGN})
endfunction()

function(wildfire_use_precompiled_header target header_target)
    if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${header_target})
    endif()
endfunction()

wildfire_add_precompiled_header(wildfire_precompiled)
set_target_properties(wildfire_precompiled PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(wildfire_configure_target target)
    wildfire_set_compile_options(${target})
    # A precompiled header is valid only for the kind of position independence that it was built with.
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "EXECUTABLE")
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        wildfire_use_precompiled_header(${target} wildfire_precompiled)
    endif()
endfunction()

# wildfire_add_library(NAME SOURCE...) makes wildfire_NAME, which users link as wildfire::NAME.
function(wildfire_add_library name)
    add_library(wildfire_${name} STATIC ${ARGN})
    add_library(wildfire::${name} ALIAS wildfire_${name})
    wildfire_configure_target(wildfire_${name})
    target_include_directories(wildfire_${name} PUBLIC
        $<BUILD_INTERFACE:${wildfire_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
    set_target_properties(wildfire_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY WILDFIRE_LIBRARIES ${name})
    # Inside a game, only what the game links is built.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT WILDFIRE_INSTALL)
        set_target_properties(wildfire_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# wildfire_add_group(NAME LIBRARY...) makes wildfire::NAME, which only links those libraries.
function(wildfire_add_group name)
    list(TRANSFORM ARGN PREPEND wildfire:: OUTPUT_VARIABLE members)
    add_library(wildfire_${name} INTERFACE)
    add_library(wildfire::${name} ALIAS wildfire_${name})
    target_link_libraries(wildfire_${name} INTERFACE ${members})
    set_target_properties(wildfire_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY WILDFIRE_LIBRARIES ${name})
endfunction()

# wildfire_add_optional(TARGET PNG|ZIP STEM) adds STEM.cpp and the library that it needs. With that
# option off it adds STEM_absent.cpp, whose functions say what the build lacks.
function(wildfire_add_optional target format stem)
    if(NOT WILDFIRE_WITH_${format})
        target_sources(${target} PRIVATE ${stem}_absent.cpp)
        return()
    endif()
    target_sources(${target} PRIVATE ${stem}.cpp)
    if(format STREQUAL "PNG")
        find_package(PNG REQUIRED GLOBAL)
        target_link_libraries(${target} PRIVATE PNG::PNG)
    else()
        find_package(PkgConfig REQUIRED)
        pkg_check_modules(WILDFIRE_MINIZIP REQUIRED IMPORTED_TARGET GLOBAL minizip)
        target_link_libraries(${target} PRIVATE PkgConfig::WILDFIRE_MINIZIP)
    endif()
endfunction()
