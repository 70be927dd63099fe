// Shades the water over the existing surfaces, and requests its reflections.
#version 460
#include "render/water/land.glsl"
#include "render/water/surface.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// Where meshes overlap, each one's colours fade out towards its edge, and the other parameters come
// from the mesh whose edge is farthest. The result is independent of which mesh is on top.
void blendLooks(inout WaterPoint water) {
    uint shown = water.mesh;
    float height = toMeshSpace(shown, water.point).z;
    WaterTints tints = meshes[shown].tints;
    float total = 0.0;
    float heaviest = 0.0;
    for (uint mesh = 0u; mesh < constants.meshCount; ++mesh) {
        float inside = max(-getOutlineDistance(mesh, water.point), mesh == shown ? 1e-3 : 0.0);
        bool isLevel = abs(toMeshSpace(mesh, water.point).z - height) < 0.5;
        float weight = isLevel ? inside * inside : 0.0;
        water.mesh = weight > heaviest ? mesh : water.mesh;
        heaviest = max(heaviest, weight);
        total += weight;
        float fraction = weight / max(total, 1e-12);
        WaterTints other = meshes[mesh].tints;
        tints = WaterTints(mix(tints.deep, other.deep, fraction),
                           mix(tints.shallow, other.shallow, fraction),
                           mix(tints.shallowDepth, other.shallowDepth, fraction),
                           mix(tints.transparency, other.transparency, fraction),
                           mix(tints.skyBias, other.skyBias, fraction),
                           mix(tints.scattering, other.scattering, fraction));
    }
    water.tints = tints;
}

vec3 getDetailSlope(WaterPoint water, float gust) {
    return getRippleSlope(water, gust);
}

float getFoamCover(WaterPoint water, float amount) {
    return getFoamCoverage(amount, water.tiles, water.blur / meshes[water.mesh].rippleTile);
}

// How much foam there is of each kind: that of wakes and crests, and that of the coast.
vec2 getFoam(WaterPoint water, WaveSample wave, float depth) {
    uint mesh = water.mesh;
    float width = meshes[mesh].coastWidth;
    vec4 noise = samplePerlinNoise(vec3(water.point.xy / 19.0, 8.0 * constants.rippleClock));
    // For another pass's ground, only its depth below the surface is known.
    float toCoast = constants.hasEarlierPass != 0u ? 6.0 * depth : kMaxDistance;
    if (constants.surroundings == kLandscape)
        toCoast = 6.0 * max(getHeightOverLand(water.point), 0.0);
    float collar = 0.0;
    if (water.nearness > 0.0) {
        PropsNear near = findPropsNear(water.point, vec3(vec2(max(1.5 * width, 0.5)), 0.05));
        toCoast = min(toCoast, max(near.fixture, 0.0));
        collar = getCollarFoam(near, noise.z);
    }
    float offshore =
        toCoast / (width * max(1.0 + 2.5 * meshes[mesh].coastNoise * noise.x, 0.3) + 1e-4);
    float lapping =
        0.8 + 0.2 * sin(9.0 * offshore + kTau * 60.0 * constants.rippleClock + 5.0 * noise.y);
    float coast = meshes[mesh].coastFoam * (1.0 - smoothRamp(-0.3, 1.2, offshore)) * lapping * 1.35;

    float crest = getCrestFoam(mesh, wave, noise.w);
    return vec2(meshes[mesh].foamAmount * 1.3 * max(wave.foam, max(crest, collar)), coast);
}

vec3 shadeSide(ivec2 pixel, Ray ray, WaterPoint water, WaveSample wave) {
    vec4 behind = imageLoad(surfaces, pixel);
    Ray inside = Ray(water.point, ray.direction);
    float toWall = getExitDistance(water.mesh, inside);
    float gap = behind.w - water.distance;
    vec3 sunken = getRayPoint(ray, behind.w);
    behind.rgb *= gap <= toWall + 0.05 ? getCaustics(water.mesh, sunken, water.footprint) : 1.0;
    vec3 light = shadeUnderwater(pixel, water.mesh, inside, min(gap, toWall), behind.rgb);

    storeReceiver(pixel, Receiver(vec3(0.0), kUp, vec3(0.0), 0.0), 0.0);

    float under = wave.level - water.point.z;
    float meniscus = smoothRamp(0.06 + 1.5 * water.footprint, 0.0, under);
    return mix(light, 0.6 * getTransmittedLight(1.0), 0.45 * meniscus);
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
    WaterPoint water = makeWaterPoint(chunks[gBuffer.chunk].mesh, ray, gBuffer.distance);
    blendLooks(water);
    water.tiles = toRippleTiles(water.mesh, water.point.xy);

    float haze = getWaterHaze(water);
    WaveSample wave = sampleWaves(water.mesh, water.point.xy);
    vec3 light = gBuffer.isSide ? shadeSide(pixel, ray, water, wave)
                                : shadeSurface(pixel, ray, water, wave, haze);
    storeWaterResult(pixel, mix(light, getClearSkyColour(ray.direction), haze), water.distance);
}
