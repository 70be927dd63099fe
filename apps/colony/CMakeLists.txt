add_library(wildfire_colony STATIC
    agents.cpp
    colony.cpp
    construction.cpp
    crews.cpp
    setup.cpp
    growth.cpp
    jobs.cpp
    command_log.cpp
    markers.cpp
    pathfinder.cpp
    report.cpp
    serialization.cpp
    terrain.cpp)
wildfire_configure_target(wildfire_colony)
target_include_directories(wildfire_colony PUBLIC ${wildfire_SOURCE_DIR}/apps)
target_link_libraries(wildfire_colony
    PUBLIC wildfire::consequences wildfire::replay PRIVATE wildfire::text)
target_link_libraries(wildfire_colony PRIVATE wildfire::structures)
