add_library(wildfire_forest_trials STATIC trials.cpp)
wildfire_configure_target(wildfire_forest_trials)
target_link_libraries(wildfire_forest_trials PUBLIC wildfire::forest wildfire::growth)

add_executable(forest_measure measure.cpp)
wildfire_configure_target(forest_measure)
target_link_libraries(forest_measure PRIVATE wildfire_forest_trials)

wildfire_add_tests(forest
    SOURCES fall_test.cpp field_test.cpp growth_test.cpp io_test.cpp physics_test.cpp
            solver_test.cpp time_step_test.cpp validation_test.cpp weather_test.cpp
    SLOW "*ConvergesWithTheCellSize:*Albini:*TallFir*"
    LIBRARIES wildfire::forest_import wildfire_forest_trials wildfire_forest_baseline)
wildfire_add_kernels(forest_tests sample_field.comp)
