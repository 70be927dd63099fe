find_package(glm REQUIRED)

wildfire_add_library(water_mesh surface_mesh.cpp tessellation.cpp)
target_link_libraries(wildfire_water_mesh PUBLIC wildfire::water PRIVATE glm::glm)
