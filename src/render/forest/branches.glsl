// Converts a branch to strokes: one for the wood, and one for each leaf or tuft of needles. A
// branch that is smaller on screen gets fewer and larger strokes, so that a crown keeps its
// density.
#ifndef WILDFIRE_RENDER_FOREST_BRANCHES_GLSL
#define WILDFIRE_RENDER_FOREST_BRANCHES_GLSL

#include "render/forest/visibility.glsl"

layout(binding = 3) buffer VisibleBranches WORK_LIST visibleBranches;

struct Stroke {
    vec3 from;
    vec3 to;
    vec2 radii;
    vec3 normal; // Foliage's. Bark has that of a cylinder.
    Appearance look;
};

struct Branch {
    int index;
    vec3 from;
    vec3 to;
    vec2 radii;
    vec3 outward;
    uint species;
    float tint;
    ForestModuleSample state;
    float pixel; // A pixel's width at the branch.
    bool showsWood;
    int leaves;
    float leafSize; // A leaf's length, or the width of a tuft.
};

const float kLeafAreaForLength = 0.27; // Mean projected area over length squared.
const float kMaxLeaves = 16.0;

// In square pixels.
float getMinStrokeArea() {
    return frame.stride > 1.5 ? 5.0 : max(2.5 * frame.sampleWeight, 0.8);
}

void chooseDetail(inout Branch branch, float leafArea) {
    float span = distance(branch.from, branch.to);
    float seenArea = 0.5 * leafArea * span;
    float smallest = getMinStrokeArea() * branch.pixel * branch.pixel;
    float left = branch.state.foliageLeft;
    float leaves = min(seenArea * left / smallest, 1.0);
    branch.leafSize = leafArea * left / max(leaves, 1e-4);
    // The tufts of one spray overlap. Large ones overlap less, so fewer cover as much.
    leaves = pow(max(leaves, 0.0), 1.14);
    if (branch.species != kConifer) {
        float natural = branch.species == kShrub ? 0.06 : 0.11;
        float each =
            max(max(kLeafAreaForLength * natural * natural, smallest), seenArea / kMaxLeaves);
        leaves = seenArea * left / each;
        branch.leafSize = sqrt(each / kLeafAreaForLength);
    }
    vec4 random = hashToUnorm4(ivec3(branch.index, 0, 0), 1u);
    branch.leaves = int(leaves + 0.999 * (random.x + random.y / 256.0) / 1.004);

    // A twig in leaf is hidden until it is nearly a pixel wide.
    float thinnest = leafArea * left > 0.01 ? 0.25 : 0.012 + 0.07 * random.z;
    branch.showsWood = branch.radii.x > thinnest * branch.pixel;
}

Branch loadBranch(uint index) {
    uvec4 first = texelFetch(branchTexels, int(2u * index));
    uvec4 second = texelFetch(branchTexels, int(2u * index + 1u));
    vec4 spanAndArea = vec4(unpackHalf2x16(second.x), unpackHalf2x16(second.y));
    Branch branch;
    branch.index = int(index);
    branch.state = forestModule(second.z);
    vec3 from = uintBitsToFloat(first.xyz);
    branch.from = getCurrentPoint(second.z, branch.state, from);
    branch.to = getCurrentPoint(second.z, branch.state, from + spanAndArea.xyz);
    branch.radii = unpackHalf2x16(first.w) * branch.state.radiusScale;
    branch.outward = unpackSnorm4x8(second.w).xyz;
    branch.species = second.w >> 24u & 3u;
    branch.tint = float(second.w >> 26u) / 63.0;
    branch.pixel = max(distance(branch.from, frame.eye), forestFrame.depths.x) * frame.pixelAngle;
    chooseDetail(branch, spanAndArea.w);
    return branch;
}

Stroke getWoodStroke(Branch branch) {
    ForestModuleSample state = branch.state;
    // Sub-pixel branches would break up into dots, so they are thickened.
    float fine = 0.5 * branch.pixel * pow(frame.sampleWeight, 0.25);
    vec2 radii = max(branch.radii, sqrt(branch.radii * fine));
    float tint = (branch.species == kBroadleaf ? 0.5 : 0.0) + 0.5 * branch.tint;
    float glow = ramp(330.0, 900.0, state.woodTemperature);
    float burn = max(state.charred, 0.85 * (1.0 - state.foliageLeft));
    return Stroke(branch.from, branch.to, radii, kUp, Appearance(kBark, tint, burn, glow));
}

Stroke getFoliageStroke(Branch branch, int leaf) {
    ForestModuleSample state = branch.state;
    vec4 random = hashToUnorm4(ivec3(branch.index, leaf, 0), 2u);
    vec4 more = hashToUnorm4(ivec3(branch.index, leaf, 0), 3u);
    float burn = 0.5 * saturate(state.scorched * (1.0 + 0.5 * more.w)) +
                 0.5 * ramp(0.99, 0.75, state.foliageLeft);
    Appearance look = Appearance(branch.species, 0.72 * branch.tint + 0.28 * random.w, burn,
                                 getFlameFractions(state).x * (0.3 + 0.7 * more.w));
    vec3 normal = normalize(branch.outward + 0.35 * kUp + 1.3 * (more.xyz - 0.5));
    vec3 span = branch.to - branch.from;
    float size = branch.leafSize;
    if (branch.species == kConifer) {
        // A merged tuft grows longer as well as wider. It extends inwards, to stay in the crown.
        float longer = sqrt(max(2.0 * size / (length(span) + 1e-4), 1.0));
        return Stroke(branch.to - span * longer, branch.to, vec2(0.66, 0.34) * size / longer,
                      normal, look);
    }
    vec3 direction = normalize(random.xyz - vec3(0.5, 0.5, 0.62) + 0.2 * branch.outward + 1e-3);
    vec3 stalk =
        branch.from + span * fract(0.618 * float(leaf) + random.w) + 0.45 * size * direction;
    size *= 0.75 + 0.5 * more.z;
    return Stroke(stalk, stalk + direction * size, vec2(size * (0.2 + 0.2 * more.x)), normal, look);
}

// Stroke 0 is the wood.
Stroke getStroke(Branch branch, int stroke) {
    return stroke == 0 ? getWoodStroke(branch) : getFoliageStroke(branch, stroke);
}

#endif
