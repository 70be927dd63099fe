wildfire_add_tests(world
    SOURCES checkpoints_test.cpp flow_test.cpp forest_links_test.cpp lake_test.cpp layout_test.cpp
            life_cycle_test.cpp links_test.cpp occlusion_test.cpp scenarios_test.cpp
            ../support/faulty_device.cpp
    LIBRARIES wildfire_session wildfire::growth wildfire::import wildfire::render
              wildfire::world_scenarios)
target_compile_definitions(world_tests PRIVATE WILDFIRE_SOURCE="${wildfire_SOURCE_DIR}")
