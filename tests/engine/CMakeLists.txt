wildfire_add_tests(engine
    SOURCES engine_test.cpp
    LIBRARIES engine_parts wildfire::forest wildfire::growth wildfire::sand)
target_include_directories(engine_tests PRIVATE ${wildfire_SOURCE_DIR}/examples)

add_test(NAME engine.TheExampleRunsSilentlyUnderValidation
    COMMAND engine --validate --frames 24 --width 64 --picture engine.ppm)
