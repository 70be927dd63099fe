// The landscape around level water bodies: a height field whose texture is squeezed towards its
// edges, so that it reaches the horizon.
#ifndef WILDFIRE_RENDER_WATER_LAND_GLSL
#define WILDFIRE_RENDER_WATER_LAND_GLSL

#include "render/water/meshes.glsl"

layout(binding = 34) uniform sampler2D landTexture;

const float kMaxTreeHeight = 7.5;

vec2 toLandTexel(vec2 position) {
    vec2 scaled = (position - constants.landCentre) / constants.landExtent;
    return 0.5 + 0.5 * scaled / (1.0 + abs(scaled));
}

vec2 fromLandTexel(vec2 texel) {
    vec2 squeezed = 2.0 * texel - 1.0;
    return constants.landCentre + constants.landExtent * squeezed / (1.0 - abs(squeezed));
}

// The height above the water's level, about how far inland a position is, and how wooded.
vec3 sampleLand(vec2 position) {
    return textureLod(landTexture, toLandTexel(position), 0.0).xyz;
}

// Rays meet only so many trees, so those far from water are just a tint of the ground.
float getTreeProbability(vec2 position) {
    return textureLod(landTexture, toLandTexel(position), 0.0).w;
}

vec3 getLandNormal(vec2 position) {
    vec2 stretch = 1.0 + abs(position - constants.landCentre) / constants.landExtent;
    vec2 step = 2.0 * constants.landExtent * stretch * stretch / float(kLandSide);
    vec2 rise = vec2(
        sampleLand(position + vec2(step.x, 0.0)).x - sampleLand(position - vec2(step.x, 0.0)).x,
        sampleLand(position + vec2(0.0, step.y)).x - sampleLand(position - vec2(0.0, step.y)).x);
    return normalize(vec3(-rise / (2.0 * step), 1.0));
}

float getHeightOverLand(vec3 point) {
    return point.z - constants.level - sampleLand(point.xy).x;
}

struct LandHit {
    float distance; // kMaxDistance for a miss.
    float toTrees;  // Where the ray first came near enough to the land to meet a tree.
};

// Refines a hit between the distances `over`, above the land, and `under`, below it.
float refineIntersection(Ray ray, float over, float under) {
    vec2 heights =
        vec2(getHeightOverLand(getRayPoint(ray, over)), getHeightOverLand(getRayPoint(ray, under)));
    float guess = under;
    for (int refinement = 0; refinement < 3; ++refinement) {
        guess = mix(over, under, saturate(heights.x / max(heights.x - heights.y, 1e-6)));
        float height = getHeightOverLand(getRayPoint(ray, guess));
        over = height > 0.0 ? guess : over;
        under = height > 0.0 ? under : guess;
        heights = height > 0.0 ? vec2(height, heights.y) : vec2(heights.x, height);
    }
    return guess;
}

// A ray that starts below the land passes through it.
LandHit intersectLand(Ray ray, float limit) {
    const int kMaxSteps = 80;
    const float kMaxSlope = 0.4;
    float summit =
        constants.level + 1.25 * constants.hillHeight + constants.maxWaveHeight + kMaxTreeHeight;
    float toSummit = (summit - ray.origin.z) * invertDirection(ray.direction).z;
    bool descends = ray.direction.z < 0.0;
    float start = descends ? max(toSummit, 0.0) : 0.0;
    float end = descends ? limit : min(limit, toSummit);
    float closing = max(kMaxSlope * length(ray.direction.xy) - ray.direction.z, 0.3);

    float distance = start;
    float over = -1.0; // The last distance at which it was over the land.
    float toTrees = kMaxDistance;
    for (int steps = 0; steps < kMaxSteps && over < end; ++steps) {
        vec3 point = getRayPoint(ray, distance);
        vec3 land = sampleLand(point.xy);
        float height = point.z - constants.level - land.x;
        if (height < 1.5 * kMaxTreeHeight && land.y > 0.0)
            toTrees = min(toTrees, max(over, start));
        if (height <= 0.0 && over >= 0.0)
            break;
        over = height > 0.0 ? distance : over;
        float gap = land.y > -2.0 * kMaxTreeHeight ? max(height - kMaxTreeHeight, 0.6 * abs(height))
                                                   : abs(height);
        distance += gap / closing + 0.01 * (constants.shelf + distance - start);
    }
    bool isUnder = getHeightOverLand(getRayPoint(ray, distance)) <= 0.0;
    bool isHit = over >= 0.0 && over < end && (isUnder || descends);
    return LandHit(isHit ? refineIntersection(ray, over, distance) : kMaxDistance, toTrees);
}

#endif
