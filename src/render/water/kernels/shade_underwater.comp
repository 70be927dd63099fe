// Reshades the image from below if the camera is under the surface of the mesh `constants.item`.
#version 460
#include "render/water/gbuffer.glsl"
#include "render/water/waves.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// The sky is visible in Snell's window. Outside it, the surface reflects the deep water.
vec3 shadeUnderside(uint mesh, Ray ray, float distance, vec4 behind) {
    vec2 position = getRayPoint(ray, distance).xy;
    vec2 tiles = toRippleTiles(mesh, position);
    vec2 ripples = sampleRipples(tiles).xy + 0.7 * sampleRipples(kNextOctave * tiles).xy;
    vec2 slope =
        sampleWaves(mesh, position).slope + getWindAxes(mesh) * ripples * meshes[mesh].rippleSlope;
    vec3 down = -getSurfaceNormal(mesh, slope * meshes[mesh].normalStrength);
    vec3 bent = refract(ray.direction, down, kWaterIndex);
    float window = smoothRamp(0.0, 0.35, -dot(bent, down));
    vec3 above =
        behind.w < kMaxDistance ? behind.rgb : 2.0 * getSkyColour(normalize(bent + 1e-4 * kUp));
    float facing = saturate(-dot(ray.direction, down));
    vec3 deep =
        meshes[mesh].tints.shallow.rgb * getTransmittedLight(1.0) * (0.15 + 9.0 * facing * facing);
    return mix(deep, above, window);
}

void main() {
    ivec2 pixel;
    uint mesh = constants.item;
    if (!findPixel(pixel) || frame.eye.z >= getSurfaceHeight(mesh, frame.eye.xy))
        return;

    Ray ray = getPrimaryRay(pixel);
    GBufferSample gBuffer = loadGBuffer(pixel);
    vec4 behind = imageLoad(surfaces, pixel);
    float path = min(min(gBuffer.distance, behind.w), getExitDistance(mesh, ray) + 0.05);
    if (path == behind.w)
        behind.rgb *= getCaustics(mesh, getRayPoint(ray, path), path * frame.pixelAngle);
    else if (path == gBuffer.distance && !gBuffer.isSide)
        behind.rgb = shadeUnderside(mesh, ray, path, behind);
    storeWaterResult(pixel, shadeUnderwater(pixel, mesh, ray, path, behind.rgb), path);
    cancelReflection(pixel);
    storeReceiver(pixel, Receiver(vec3(0.0), kUp, vec3(0.0), 0.0), 0.0);
}
