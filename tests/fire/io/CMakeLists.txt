wildfire_add_tests(fire_io
    SOURCES capture_stream_test.cpp capture_test.cpp change_script_test.cpp fixture_test.cpp
            material_file_test.cpp rules_test.cpp
    LIBRARIES wildfire::import)
