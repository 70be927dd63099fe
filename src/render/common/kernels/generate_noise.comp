// Fills the textures of noise.glsl, once.
#version 460
#include "render/common/math.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 48, rgba8) writeonly uniform image3D worleyNoise;
layout(binding = 49, rgba8) writeonly uniform image3D perlinNoise;

// Worley noise: the direction from the nearest feature point, and its proximity from 0 to 1.
vec4 computeWorleyNoise(vec3 position, int period) {
    vec3 scaled = position * float(period);
    ivec3 home = ivec3(scaled);
    vec3 away = vec3(0.0);
    float total = 0.0;
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
        ivec3 square = home + ivec3(neighbour % 3, neighbour / 3 % 3, neighbour / 9) - 1;
        vec3 offset = scaled - vec3(square) - hashToUnorm4(square & (period - 1), uint(period)).xyz;
        // A soft minimum, so that the creases between cells do not alias.
        float weight = exp(-16.0 * length(offset));
        away += offset * weight;
        total += weight;
    }
    float distance = -log(total) / 16.0;
    return vec4(away / total * 1.5, 1.0 - distance * distance * 1.3);
}

// Four independent channels of Perlin gradient noise.
vec4 computePerlinNoise(vec3 position, int period) {
    vec3 scaled = position * float(period);
    vec3 within = fract(scaled);
    vec3 eased = within * within * (3.0 - 2.0 * within);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        ivec3 node = (ivec3(scaled) + side) & (period - 1);
        mat3x4 slopes =
            mat3x4(hashToUnorm4(node, 101u), hashToUnorm4(node, 102u), hashToUnorm4(node, 103u));
        vec3 weights = mix(1.0 - eased, eased, vec3(side));
        sum += weights.x * weights.y * weights.z * ((slopes * 2.0 - 1.0) * (within - vec3(side)));
    }
    return sum;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 position = (vec3(texel) + 0.5) / float(kNoiseSide);

    vec4 worley = 0.68 * computeWorleyNoise(position, 4) + 0.32 * computeWorleyNoise(position, 8);
    imageStore(worleyNoise, texel, vec4(worley.xyz * 0.5 + 0.5, worley.w));

    vec4 perlin =
        1.5 * computePerlinNoise(position, 8) + 0.6 * computePerlinNoise(position + 0.29, 16);
    imageStore(perlinNoise, texel, perlin * 0.5 + 0.5);
}
