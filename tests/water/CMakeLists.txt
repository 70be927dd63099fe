wildfire_add_tests(water
    SOURCES
        backends_test.cpp
        boats_test.cpp
        body_changes_test.cpp
        body_set_test.cpp
        buoyancy_test.cpp
        checkpoints_test.cpp
        coasts_test.cpp
        emitters_test.cpp
        events_test.cpp
        fixtures.cpp
        flow_fixtures.cpp
        flow_floaters_test.cpp
        flow_physics_test.cpp
        flow_solids_test.cpp
        flow_solver_test.cpp
        height_field_test.cpp
        idle_waves_test.cpp
        immersion_test.cpp
        mesh_coasts_test.cpp
        ripples_test.cpp
        rollback_test.cpp
        snapshot_test.cpp
        solids_test.cpp
        surface_mesh_test.cpp
        ticks_test.cpp
        validation_test.cpp
    LIBRARIES wildfire_flow_baseline wildfire_test_worlds wildfire::water wildfire::water_mesh
    ALSO_ON_VULKAN "Pinned.*:Version1.*:Ripples.*:Coasts.*:Links.*:Sleep.*:Readback.*:Ticks.*:Saves.*:Replay.*:WaterCheckpoints.*:FlowSolver.*:FlowSolids.Survive*:BodyChanges.*")
target_compile_definitions(water_tests PRIVATE
    WILDFIRE_VERSION_1_FILES="${CMAKE_CURRENT_SOURCE_DIR}/version1")

# Another lavapipe thread count changes the order of cells and stamps, but not the digests.
add_test(NAME water.Pinned.OnFiveThreads COMMAND water_tests --gtest_filter=Pinned.*)
set_tests_properties(water.Pinned.OnFiveThreads PROPERTIES
    ENVIRONMENT "WILDFIRE_BACKEND=vulkan;LP_NUM_THREADS=5")

add_subdirectory(io)
