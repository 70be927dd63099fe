// Marches from the camera through smoke and flames to each pixel's surface.
#version 460
#include "render/forest/forest_frame.glsl"

#include "render/common/media.glsl"

#include "render/common/compositing.glsl"

// In detail units.
const float kEmptyStep = 3.5;
const float kSmokeStep = 1.5;
const float kFlameStep = 1.2; // It has three samples of flame, and one of smoke.
const float kVolumeLayerDepth = 4.0;

const float kMinFlameField = 0.01;
const int kMaxSteps = 768;

// This and integrateFlames() return the light and the opacity of one step.
vec4 integrateSmoke(float stepLength, vec3 point, SmokeLighting air) {
    float size = getDetailSize();
    SmokeNoise noise = sampleSmokeNoise(point / size, vec3(forestFrame.drift, frame.clock * 0.25));
    vec4 amounts = samplePlume(point - 2.0 * size * noise.normal);
    vec4 light = sampleLight(point + 2.0 * size * noise.normal);
    float density = saturate(amounts.x + amounts.y);
    Gas gas = Gas(density, amounts.y / (amounts.x + amounts.y + 1e-4), 0.0);
    // Hot smoke is transparent, which keeps the flames visible.
    float extinction = 0.4 * getExtinction(gas, noise) / (1.0 + 14.0 * light.x);
    float opacity = 1.0 - exp(-extinction * stepLength);
    // Fresh from the flames it is black with soot, and it pales to brown as it ages.
    float freshness = smoothRamp(0.0, 0.1, light.x);
    air.sun *= mix(vec3(1.15, 1.05, 0.92), vec3(0.4), freshness);
    air.sky *= mix(vec3(1.2, 1.05, 0.85), vec3(0.4), freshness);
    return vec4(shadeSmoke(air, gas, noise, light.z, 2.8 * getFirelight(light)), 1.0) * opacity;
}

// Returns a negative opacity where there is no flame nearby.
vec4 sampleFlames(float stepLength, vec3 point) {
    float clock = frame.clock;
    float size = getDetailSize();
    vec3 position = point / size;
    // Surges as large as a crown roll up through the fire, and finer noise tears them into tongues.
    vec4 surge = samplePerlinNoise(
        (position - vec3(getFlameLean() * position.z, 0.25 * position.z + 0.45 * clock)) / 60.0);
    Turbulence turbulence =
        sampleFlameTurbulence(position + 2.0 * surge.yzx, 0.7 * getFlameLean(), clock);
    vec3 displacement = 1.6 * turbulence.displacement + surge.xyz * vec3(1.6, 1.6, 4.5);
    float field = sampleCrowns(point + size * displacement).y;
    if (field < kMinFlameField)
        return vec4(0.0, 0.0, 0.0, -1.0);

    vec4 licks = samplePerlinNoise(
        (position + turbulence.displacement - vec3(0.0, 0.0, 0.45 * position.z + 0.3 * clock)) /
        4.6);
    // Even the core of a fire has gaps, through which its trees and its far side are visible.
    float erosion = saturate(0.17 + 0.75 * turbulence.erosion - 0.85 * surge.w + 0.3 * licks.x);
    float fuel = saturate(1.2 * field - 0.05 - 0.36 * erosion - 1.0 * field * erosion);
    float thickness = smoothRamp(0.0, 0.025, fuel) * (0.45 + 1.5 * turbulence.fold + 1.6 * fuel);
    float heat = pow(fuel, 0.6) * (0.78 + 0.5 * turbulence.fold + 0.25 * licks.y);
    // The fringes of a large flame cool into soot.
    float soot = smoothRamp(0.05, -0.35, surge.w + 0.3 * licks.z) * smoothRamp(0.3, 0.05, fuel) *
                 smoothRamp(0.3, 0.6, field);
    return vec4(getEmission(saturate(heat)) * (1.0 - 0.95 * soot), 1.0) *
           (1.0 - exp(-stepLength * thickness));
}

