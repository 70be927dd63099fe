// The water's G-buffer, and shading of the volume behind the surface.
#ifndef WILDFIRE_RENDER_WATER_GBUFFER_GLSL
#define WILDFIRE_RENDER_WATER_GBUFFER_GLSL

#include "render/water/chunks.glsl"
#include "render/water/gbuffer_texel.glsl"
#include "render/water/optics.glsl"

layout(binding = 36) uniform usampler2D gBufferTexture;

GBufferSample loadGBuffer(ivec2 pixel) {
    return unpackGBuffer(texelFetch(gBufferTexture, pixel, 0));
}

// Refraction reads other pixels' surfaces, so the result is staged in reflectedSurfaces.
void storeWaterResult(ivec2 pixel, vec3 light, float distance) {
    imageStore(reflectedSurfaces, pixel, vec4(light, distance));
}

// Returns the distance at which `ray` leaves the mesh's outline or reaches its bed.
float getExitDistance(uint mesh, Ray ray) {
    vec3 origin = toMeshSpace(mesh, ray.origin);
    vec3 direction = rotateToMeshSpace(mesh, ray.direction);
    vec2 halfSize = getHalfSize(mesh);
    float path = intersectBox(Ray(origin, direction), vec3(-halfSize, -meshes[mesh].depth),
                              vec3(halfSize, kMaxDistance))
                     .y;
    vec2 start = origin.xy / halfSize;
    vec2 heading = direction.xy / halfSize;
    float speed = max(dot(heading, heading), 1e-12);
    float along = dot(start, heading);
    float toCircle =
        (sqrt(max(along * along - speed * (dot(start, start) - 1.0), 0.0)) - along) / speed;
    return max(meshes[mesh].isRound != 0u ? min(path, toCircle) : path, 0.0);
}

// Returns the sun shafts over the start of `path`, as a fraction of the water's own light.
float getLightShafts(uint mesh, Ray ray, float path, float dither) {
    const int kSamples = 4;
    float sum = 0.0;
    for (int index = 0; index < kSamples; ++index) {
        float along = min(path, 3.0) * (float(index) + 0.35 + 0.3 * dither) / float(kSamples);
        vec3 point = getRayPoint(ray, along);
        float depth = max(-toMeshSpace(mesh, point).z, 0.0);
        sum += saturate(0.3 + sampleRipples(getSunEntryTiles(mesh, point, depth)).x) *
               exp(-0.25 * depth);
    }
    return sum / float(kSamples);
}

// Returns the radiance along a ray that starts in the water and travels `path` through it.
vec3 shadeUnderwater(ivec2 pixel, uint mesh, Ray ray, float path, vec3 behind) {
    WaterTints tints = meshes[mesh].tints;
    float depth = max(-toMeshSpace(mesh, getRayPoint(ray, min(path, tints.shallowDepth))).z, 0.0);
    float dither = getDither(pixel, constants.sampleInfo.index);
    vec3 daylight = getTransmittedLight(1.0);
    vec3 glow = tints.shallow.rgb * daylight * getLightShafts(mesh, ray, path, dither) *
                (0.25 + 2.0 * tints.scattering) * smoothRamp(0.0, 2.0, path);

    // From the side, the colour follows the depth more than the length of the path.
    float deepness =
        smoothRamp(0.0, 1.0, sqrt(depth / max(tints.shallowDepth, meshes[mesh].depth)));
    tints.deep.rgb = mix(tints.shallow.rgb * 0.7, tints.deep.rgb, deepness);
    tints.deep.a = mix(tints.deep.a, 1.0, smoothRamp(2.0, 12.0, path / tints.shallowDepth));
    return attenuateInWater(tints, behind, 0.13 * path + 0.2 * min(depth, path), daylight) + glow;
}

#endif
