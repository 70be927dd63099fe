// The firs of the landscape. Each stands within its own square of a grid.
#ifndef WILDFIRE_RENDER_WATER_TREES_GLSL
#define WILDFIRE_RENDER_WATER_TREES_GLSL

#include "render/water/materials.glsl"

#include "render/water/land.glsl"

#include "render/common/frame_resources.glsl"

const float kTreeSpacing = 3.4;

struct TreeHit {
    float distance; // kMaxDistance for a miss.
    vec3 normal;
    vec3 colour;
};

// The distance to a cone that hangs from the origin, whose radius is `spread` times its drop.
float intersectCone(Ray ray, float spread, float height) {
    vec3 squeeze = vec3(1.0, 1.0, -spread * spread);
    float square = dot(ray.direction * squeeze, ray.direction);
    float linear = dot(ray.origin * squeeze, ray.direction);
    float spare = linear * linear - square * dot(ray.origin * squeeze, ray.origin);
    float distance = (-linear - sqrt(max(spare, 0.0))) / square;
    float drop = -getRayPoint(ray, distance).z;
    return spare > 0.0 && drop > 0.0 && drop < height ? distance : kMaxDistance;
}

// The ray starts near the square, to keep the sums precise.
TreeHit intersectFir(Ray ray, ivec2 square) {
    const int kTiers = 4;
    vec4 random = hashToUnorm4(ivec3(square, 0), 51u);
    vec2 foot = (vec2(square) + 0.3 + 0.4 * random.xy) * kTreeSpacing;
    vec3 land = sampleLand(foot);
    // Trees shrink away from between a low camera and what it looks at.
    float depth = dot(foot - frame.eye.xy, frame.forward.xy) / frame.daylight.focus;
    float room = max(smoothRamp(0.45, 0.85, depth), smoothRamp(-0.45, -0.7, frame.forward.z));
    float height = kMaxTreeHeight * (0.45 + 0.55 * random.w) * room;
    TreeHit hit = TreeHit(kMaxDistance, kUp, vec3(0.0));
    if (getTreeProbability(foot) <= random.z || height <= 0.0)
        return hit;

    float radius =
        kTreeSpacing * (0.5 - 0.4 * max(abs(random.x - 0.5), abs(random.y - 0.5))) * room;
    vec3 colour = mix(HEX(0x244a2c), HEX(0x56762f), random.x * random.y);
    for (int tier = 0; tier < kTiers; ++tier) {
        float down = float(tier) / float(kTiers);
        vec3 tip = vec3(foot, constants.level + land.x + height * (1.0 - 0.66 * down));
        float drop = height * (0.26 + 0.33 * down);
        float spread = radius * (0.35 + 0.86 * down) / drop;
        float distance = intersectCone(Ray(ray.origin - tip, ray.direction), spread, drop);
        vec3 offset = getRayPoint(ray, distance) - tip;
        if (distance < hit.distance)
            hit = TreeHit(
                distance, normalize(vec3(offset.xy, -offset.z * spread * spread + 1e-4)),
                colour * mix(1.2, 0.8, down) *
                    mix(0.25 + 0.75 * float(tier == 0), 1.1, offset.z * offset.z / (drop * drop)));
    }
    return hit;
}

TreeHit intersectTrees(Ray ray, float start, float limit) {
    const int kMaxSquares = 44;
    vec2 inverse = invertDirection(ray.direction).xy;
    ivec2 square = ivec2(floor(getRayPoint(ray, min(start, 1e6)).xy / kTreeSpacing));
    TreeHit hit = TreeHit(kMaxDistance, kUp, vec3(0.0));
    float distance = start;
    for (int count = 0; count < kMaxSquares && distance < limit; ++count) {
        hit = intersectFir(Ray(getRayPoint(ray, distance), ray.direction), square);
        if (hit.distance < kMaxDistance && distance + hit.distance > 0.0)
            break;
        hit.distance = kMaxDistance;
        vec2 exits = ((vec2(square) + step(0.0, inverse)) * kTreeSpacing - ray.origin.xy) * inverse;
        square += exits.x < exits.y ? ivec2(sign(inverse.x), 0) : ivec2(0, sign(inverse.y));
        distance = min(exits.x, exits.y);
    }
    hit.distance = hit.distance < kMaxDistance ? distance + hit.distance : kMaxDistance;
    return hit;
}

SurfaceMaterial getFirMaterial(SurfacePoint surface, vec3 colour) {
    vec4 boughs = sampleGrain(surface, 0.35);
    return SurfaceMaterial(colour * (1.0 + 0.9 * boughs.x), 0.7 * boughs.yzw, 0.0);
}

// Returns the factor by which the trees and their shadow darken the ground.
vec3 getTreeShade(vec3 point) {
    float cover =
        max(sampleLand(point.xy).z, 0.8 * sampleLand(point.xy + 5.0 * frame.daylight.toSun.xy).z);
    return mix(vec3(1.0), vec3(0.22, 0.3, 0.33), cover);
}

#endif
