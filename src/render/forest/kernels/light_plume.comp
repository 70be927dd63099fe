// Marches from each plume voxel towards the sun. Also averages the voxel's flame for
// blur_firelight.
#version 460
#include "render/forest/forest_frame.glsl"

layout(binding = 48, rgba16f) writeonly uniform image3D light;

const int kSunSteps = 14;

void main() {
    loadForestFrame();
    ivec3 voxel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(voxel, ivec3(forestFrame.plume.size))))
        return;
    vec3 point = getCellCentre(forestFrame.plume, voxel);

    float flame = 0.0;
    for (int corner = 0; corner < 8; ++corner) {
        vec3 side = vec3(ivec3(corner, corner >> 1, corner >> 2) & 1) - 0.5;
        flame += sampleCrowns(point + 0.5 * forestFrame.plume.spacing * side).y / 8.0;
    }

    float depth = 0.0;
    float distance = 0.0;
    for (int count = 0; count < kSunSteps; ++count) {
        float step = forestFrame.plume.spacing * (0.8 + 0.2 * float(count));
        depth += samplePlume(point + forestFrame.toSun * (distance + 0.5 * step)).x * step;
        distance += step;
    }
    float sun = 1.0 / (1.0 + 0.3 * depth / getDetailSize());
    vec4 amounts = texelFetch(plumeTexture, voxel, 0);
    const float kEmpty = -100.0;
    float occupancy = flame > 0.002 ? 1.0 : amounts.x + amounts.y > kMinPlumeAmount ? 0.0 : kEmpty;
    imageStore(light, voxel, vec4(flame, flame, sun * sun, occupancy));
}
