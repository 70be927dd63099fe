wildfire_add_library(consequences
    alerts.cpp
    ash.cpp
    burn_through.cpp
    checkpoints.cpp
    consequences.cpp
    counters.cpp
    creatures.cpp
    damage.cpp
    deltas.cpp
    demolition.cpp
    entities.cpp
    external_plants.cpp
    fans.cpp
    firefighting.cpp
    fuel.cpp
    goods.cpp
    grid_cache.cpp
    hazards.cpp
    memory.cpp
    settings.cpp
    state_format.cpp
    window.cpp
    world.cpp)
target_link_libraries(wildfire_consequences PUBLIC wildfire::fire wildfire::snapshot)

# A fire's log may hold its consequences, so the fire's recorder is in this layer.
wildfire_add_library(replay replay.cpp)
target_link_libraries(wildfire_replay PUBLIC wildfire::consequences)
