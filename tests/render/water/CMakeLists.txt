find_package(glm REQUIRED)

wildfire_add_tests(water_pictures
    SOURCES ensemble_test.cpp flow_test.cpp mesh_test.cpp water_test.cpp
    LIBRARIES wildfire::render wildfire::growth glm::glm)
