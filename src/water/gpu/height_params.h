// The push constants of heights.comp and copy_heights.comp, for C++ and GLSL.
#ifndef WILDFIRE_WATER_GPU_HEIGHT_PARAMS_H
#define WILDFIRE_WATER_GPU_HEIGHT_PARAMS_H

#include "water/layout.h"

#ifdef __cplusplus
namespace wildfire::water {
#endif

const uint kHeightGroupSide = 8u;

struct HeightConstants {
    ViewParams params;
    uint body;
    uint columns;
    uint rows;
    uint hasTexture;
    float seconds;
};

#ifdef __cplusplus
} // namespace wildfire::water
#endif

#endif
