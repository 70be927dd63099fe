// Fills the texture of land.glsl: a bed that shelves up to a beach, and hills beyond it.
#version 460
#include "render/water/land.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = 48, rgba16f) writeonly uniform image2D raised;

// Returns -1 to 1. The noise textures have too little precision for derivatives.
float computeGradientNoise(vec2 position) {
    ivec2 cell = ivec2(floor(position));
    vec2 within = fract(position);
    vec2 eased = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    vec4 corners;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        vec2 slope = hashToUnorm4(ivec3(cell + side, 0), 31u).xy * 2.0 - 1.0;
        corners[corner] = dot(slope, within - vec2(side));
    }
    vec2 rows = mix(corners.xz, corners.yw, eased.x);
    return 1.9 * mix(rows.x, rows.y, eased.y);
}

float computeFractalNoise(vec2 position) {
    float sum = 0.0;
    float weight = 0.62;
    for (int octave = 0; octave < 4; ++octave) {
        sum += weight * computeGradientNoise(position);
        position = mat2(1.7, 1.1, -1.1, 1.7) * position + 7.3;
        weight *= 0.45;
    }
    return sum;
}

// The mean distance from any water, over a disc as wide as the shelf. Unlike the distance to the
// nearest edge, it leaves no ridge where two water bodies meet.
float getDryness(vec2 position) {
    const int kSamples = 32;
    const float kGoldenAngle = 2.399963;
    float own = findNearestMesh(vec3(position, constants.level)).distance;
    bool isNearEdge = abs(own) < constants.shelf;
    float sum = isNearEdge ? 0.0 : max(own, 0.0) * float(kSamples);
    for (int index = 0; index < kSamples && isNearEdge; ++index) {
        float angle = kGoldenAngle * float(index);
        float radius = constants.shelf * sqrt((float(index) + 0.5) / float(kSamples));
        vec2 probe = position + radius * vec2(cos(angle), sin(angle));
        sum += max(findNearestMesh(vec3(probe, constants.level)).distance, 0.0);
    }
    return mix(sum / float(kSamples), own, smoothRamp(0.5, 1.0, own / constants.shelf));
}

// Returns the depth of the deepest nearby water.
float getNearbyDepth(vec2 position) {
    float deepest = 0.0;
    for (uint mesh = 0u; mesh < constants.meshCount; ++mesh) {
        float outside = getOutlineDistance(mesh, vec3(position, constants.level));
        deepest = max(deepest, meshes[mesh].depth * smoothRamp(constants.shelf, 0.0, outside));
    }
    return deepest;
}

void main() {
    const float kDrynessOnEdge = 0.212; // In shelves, on a straight edge.
    const float kBeachSlope = 0.1;
    vec2 position = fromLandTexel((vec2(gl_GlobalInvocationID.xy) + 0.5) / float(kLandSide));
    vec2 offset = position - constants.landCentre;
    float shelf = constants.shelf;
    float dryness = getDryness(position);

    // 0 in open water and 1 on its edge. The shore winds about inside that edge, and hides it.
    float outward = pow(dryness / (kDrynessOnEdge * shelf), 0.4);
    float shore =
        0.72 + 0.2 * clamp(1.6 * computeFractalNoise(offset / (1.5 * shelf) + 3.7), -1.0, 1.0);
    float inland = (outward - shore) * shelf;

    float sunk = saturate(1.0 - outward / shore);
    float bed = getNearbyDepth(position) * mix(sunk, smoothRamp(0.0, 1.0, sunk) * sunk, 0.85);
    float beach = min(kBeachSlope * max(inland, 0.0), 0.07 * shelf) +
                  constants.maxWaveHeight * smoothRamp(shore, 1.0, outward);
    float size = constants.hillHeight;
    float ridges = 0.5 + 0.75 * computeFractalNoise(offset / (7.0 * size));
    float hills = size * saturate(ridges) * smoothRamp(0.2 * shelf, 11.0 * size, dryness);
    float knolls = 0.05 * size * (1.0 + computeFractalNoise(offset / (0.8 * size))) *
                   smoothRamp(0.15 * shelf, 1.2 * shelf, inland);
    float woodland = smoothRamp(-0.15, 0.3, computeFractalNoise(offset / (2.2 * size) + 11.0)) *
                     smoothRamp(3.0 + 0.15 * shelf, 8.0 + 0.3 * shelf, inland + 0.3 * dryness);
    float trees = 0.85 * woodland * smoothRamp(110.0, 60.0, dryness);
    imageStore(raised, ivec2(gl_GlobalInvocationID.xy),
               vec4(beach + hills + knolls - bed, min(inland, 6e4), woodland, trees));
}
