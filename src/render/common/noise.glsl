// The two noise textures. Both repeat every 1 along each axis.
#ifndef WILDFIRE_RENDER_NOISE_GLSL
#define WILDFIRE_RENDER_NOISE_GLSL

layout(binding = 32) uniform sampler3D worleyTexture;
layout(binding = 33) uniform sampler3D perlinTexture;

// Worley noise with four cells per side. xyz: the surface normal. w: 1 at a cell's centre.
vec4 sampleWorleyNoise(vec3 position) {
    vec4 texel = textureLod(worleyTexture, position, 0.0);
    return vec4(texel.xyz * 2.0 - 1.0, texel.w);
}

// Four independent channels of Perlin noise from -1 to 1, with about eight periods per side.
vec4 samplePerlinNoise(vec3 position) {
    return textureLod(perlinTexture, position, 0.0) * 2.0 - 1.0;
}

#endif
