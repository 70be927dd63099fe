wildfire_add_library(forest
    archive.cpp
    change.cpp
    counters.cpp
    dimensions.cpp
    ground.cpp
    model.cpp
    replay.cpp
    settings.cpp
    skeleton.cpp)
target_link_libraries(wildfire_forest PUBLIC wildfire::gpu wildfire::runtime wildfire::snapshot)

# Without Vulkan, forests can be built, imported and inspected, but not simulated.
if(NOT WILDFIRE_WITH_VULKAN)
    target_sources(wildfire_forest PRIVATE field_absent.cpp forest_sim_absent.cpp)
    return()
endif()

target_sources(wildfire_forest PRIVATE
    field.cpp
    forest_sim.cpp
    kernels.cpp
    passes.cpp
    queries.cpp
    solver.cpp
    storage.cpp
    submission.cpp
    summary_reader.cpp
    weather.cpp
    wind.cpp)
wildfire_embed_shaders(wildfire_forest forest
    kernels/burners.comp
    kernels/cell_velocity.comp
    kernels/coarse_cycle.comp
    kernels/restrict.comp
    kernels/curl.comp
    kernels/digest.comp
    kernels/divergence.comp
    kernels/edit.comp
    kernels/field.comp
    kernels/firebrands.comp
    kernels/gas.comp
    kernels/gather.comp
    kernels/litter.comp
    kernels/modules.comp
    kernels/fuel_area.comp
    kernels/project.comp
    kernels/velocity.comp
    kernels/weather.comp
    kernels/prolong.comp
    kernels/relax.comp
    kernels/report.comp
    kernels/summary.comp
    kernels/residual.comp
    kernels/smooth.comp)
