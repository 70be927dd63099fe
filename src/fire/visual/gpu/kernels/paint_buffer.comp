// Paints the visual field as a buffer.
#version 450
#extension GL_EXT_control_flow_attributes : require

#include "fire/visual/gpu/kernels/scan.glsl"

const uint kFieldBinding = kViewBuffers + 1u;
#include "fire/visual/gpu/kernels/store_buffer.glsl"

#include "fire/visual/gpu/kernels/paint.glsl"
