wildfire_add_tests(fire_scenarios
    SOURCES burning_test.cpp scenarios_test.cpp
    LIBRARIES wildfire::scene wildfire::fire wildfire::import)
