wildfire_add_tests(formats
    SOURCES csv_test.cpp encoding_test.cpp input_file_test.cpp text_test.cpp
    LIBRARIES wildfire::import)
