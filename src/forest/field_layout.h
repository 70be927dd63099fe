// The push constants of kernels/field.comp, for C++ and GLSL.
#ifndef WILDFIRE_FOREST_FIELD_LAYOUT_H
#define WILDFIRE_FOREST_FIELD_LAYOUT_H

#include "forest/layout.h"

#ifdef __cplusplus
namespace wildfire::forest {
#endif

const uint kFieldGroupWidth = 16u;
const uint kFieldGroupHeight = 4u;

// The values of ForestChannels.
const uint kModuleFuelChannels = 0u;
const uint kModuleSurfaceChannels = 1u;
const uint kModuleOffsetChannels = 2u;
const uint kModuleRotationChannels = 3u;
const uint kAirChannels = 4u;
const uint kAirVelocityChannels = 5u;

struct FieldConstants {
    ForestParams params;
    uint width;
    uint height;
    uint channels;
    uint hasTexture;
};

#ifdef __cplusplus
} // namespace wildfire::forest
#endif

#endif
