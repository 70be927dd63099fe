// For the vertex shaders of a Rasterizer, which bind FrameResources::frame() themselves.
#ifndef WILDFIRE_RENDER_RASTER_GLSL
#define WILDFIRE_RENDER_RASTER_GLSL

#include "render/common/frame.h"

// gl_Position for a point, such that each pixel samples along getPrimaryRay() of
// frame_resources.glsl. Depth is reversed, with no far plane.
vec4 toClipSpace(vec3 point, Frame frameData, SampleInfo sampleInfo) {
    vec3 offset = point - frameData.eye;
    float depth = dot(offset, frameData.forward);
    vec2 position = vec2(dot(offset, frameData.right) / dot(frameData.right, frameData.right),
                         -dot(offset, frameData.up) / dot(frameData.up, frameData.up));
    vec2 shift = (0.5 - sampleInfo.jitter) * 2.0 / vec2(frameData.resolution);
    float nearest = 1e-3 * frameData.daylight.focus;
    return vec4(position + shift * depth, nearest, depth);
}

#endif
