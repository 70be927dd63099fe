add_library(wildfire_session STATIC replay.cpp save_file.cpp session.cpp solver_factory.cpp)
wildfire_configure_target(wildfire_session)
target_include_directories(wildfire_session PUBLIC ${wildfire_SOURCE_DIR}/src)
target_link_libraries(wildfire_session
    PUBLIC wildfire::sand wildfire::scene_file wildfire::snapshot wildfire_colony wildfire_rigid
    PRIVATE wildfire::structures)
