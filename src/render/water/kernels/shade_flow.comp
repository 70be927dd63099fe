// Shades flowing water over the existing surfaces, and requests its reflections.
#version 460
#include "render/water/flow.glsl"
#include "render/water/surface.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// The current carries two copies of the ripples, each of which restarts while the other is shown.
const float kAdvectionSeconds = 0.8; // Divides kRipplePeriod.
const float kMaxAdvectionSpeed = 4.0;

FlowSample flow;
vec2 secondTiles;
float secondWeight;

void advectRipples(inout WaterPoint water) {
    vec2 velocity = flow.velocity / max(length(flow.velocity) / kMaxAdvectionSpeed, 1.0);
    // An offset in time that varies over the surface hides the restarts.
    float phase = fract(constants.rippleClock * kRipplePeriod / kAdvectionSeconds +
                        samplePerlinNoise(vec3(water.point.xy / 37.0, 0.7)).x);
    vec2 offsets = kAdvectionSeconds * (fract(vec2(phase, phase + 0.5)) - 0.5);
    water.tiles = toRippleTiles(water.mesh, water.point.xy - velocity * offsets.x);
    secondTiles = toRippleTiles(water.mesh, water.point.xy - velocity * offsets.y);
    secondWeight = abs(2.0 * phase - 1.0);
}

vec3 getDetailSlope(WaterPoint water, float gust) {
    gust *= 1.0 + 3.0 * ramp(0.0, 3.0, length(flow.velocity));
    vec3 first = getRippleSlope(water, gust);
    water.tiles = secondTiles;
    return mix(first, getRippleSlope(water, gust), secondWeight);
}

float getFoamCover(WaterPoint water, float amount) {
    float blur = water.blur / meshes[water.mesh].rippleTile;
    return mix(getFoamCoverage(amount, water.tiles, blur),
               getFoamCoverage(amount, secondTiles, blur), secondWeight);
}

// Water foams where it is fast, and more where its surface is also steep.
vec2 getFoam(WaterPoint water, WaveSample wave, float depth) {
    float speed = length(flow.velocity);
    vec4 noise = samplePerlinNoise(vec3(water.point.xy / 19.0, 24.0 * constants.rippleClock));
    float rapids = ramp(0.08, 0.5, length(flow.levelSlope)) * ramp(0.1, 1.5, speed);
    float amount = (0.42 * wave.foam + 0.4 * rapids) * (1.0 + 1.2 * noise.x);
    if (water.nearness > 0.0) {
        PropsNear near = findPropsNear(water.point, vec3(0.5, 0.5, 0.05));
        amount = max(amount, getCollarFoam(near, noise.z));
    }
    amount *= smoothRamp(0.0, 0.06, depth);
    return vec2(meshes[water.mesh].foamAmount * 1.3 * amount, 0.0);
}

// Contaminated water is red-brown and nearly opaque.
void tintByContamination(inout WaterTints tints, float contamination) {
    const float kOpaqueDepth = 0.4;
    float fraction = sqrt(contamination);
    tints.shallow = mix(tints.shallow, vec4(HEX(0x74401a), 0.95), fraction);
    tints.deep = mix(tints.deep, vec4(HEX(0x52260e), 1.0), fraction);
    tints.shallowDepth = mix(tints.shallowDepth, min(tints.shallowDepth, kOpaqueDepth), fraction);
}

vec3 shadeSide(ivec2 pixel, WaterPoint water, vec4 behind) {
    storeReceiver(pixel, Receiver(vec3(0.0), kUp, vec3(0.0), 0.0), 0.0);
    float path = 0.3 * min(behind.w - water.distance, 4.0 * water.tints.shallowDepth);
    return attenuateInWater(water.tints, behind.rgb, path, getTransmittedLight(0.7));
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    GBufferSample gBuffer = loadGBuffer(pixel);
    vec4 behind = imageLoad(surfaces, pixel);
    Ray ray = getPrimaryRay(pixel);
    if (gBuffer.distance >= behind.w || isInDryHull(getRayPoint(ray, gBuffer.distance))) {
        storeWaterResult(pixel, behind.rgb, behind.w);
        return;
    }

    cancelReflection(pixel);
    WaterPoint water = makeWaterPoint(gBuffer.chunk, ray, gBuffer.distance);
    water.rise = water.point.z - meshes[water.mesh].centre.z;
    flow = sampleFlow(water.mesh, water.point.xy);
    advectRipples(water);
    tintByContamination(water.tints, flow.fractions.y);

    float haze = getWaterHaze(water);
    WaveSample wave =
        WaveSample(water.point.z, 0.0, 0.0, flow.levelSlope, flow.fractions.w, 0.0, 0.0);
    vec3 light = gBuffer.isSide ? shadeSide(pixel, water, behind)
                                : shadeSurface(pixel, ray, water, wave, haze);
    storeWaterResult(pixel, mix(light, getClearSkyColour(ray.direction), haze), water.distance);
}
