wildfire_add_tests(sand
    SOURCES backend_test.cpp bodies_test.cpp checkpoints_test.cpp io_test.cpp materials_test.cpp
        oracle.cpp physics_test.cpp rects_test.cpp rule_test.cpp showcases_test.cpp solver_test.cpp
        terrain_test.cpp window_test.cpp ../support/faulty_device.cpp
    LIBRARIES wildfire::sand wildfire::sand_scenarios wildfire::import wildfire_sand_baseline
    SLOW SandPressure.APipeOf5000*
    ALSO_ON_VULKAN SandBodies.Saves*:SandCheckpoints.*:SandPhysics.*:SandRects.*:SandRule.*:SandStrokes.*:SandSolver.*:SandSaves.*:SandWindow.*)
target_compile_definitions(sand_tests PRIVATE SAND_TEST_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")

# Lavapipe's threads process the tiles in another order, which must not change any result.
add_test(NAME sand.Pinned.OnFiveThreads COMMAND sand_tests --gtest_filter=SandPinned.*)
set_tests_properties(sand.Pinned.OnFiveThreads PROPERTIES ENVIRONMENT LP_NUM_THREADS=5)
