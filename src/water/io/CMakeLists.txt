find_package(glm REQUIRED)

wildfire_add_library(water_import
    entry.cpp
    instancing.cpp
    field_reader.cpp
    resource_path.cpp
    scanner.cpp
    scene.cpp
    shapes.cpp
    source_map.cpp
    syntax.cpp
    tree.cpp
    vertices.cpp
    water_node.cpp)
target_link_libraries(wildfire_water_import
    PUBLIC wildfire::formats PRIVATE glm::glm wildfire::water)
