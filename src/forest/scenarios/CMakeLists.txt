find_package(glm REQUIRED)

wildfire_add_library(growth
    fir.cpp
    forest_scenarios.cpp
    tree_builder.cpp
    stand.cpp
    tree.cpp)
target_link_libraries(wildfire_growth PUBLIC wildfire::forest PRIVATE glm::glm)
