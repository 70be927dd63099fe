// The shading of a water surface, for lakes and for flowing water.
#ifndef WILDFIRE_RENDER_WATER_SURFACE_GLSL
#define WILDFIRE_RENDER_WATER_SURFACE_GLSL

#include "render/water/gbuffer.glsl"
#include "render/water/props.glsl"
#include "render/water/waves.glsl"

// A point of the surface.
struct WaterPoint {
    uint mesh;
    vec3 point;
    WaterTints tints;
    vec2 tiles;
    float distance;
    float footprint; // The width of a pixel.
    float blur;      // Its width on the water, which foreshortening adds to.
    float nearness;  // 1 near, and 0 where the cheaper path does everything.
    float rise;      // Of a flowing surface over its mesh's centre.
};

// The including kernel defines these three.
vec3 getDetailSlope(WaterPoint water, float gust);            // As getRippleSlope().
vec2 getFoam(WaterPoint water, WaveSample wave, float depth); // Of the water, and of its coast.
float getFoamCover(WaterPoint water, float amount);           // As getFoamCoverage().

// Leaves `tiles` at 0.
WaterPoint makeWaterPoint(uint mesh, Ray ray, float distance) {
    float footprint = distance * frame.pixelAngle;
    float slant = max(abs(ray.direction.z), 0.03);
    // With more samples per pixel, less filtering is needed against aliasing.
    float blur = footprint / sqrt(slant) * pow(frame.sampleWeight, 0.25);
    return WaterPoint(mesh, getRayPoint(ray, distance), meshes[mesh].tints, vec2(0.0), distance,
                      footprint, blur, smoothRamp(kFarFootprint, 0.6 * kFarFootprint, footprint),
                      0.0);
}

float getWaterHaze(WaterPoint water) {
    return 1.0 - (1.0 - getHaze(water.distance)) * (1.0 - getFog(water.mesh, water.distance));
}

// Returns the amount of foam around a floater. `noise` is -1 to 1.
float getCollarFoam(PropsNear near, float noise) {
    return 0.8 * smoothRamp(0.32 + 0.3 * noise, -0.05, near.moving);
}

// Returns the ripples' slope, and in z the variance of the octaves too fine to resolve.
vec3 getRippleSlope(WaterPoint water, float gust) {
    const int kOctaves = 3;
    vec2 tiles = water.tiles;
    mat2 axes = getWindAxes(water.mesh);
    float blur = water.blur / meshes[water.mesh].rippleTile;
    float strength = meshes[water.mesh].rippleSlope * gust;
    vec3 sum = vec3(0.0);
    for (int octave = 0; octave < kOctaves; ++octave) {
        float shown = ramp(0.07, 0.015, blur) * water.nearness;
        if (shown > 0.0)
            sum.xy += axes * sampleRipples(tiles).xy * strength * shown;
        sum.z += strength * strength * 0.16 * (1.0 - shown * shown);
        tiles = kNextOctave * tiles;
        axes = axes * transpose(kNextOctave) / kOctaveRatio;
        blur *= kOctaveRatio;
        strength *= 0.85;
    }
    return sum;
}

// Returns the pixel displaced by refraction, unless a surface is in front of the water there.
ivec2 getRefractedPixel(ivec2 pixel, WaterPoint water, vec3 tilt, float gap) {
    vec3 shift = tilt * meshes[water.mesh].refraction * 6.0 * min(gap, 2.5) * water.nearness;
    vec2 onScreen = vec2(dot(shift, normalize(frame.right)), -dot(shift, normalize(frame.up)));
    ivec2 other = pixel + ivec2(round(onScreen / water.footprint));
    other = clamp(other, ivec2(0), frame.resolution - 1);
    return imageLoad(surfaces, other).w > loadGBuffer(other).distance ? other : pixel;
}

// Returns the light from below the surface, and the depth of its source.
vec4 getUpwelling(ivec2 pixel, WaterPoint water, vec3 tilt, vec3 daylight) {
    ivec2 other =
        getRefractedPixel(pixel, water, tilt, imageLoad(surfaces, pixel).w - water.distance);
    vec4 behind = imageLoad(surfaces, other);
    Ray ray = getPrimaryRay(other);
    vec3 sunken = getRayPoint(ray, behind.w);
    float gap = max(behind.w - loadGBuffer(other).distance, 0.0);
    float depth = gap * max(-ray.direction.z, 0.12);
    float path = min(1.15 * depth + 0.08 * gap, 1e4);
    if (water.nearness > 0.0 && meshes[water.mesh].caustics > 0.0)
        behind.rgb *= mix(1.0, getCaustics(water.mesh, sunken - water.rise * kUp, water.blur),
                          water.nearness);

    // Beyond the far wall there is no bed; real water would reflect there.
    float sunk = -toMeshSpace(water.mesh, sunken).z / meshes[water.mesh].depth;
    if (sunk > 1.01 && constants.hasEarlierPass != 0u) {
        // Water that reaches beyond a grid goes on over mud, like that of the grid's own bed.
        behind.rgb = vec3(0.07, 0.06, 0.04) * daylight;
        path = min(path / sunk, 4.0 * meshes[water.mesh].depth);
    } else if (sunk > 1.01 && constants.surroundings != kLandscape) {
        behind.rgb = vec3(0.45, 0.4, 0.3) * daylight;
        path = 1.4 * meshes[water.mesh].depth;
    }
    return vec4(attenuateInWater(water.tints, behind.rgb, path, daylight), depth);
}

