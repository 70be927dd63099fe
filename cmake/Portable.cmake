# Lets the binaries that users copy load on a Linux system that has neither the compiler's runtime
# nor the format libraries. Where a static archive is not installed, the shared library is linked.

# wildfire_embed_cxx_runtime(TARGET [SHARED_RUNTIME]) links GCC's libstdc++.a, hidden so that it does
# not replace the copy that a Vulkan driver loads. No C++ exception may then cross the target's
# boundary, unless SHARED_RUNTIME is given: it takes all that it can from the system's libstdc++.so,
# as a C++ host does, and from the archive only what that version lacks.
function(wildfire_embed_cxx_runtime target)
    if(NOT LINUX OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        return()
    endif()
    find_library(archive libstdc++.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
        NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    set(runtime ${archive})
    if(ARGV1 STREQUAL "SHARED_RUNTIME")
        # The oldest is the distribution's own. A newer toolchain may have redirected the symlink.
        set(pattern libstdc++.so.6.0.[0-9][0-9])
        file(GLOB shared ${CMAKE_SYSROOT}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/${pattern}
            ${CMAKE_SYSROOT}/usr/lib64/${pattern})
        list(APPEND shared NOTFOUND)
        list(GET shared 0 oldest)
        set(runtime ${oldest},${archive})
    endif()
    if(NOT runtime MATCHES "NOTFOUND")
        # libgcc.a must precede libgcc_s.so, whose newest symbols the system's version may lack. As
        # a library of its own, this comes after the target's other libraries on the command line.
        add_library(${target}_cxx_runtime INTERFACE IMPORTED)
        target_link_libraries(${target}_cxx_runtime INTERFACE -Wl,${runtime},-lgcc,-lm)
        target_link_libraries(${target} PRIVATE ${target}_cxx_runtime)
        target_link_options(${target} PRIVATE -nostdlib++ LINKER:--exclude-libs,libstdc++.a)
    endif()
endfunction()

# Links libpng, minizip and zlib into a shared library. Call it before linking their users.
function(wildfire_embed_format_libraries target)
    if(NOT LINUX)
        return()
    endif()
    foreach(name png16 minizip z)
        find_library(WILDFIRE_${name}_ARCHIVE lib${name}.a)
        if(WILDFIRE_${name}_ARCHIVE)
            target_link_libraries(${target} PRIVATE ${WILDFIRE_${name}_ARCHIVE})
        endif()
    endforeach()
    target_sources(${target} PRIVATE ${wildfire_SOURCE_DIR}/src/base/local_stderr.cpp)
    target_link_options(${target} PRIVATE LINKER:--as-needed,--gc-sections,--wrap=stderr)
endfunction()
