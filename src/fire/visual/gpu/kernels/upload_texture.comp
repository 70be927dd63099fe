// Uploads tiles to a visual field that is a 3D texture.
#version 450

#include "fire/visual/gpu/kernels/tiles.glsl"

#include "fire/visual/gpu/kernels/store_texture.glsl"

#include "fire/visual/gpu/kernels/upload.glsl"
