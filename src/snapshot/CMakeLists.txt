wildfire_add_library(snapshot save.cpp)
target_link_libraries(wildfire_snapshot PUBLIC wildfire::archive wildfire::fire_save)
