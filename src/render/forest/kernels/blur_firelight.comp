// Blurs the firelight, and spreads the occupancy, along one axis. Successive axes ping-pong between
// two textures, ending in lightTexture.
#version 460
#include "render/forest/forest_frame.glsl"

layout(binding = 48, rgba16f) writeonly uniform image3D blurred;

const int kReach = 9;

vec4 loadUnblurred(ivec3 voxel) {
    ivec3 within = clamp(voxel, ivec3(0), ivec3(forestFrame.plume.size) - 1);
    vec4 texel = constants.axis == 1u ? texelFetch(lightTexture, within, 0)
                                      : texelFetch(lightScratchTexture, within, 0);
    return within == voxel ? texel : vec4(0.0, 0.0, 0.0, texel.w);
}

void main() {
    loadForestFrame();
    ivec3 voxel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(voxel, ivec3(forestFrame.plume.size))))
        return;
    ivec3 axis = ivec3(equal(uvec3(constants.axis), uvec3(0u, 1u, 2u)));
    vec2 sum = vec2(0.0);
    vec2 total = vec2(0.0);
    bool isNearFlame = false;
    float gap = float(kReach + 1); // The Chebyshev distance to smoke or flame, in voxels.
    for (int offset = -kReach; offset <= kReach; ++offset) {
        vec4 texel = loadUnblurred(voxel + axis * offset);
        float away = float(abs(offset));
        vec2 weights = vec2(exp(-0.3 * away * away), smoothRamp(float(kReach + 1), -3.0, away));
        sum += texel.xy * weights;
        total += weights;
        isNearFlame = isNearFlame || (abs(offset) <= 1 && texel.w > 0.0);
        gap = min(gap, max(-texel.w, away));
    }
    // The margin is for the flames' turbulence and for filtering.
    const float kMargin = 2.0;
    float occupancy = isNearFlame ? 1.0 : -max(gap - (constants.axis == 2u ? kMargin : 0.0), 0.0);
    imageStore(blurred, voxel, vec4(sum / total, loadUnblurred(voxel).z, occupancy));
}
