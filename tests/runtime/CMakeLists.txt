wildfire_add_tests(runtime
    SOURCES archive_test.cpp fields_test.cpp recorder_test.cpp versioned_array_test.cpp
    LIBRARIES wildfire::archive wildfire::formats)
target_include_directories(runtime_tests PRIVATE ${wildfire_SOURCE_DIR}/bindings)
