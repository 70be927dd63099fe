wildfire_add_library(runtime cadence.cpp device.cpp half.cpp tile_history.cpp)
target_link_libraries(wildfire_runtime PUBLIC wildfire::cpu wildfire::gpu)

# Apart from the rest, so that a game which never saves needs no zlib.
find_package(ZLIB REQUIRED)
find_path(WILDFIRE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
wildfire_add_library(archive archive.cpp bytes.cpp checksum.cpp container.cpp)
target_include_directories(wildfire_archive SYSTEM PRIVATE ${WILDFIRE_XXHASH_INCLUDE_DIR})
target_link_libraries(wildfire_archive PUBLIC wildfire::core PRIVATE ZLIB::ZLIB)
