wildfire_add_library(world
    area_changes.cpp
    checkpoints.cpp
    coast.cpp
    scheduler.cpp
    flood.cpp
    flow_links.cpp
    flowing_water.cpp
    forest_links.cpp
    forest_smoke.cpp
    grid_mirror.cpp
    ground.cpp
    lake.cpp
    layout.cpp
    occlusion.cpp
    replay.cpp
    sand_slice.cpp
    settings.cpp
    shore_links.cpp
    state.cpp
    terraces.cpp
    tree_entities.cpp
    tree_links.cpp
    water_layout.cpp
    world.cpp)
target_link_libraries(wildfire_world PUBLIC
    wildfire::consequences wildfire::forest wildfire::replay wildfire::sand_materials
    wildfire::water)