// Returns `front` composited over `back`. Both are light and opacity.
vec4 blendOver(vec4 front, vec4 back) {
    return front + back * (1.0 - front.a);
}

// Samples the middle third of the step first, and the other two only if it is near a flame.
vec4 integrateFlames(Ray ray, float distance, float step, float dither) {
    vec4 sum = vec4(0.0);
    int index = 0;
    bool isNear;
    [[dont_unroll]] do {
        float third = index == 2 ? 2.0 : float(1 - index);
        vec4 flames = sampleFlames(step / (3.0 * getDetailSize()),
                                   getRayPoint(ray, distance + (third + dither) * step / 3.0));
        isNear = index > 0 || flames.a >= 0.0;
        flames = max(flames, 0.0);
        sum = index == 1 ? blendOver(flames, sum) : blendOver(sum, flames);
    } while (isNear && ++index < 3);
    return sum;
}

void main() {
    loadForestFrame();
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    Ray ray = getPixelRay(pixel);
    vec4 surface = loadSurface(pixel);
    vec2 span = intersectGrid(ray, forestFrame.plume);
    span.y = min(span.y, surface.w);
    SmokeLighting air = getSmokeLighting(ray.direction);
    // With one sample per pixel, full dither would show as a pattern.
    float dither = mix(0.5, getDither(pixel, constants.sampleInfo.index),
                       frame.sampleWeight < 1.0 ? 1.0 : 0.55);
    float focus = isReflected() ? 1.0 : frame.daylight.focus;
    float size = getDetailSize();
    float smokeScale = size * forestFrame.plume.spacing / (4.0 * forestFrame.crowns.spacing);

    vec3 light = vec3(0.0);
    float transmittance = 1.0;
    VolumeLayer volumeLayer = loadVolumeLayer(pixel);
    float clearOfVolumeLayer = 1.0;
    float visibleDistance = min(surface.w, volumeLayer.visibleDistance);
    float distance = span.x;
    for (int count = 0; distance < span.y && transmittance > 0.015 && count < kMaxSteps; ++count) {
        vec3 ahead = getRayPoint(ray, distance + 1.5 * size);
        float occupancy = sampleLight(ahead).w;
        vec2 amounts = occupancy > -0.5 ? samplePlume(ahead).xy : vec2(0.0);
        bool hasFlame = occupancy > 0.3;
        if (!hasFlame && amounts.x + amounts.y <= kMinPlumeAmount) {
            float step = kEmptyStep * frame.stride * smokeScale;
            distance += step * max(ceil(-occupancy * forestFrame.plume.spacing / step), 1.0);
            continue;
        }
        bool isHaze = !hasFlame && amounts.x + amounts.y < kMaxHazeDensity;
        float step = getStride(transmittance, isHaze) *
                     (hasFlame ? kFlameStep * size : kSmokeStep * smokeScale);
        step = min(step, span.y - distance + 1e-3);
        vec4 added = vec4(0.0);
        // Smoke fades near the camera, where it would often hide the whole scene.
        if (amounts.x + amounts.y > kMinPlumeAmount)
            added = integrateSmoke(step / size * smoothRamp(0.2 * focus, 0.6 * focus, distance),
                                   getRayPoint(ray, distance + dither * step), air);
        if (hasFlame)
            added = blendOver(integrateFlames(ray, distance, step, dither), added);
        float behindVolumeLayer = smoothRamp(-kVolumeLayerDepth, kVolumeLayerDepth,
                                             (distance - volumeLayer.distance) / size);
        light += added.rgb * transmittance * mix(1.0, volumeLayer.transmittance, behindVolumeLayer);
        clearOfVolumeLayer *= 1.0 - added.a * (1.0 - behindVolumeLayer);
        transmittance *= 1.0 - added.a;
        visibleDistance = transmittance < 0.2 ? min(visibleDistance, distance) : visibleDistance;
        distance += step;
    }
    light += volumeLayer.light * clearOfVolumeLayer +
             surface.rgb * volumeLayer.transmittance * ramp(0.015, 1.0, transmittance);
    accumulateRadiance(pixel, light, visibleDistance);
}
