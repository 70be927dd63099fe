// Sparks and ash flakes are too small to ray-trace, so each is splatted onto the pixels it covers.
#ifndef WILDFIRE_RENDER_PARTICLES_GLSL
#define WILDFIRE_RENDER_PARTICLES_GLSL

#include "render/common/frame_resources.glsl"

const uint kSpark = 0u;
const uint kFlake = 1u;
const uint kContaminatedFlake = 2u;
const uint kRainDrop = kFlake; // It is composited in the same grey.

// Returns the pixel position in xy, and the depth along the camera's axis in z.
vec3 project(vec3 point) {
    vec3 offset = point - frame.eye;
    float depth = dot(offset, frame.forward);
    vec2 position = vec2(dot(offset, frame.right) / dot(frame.right, frame.right),
                         -dot(offset, frame.up) / dot(frame.up, frame.up));
    return vec3((position / depth * 0.5 + 0.5) * vec2(frame.resolution), depth);
}

// A streak from `tail` to `head`. A spark's strength is its brightness, and a flake's its opacity.
void drawParticle(uint kind, vec3 head, vec3 tail, float radius, float strength) {
    const float kMinRadius = 0.8; // Pixels, as are the next two.
    const float kMaxRadius = 4.0;
    const float kMaxLength = 14.0;
    vec3 front = project(head);
    vec3 back = project(tail);
    float size = radius / (front.z * frame.pixelAngle);
    float drawn = clamp(size, kMinRadius, kMaxRadius);
    // A particle below the minimum radius is dimmed instead of shrunk.
    float amount = strength * min(size / drawn, 1.0) * min(size / drawn, 1.0) * kParticleUnit;
    vec2 streak = back.xy - front.xy;
    streak *= min(1.0, kMaxLength / (length(streak) + 1e-6));

    ivec2 first = max(ivec2(floor(min(front.xy, front.xy + streak) - drawn)), 0);
    ivec2 last = min(ivec2(floor(max(front.xy, front.xy + streak) + drawn)), frame.resolution - 1);
    if (min(front.z, back.z) <= 1.0 || !(amount >= 1.0) || any(greaterThan(first, last)))
        return;
    float distance = toCompositeUnits(length(head - frame.eye));
    vec2 perLength = streak / (dot(streak, streak) + 1e-6);
    ivec2 pixel = first;
    do {
        vec2 offset = vec2(pixel) + 0.5 - front.xy;
        float along = saturate(dot(offset, perLength));
        float cover = smoothRamp(drawn + 0.3, 0.3 * drawn, length(offset - streak * along));
        uint units = uint(amount * cover * (1.0 - 0.7 * along) + 0.5);
        uint word = uint(pixel.y * frame.resolution.x + pixel.x) * kParticleWords + min(kind, 1u);
        if (units != 0u && distance <= imageLoad(radiance, pixel).w)
            atomicAdd(particles[word], kind == kContaminatedFlake ? units << 16u : units);
        pixel = pixel.x < last.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(first.x, pixel.y + 1);
    } while (pixel.y <= last.y);
}

#endif
