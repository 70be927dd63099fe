wildfire_add_library(forest_import
    forest_changes.cpp
    ply_header.cpp
    ply_metadata.cpp
    ply_reader.cpp
    ply_scenario_metadata.cpp
    ply_writer.cpp)
target_link_libraries(wildfire_forest_import PUBLIC wildfire::forest wildfire::formats)
