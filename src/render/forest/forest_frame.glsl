// The shader side of ForestRenderCache::bindings(). Call loadForestFrame() first.
#ifndef WILDFIRE_RENDER_FOREST_FOREST_FRAME_GLSL
#define WILDFIRE_RENDER_FOREST_FOREST_FRAME_GLSL

#include "render/forest/forest_frame.h"

#include "render/common/math.glsl"
#include "render/common/noise.glsl"
#include "render/common/work_list.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(push_constant) uniform Constants {
    ForestPassConstants constants;
};
layout(binding = 0) readonly buffer ForestFrameBuffer {
    ForestFrame uploadedFrame;
};

// Extinction by the trees, for a voxel crossed; and the field of flame, from 0 to 1.
layout(binding = 34) uniform sampler3D crownTexture;
// Smoke and vapour, from 0 to 1; the flame of hot air; and flames too small to heat it.
layout(binding = 35) uniform sampler3D plumeTexture;
// Firelight from near and from far; the sunlight that smoke lets through; and the occupancy, which
// is 1 near flame, and otherwise minus the voxels that a ray can skip without meeting either.
layout(binding = 36) uniform sampler3D lightTexture;
layout(binding = 37) uniform sampler3D lightScratchTexture; // The same, between blurs.
layout(binding = 38) uniform sampler2D litterTexture; // A ForestLitterSample, with flame in kW/m2.

layout(binding = 60) uniform usamplerBuffer branchTexels;
layout(binding = 61) uniform usamplerBuffer moduleTexels;
layout(binding = 62) uniform usamplerBuffer heightTexels; // The four corners of each square.
layout(binding = 63) uniform usamplerBuffer accumulatorTexels;

const float kMinPlumeAmount = 0.002; // Of smoke and vapour. Less is not drawn.

#define FRAME_BINDING 5
#define SAMPLE_INFO constants.sampleInfo
#define FOREST_PARAMS forestFrame.params

// A copy, since lavapipe would load from the buffer at every use.
ForestFrame forestFrame;

#include "forest/access.glsl"

void loadForestFrame() {
    forestFrame = uploadedFrame;
}

// Returns this invocation's index in a kernel that is dispatched over a list.
uint getItemIndex() {
    return getGroupIndex() * kGroupSide * kGroupSide + gl_LocalInvocationIndex;
}

vec3 toForest(vec3 point) {
    return vec3(point.x, point.z, -point.y);
}

vec3 getCellCentre(VolumeGrid grid, ivec3 voxel) {
    return grid.origin + (vec3(voxel) + 0.5) * grid.spacing;
}

vec3 toTextureCoordinates(VolumeGrid grid, vec3 point) {
    return (point - grid.origin) / (grid.size * grid.spacing);
}

vec2 intersectGrid(Ray ray, VolumeGrid grid) {
    return intersectBox(ray, grid.origin, grid.origin + grid.size * grid.spacing);
}

// Returns the span of `ray` in the part of the `crowns` grid that trees can shade.
vec2 intersectTreeBounds(Ray ray) {
    const float kFilterReach = 2.0; // Voxels.
    VolumeGrid grid = forestFrame.crowns;
    vec3 margin = vec3(vec2(kVoxelsBesideTrees), kVoxelsAboveTrees) - kFilterReach;
    return intersectBox(ray, grid.origin + vec3(margin.xy, 0.0) * grid.spacing,
                        grid.origin + (grid.size - margin) * grid.spacing);
}

vec4 sampleCrowns(vec3 point) {
    return textureLod(crownTexture, toTextureCoordinates(forestFrame.crowns, point), 0.0);
}

vec4 samplePlume(vec3 point) {
    return textureLod(plumeTexture, toTextureCoordinates(forestFrame.plume, point), 0.0);
}

vec4 sampleLight(vec3 point) {
    return textureLod(lightTexture, toTextureCoordinates(forestFrame.plume, point), 0.0);
}

float getFirelight(vec4 light) {
    return 1.6 * light.x + 1.5 * light.y;
}

vec4 sampleLitter(vec2 position) {
    ForestParams params = forestFrame.params;
    vec2 size = vec2(params.patchesX, params.patchesZ);
    vec2 patches =
        (vec2(position.x, -position.y) - vec2(params.patchOriginX, params.patchOriginZ)) /
        params.patchSize;
    vec2 inside = clamp(min(patches, size - patches) + 0.5, 0.0, 1.0);
    return textureLod(litterTexture, patches / size, 0.0) * inside.x * inside.y;
}

float getDetailSize() {
    return kVoxelsInDetail * forestFrame.crowns.spacing;
}

// How far flames go sideways for each metre that they rise.
vec2 getFlameLean() {
    return forestFrame.wind / (9.0 + 0.8 * length(forestFrame.wind));
}

// How much of a module's foliage, and of its wood, is in flames; each from 0 to 1.
vec2 getFlameFractions(ForestModuleSample look) {
    float foliage =
        smoothRamp(220.0, 450.0, look.foliageTemperature) * smoothRamp(0.0, 0.3, look.foliageLeft);
    float wood = smoothRamp(300.0, 700.0, look.woodTemperature) * look.radiusScale;
    return look.burning && !look.gone ? vec2(foliage, wood) : vec2(0.0);
}

PackedModule loadModule(uint module) {
    vec4 first = uintBitsToFloat(texelFetch(moduleTexels, int(2u * module)));
    vec4 second = uintBitsToFloat(texelFetch(moduleTexels, int(2u * module + 1u)));
    return PackedModule(first.xyz, first.w, second.x, second.y, second.zw);
}

// Moves `point` of a module with the module's fall.
vec3 getCurrentPoint(uint module, ForestModuleSample state, vec3 point) {
    if (!state.fallen)
        return point;
    vec3 moved = forestFallenPoint(module, toForest(point - loadModule(module).centre));
    return vec3(moved.x, -moved.z, moved.y);
}

#endif
