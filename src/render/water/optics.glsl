// Water optics for both the 2D and the 3D view.
#ifndef WILDFIRE_RENDER_WATER_OPTICS_GLSL
#define WILDFIRE_RENDER_WATER_OPTICS_GLSL

#include "render/water/meshes.glsl"

#include "render/common/compositing.glsl"

layout(binding = 35) uniform sampler2D rippleTexture;

const float kWaterIndex = 1.333;

// From one octave of the ripples to the next. Whole numbers keep every octave repeating.
const mat2 kNextOctave = mat2(3.0, 1.0, -1.0, 3.0);
const float kOctaveRatio = 3.1623;

// Returns the slope in xy, the caustics pattern in z, and the foam pattern in w.
vec4 sampleRipples(vec2 tiles) {
    return textureLod(rippleTexture, tiles, 0.0);
}

mat2 getWindAxes(uint mesh) {
    vec2 downwind = meshes[mesh].downwind;
    return mat2(downwind, vec2(-downwind.y, downwind.x));
}

vec2 toRippleTiles(uint mesh, vec2 position) {
    return position * getWindAxes(mesh) / meshes[mesh].rippleTile - meshes[mesh].drift;
}

// Towards the sun, from under level water.
vec3 getRefractedSunDirection() {
    return -refract(-frame.daylight.toSun, kUp, 1.0 / kWaterIndex);
}

// The light that enters the water, with the fraction of the sun that is not shaded.
vec3 getTransmittedLight(float sunFraction) {
    Daylight day = frame.daylight;
    // Exaggerated for a low sun, under which real lakes are black.
    vec3 sun = mix(day.sunlight, vec3(getLuminance(day.sunlight)), 0.5) * (0.3 + 0.6 * day.toSun.z);
    return 1.25 * (getSkylight(kUp) + sun * sunFraction);
}

// Returns the radiance `behind` after absorption and scattering over `path` in the water.
vec3 attenuateInWater(WaterTints tints, vec3 behind, float path, vec3 daylight) {
    float deepness = smoothRamp(0.0, 1.0, sqrt(path / tints.shallowDepth));
    vec4 colour = mix(tints.shallow, tints.deep, deepness * deepness);
    vec3 own =
        mix(colour.rgb * daylight, getClearSkyColour(vec3(0.0, 0.95, 0.3)) * 0.7, tints.skyBias);
    float opacity =
        colour.a * (1.0 - tints.transparency) * (1.0 - exp(-4.5 * path / tints.shallowDepth));

    // Colours that the shallows lack are the first to be absorbed.
    vec3 hue = (tints.shallow.rgb + 0.02) / (maxComponent(tints.shallow.rgb) + 0.02);
    hue = mix(hue, vec3(1.0), 0.5 * hue);
    vec3 kept = pow(hue, vec3(min(2.4 * path / tints.shallowDepth, 1.6)));
    return mix(behind * kept, own, opacity);
}

// Where the sunlight that reaches a sunken point came through the ripples.
vec2 getSunEntryTiles(uint mesh, vec3 point, float depth) {
    vec3 toSun = getRefractedSunDirection();
    return toRippleTiles(mesh, point.xy + toSun.xy * depth / toSun.z);
}

// Returns the factor by which caustics scale the light at a submerged point.
float getCaustics(uint mesh, vec3 point, float footprint) {
    float depth = max(-toMeshSpace(mesh, point).z, 0.0);
    vec2 tiles = getSunEntryTiles(mesh, point, depth);
    float web =
        sampleRipples(tiles).z + 0.6 * sampleRipples(mat2(1.0, 1.0, -1.0, 1.0) * tiles + 0.3).z;
    float focus =
        smoothRamp(0.0, 0.5, depth) * ramp(0.03, 0.008, footprint / meshes[mesh].rippleTile);
    return max(1.0 + meshes[mesh].caustics * focus * (3.4 * web * web + 1.2 * web - 0.8), 0.0);
}

// Returns the fraction of a pixel that foam covers: a lace pattern at a low `amount`, solid at a
// high one.
float getFoamCoverage(float amount, vec2 tiles, float footprintInTiles) {
    vec2 finer = kNextOctave * tiles;
    float sharp = ramp(0.016, 0.004, footprintInTiles);
    float lace = 0.55 * sampleRipples(tiles * 2.0).w + 0.45 * sampleRipples(finer * 2.0).w;
    float patches = 0.16 * sampleRipples(finer + 0.5).x + 0.14 * sampleRipples(tiles + 0.25).y;
    float level = min(amount, 1.25) + patches * saturate(4.0 * amount);
    float laced = smoothRamp(0.0, 0.42, level + lace - 1.02);
    return saturate(4.0 * amount) * mix(smoothRamp(0.2, 1.0, level), laced, sharp);
}

float getFresnel(uint mesh, float cosine) {
    float grazing = pow(1.0 - min(abs(cosine), 0.999), meshes[mesh].fresnelPower);
    return saturate(1.6 * meshes[mesh].reflectivity * mix(0.05, 1.0, grazing));
}

// The GGX highlight of a surface whose slopes spread this much, before Fresnel.
float getSpecular(vec3 normal, vec3 toEye, float spread) {
    vec3 toSun = frame.daylight.toSun;
    float aligned = saturate(dot(normal, normalize(toSun + toEye)));
    float peak = spread / (aligned * aligned * (spread * spread - 1.0) + 1.0);
    return peak * peak * saturate(8.0 * dot(normal, toSun)) / (4.0 * max(dot(normal, toEye), 0.2));
}

// The fraction of the water's light that fog replaces.
float getFog(uint mesh, float distance) {
    float focus = frame.daylight.focus;
    float beyond = max(distance - 0.75 * focus, 0.0) / (120.0 + 2.5 * focus);
    return 1.0 - exp(-meshes[mesh].fog * beyond);
}

#endif
