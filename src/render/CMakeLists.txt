find_package(glm REQUIRED)
find_path(WILDFIRE_STB_HEADERS stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

# wildfire_embed_shaders(TARGET SHADER...) compiles the shaders and generates TARGET_spirv.hpp, in
# which spirv::tonemap_comp is the ShaderCode of tonemap.comp.
function(wildfire_embed_shaders target)
    wildfire_add_kernels(${target} ${ARGN})
    set(declarations "")
    set(definitions "")
    foreach(shader IN LISTS ARGN)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} symbol)
        string(APPEND declarations "extern const ShaderCode ${symbol};\n")
        string(APPEND definitions
            "constexpr std::uint32_t ${symbol}_words[] = {\n#include \"${name}.inc\"\n};\n"
            "const ShaderCode ${symbol} = {\"${name}\", ${symbol}_words};\n")
    endforeach()
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/spirv/${target}_spirv)
    file(CONFIGURE OUTPUT ${stem}.hpp CONTENT [[
#pragma once
#include "render/common/shader_code.hpp"
namespace wildfire::render::spirv {
${declarations}}
]])
    file(CONFIGURE OUTPUT ${stem}.cpp CONTENT [[
#include "${target}_spirv.hpp"
namespace wildfire::render::spirv {
${definitions}}
]])
    target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()

wildfire_add_library(render
    camera.cpp
    common/camera_basis.cpp
    common/compute_kernel.cpp
    common/daylight.cpp
    common/frame_resources.cpp
    common/legend_image.cpp
    common/marker_bins.cpp
    common/post_processor.cpp
    common/raster_pipeline.cpp
    common/rasterizer.cpp
    ensemble.cpp
    fire/framing.cpp
    fire/map.cpp
    fire/render_cache.cpp
    fire/render_pass.cpp
    forest/framing.cpp
    forest/geometry.cpp
    forest/map.cpp
    forest/picking.cpp
    forest/render_cache.cpp
    forest/render_pass.cpp
    image.cpp
    legend.cpp
    map/array2d.cpp
    map/columns.cpp
    map/flames.cpp
    map/layout.cpp
    map/lighting.cpp
    map/palette.cpp
    renderer.cpp
    renderer_impl.cpp
    sand/looks.cpp
    sand/render_pass.cpp
    water/framing.cpp
    water/land_map.cpp
    water/placement.cpp
    water/prop_tree.cpp
    water/props.cpp
    water/render_pass.cpp
    water/tessellation.cpp
    water/water_frame.cpp)
wildfire_embed_shaders(wildfire_render
    common/kernels/bloom_down.comp
    common/kernels/bloom_up.comp
    common/kernels/composite_particles.comp
    common/kernels/generate_noise.comp
    common/kernels/list_reflections.comp
    common/kernels/tonemap.comp
    common/kernels/write_output.comp
    fire/kernels/blur_bricks.comp
    fire/kernels/blur_gas.comp
    fire/kernels/build_flames.comp
    fire/kernels/build_plumes.comp
    fire/kernels/build_shapes.comp
    fire/kernels/draw_overlay.comp
    fire/kernels/draw_particles.comp
    fire/kernels/find_changes.comp
    fire/kernels/light_blocks.comp
    fire/kernels/link_blocks.comp
    fire/kernels/list_active_bricks.comp
    fire/kernels/march_volumes.comp
    fire/kernels/measure_paths.comp
    fire/kernels/pick_cell.comp
    fire/kernels/relight_by_fire.comp
    fire/kernels/shade_voxels.comp
    fire/kernels/summarise_blocks.comp
    forest/kernels/accumulate_modules.comp
    forest/kernels/blur_firelight.comp
    forest/kernels/build_crown_flames.comp
    forest/kernels/build_forest_plume.comp
    forest/kernels/copy_litter.comp
    forest/kernels/cull_branches.comp
    forest/kernels/draw_branches.comp
    forest/kernels/draw_embers.comp
    forest/kernels/draw_large_strokes.comp
    forest/kernels/light_plume.comp
    forest/kernels/march_plume.comp
    forest/kernels/relight_by_forest.comp
    forest/kernels/shade_forest.comp
    sand/kernels/sand_albedo.comp
    sand/kernels/sand_blur_light.comp
    sand/kernels/sand_gather_light.comp
    sand/kernels/sand_shade.comp
    sand/kernels/sand_upscale.comp
    water/kernels/accumulate_water.comp
    water/kernels/build_land.comp
    water/kernels/build_ripples.comp
    water/kernels/debug_water.comp
    water/kernels/draw_planar.comp
    water/kernels/light_solids.comp
    water/kernels/pick_water.comp
    water/kernels/resolve_water.comp
    water/kernels/shade_underwater.comp
    water/kernels/shade_water.comp
    water/kernels/water_mesh.frag
    water/kernels/water_mesh.vert)
target_include_directories(wildfire_render SYSTEM PRIVATE ${WILDFIRE_STB_HEADERS})
target_link_libraries(wildfire_render
    PUBLIC wildfire::fire wildfire::forest wildfire::sand wildfire::water
    PRIVATE glm::glm)
wildfire_add_optional(wildfire_render PNG png_encoder)
