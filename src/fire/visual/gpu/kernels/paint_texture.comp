// Paints the visual field as a 3D texture.
#version 450
#extension GL_EXT_control_flow_attributes : require

#include "fire/visual/gpu/kernels/scan.glsl"
#include "fire/visual/gpu/kernels/store_texture.glsl"

#include "fire/visual/gpu/kernels/paint.glsl"
