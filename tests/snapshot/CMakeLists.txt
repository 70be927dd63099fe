wildfire_add_tests(snapshot
    SOURCES compatibility_test.cpp format_test.cpp solver_test.cpp
    LIBRARIES wildfire::replay wildfire::scene)
target_compile_definitions(snapshot_tests PRIVATE
    WILDFIRE_VERSION_1_FILES="${CMAKE_CURRENT_SOURCE_DIR}/version1")
