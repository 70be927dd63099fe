wildfire_add_library(world_scenarios
    firestorm.cpp flood.cpp grid_plan_builder.cpp house_fire.cpp lakeside.cpp powder_trail.cpp
    scenarios.cpp)
target_link_libraries(wildfire_world_scenarios
    PUBLIC wildfire::world
    PRIVATE wildfire::consequences_import wildfire::fire_scenarios wildfire::growth
        wildfire::water_scenarios)
