wildfire_add_library(sand_import
    materials.cpp
    materials_writer.cpp
    picture.cpp
    strokes.cpp
    text.cpp)
target_link_libraries(wildfire_sand_import PUBLIC wildfire::formats wildfire::sand_materials)
