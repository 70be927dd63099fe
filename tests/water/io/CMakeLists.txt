wildfire_add_tests(water_io
    SOURCES scn_instancing_test.cpp scn_perro_test.cpp scn_test.cpp
    LIBRARIES wildfire::water wildfire::water_import)
