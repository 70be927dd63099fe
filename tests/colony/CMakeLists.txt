wildfire_add_tests(colony
    SOURCES colony_test.cpp
    LIBRARIES wildfire_colony wildfire_test_worlds wildfire::import wildfire::scene)
