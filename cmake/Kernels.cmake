find_program(WILDFIRE_GLSLC glslc REQUIRED)

# wildfire_add_kernels(TARGET NAME.comp...) compiles each kernel to NAME.comp.inc, a list of
# SPIR-V words that one of the target's sources includes between the braces of an array.
function(wildfire_add_kernels target)
    set(output_directory ${CMAKE_CURRENT_BINARY_DIR}/spirv)
    file(MAKE_DIRECTORY ${output_directory})
    foreach(source IN LISTS ARGN)
        get_filename_component(name ${source} NAME)
        set(output ${output_directory}/${name}.inc)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${WILDFIRE_GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=num
                    -I ${wildfire_SOURCE_DIR}/include -I ${wildfire_SOURCE_DIR}/src
                    -MD -MF ${output}.d -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            DEPENDS ${source}
            DEPFILE ${output}.d
            COMMENT "Compiling kernel ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endforeach()
    target_include_directories(${target} PRIVATE ${output_directory})
endfunction()
