# Builds the examples, which are projects of their own, with this project's warnings.
add_subdirectory(examples)

get_directory_property(directories DIRECTORY examples SUBDIRECTORIES)
foreach(directory examples ${directories})
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        wildfire_add_warnings(${target})
    endforeach()
endforeach()

if(TARGET wildfire_csharp)
    wildfire_add_csharp_program(first_fire examples/FirstFire.cs)
endif()
