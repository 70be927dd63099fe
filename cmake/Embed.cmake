# wildfire_embed_file(TARGET PATH) turns a file into NAME.inc, a list of its bytes that one of the
# target's sources includes between the braces of an array. Editing the file reruns CMake.
function(wildfire_embed_file target path)
    set(output_directory ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    get_filename_component(name ${path} NAME)
    file(READ ${path} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${digits}")
    file(CONFIGURE OUTPUT ${output_directory}/${name}.inc CONTENT "${bytes}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    target_include_directories(${target} PRIVATE ${output_directory})
endfunction()
