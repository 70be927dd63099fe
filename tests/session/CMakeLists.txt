wildfire_add_tests(session
    SOURCES session_test.cpp
    LIBRARIES wildfire_session wildfire::growth wildfire::scene wildfire::world_scenarios)
