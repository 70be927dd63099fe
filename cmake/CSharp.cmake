# Builds the C# binding with Mono, where that is installed. Assemblies go beside the shared library,
# which is where a runtime looks for it.
find_program(WILDFIRE_MCS mcs)
find_program(WILDFIRE_MONO mono)
if(NOT WILDFIRE_MCS OR NOT WILDFIRE_MONO OR CMAKE_CROSSCOMPILING)
    return()
endif()
# Debian's mcs names /usr itself, so it cannot run where ./dev unpacked it without root.
execute_process(COMMAND ${WILDFIRE_MCS} --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(NOT status EQUAL 0)
    return()
endif()

set(wildfire_mcs ${WILDFIRE_MCS} -langversion:7.2 -optimize -unsafe
    $<$<BOOL:${WILDFIRE_WARNINGS_AS_ERRORS}>:-warnaserror>)
set(wildfire_assembly ${wildfire_BINARY_DIR}/Wildfire.Managed.dll)

file(GLOB sources CONFIGURE_DEPENDS ${wildfire_SOURCE_DIR}/bindings/csharp/Runtime/*.cs)
add_custom_command(OUTPUT ${wildfire_assembly}
    COMMAND ${wildfire_mcs} -target:library -out:${wildfire_assembly} ${sources}
    DEPENDS ${sources}
    COMMENT "Compiling the C# binding"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(wildfire_csharp DEPENDS ${wildfire_assembly})
add_dependencies(wildfire_csharp wildfire_shared)

# wildfire_add_csharp_program(NAME SOURCE...) makes NAME.exe, with the target NAME_csharp.
function(wildfire_add_csharp_program name)
    set(program ${wildfire_BINARY_DIR}/${name}.exe)
    add_custom_command(OUTPUT ${program}
        COMMAND ${wildfire_mcs} -r:${wildfire_assembly} -out:${program} ${ARGN}
        DEPENDS ${ARGN} ${wildfire_assembly}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Compiling ${name}.exe"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${name}_csharp ALL DEPENDS ${program})
    add_dependencies(${name}_csharp wildfire_csharp)
endfunction()
