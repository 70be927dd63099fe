find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(wildfire
    arguments.cpp
    bench_command.cpp
    console.cpp
    doctor_command.cpp
    file_plan.cpp
    frame_renderer.cpp
    image_outputs.cpp
    init_command.cpp
    input.cpp
    json_output.cpp
    list_commands.cpp
    main.cpp
    option_table.cpp
    output_report.cpp
    preview_command.cpp
    preview.cpp
    progress.cpp
    reference_command.cpp
    replay_command.cpp
    run_command.cpp
    run_plan.cpp
    run_statistics.cpp
    run_summary.cpp
    solver_options.cpp
    solver_outputs.cpp
    solvers.cpp
    subcommand.cpp
    sweep_command.cpp
    table_writer.cpp
    text.cpp
    value_parsers.cpp
    video_encoder.cpp
    view_command.cpp
    fire/burn_maps.cpp
    fire/capture_file.cpp
    fire/colony.cpp
    fire/exported_grid.cpp
    fire/ignition.cpp
    fire/input.cpp
    fire/options.cpp
    fire/preview.cpp
    fire/sand_export.cpp
    fire/summary.cpp
    fire/sweep_directory.cpp
    fire/sweep_omissions.cpp
    forest/input.cpp
    forest/mass_loss.cpp
    forest/measured.cpp
    forest/options.cpp
    forest/plot.cpp
    forest/preview.cpp
    forest/summary.cpp
    sand/input.cpp
    sand/preview.cpp
    water/flow_preview.cpp
    water/input.cpp
    water/options.cpp
    water/preview.cpp
    water/summary.cpp
    world/grid_rasterizer.cpp
    world/input.cpp
    world/options.cpp
    world/preview.cpp)
wildfire_configure_target(wildfire)
target_link_libraries(wildfire PRIVATE
    wildfire::forest_import wildfire::gpu wildfire::growth wildfire::render wildfire::scene
    wildfire::sweep wildfire::world_scenarios wildfire_bench wildfire_platform wildfire_session
    CLI11::CLI11 nlohmann_json::nlohmann_json)
if(WILDFIRE_BUILD_VIEWER)
    target_compile_definitions(wildfire PRIVATE WILDFIRE_HAS_VIEWER)
    target_link_libraries(wildfire PRIVATE wildfire_viewer)
endif()

set_target_properties(wildfire PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${wildfire_BINARY_DIR})
wildfire_embed_cxx_runtime(wildfire)

set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS WILDFIRE_VERSION="${PROJECT_VERSION}")
# These two run once and are mostly templates: optimising them costs build time and gains nothing.
set_property(SOURCE arguments.cpp json_output.cpp
    PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)

if(MSVC)
    target_sources(wildfire PRIVATE utf8.manifest)
endif()
