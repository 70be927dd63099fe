// Constants for the kernels that draw a forest, compiled as both C++ and GLSL. Everything except
// `params` is in camera space, with z up, and in metres.
#ifndef WILDFIRE_RENDER_FOREST_FOREST_FRAME_H
#define WILDFIRE_RENDER_FOREST_FOREST_FRAME_H

#include "forest/layout.h"
#include "render/common/frame.h"

#ifdef __cplusplus
namespace wildfire::render {
using forest::ForestParams;
#endif

// An axis-aligned grid of voxels that a volume texture covers.
struct VolumeGrid {
    vec3 origin;
    float spacing;
    vec3 size;
    float padding;
};

struct Terrain {
    vec2 halfPlot;
    vec2 samples;
    float minHeight;
    float maxHeight;
    float plain;    // The height of the land around the plot.
    float skirt;    // The width of the slope between the two.
    float steepest; // The maximum gradient, including the skirt's.
    float padding;
};

struct ForestFrame {
    VolumeGrid crowns; // Fine, around the trees and their flames. Its spacing scales every detail.
    VolumeGrid plume;  // Coarse, and larger than the solver's air.
    vec3 toSun;
    uint branchCount;
    vec2 wind;
    vec2 drift;  // The smoke noise's offset, in detail units.
    vec2 depths; // Of the nearest and the farthest branch that can be drawn.
    Terrain terrain;
    ForestParams params;
};

struct ForestPassConstants {
    SampleInfo sampleInfo;
    uint isFirst; // As in Turn.
    uint axis;    // Of a blur.
    float rain;   // 0 to 1.
};

// Two texels.
struct PackedBranch {
    vec3 from;
    uint radii;         // Two half floats, as are the next two.
    uint spanXY;        // To the far end.
    uint spanZLeafArea; // The foliage's area is that along a metre.
    uint module;
    uint traits; // Low to high: outward normal (3 bytes), species (2 bits), tint (6 bits).
};

// Two texels.
struct PackedModule {
    vec3 centre;
    float leafArea;
    float woodArea;
    float foliageMass;
    vec2 padding;
};

const uint kConifer = 0u;
const uint kBroadleaf = 1u;
const uint kShrub = 2u;

// The margins of the `crowns` grid, which hold only flames.
const float kVoxelsBesideTrees = 12.0F;
const float kVoxelsAboveTrees = 24.0F;

const float kVoxelsInDetail = 1.6F; // The detail unit scales flame and smoke noise.
const uint kAccumulatorWords = 2u;  // For a voxel: shade, and flame.
const uint kVisibilityWords = 2u;   // For a pixel.
const uint kMaxLargeStrokes = 1u << 19u;

#ifdef __cplusplus
} // namespace wildfire::render
#endif

#endif
