// Data that the render passes of one image exchange. Each pixel has one record. It first holds the
// surface's Receiver, so that other passes can shadow and light it, and later the VolumeLayer in
// front of the surface.
#ifndef WILDFIRE_RENDER_COMPOSITING_GLSL
#define WILDFIRE_RENDER_COMPOSITING_GLSL

#include "render/common/sky.glsl"

uint getRecordIndex(ivec2 pixel) {
    return uint(pixel.y * frame.resolution.x + pixel.x);
}

struct Receiver {
    vec3 albedo;
    vec3 normal;
    vec3 sunlit;         // The radiance that a shadow would remove.
    float skyVisibility; // The unoccluded fraction of the sky.
};

void storeReceiver(ivec2 pixel, Receiver receiver, float haze) {
    if (frame.isComposite == 0u)
        return;
    vec3 sunlit = min(receiver.sunlit * (1.0 - haze), 1e4);
    vec3 root = sqrt(max(receiver.albedo * (1.0 - haze), 0.0));
    compositeRecords[getRecordIndex(pixel)] =
        uvec4(packUnorm4x8(vec4(root, 0.0)) | frame.passIndex << 24u,
              packSnorm4x8(vec4(receiver.normal, 0.0)), packHalf2x16(sunlit.rg),
              packHalf2x16(vec2(sunlit.b, receiver.skyVisibility)));
}

// Returns false unless `pixel` shows another render pass's surface.
bool findReceiver(ivec2 pixel, out Receiver receiver, out vec3 point) {
    uvec4 record = compositeRecords[getRecordIndex(pixel)];
    vec3 root = unpackUnorm4x8(record.x).rgb;
    vec4 light = vec4(unpackHalf2x16(record.z), unpackHalf2x16(record.w));
    receiver = Receiver(root * root, unpackSnorm4x8(record.y).xyz, light.rgb, light.a);
    float distance = loadSurface(pixel).w;
    point = getRayPoint(getPixelRay(pixel), distance);
    return distance < kMaxDistance && record.x >> 24u != frame.passIndex;
}

// Boosts red, because foliage reflects a fire's deep red far better than its RGB albedo implies.
vec3 getFirelightAlbedo(vec3 albedo) {
    return vec3(max(albedo.r, 1.3 * albedo.g), albedo.gb);
}

// `sun` and `sky` are the transmittances of this render pass's geometry and smoke.
void relight(ivec2 pixel, Receiver receiver, vec3 sun, float sky, vec3 firelight) {
    vec3 skylit = receiver.albedo * getSkylight(receiver.normal) * receiver.skyVisibility;
    vec4 surface = loadCompositeSurface(pixel);
    surface.rgb = max(surface.rgb - receiver.sunlit * (1.0 - sun) - skylit * (1.0 - sky), 0.0) +
                  getFirelightAlbedo(receiver.albedo) * firelight;
    if (isReflected())
        imageStore(reflectedSurfaces, pixel, surface);
    else
        imageStore(surfaces, pixel, surface);
    vec4 left = vec4(receiver.sunlit * sun, receiver.skyVisibility * sky);
    compositeRecords[getRecordIndex(pixel)].zw =
        uvec2(packHalf2x16(left.rg), packHalf2x16(left.ba));
}

// One render pass's smoke and flames along a ray, collapsed to a single distance.
struct VolumeLayer {
    vec3 light;
    float transmittance;
    float distance;
    float visibleDistance; // As for accumulateRadiance().
};

void storeVolumeLayer(ivec2 pixel, VolumeLayer volumeLayer) {
    compositeRecords[getRecordIndex(pixel)] =
        uvec4(packHalf2x16(volumeLayer.light.rg),
              packHalf2x16(vec2(volumeLayer.light.b, volumeLayer.transmittance)),
              floatBitsToUint(toCompositeUnits(volumeLayer.distance)),
              floatBitsToUint(toCompositeUnits(volumeLayer.visibleDistance)));
}

// Returns an empty layer for the first render pass.
VolumeLayer loadVolumeLayer(ivec2 pixel) {
    if (frame.passIndex == 0u)
        return VolumeLayer(vec3(0.0), 1.0, 0.0, kMaxDistance);
    uvec4 record = compositeRecords[getRecordIndex(pixel)];
    vec4 light = vec4(unpackHalf2x16(record.x), unpackHalf2x16(record.y));
    return VolumeLayer(light.rgb, light.a, toPassUnits(uintBitsToFloat(record.z)),
                       toPassUnits(uintBitsToFloat(record.w)));
}

#endif
