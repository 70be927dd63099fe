// The surface of still water.
#ifndef WILDFIRE_RENDER_STILL_WATER_GLSL
#define WILDFIRE_RENDER_STILL_WATER_GLSL

#include "render/common/sky.glsl"

struct Reflection {
    vec3 direction;
    float fraction;
};

Reflection reflectOffWater(vec3 point, vec3 face, vec3 direction) {
    vec2 swell = samplePerlinNoise(vec3(point.xy / vec2(26.0, 17.0), frame.clock * 0.0025)).xy;
    vec2 ripple = samplePerlinNoise(vec3(point.yx / vec2(6.0, 9.0), frame.clock * 0.005)).zw;
    vec3 normal = normalize(face + vec3(swell * 0.035 + ripple * 0.03, 0.0));
    vec3 reflected = reflect(direction, normal);
    reflected += face * max(0.02 - dot(reflected, face), 0.0);
    // Brighter than Fresnel allows, so that a fire shows in a river from above.
    float grazing = 1.0 - saturate(-dot(direction, normal));
    return Reflection(normalize(reflected), 0.10 + 0.8 * grazing * grazing * grazing);
}

// `depth` is in cells, and `contamination` from 0 to 1.
vec3 getWaterColour(float depth, float contamination) {
    vec3 shallows = mix(HEX(0x7d8a68), HEX(0x2f7c80), smoothRamp(0.1, 1.2, depth));
    vec3 clean = mix(shallows, HEX(0x123f5c), smoothRamp(0.8, 3.2, depth));
    return mix(clean, HEX(0x5e2a30), contamination);
}

#endif
