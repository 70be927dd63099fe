// Fills crownTexture. Each invocation scans a column upwards, leaning with the wind, and
// accumulates the flame of the litter, the modules and the air.
#version 460
#include "render/forest/accumulators.glsl"
#include "render/forest/terrain.glsl"

layout(binding = 48, rgba16f) writeonly uniform image3D crowns;

const float kBlazingLitter = 420.0; // kW/m2.
const float kMaxFlame = 0.8;        // Higher values saturate to white.

void main() {
    loadForestFrame();
    ivec3 size = ivec3(forestFrame.crowns.size);
    ivec2 foot = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(foot, size.xy)))
        return;
    float flame = 0.0;
    for (int level = 0; level < size.z; ++level) {
        vec2 leaning = vec2(foot) + round(getFlameLean() * float(level)) + 0.5;
        ivec3 voxel = ivec3(mod(leaning, vec2(size.xy)), level);
        vec3 point = getCellCentre(forestFrame.crowns, voxel);
        vec2 accumulator = loadAccumulator(voxel);
        float around =
            loadAccumulator(voxel + ivec3(1, 0, 0)).y + loadAccumulator(voxel - ivec3(1, 0, 0)).y +
            loadAccumulator(voxel + ivec3(0, 1, 0)).y + loadAccumulator(voxel - ivec3(0, 1, 0)).y;
        float above = (point.z - getGroundHeight(point.xy)) / forestFrame.crowns.spacing;
        float litter = sampleLitter(point.xy).w / kBlazingLitter * saturate(1.0 - abs(above));
        vec2 inAir = samplePlume(point).zw;
        float added = 0.4 * accumulator.y + 0.15 * around + litter + 0.12 * inAir.x;

        // A small flame dies away sooner than a large one.
        flame = max(max(0.875 * flame - 0.05, 0.0) + added, 3.0 * inAir.y);
        ivec2 inwards = min(voxel.xy, size.xy - 1 - voxel.xy);
        float borderDistance = float(min(min(inwards.x, inwards.y), size.z - 1 - level));
        flame = min(flame, 0.05 * borderDistance * borderDistance);
        imageStore(crowns, voxel,
                   vec4(accumulator.x, min(flame / (flame + 1.5), kMaxFlame), 0.0, 0.0));
    }
}
