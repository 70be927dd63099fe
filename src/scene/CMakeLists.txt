wildfire_add_library(scene_file
    description.cpp
    events.cpp
    fire_source.cpp
    fire_table.cpp
    flow_table.cpp
    forest_adjustments.cpp
    forest_table.cpp
    geojson.cpp
    ignition.cpp
    import_settings.cpp
    landscape_source.cpp
    reader.cpp
    scene_file.cpp
    shapes.cpp
    water_table.cpp)
target_link_libraries(wildfire_scene_file
    PUBLIC wildfire::world wildfire::import wildfire::sand
    PRIVATE wildfire::forest_import wildfire::growth wildfire::scene wildfire::world_scenarios)
