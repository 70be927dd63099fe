// Uploads tiles to a visual field that is a buffer.
#version 450

#include "fire/visual/gpu/kernels/tiles.glsl"

const uint kFieldBinding = 1u;
#include "fire/visual/gpu/kernels/store_buffer.glsl"

#include "fire/visual/gpu/kernels/upload.glsl"
