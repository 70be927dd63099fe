wildfire_add_library(fire_model
    mesh/closed_surfaces.cpp
    mesh/coverage.cpp
    mesh/voxelise.cpp
    model/change.cpp
    model/fire_materials.cpp
    model/fuel_models.cpp
    model/fuel_resampling.cpp
    model/fuel_table.cpp
    model/ignition.cpp
    model/map.cpp
    model/material.cpp
    model/material_rules.cpp
    model/rules.cpp
    model/validation.cpp
    model/wind_field.cpp)
target_link_libraries(wildfire_fire_model PUBLIC wildfire::core)

wildfire_add_library(fire
    burnout.cpp
    checkpoints.cpp
    cpu/backend.cpp
    cpu/boxes.cpp
    cpu/cell_stepper.cpp
    cpu/delta_sorter.cpp
    cpu/frontier.cpp
    cpu/grid_tiles.cpp
    cpu/resting_tiles.cpp
    cpu/state_reader.cpp
    cpu/stepper.cpp
    cpu/storage.cpp
    cpu/tile_slots.cpp
    edits.cpp
    fire_sim.cpp
    inputs.cpp
    mesh/vertices.cpp
    packed_rules.cpp
    placement.cpp
    restore_diff.cpp
    solver.cpp
    state_queries.cpp
    state_reader.cpp
    submission.cpp
    tick_plan.cpp
    visual/cluster_merging.cpp
    visual/cpu/tile_scan.cpp
    visual/region_finder.cpp
    visual/region_ids.cpp
    visual/region_tracker.cpp
    visual/tile_scan.cpp
    visual/visual_field.cpp)
wildfire_add_simd_sources(wildfire_fire cpu/kernels.cpp visual/cpu/kernels.cpp)
target_link_libraries(wildfire_fire PUBLIC wildfire::fire_model wildfire::runtime)

if(WILDFIRE_WITH_VULKAN)
    target_sources(wildfire_fire PRIVATE
        gpu/backend.cpp
        gpu/box_transfers.cpp
        gpu/kernels.cpp
        gpu/mirror.cpp
        gpu/natural_tables.cpp
        gpu/probe.cpp
        gpu/state_reader.cpp
        gpu/storage.cpp
        gpu/submission.cpp
        gpu/tile_commands.cpp
        gpu/view.cpp
        visual/gpu/block_summaries.cpp
        visual/gpu/field.cpp
        visual/gpu/tile_scan.cpp)
    wildfire_embed_shaders(wildfire_fire fire
        gpu/kernels/apply.comp
        gpu/kernels/copy_tiles.comp
        gpu/kernels/dense_step.comp
        gpu/kernels/emit.comp
        gpu/kernels/natural_step.comp
        gpu/kernels/replace_materials.comp
        gpu/kernels/update_digest.comp
        gpu/kernels/restore.comp
        gpu/kernels/sample.comp
        gpu/kernels/shift.comp
        gpu/kernels/step.comp
        gpu/kernels/summary.comp
        gpu/kernels/read_box.comp
        gpu/kernels/wake_box.comp
        gpu/kernels/write_box.comp)
    wildfire_add_kernels(wildfire_fire
        visual/gpu/kernels/list_changed_tiles.comp
        visual/gpu/kernels/paint_buffer.comp
        visual/gpu/kernels/paint_texture.comp
        visual/gpu/kernels/read_buffer.comp
        visual/gpu/kernels/read_texture.comp
        visual/gpu/kernels/summarise_blocks.comp
        visual/gpu/kernels/upload_buffer.comp
        visual/gpu/kernels/upload_texture.comp)
endif()

wildfire_add_library(fire_save
    save/delta_digest.cpp
    save/input_format.cpp
    save/section.cpp)
target_link_libraries(wildfire_fire_save PUBLIC wildfire::archive wildfire::fire_model)

wildfire_add_library(fire_scenarios
    levels/fuel_grid.cpp
    levels/fuel_materials.cpp
    levels/grid_content.cpp
    levels/kindling.cpp
    levels/landscape.cpp
    levels/models.cpp
    levels/raster_overlay.cpp
    levels/raster_resampling.cpp
    levels/square_size.cpp
    levels/wind_field_builder.cpp
    scenarios/countryside.cpp
    scenarios/land.cpp
    scenarios/props.cpp
    scenarios/scenarios.cpp
    scenarios/settlement.cpp
    scenarios/test_scenes.cpp
    scenarios/valley.cpp
    scenarios/village.cpp)
target_link_libraries(wildfire_fire_scenarios PUBLIC wildfire::fire_model)

add_subdirectory(sweep)
