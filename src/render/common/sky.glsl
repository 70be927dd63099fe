// The sky, the haze, and daylight on a surface.
#ifndef WILDFIRE_RENDER_SKY_GLSL
#define WILDFIRE_RENDER_SKY_GLSL

#include "render/common/frame_resources.glsl"

// Without clouds, sun or stars. Below the horizon it is the colour of haze.
vec3 getClearSkyColour(vec3 direction) {
    Daylight day = frame.daylight;
    float lowness = exp(-5.5 * max(direction.z, 0.0));
    float sunward = saturate(dot(direction, day.toSun) * 0.5 + 0.5);
    float glow = 0.42 * pow(sunward, 2.5) * lowness * lowness + 0.12 * pow(sunward, 48.0);
    return mix(day.zenith, day.horizon, lowness) +
           day.sunlight * glow * (0.1 + day.dusk) * smoothRamp(-0.3, 0.0, direction.z);
}

vec3 getSkyColour(vec3 direction) {
    Daylight day = frame.daylight;
    vec3 colour = getClearSkyColour(direction);
    float toSun = dot(direction, day.toSun);
    colour += day.sunlight * 5.0 * smoothRamp(0.99975, 0.99985, toSun);

    vec4 star = hashToUnorm4(ivec3(floor(direction * 420.0)), 7u);
    bool isStar = star.x > 0.99 && star.y > 0.85;
    colour += isStar ? day.night * star.z * star.z * ramp(0.0, 0.2, direction.z) : 0.0;

    vec2 overhead = direction.xy / (max(direction.z, 0.0) + 0.12);
    vec4 perlinNoise = samplePerlinNoise(vec3(overhead * vec2(0.045, 0.09), 0.3));
    float cloud = perlinNoise.x +
                  0.35 * samplePerlinNoise(vec3(overhead * 0.27 + 0.03 * perlinNoise.yz, 0.6)).x;
    vec3 lit = day.horizon * 0.75 + day.sunlight * (0.13 + 0.07 * toSun);
    return mix(colour, lit,
               0.7 * smoothRamp(0.0, 0.8, cloud) * smoothRamp(0.01, 0.15, direction.z));
}

// Returns the fraction of a surface's radiance that haze replaces with getClearSkyColour().
float getHaze(float distance) {
    float start = 0.9 * frame.daylight.focus;
    float beyond = max(distance - start, 0.0) / (700.0 / frame.unit + 4.0 * start);
    return 1.0 - exp(-beyond * (0.3 + beyond));
}

// Returns ambient light from the sky, blended with ground bounce for normals that face down.
vec3 getSkylight(vec3 normal) {
    Daylight day = frame.daylight;
    vec3 above = mix(day.horizon, day.zenith, 0.6) * 1.3 + day.sunlight * day.dusk * 0.03;
    vec3 below = (above + day.sunlight * day.toSun.z) * vec3(0.17, 0.16, 0.10);
    return mix(below, above, normal.z * 0.4 + 0.6);
}

// Returns a direction within the sun's disc, so that the samples average to a soft shadow.
vec3 sampleSunDirection(ivec2 pixel) {
    float angle = kTau * getDither(pixel, SAMPLE_INFO.index);
    float radius = frame.sampleWeight < 1.0 ? 0.014 : 0.0;
    vec3 toSun = frame.daylight.toSun;
    vec3 sideways = normalize(cross(toSun, vec3(1e-4, 0.0, 1.0)));
    return normalize(toSun +
                     radius * (sideways * cos(angle) + cross(toSun, sideways) * sin(angle)));
}

#endif
