wildfire_add_library(fire_import
    capture.cpp
    capture_reader.cpp
    changes.cpp
    fixture.cpp
    fuel_table.cpp
    grid_file.cpp
    hue.cpp
    material_file.cpp
    material_rule.cpp
    rules.cpp
    vox/chunks.cpp
    vox/ground.cpp
    vox/ground_cover.cpp
    vox/kind_inference.cpp
    vox/scene_graph.cpp
    vox/resampling.cpp
    vox/vox.cpp
    vox/voxel_grid.cpp
    vox/water_bodies.cpp)
target_link_libraries(wildfire_fire_import PUBLIC wildfire::fire_model wildfire::formats)

if(NOT WILDFIRE_WITH_GLTF)
    target_sources(wildfire_fire_import PRIVATE gltf/gltf_absent.cpp)
    return()
endif()
# Compiled from their headers, so that nobody who links Wildfire needs their shared libraries.
find_path(WILDFIRE_TINYGLTF_HEADERS tiny_gltf.h REQUIRED)
find_path(WILDFIRE_STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
target_sources(wildfire_fire_import PRIVATE
    gltf/accessors.cpp
    gltf/document.cpp
    gltf/entities.cpp
    gltf/gltf.cpp
    gltf/ground.cpp
    gltf/inference.cpp
    gltf/library.cpp
    gltf/names.cpp
    gltf/scene.cpp
    gltf/texture.cpp
    gltf/voxel_scene.cpp)
set_property(SOURCE gltf/library.cpp gltf/texture.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# In stb_image, a damaged JPEG overflows integers, and an empty PNG chunk copies 0 bytes to null.
if(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "GNU")
    set_property(SOURCE gltf/texture.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON) # These invalidate it.
    set_property(SOURCE gltf/texture.cpp PROPERTY COMPILE_OPTIONS
        -fwrapv -fno-sanitize=nonnull-attribute)
endif()
target_include_directories(wildfire_fire_import SYSTEM PRIVATE
    ${WILDFIRE_TINYGLTF_HEADERS} ${WILDFIRE_STB_HEADERS})
target_link_libraries(wildfire_fire_import PRIVATE nlohmann_json::nlohmann_json)
