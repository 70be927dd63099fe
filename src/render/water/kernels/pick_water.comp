// Casts one ray against water, props and land.
#version 460
#include "render/water/planar.glsl"

#include "render/water/land.glsl"

layout(local_size_x = 1) in;
layout(binding = 0) buffer Query {
    WaterQuery query;
};

bool isInWater(uint mesh, vec3 point) {
    return getOutlineDistance(mesh, point) <= 0.0 && point.z < getSurfaceHeight(mesh, point.xy);
}

// Returns the distance at which `ray` enters the water, or kMaxDistance if it starts inside.
float intersectWater(uint mesh, Ray ray) {
    const int kSteps = 64;
    const int kHalvings = 14;
    float reach = meshes[mesh].maxCrestHeight + 0.5 * meshes[mesh].depth + 1.0;
    Ray local = Ray(toMeshSpace(mesh, ray.origin), rotateToMeshSpace(mesh, ray.direction));
    vec2 halfSize = getHalfSize(mesh) + 0.01;
    vec2 span = intersectBox(local, vec3(-halfSize, -meshes[mesh].depth), vec3(halfSize, reach));
    if (span.x >= span.y)
        return kMaxDistance;

    // March until a sample is in the water, then bisect.
    float dry = span.x;
    float wet = kMaxDistance;
    int halvings = 0;
    for (int step = 0; halvings < kHalvings && (step <= kSteps || wet < kMaxDistance); ++step) {
        float trial = wet < kMaxDistance ? 0.5 * (dry + wet)
                                         : mix(span.x, span.y, float(step) / float(kSteps));
        halvings += int(wet < kMaxDistance);
        if (isInWater(mesh, getRayPoint(ray, trial)))
            wet = trial;
        else
            dry = trial;
    }
    return wet > 0.0 ? wet : kMaxDistance;
}

void pickPlanar(Ray ray) {
    vec2 position = getPlanarPosition(ray);
    query.prop = getFrontProp(findPropsNear(vec3(position, 0.0), vec3(0.0)));
    uint mesh = findPlanarMesh(position);
    bool isWet = mesh != kNoMesh && position.y < getSurfaceHeight(mesh, vec2(position.x, 0.0));
    query.mesh = isWet && query.prop == 0u ? mesh : kNoMesh;
    query.normal = kUp;
    query.distance = isWet || query.prop != 0u ? -ray.origin.z / ray.direction.z : -1.0;
}

void main() {
    Ray ray = Ray(query.origin, query.direction);
    if (constants.isPlanarView != 0u) {
        pickPlanar(ray);
        return;
    }
    PropHit hit = traceProps(ray, kMaxDistance, true);
    float nearest = hit.distance;
    if (constants.surroundings == kLandscape)
        nearest = min(nearest, intersectLand(ray, nearest).distance);
    uint found = kNoMesh;
    for (uint mesh = 0u; mesh < constants.meshCount; ++mesh) {
        float distance = intersectWater(mesh, ray);
        found = distance < nearest ? mesh : found;
        nearest = min(nearest, distance);
    }

    vec2 position = getRayPoint(ray, nearest).xy;
    query.mesh = found;
    query.prop = nearest == hit.distance ? hit.prop : 0u;
    query.distance = nearest < kMaxDistance ? nearest : -1.0;
    if (found != kNoMesh)
        query.normal = getSurfaceNormal(found, sampleWaves(found, position).slope);
    else if (query.prop != 0u)
        query.normal = normalize(hit.normal * loadProp(hit.prop).toLocal);
    else
        query.normal = getLandNormal(position);
}
