set(bindings ${wildfire_SOURCE_DIR}/bindings)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(python ${Python3_EXECUTABLE} -B)

wildfire_add_tests(c
    SOURCES c_contract_test.cpp c_device_test.cpp c_game_test.cpp c_streaming_test.cpp c_test.cpp
            c_boats_test.cpp c_flow_test.cpp c_mesh_test.cpp
    LIBRARIES wildfire::c wildfire::consequences wildfire::growth wildfire::import wildfire::sand
              wildfire::water wildfire::render wildfire::world_scenarios
    SLOW CLakeside.*)
target_compile_definitions(c_tests PRIVATE WILDFIRE_SCENES="${wildfire_SOURCE_DIR}/examples/scenes")

add_test(NAME c.AbiIsCompatible COMMAND ${python} ${bindings}/c/abi.py
    $<TARGET_FILE:wildfire_shared> --compiler ${CMAKE_C_COMPILER})

add_test(NAME c.EveryFunctionRejectsMisuse COMMAND ${python} -m unittest misuse_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(c.EveryFunctionRejectsMisuse PROPERTIES ENVIRONMENT
    "PYTHONPATH=${bindings};WILDFIRE_LIBRARY=$<TARGET_FILE:wildfire_shared>")

add_test(NAME c.FirstFireExample COMMAND first_fire_c)
add_test(NAME examples.FirstFireNeedsNoVulkan COMMAND first_fire)
set_tests_properties(examples.FirstFireNeedsNoVulkan PROPERTIES
    ENVIRONMENT "WILDFIRE_BACKEND=;VK_DRIVER_FILES=/nonexistent")
set(first_fires c.FirstFireExample examples.FirstFireNeedsNoVulkan)

add_test(NAME csharp.TheImportsAreThoseOfTheHeader
    COMMAND ${python} ${bindings}/generate_csharp.py --check)

if(TARGET wildfire_csharp)
    wildfire_add_csharp_program(binding_test
        BindingTest.cs FlowTest.cs GameCallsTest.cs StructuresTest.cs VulkanHost.cs
        ../../examples/FireMod.cs)
    add_test(NAME csharp.Binding
        COMMAND ${WILDFIRE_MONO} ${wildfire_BINARY_DIR}/binding_test.exe ${wildfire_SOURCE_DIR})
    add_test(NAME csharp.FirstFireExample
        COMMAND ${WILDFIRE_MONO} ${wildfire_BINARY_DIR}/first_fire.exe)
    list(APPEND first_fires csharp.FirstFireExample)
    if(TARGET wildfire_redist)
        add_test(NAME csharp.ModHost COMMAND ${python} -m unittest mod_host_test
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        set_tests_properties(csharp.ModHost PROPERTIES
            ENVIRONMENT WILDFIRE_BUILD=${wildfire_BINARY_DIR})
    endif()
else()
    add_test(NAME csharp.Binding COMMAND ${CMAKE_COMMAND} -E echo "skipped, since Mono cannot run")
    set_tests_properties(csharp.Binding PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()

set_tests_properties(${first_fires} PROPERTIES
    PASS_REGULAR_EXPRESSION "^[1-9][0-9][0-9]+ cells have burnt out")
