// The ground: the plot's own, which slopes to a plain all around.
#ifndef WILDFIRE_RENDER_FOREST_TERRAIN_GLSL
#define WILDFIRE_RENDER_FOREST_TERRAIN_GLSL

#include "render/forest/forest_frame.glsl"

float getGroundHeight(vec2 position) {
    Terrain terrain = forestFrame.terrain;
    vec2 fraction = clamp(vec2(position.x, -position.y) / (2.0 * terrain.halfPlot) + 0.5, 0.0, 1.0);
    vec2 among = fraction * (terrain.samples - 1.0);
    ivec2 square = ivec2(among);
    vec4 corners =
        uintBitsToFloat(texelFetch(heightTexels, square.x + square.y * int(terrain.samples.x)));
    vec2 rows = mix(corners.xz, corners.yw, fract(among.x));
    float beyond = length(max(abs(position) - terrain.halfPlot, 0.0));
    return mix(mix(rows.x, rows.y, fract(among.y)), terrain.plain,
               smoothRamp(0.0, terrain.skirt, beyond));
}

vec3 getGroundNormal(vec2 position) {
    vec2 east = vec2(getDetailSize(), 0.0);
    return normalize(vec3(getGroundHeight(position - east) - getGroundHeight(position + east),
                          getGroundHeight(position - east.yx) - getGroundHeight(position + east.yx),
                          2.0 * east.x));
}

// Returns the distance to the ground, or kMaxDistance. A ray that starts below it passes through.
float intersectGround(Ray ray) {
    const int kMaxSteps = 96;
    Terrain terrain = forestFrame.terrain;
    vec2 reach = terrain.halfPlot + terrain.skirt;
    vec2 span = intersectBox(ray, vec3(-reach, terrain.minHeight - 0.01),
                             vec3(reach, terrain.maxHeight + 0.01));
    float toPlain = (terrain.plain - ray.origin.z) / min(ray.direction.z, -1e-9);
    bool meetsPlain = toPlain > 0.0 && any(greaterThan(abs(getRayPoint(ray, toPlain).xy), reach));
    float found = meetsPlain ? min(toPlain, kMaxDistance) : kMaxDistance;
    span.y = min(span.y, found);

    float closing = max(terrain.steepest * length(ray.direction.xy) - ray.direction.z, 1e-3);
    float shortest = (span.y - span.x) / float(kMaxSteps - 2);
    float distance = span.x;
    vec2 last = vec2(distance, 0.0); // A distance, and the height above the ground there.
    bool isDone = span.x >= span.y;
    for (int count = 0; !isDone; ++count) {
        vec3 point = getRayPoint(ray, distance);
        float gap = point.z - getGroundHeight(point.xy);
        bool hasCrossed = gap <= 0.0 && last.y > 0.0;
        found = hasCrossed ? mix(last.x, distance, last.y / (last.y - gap)) : found;
        isDone = hasCrossed || distance >= span.y || count == kMaxSteps;
        last = vec2(distance, gap);
        distance = min(distance + max(abs(gap) / closing, shortest + 0.01 * distance), span.y);
    }
    return found;
}

#endif
