# The shared libraries, for each of WILDFIRE_PARTS: wildfire::shared has the C API and the public C++
# one, and wildfire::redist has the C API and needs only the C library.

# Sets `result` to those of the project's libraries that are given, or that they link.
function(wildfire_gather_libraries result)
    set(found)
    set(waiting ${ARGN})
    while(waiting)
        list(POP_FRONT waiting item)
        string(REPLACE "::" "_" library "${item}")
        if(item MATCHES "^wildfire::" AND NOT library IN_LIST found)
            get_target_property(type ${item} TYPE)
            if(type STREQUAL "INTERFACE_LIBRARY")
                get_target_property(linked ${item} INTERFACE_LINK_LIBRARIES)
            else()
                list(APPEND found ${library})
                get_target_property(linked ${item} LINK_LIBRARIES)
            endif()
            list(APPEND waiting ${linked})
        endif()
    endwhile()
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# Sets `result` to a pattern for the symbols of each function that a header declares. It relies on
# clang-format: a class or a free function starts its line, and a member is indented once.
function(wildfire_get_header_symbols header result)
    file(READ ${header} text)
    string(REGEX REPLACE "//[^\n]*|[][;]" "" text "${text}")
    string(REPLACE "\n" ";" lines "${text}")
    set(patterns)
    set(owner "")
    foreach(line IN LISTS lines)
        if(line MATCHES "^(class|struct) ([A-Za-z0-9]+).*{$")
            string(LENGTH ${CMAKE_MATCH_2} length)
            set(owner ${length}${CMAKE_MATCH_2})
            # Constructors, destructors, = and ==, and what a catch needs.
            list(APPEND patterns _ZN8wildfire${owner}[CD][012]* _ZN8wildfire${owner}aS*
                _ZNK8wildfire${owner}eq*
                _ZT[ISV]N8wildfire${owner}E)
        elseif(line MATCHES "^}")
            set(owner "")
        elseif(line MATCHES "^(    )?([A-Za-z][^=(]*[ &*])?([a-z][A-Za-z0-9]*)\\(")
            string(LENGTH ${CMAKE_MATCH_3} length)
            set(name ${owner}${length}${CMAKE_MATCH_3})
            list(APPEND patterns _ZN8wildfire${name}[BE]* _ZNK8wildfire${name}[BE]*)
        endif()
    endforeach()
    set(${result} ${patterns} PARENT_SCOPE)
endfunction()

# Sets `result` to the patterns of all the public C++ headers.
function(wildfire_get_cxx_symbols result)
    set(all _ZN8wildfire6detail15throwOutOfRange*)
    file(GLOB_RECURSE headers ${wildfire_SOURCE_DIR}/include/wildfire/*.hpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    foreach(header IN LISTS headers)
        wildfire_get_header_symbols(${header} patterns)
        list(APPEND all ${patterns})
    endforeach()
    list(REMOVE_DUPLICATES all)
    set(${result} ${all} PARENT_SCOPE)
endfunction()

# wildfire_export_symbols(TARGET PATTERN...) hides every other symbol.
function(wildfire_export_symbols target)
    set(script ${wildfire_BINARY_DIR}/${target}.map)
    list(JOIN ARGN ";\n" lines)
    file(CONFIGURE OUTPUT ${script} CONTENT "{\nglobal:\n${lines};\nlocal: *;\n};\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:--no-undefined)
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${script})
endfunction()

# The parts of the C++ API that the C one does not reach.
set(roots wildfire::c wildfire::sweep)
if("world" IN_LIST WILDFIRE_PARTS AND TARGET wildfire::render)
    list(APPEND roots wildfire::render)
endif()

# wildfire_add_shared_library(NAME TARGET...) makes wildfire::NAME, from the objects of the targets
# and of all that they link.
function(wildfire_add_shared_library name)
    wildfire_gather_libraries(libraries ${ARGN})
    list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    set(target wildfire_${name})
    add_library(${target} SHARED ${objects})
    add_library(wildfire::${name} ALIAS ${target})
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${wildfire_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
    wildfire_embed_format_libraries(${target})
    target_link_libraries(${target} PRIVATE ${ARGN})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME wildfire EXPORT_NAME ${name} LINKER_LANGUAGE CXX CXX_SCAN_FOR_MODULES OFF)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT WILDFIRE_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

wildfire_add_shared_library(shared ${roots})
target_compile_features(wildfire_shared INTERFACE cxx_std_20)
set_target_properties(wildfire_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${wildfire_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${wildfire_BINARY_DIR})

if(WIN32)
    # Only the C API is exported, since C++ differs between Windows compilers.
    set_target_properties(wildfire_shared PROPERTIES PREFIX "")
    target_compile_definitions(wildfire_c PRIVATE WILDFIRE_EXPORTS)
elseif(NOT APPLE)
    wildfire_get_cxx_symbols(cxx_symbols)
    wildfire_export_symbols(wildfire_shared wf* ${cxx_symbols})
    wildfire_embed_cxx_runtime(wildfire_shared SHARED_RUNTIME)

    wildfire_add_shared_library(redist wildfire::c)
    wildfire_export_symbols(wildfire_redist wf*)
    wildfire_embed_cxx_runtime(wildfire_redist)
    target_link_options(wildfire_redist PRIVATE -static-libgcc)
    set_target_properties(wildfire_redist PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${wildfire_BINARY_DIR}/redist)
endif()
