# The C API, with a set of functions for each of WILDFIRE_PARTS.
set(fire_sources
    fire.cpp fire_drawing.cpp fire_materials.cpp fire_meshes.cpp fire_streaming.cpp structures.cpp)
set(fire_libraries wildfire::fire wildfire::fire_scenarios wildfire::structures)
set(consequences_sources consequences.cpp entities.cpp fire_replay.cpp)
set(consequences_libraries wildfire::consequences wildfire::consequences_import wildfire::replay)
set(forest_sources forest.cpp forest_field.cpp)
set(forest_libraries wildfire::forest_import wildfire::growth)
set(sand_sources sand.cpp sand_bodies.cpp sand_streaming.cpp)
set(sand_libraries wildfire::sand wildfire::sand_import wildfire::sand_scenarios)
set(water_sources
    water.cpp water_flow.cpp water_height_field.cpp water_structs.cpp water_surface_mesh.cpp)
set(water_libraries
    wildfire::water wildfire::water_import wildfire::water_mesh wildfire::water_scenarios)
set(world_sources level.cpp world.cpp)
set(world_libraries wildfire::scene_file wildfire::world_scenarios)
set(render_sources renderer.cpp)
set(render_libraries wildfire::render)

# The parts that each part requires.
set(consequences_needs fire)
set(world_needs fire consequences forest water)
set(render_needs sand world)

if("render" IN_LIST WILDFIRE_PARTS AND NOT TARGET wildfire::render)
    message(FATAL_ERROR
        "WILDFIRE_PARTS names \"render\", which needs WILDFIRE_WITH_VULKAN and WILDFIRE_BUILD_RENDER")
endif()

wildfire_add_library(c
    cadence.cpp call.cpp checkpoint.cpp device.cpp handles.cpp library.cpp replay.cpp)
target_link_libraries(wildfire_c PRIVATE wildfire::gpu wildfire::runtime wildfire::snapshot)

set(bits 0)
foreach(part IN LISTS WILDFIRE_PARTS)
    if(NOT DEFINED ${part}_sources)
        message(FATAL_ERROR "WILDFIRE_PARTS names \"${part}\", which is no part of Wildfire")
    endif()
    foreach(need IN LISTS ${part}_needs)
        if(NOT need IN_LIST WILDFIRE_PARTS)
            message(FATAL_ERROR "WILDFIRE_PARTS names \"${part}\", which also needs \"${need}\"")
        endif()
    endforeach()
    target_sources(wildfire_c PRIVATE ${${part}_sources})
    target_link_libraries(wildfire_c PRIVATE ${${part}_libraries})
    string(TOUPPER "|WF_PART_${part}" bit)
    string(APPEND bits ${bit})
endforeach()
set_property(SOURCE library.cpp PROPERTY COMPILE_DEFINITIONS
    WILDFIRE_VERSION="${PROJECT_VERSION}" "WILDFIRE_PARTS=(${bits})")
