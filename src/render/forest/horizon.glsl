// Background ridges far beyond the plot. Each is a cylinder around it, with a skyline of firs.
#ifndef WILDFIRE_RENDER_FOREST_HORIZON_GLSL
#define WILDFIRE_RENDER_FOREST_HORIZON_GLSL

#include "render/forest/forest_frame.glsl"

#include "render/common/sky.glsl"

const int kRidges = 12;
const float kRidgeSpacing = 1.17; // Each one's radius over that of the one before.

// In detail units.
const float kNearestRidge = 330.0;
const float kRidgeFirHeight = 13.0;
const float kRidgeFirSpacing = 3.4;

struct Ridge {
    float distance; // kMaxDistance for none.
    float shade;    // 0 at the foot of its firs, and about 1 at their tips.
};

// Returns 0 to 1. `position` is measured in fir spacings.
float getSkylineHeight(float position, int ridge, int firs) {
    float height = 0.0;
    for (int neighbour = -1; neighbour <= 1; ++neighbour) {
        int fir = int(position) + neighbour;
        vec4 random = hashToUnorm4(ivec3((fir + firs) % firs, ridge, 0), 40u);
        float away = abs(position - float(fir) - random.x);
        height = max(height, 0.55 + 0.45 * random.y - away * (0.9 + 0.4 * random.z));
    }
    return height;
}

// Returns the nearest ridge that `ray` hits before `limit`. The radius grows with the camera's
// height and distance, which hides that the ridges are flat.
Ridge intersectRidges(Ray ray, float limit) {
    float size = getDetailSize();
    float above = ray.origin.z - forestFrame.terrain.plain;
    float plot = length(forestFrame.terrain.halfPlot) + forestFrame.terrain.skirt;
    float radius = max(plot + kNearestRidge * size, max(7.0 * above, 1.5 * length(ray.origin.xy)));
    float level = max(length(ray.direction.xy), 1e-4);
    vec2 direction = ray.direction.xy / level;
    float along = dot(ray.origin.xy, direction);
    float offAxis = dot(ray.origin.xy, ray.origin.xy) - along * along;

    Ridge found = Ridge(kMaxDistance, 0.0);
    for (int ridge = 0; ridge < kRidges && ray.direction.z < 0.2; ++ridge) {
        float distance = (sqrt(radius * radius - offAxis) - along) / level;
        if (distance >= min(limit, found.distance))
            break;
        vec3 point = getRayPoint(ray, distance);
        vec2 bearing = point.xy / radius;
        float swell = samplePerlinNoise(vec3(0.3 * bearing, 0.031 * float(ridge))).x;
        float hill = radius * (0.0032 * float(ridge) * (1.0 + 1.6 * swell) + 0.035 * swell);
        float up = (point.z - forestFrame.terrain.plain - hill) / (kRidgeFirHeight * size);
        int firs = int(kTau * radius / (kRidgeFirSpacing * size));
        float position = (atan(bearing.y, bearing.x) / kTau + 0.5) * float(firs);
        if (up < 1.0 && up < getSkylineHeight(position, ridge, firs))
            found = Ridge(distance, exp(0.6 * (up - 1.0)));
        radius *= kRidgeSpacing;
    }
    return found;
}

// Mist gathers below each skyline. Ridges around small trees are near, but should not look it.
vec3 shadeRidge(Ridge ridge, vec3 direction, vec3 haze) {
    Daylight day = frame.daylight;
    float lit = 0.55 - 0.45 * dot(direction, day.toSun);
    vec3 firs = HEX(0x2c4430) * (0.7 * getSkylight(kUp) + 0.4 * day.sunlight * lit * ridge.shade);
    vec3 misty = mix(firs, day.horizon, 0.025 * (1.0 - ridge.shade));
    return mix(misty, haze, pow(getHaze(ridge.distance / min(getDetailSize(), 1.0)), 1.3));
}

#endif