// Subsurface scattering, which is strongest in tall, backlit waves.
vec3 getScatteredLight(WaterPoint water, WaveSample wave, vec3 normal, vec3 direction) {
    Daylight day = frame.daylight;
    float tallness =
        saturate(0.35 + 0.6 * wave.height / (0.5 * meshes[water.mesh].maxCrestHeight + 0.15));
    float backlit = 0.5 + 0.5 * dot(normalize(direction.xy + 1e-5), day.toSun.xy);
    float facing = saturate(0.4 - 2.0 * dot(normal.xy, direction.xy));
    vec3 colour = water.tints.shallow.rgb * vec3(1.0, 1.3, 0.75);
    return colour * water.tints.scattering *
           (0.08 + 1.5 * tallness * tallness * tallness * facing) * (0.4 + backlit * backlit) *
           (0.6 * getLuminance(day.sunlight) + getSkylight(kUp));
}

vec3 shadeSurface(ivec2 pixel, Ray ray, WaterPoint water, WaveSample wave, float haze) {
    uint mesh = water.mesh;
    Daylight day = frame.daylight;
    // Gusts roughen some stretches and leave others slick.
    vec4 gusts =
        samplePerlinNoise(vec3(water.point.xy * getWindAxes(mesh) / vec2(310.0, 170.0), 0.4));
    vec3 ripples = getDetailSlope(water, 1.0 + 0.9 * gusts.x);
    // From afar, a few trains of waves would show as a regular weave.
    wave.slope *= mix(1.0, saturate(0.3 + 0.7 * gusts.y), smoothRamp(0.15, 1.2, water.blur));
    float strength = meshes[mesh].normalStrength;
    vec3 up = getSurfaceNormal(mesh, vec2(0.0));
    vec3 normal = getSurfaceNormal(mesh, (wave.slope + ripples.xy) * strength);
    // Flip back-facing normals, which the mesh is too coarse to hide.
    normal = normalize(normal - ray.direction * max(dot(normal, ray.direction) + 0.04, 0.0));

    float sun = 1.0;
    if (water.nearness > 0.0)
        sun -= isShadedByProps(water.point + 0.3 * (normal - up), sampleSunDirection(pixel))
                   ? water.nearness
                   : 0.0;
    vec3 daylight =
        getTransmittedLight(mix(0.45, 1.0, sun) * (1.0 + 1.5 * dot(normal - up, day.toSun)));
    vec4 below = getUpwelling(pixel, water, normal - up, daylight);
    float edge = smoothRamp(0.0, 0.01 + 0.25 * meshes[mesh].coastSoftness, below.w);
    vec3 light = below.rgb + getScatteredLight(water, wave, normal, ray.direction) *
                                 mix(0.5, 1.0, sun) * smoothRamp(0.0, 1.5, below.w);

    float rough = meshes[mesh].roughness;
    float spread = sqrt(pow(rough, 4.0) + ripples.z * strength * strength + 1e-4);
    float fraction = getFresnel(mesh, abs(dot(normal, ray.direction)) + 0.4 * spread) * edge;
    float sunFresnel = getFresnel(mesh, dot(normalize(day.toSun - ray.direction), day.toSun));
    float highlight = 0.16 * sunFresnel * getSpecular(normal, -ray.direction, spread);
    vec3 glint = day.sunlight * day.sunlight / (maxComponent(day.sunlight) + 1e-4) * sun * edge *
                 highlight / (1.0 + 0.25 * highlight);
    light = light * (1.0 - fraction) + glint;

    vec2 foam = getFoam(water, wave, below.w);
    vec4 white =
        mix(meshes[mesh].foamColour, meshes[mesh].coastColour, foam.y / (foam.x + foam.y + 1e-5));
    float amount = max(foam.x, foam.y);
    float cover = white.a * getFoamCover(water, amount);
    // Bubbles under the foam pale the water around it.
    light += water.tints.shallow.rgb * daylight * 0.5 * smoothRamp(0.0, 1.0, amount) * white.a;
    vec3 onFoam =
        getSkylight(up) * 1.3 + day.sunlight * sun * (0.3 + 0.6 * saturate(dot(normal, day.toSun)));
    light = mix(light, white.rgb * onFoam, cover);
    fraction *= 1.0 - cover;
    vec3 albedo = mix(0.3 * water.tints.shallow.rgb * (1.0 - fraction), 0.6 * white.rgb, cover);
    vec3 sunlit = mix(glint, 0.3 * white.rgb * day.sunlight * sun, cover);
    storeReceiver(pixel, Receiver(albedo, normal, sunlit, 1.0), haze);

    vec3 reflected = reflect(ray.direction, normal);
    reflected = normalize(reflected + up * (max(0.02 - dot(reflected, up), 0.0) + 0.5 * spread));
    // A rough surface reflects less of the scene and more of the clear sky.
    float traced = canReflect() ? water.nearness * (1.0 - 0.7 * rough * rough) : 0.0;
    if (traced * fraction > 0.0)
        requestReflection(pixel, reflected, traced * fraction * (1.0 - haze));
    return light + getClearSkyColour(reflected) * fraction * (1.0 - traced);
}

#endif
