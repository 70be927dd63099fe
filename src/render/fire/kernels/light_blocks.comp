// Computes the firelight in each block of a listed brick.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer LitBricks WORK_LIST litBricks;
layout(binding = 48, rgba8) writeonly uniform image3D light;
layout(binding = 49, rgba8ui) readonly uniform uimage3D paths;

// The blocks of detour over which firelight fades out behind a barrier.
const vec2 kShadowDetour = vec2(0.5, 4.0);

vec2 sampleFirelight(vec3 point) {
    vec4 far = sampleAir(glowTexture, point - vec3(0.0, 0.0, 1.5));
    vec2 near = vec2(0.0);
    if (far.r + far.g > 0.0005) {
        int corner = 0;
        [[dont_unroll]] do {
            near += sampleAir(bodyTexture, point + vec3(2 * getCornerOffset(corner) - 1)).rg / 4.0;
        } while (++corner < 4);
    }
    return 3.0 * near + 6.0 * far.rg + 14.0 * far.ba;
}

void main() {
    if (getGroupIndex() >= litBricks.count)
        return;
    ivec3 block = GET_TEXEL(litBricks, getBrickExtent());
    vec2 glow = sampleFirelight(vec3(2 * block + 1));
    uvec4 path = imageLoad(paths, block);
    // A block inside a barrier connects to nothing, and keeps its value for filtering.
    if (path.w != 0u)
        glow *= smoothRamp(kShadowDetour.y, kShadowDetour.x, getDetour(path));
    imageStore(light, block, vec4(sqrt(glow / (glow + kMaxGlow)), 0.0, 0.0));
}
