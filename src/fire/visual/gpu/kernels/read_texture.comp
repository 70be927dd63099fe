// Reads a visual field that is a 3D texture. A transfer would need a layout transition, which would
// break a renderer that is sampling the texture.
#version 450

#include "fire/visual/gpu/kernels/read.glsl"

layout(binding = 48, rgba8) readonly uniform image3D field;

uint loadTexel(ivec3 position) {
    return packUnorm4x8(imageLoad(field, position));
}
