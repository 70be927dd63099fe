wildfire_add_tests(gpu
    SOURCES gpu_test.cpp two_queue_device.cpp ../support/faulty_device.cpp
    LIBRARIES wildfire::runtime)
wildfire_add_kernels(gpu_tests scale.comp)

add_library(wildfire_test_scripts STATIC rollback_scripts.cpp scripts.cpp)
wildfire_configure_target(wildfire_test_scripts)
target_compile_options(wildfire_test_scripts PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)
# The precompiled header is invalid at that level.
set_target_properties(wildfire_test_scripts PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(wildfire_test_scripts PUBLIC
    wildfire_test_support wildfire::sand wildfire::world)

wildfire_add_tests(threads
    SOURCES task_scheduler_test.cpp threads_test.cpp
    LIBRARIES wildfire_test_scripts
    ALSO_ON_VULKAN Queueing.*Fire*:Queueing.*Sand*:Queueing.*Water*:Queueing.*World*:OneDevice.ConcurrentSolvers*)

add_library(minimum_limits MODULE minimum_limits.cpp)
wildfire_configure_target(minimum_limits)
target_include_directories(minimum_limits SYSTEM PRIVATE ${WILDFIRE_VULKAN_HEADERS})
set(layer_directory ${CMAKE_CURRENT_BINARY_DIR}/vulkan/explicit_layer.d)
set_target_properties(minimum_limits PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${layer_directory})
file(GENERATE OUTPUT ${layer_directory}/minimum_limits.json INPUT minimum_limits.json)

wildfire_add_tests(drivers
    SOURCES drivers_test.cpp non_coherent_device.cpp ../support/faulty_device.cpp
    LIBRARIES wildfire_test_scripts wildfire::render
    SLOW *.Each*/WorldPicture:*/*Window:*/Flows:*/Flood)
target_compile_definitions(drivers_tests PRIVATE WILDFIRE_LAYERS="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(drivers_tests minimum_limits)

add_test(NAME drivers.EachFailureAlone COMMAND drivers_tests --gtest_filter=*OutOfMemory*)
set_tests_properties(drivers.EachFailureAlone PROPERTIES
    ENVIRONMENT WILDFIRE_FAILURES_ALONE=1 LABELS slow TIMEOUT 3600)
