// Fills sunTexture, by marching from each of its texels towards the sun.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 48, rgba8) writeonly uniform image3D sun;
layout(binding = 49, rgba8ui) readonly uniform uimage3D paths;

const float kStep = 3.0;       // Cells.
const float kExtinction = 0.5; // For each cell of the densest gas.
const int kMaxSteps = 48;

// Returns the square root of the gas density. Gas in an enclosed space casts no shadow.
vec2 sampleOutdoorGas(vec3 point) {
    ivec3 block = findCell(point) >> 1;
    return imageLoad(paths, block).z == 0u ? sampleGas(gasTexture, loadLinks(block), point).rg
                                           : vec2(0.0);
}

// Advances `distance` by multiples of kStep, until it may be in gas or has passed `end`.
float skipClearAir(Ray ray, float distance, float end) {
    float exit;
    do {
        exit = findGapExit(ray, getRayPoint(ray, distance), 2);
        distance += exit != kNoGap ? kStep * max(ceil((exit - distance) / kStep), 1.0) : 0.0;
    } while (exit != kNoGap && distance < end);
    return distance;
}

vec2 traceSunlight(vec3 point) {
    Ray ray = Ray(point, constants.toSun);
    float end = intersectBox(ray, vec3(0.0), vec3(getAirExtent())).y;
    vec2 depth = vec2(0.0);
    float distance = 0.7 * kStep;
    int count = 0;
    do {
        distance = skipClearAir(ray, distance, end);
        vec2 root = distance < end ? sampleOutdoorGas(getRayPoint(ray, distance)) : vec2(0.0);
        depth += root * root * kStep * kExtinction;
        distance += kStep;
    } while (distance < end && ++count < kMaxSteps);
    // The second term approximates multiple scattering.
    return 0.75 * exp(-depth) + 0.25 * exp(-0.2 * depth);
}

void main() {
    ivec3 brick = ivec3(gl_GlobalInvocationID);
    if (!isBrick(brick))
        return;
    vec3 centre = (vec3(brick) + 0.5) * float(kBrickSide);
    imageStore(sun, brick, vec4(traceSunlight(centre), 0.0, 0.0));
}
