wildfire_add_library(sweep cpu/runner.cpp ignitions.cpp result.cpp sweep.cpp weather_tiles.cpp)
wildfire_add_simd_sources(wildfire_sweep cpu/arrivals.cpp)
target_link_libraries(wildfire_sweep PUBLIC wildfire::fire PRIVATE wildfire::snapshot)

if(WILDFIRE_WITH_VULKAN)
    target_sources(wildfire_sweep PRIVATE gpu/runner.cpp gpu/slots.cpp)
    wildfire_embed_shaders(wildfire_sweep fire
        gpu/finish_runs.comp
        gpu/start_runs.comp
        gpu/step_natural_cells.comp
        gpu/step_natural_runs.comp
        gpu/step_runs.comp
        gpu/wake_weather_tiles.comp)
endif()
