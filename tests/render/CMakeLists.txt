find_package(PkgConfig REQUIRED)
pkg_check_modules(Spng REQUIRED IMPORTED_TARGET spng)

wildfire_add_tests(render
    SOURCES barrier_test.cpp camera_test.cpp fire_backends_test.cpp fire_cache_test.cpp
            fire_effects_test.cpp fire_fixture.cpp fire_map_test.cpp forest_test.cpp
            reflection_test.cpp renderer_test.cpp sand_test.cpp
    LIBRARIES wildfire::fire_scenarios wildfire::growth wildfire::render PkgConfig::Spng)

add_subdirectory(water)
