wildfire_add_library(water
    body_grid.cpp
    body_lookup_grid.cpp
    body_set.cpp
    cavity.cpp
    convex.cpp
    cpu/cpu_height_field.cpp
    cpu/cpu_ripple_checkpoint.cpp
    cpu/cpu_ripple_solver.cpp
    cpu/cpu_ripple_state.cpp
    cpu/ripple_stepper.cpp
    cpu/texel_arrays.cpp
    emitters.cpp
    floater_system.cpp
    floater_pass.cpp
    floater_shape.cpp
    flow/changes.cpp
    flow/cpu/cpu_stepper.cpp
    flow/edits.cpp
    flow/grid.cpp
    flow/height_texels.cpp
    flow/reads.cpp
    flow/saved_cells.cpp
    flow/scheme.cpp
    flow/solid_cover.cpp
    flow/solid_spans.cpp
    flow/system.cpp
    flow/tiles.cpp
    flow/undo_log.cpp
    flow/wake.cpp
    height_field.cpp
    hull_drag.cpp
    idle_waves.cpp
    immersion.cpp
    input_queue.cpp
    mesh_raster.cpp
    objects.cpp
    portable_math.cpp
    replay.cpp
    ripple_inputs.cpp
    ripple_solver.cpp
    sampling.cpp
    simulation.cpp
    simulation_bodies.cpp
    simulation_checkpoints.cpp
    simulation_flows.cpp
    simulation_queries.cpp
    simulation_rollback.cpp
    solid_collider.cpp
    solid_raster.cpp
    solver.cpp
    state.cpp
    terrain.cpp
    validation.cpp
    water_sim.cpp)
wildfire_add_simd_sources(wildfire_water
    cpu/floater_kernels.cpp cpu/height_kernel.cpp cpu/ripple_kernels.cpp flow/cpu/flow_kernels.cpp)
target_link_libraries(wildfire_water PUBLIC wildfire::runtime wildfire::snapshot)

if(WILDFIRE_WITH_VULKAN)
    target_sources(wildfire_water PRIVATE
        flow/gpu/gpu_stepper.cpp
        gpu/gpu_height_field.cpp
        gpu/gpu_ripple_checkpoint.cpp
        gpu/gpu_ripple_solver.cpp
        gpu/ripple_mirror.cpp
        gpu/surface_buffers.cpp)
    wildfire_add_kernels(wildfire_water
        flow/gpu/flow_step.comp
        gpu/kernels/copy_heights.comp
        gpu/kernels/heights.comp
        gpu/kernels/probe.comp
        gpu/kernels/stamp.comp
        gpu/kernels/step.comp)
    target_link_libraries(wildfire_water PUBLIC wildfire::gpu)
endif()

# These let the compiler vectorise the forces, and change no result.
target_compile_options(wildfire_water PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno -fno-trapping-math>)
# A precompiled header is invalid with them.
set_target_properties(wildfire_water PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

wildfire_add_library(water_scenarios
    scenarios/dam_break.cpp
    scenarios/scenarios.cpp
    scenarios/scene_builder.cpp)
target_link_libraries(wildfire_water_scenarios PUBLIC wildfire::core)
