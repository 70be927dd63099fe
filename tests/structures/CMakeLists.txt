wildfire_add_tests(structures
    SOURCES collapse_test.cpp flammable_objects_test.cpp
    LIBRARIES wildfire_test_worlds wildfire::replay wildfire::structures
    ALSO_ON_VULKAN "Collapse.FelledCrown*:Collapse.BoxWrite*")
