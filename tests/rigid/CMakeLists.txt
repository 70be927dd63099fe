wildfire_add_tests(rigid
    SOURCES floating_test.cpp sand_game_test.cpp
    LIBRARIES sand_box2d_game wildfire_session wildfire::water_import wildfire::water_scenarios)

add_test(NAME examples.float_bullet COMMAND float_bullet)
set_tests_properties(examples.float_bullet PROPERTIES
    PASS_REGULAR_EXPRESSION "Lake_Entered.*floats at y = -?0\\.[0-4]")
add_test(NAME examples.float_box2d COMMAND float_box2d)
set_tests_properties(examples.float_box2d PROPERTIES
    PASS_REGULAR_EXPRESSION "floats at y = 0\\.(09|10|11)")
