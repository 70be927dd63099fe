find_package(rapidcheck REQUIRED)

add_library(wildfire_test_worlds STATIC
    natural_oracle.cpp oracle.cpp worlds.cpp ../support/faulty_device.cpp)
wildfire_configure_target(wildfire_test_worlds)
target_link_libraries(wildfire_test_worlds PUBLIC wildfire_test_support wildfire::fire)

wildfire_add_tests(fire
    SOURCES
        backends_test.cpp
        burnout_test.cpp
        changes_test.cpp
        deltas_test.cpp
        in_flight_test.cpp
        oracle_test.cpp
        pinned_test.cpp
        spread_test.cpp
        submersion_test.cpp
        transport_test.cpp
    LIBRARIES wildfire_test_worlds wildfire_bench wildfire::import wildfire::scene rapidcheck
    ALSO_ON_VULKAN Oracle.AgreesOn*Grids*:Oracle.AgreesWith*:Oracle.AgreesFrom*:Oracle.AgreesAcross*:Pinned.Every*:Pinned.Classic*:Changes.*:Deltas.*:Frontier.*:Reads.*:Memory.*:InFlight.*:Threads.*:Submersion.Every*)

wildfire_add_tests(natural
    SOURCES natural_air_test.cpp natural_materials_test.cpp natural_spread_test.cpp
    LIBRARIES wildfire_test_worlds wildfire::replay wildfire::snapshot
    ALSO_ON_VULKAN *.RainResumes*:*.SavesAndLogs*:*.ABurntOutCell*:*.NeedNoMore*)

wildfire_add_tests(streaming
    SOURCES streaming_model_test.cpp streaming_test.cpp
    LIBRARIES wildfire_test_worlds wildfire::snapshot
    ALSO_ON_VULKAN StreamingModel.Agrees*:BoxWrites.*:Windows.*:Checkpoints.*)

# Lavapipe's threads take the tiles in another order, which must not show.
add_test(NAME fire.Pinned.OnFiveThreads COMMAND fire_tests --gtest_filter=Pinned.EveryScenarioHas*)
set_tests_properties(fire.Pinned.OnFiveThreads PROPERTIES
    ENVIRONMENT "LP_NUM_THREADS=5;WILDFIRE_BACKEND=vulkan")

add_test(NAME fire.FirstFireExample COMMAND first_fire)
set_tests_properties(fire.FirstFireExample PROPERTIES
    PASS_REGULAR_EXPRESSION "^[1-9][0-9][0-9]+ cells have burnt out")

add_subdirectory(io)
add_subdirectory(scenarios)
