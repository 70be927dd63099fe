add_library(wildfire_bench STATIC
    active_list.cpp
    api/api_call.cpp
    api/consequence_calls.cpp
    api/fire_calls.cpp
    api/sand_calls.cpp
    api/structure_calls.cpp
    api/water_calls.cpp
    api/world_calls.cpp
    baseline.cpp
    bench.cpp
    call_workloads.cpp
    consequence_workloads.cpp
    copy_floor.cpp
    fire_workloads.cpp
    floater_scene.cpp
    flow_workloads.cpp
    forest_load_workload.cpp
    forest_workloads.cpp
    level_workloads.cpp
    render_workload.cpp
    sand_call_workloads.cpp
    sand_workloads.cpp
    save_workloads.cpp
    start_up_workload.cpp
    steady_workloads.cpp
    structure_workloads.cpp
    submit_floor.cpp
    sweep_workloads.cpp
    water_baseline.cpp
    water_workloads.cpp)
wildfire_configure_target(wildfire_bench)
wildfire_add_kernels(wildfire_bench baseline.comp copy_floor.comp submit_floor.comp)
target_include_directories(wildfire_bench PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wildfire_bench PUBLIC wildfire::fire wildfire::sand
    PRIVATE wildfire::consequences wildfire::render wildfire::scene wildfire::snapshot)
target_link_libraries(wildfire_bench PRIVATE wildfire::forest_import wildfire::growth)
target_link_libraries(wildfire_bench PRIVATE wildfire::import wildfire::structures wildfire::sweep)
target_link_libraries(wildfire_bench PRIVATE wildfire::sand_scenarios wildfire::water wildfire::water_mesh)

# Separate, so that the sand's tests need nothing else of the benchmark.
add_library(wildfire_sand_baseline STATIC sand_baseline.cpp sand_fields.cpp)
wildfire_configure_target(wildfire_sand_baseline)
wildfire_add_kernels(wildfire_sand_baseline sand_baseline.comp)
target_include_directories(wildfire_sand_baseline PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wildfire_sand_baseline PUBLIC wildfire::sand)
target_link_libraries(wildfire_bench PUBLIC wildfire_sand_baseline)

# The oracle of the water's tests as well.
add_library(wildfire_flow_baseline STATIC flow_baseline.cpp)
wildfire_configure_target(wildfire_flow_baseline)
target_include_directories(wildfire_flow_baseline PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wildfire_flow_baseline PUBLIC wildfire::water)
target_link_libraries(wildfire_bench PRIVATE wildfire_flow_baseline)

# On its own, so that the forest's tests need nothing else of the benchmark.
add_library(wildfire_forest_baseline STATIC forest_baseline.cpp)
wildfire_configure_target(wildfire_forest_baseline)
wildfire_add_kernels(wildfire_forest_baseline forest_baseline.comp)
target_include_directories(wildfire_forest_baseline PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wildfire_forest_baseline PUBLIC wildfire::forest)
target_link_libraries(wildfire_bench PRIVATE wildfire_forest_baseline)

target_link_libraries(wildfire_bench PRIVATE wildfire::c)
target_sources(wildfire_bench PRIVATE world_workload.cpp)
target_link_libraries(wildfire_bench PRIVATE wildfire::world_scenarios wildfire_platform wildfire_session)

if(TARGET wildfire_csharp)
    add_library(wildfire_reference MODULE csharp/reference.cpp)
    wildfire_configure_target(wildfire_reference)
    target_include_directories(wildfire_reference PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wildfire_reference PRIVATE wildfire::fire)
    set_target_properties(wildfire_reference PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${wildfire_BINARY_DIR})
    wildfire_add_csharp_program(bench_front csharp/Front.cs)
    add_dependencies(bench_front_csharp wildfire_reference)
    wildfire_add_csharp_program(bench_calls csharp/Calls.cs)
    wildfire_add_csharp_program(bench_api csharp/Api.cs csharp/Api.Consequences.cs csharp/Api.Fire.cs
        csharp/Api.Sand.cs csharp/Api.Structures.cs csharp/Api.Water.cs csharp/Api.World.cs)
endif()
