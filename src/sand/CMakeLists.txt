wildfire_add_library(sand_materials
    materials/compiler.cpp
    materials/pattern_text.cpp
    materials/pattern_tree.cpp
    materials/physics.cpp
    materials/reactions.cpp
    materials/diagnostics.cpp
    materials/sand_materials.cpp
    materials/standard.cpp
    materials/standard_physics.cpp
    materials/symbols.cpp
    materials/traits.cpp
    materials/symbol_table.cpp)
target_link_libraries(wildfire_sand_materials PUBLIC wildfire::text)

wildfire_add_library(sand
    archive.cpp
    bodies/body.cpp
    bodies/body_world.cpp
    bodies/displacer.cpp
    bodies/forces.cpp
    bodies/outline.cpp
    bodies/sand_bodies.cpp
    bodies/state.cpp
    bodies/terrain.cpp
    bodies/tile_cache.cpp
    bodies/units.cpp
    cpu/activity.cpp
    cpu/paint.cpp
    cpu/rule_table.cpp
    cpu/storage.cpp
    cpu/submission.cpp
    cpu/tile_slots.cpp
    rect_reader.cpp
    replay.cpp
    rule_table.cpp
    sand_sim.cpp
    solver.cpp
    solver_checkpoints.cpp
    state.cpp
    stroke_bins.cpp
    submission.cpp
    window.cpp)
wildfire_add_simd_sources(wildfire_sand cpu/kernels.cpp)
target_link_libraries(wildfire_sand
    PUBLIC wildfire::cpu wildfire::sand_materials wildfire::runtime wildfire::snapshot)

if(WILDFIRE_WITH_VULKAN)
    target_sources(wildfire_sand PRIVATE
        gpu/kernels.cpp
        gpu/material_reader.cpp
        gpu/mirror.cpp
        gpu/storage.cpp
        gpu/submission.cpp
        gpu/tile_slots.cpp
        gpu/view.cpp)
    wildfire_embed_shaders(wildfire_sand sand
        gpu/kernels/copy_tiles.comp
        gpu/kernels/gather_materials.comp
        gpu/kernels/move_tiles.comp
        gpu/kernels/paint.comp
        gpu/kernels/plan.comp
        gpu/kernels/rebase_ticks.comp
        gpu/kernels/renumber.comp
        gpu/kernels/step.comp
        gpu/kernels/totals.comp)
    target_link_libraries(wildfire_sand PUBLIC wildfire::gpu)
endif()

wildfire_add_library(sand_scenarios
    scenarios/physics_showcases.cpp
    scenarios/scenarios.cpp
    scenarios/showcases.cpp
    scenarios/canvas.cpp)
target_link_libraries(wildfire_sand_scenarios PUBLIC wildfire::sand_materials)
