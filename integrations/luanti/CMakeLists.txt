# The target luanti_mod assembles the mod in luanti/wildfire of the build directory, and
# luanti_archive packs it.
set(output_directory ${wildfire_BINARY_DIR}/luanti)
set(mod_directory ${output_directory}/wildfire)
set(header ${wildfire_SOURCE_DIR}/include/wildfire/wildfire.h)
file(GLOB header_parts ${wildfire_SOURCE_DIR}/include/wildfire/c/*.h)

set(outputs ${mod_directory}/lib/declarations.h ${mod_directory}/lib/libwildfire.so)
file(MAKE_DIRECTORY ${mod_directory}/lib)
add_custom_command(OUTPUT ${mod_directory}/lib/declarations.h
    COMMAND ${CMAKE_COMMAND} -DHEADER=${header} -DOUTPUT=${mod_directory}/lib/declarations.h
            -P ${CMAKE_CURRENT_SOURCE_DIR}/generate_declarations.cmake
    DEPENDS ${header} ${header_parts} generate_declarations.cmake
    COMMENT "Generating the Luanti mod's FFI declarations"
    VERBATIM)
# It replaces the file, which a running server may have mapped, instead of overwriting it.
add_custom_command(OUTPUT ${mod_directory}/lib/libwildfire.so
    COMMAND ${CMAKE_COMMAND} -E rm -f ${mod_directory}/lib/libwildfire.so
    COMMAND ${CMAKE_STRIP} -o ${mod_directory}/lib/libwildfire.so $<TARGET_FILE:wildfire_redist>
    DEPENDS wildfire_redist
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wildfire/*)
foreach(source IN LISTS sources)
    add_custom_command(OUTPUT ${output_directory}/${source}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${output_directory}/${source}
        DEPENDS ${source}
        VERBATIM)
    list(APPEND outputs ${output_directory}/${source})
endforeach()
add_custom_target(luanti_mod ALL DEPENDS ${outputs})

# The list of files excludes those that an earlier build left in the directory.
set(archive wildfire-luanti-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}.zip)
add_custom_target(luanti_archive
    COMMAND ${CMAKE_COMMAND} -E tar cf ${archive} --format=zip ${outputs}
    WORKING_DIRECTORY ${output_directory}
    VERBATIM)
add_dependencies(luanti_archive luanti_mod)
