wildfire_add_tests(scene
    SOURCES description_test.cpp ignition_test.cpp scene_file_test.cpp
    LIBRARIES wildfire::import wildfire::scene_file)
target_compile_definitions(scene_tests PRIVATE WILDFIRE_SOURCE="${wildfire_SOURCE_DIR}")
