# Only the headers are used.
find_path(WILDFIRE_HIGHWAY_HEADERS hwy/highway.h REQUIRED)

# wildfire_add_simd_sources(TARGET SOURCE...) adds sources of the form that simd.hpp describes.
function(wildfire_add_simd_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    target_include_directories(${target} SYSTEM PRIVATE ${WILDFIRE_HIGHWAY_HEADERS})
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC spills AVX registers with aligned moves, but cannot align the stack on Windows.
        set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()
endfunction()

wildfire_add_library(cpu context.cpp instruction_set.cpp job_queue.cpp thread_pool.cpp)
target_link_libraries(wildfire_cpu PUBLIC wildfire::core)
