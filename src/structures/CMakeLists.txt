wildfire_add_library(structures
    collapse.cpp
    fire_follower.cpp
    flammable_objects.cpp
    object_state.cpp
    oriented_box.cpp
    support_graph.cpp)
target_link_libraries(wildfire_structures PUBLIC wildfire::fire wildfire::archive)
