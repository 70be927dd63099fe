// Push constants of the sand's kernels, compiled as both C++ and GLSL.
#ifndef WILDFIRE_RENDER_SAND_CONSTANTS_H
#define WILDFIRE_RENDER_SAND_CONSTANTS_H

#include "render/sand/looks.h"

#include "render/common/frame.h"
#include "sand/gpu/layout.h"

#ifdef __cplusplus
namespace wildfire::render {
using sand::SandParams;
#endif

// Only the visible part of the field is drawn, with one texel per `stride` cells.
struct SandConstants {
    SandParams params;
    ivec2 firstCell;
    ivec2 texels;
    ivec2 resolution;
    ivec2 axis;  // Of the blur.
    vec2 corner; // The image's top left, in cells from firstCell.
    ivec2 legendCorner;
    ivec2 legendSize;
    float cellsPerPixel;
    int stride;
    float clock;
    float exposure;
    uint emptyLook;
    uint showsTemperature;
};

#ifdef __cplusplus
} // namespace wildfire::render
#endif

#endif
