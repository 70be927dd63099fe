// The inputs of the kernel that gathers materials and words, for C++ and GLSL.
#ifndef WILDFIRE_SAND_GPU_GATHER_LAYOUT_H
#define WILDFIRE_SAND_GPU_GATHER_LAYOUT_H

#include "sand/gpu/tick_layout.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

const uint kGatherBuffers = kSandViewBuffers + 2u;

// A rectangle that is not empty. Its cells start at `firstWord` of the output,
// which is even for SandWords, since those rectangles come first.
struct GatherRect {
    uint x;
    uint y;
    uint width;
    uint cellCount;
    uint firstWord;
    uint cellBytes; // 1 for materials, or else the size of a SandWord.
};

struct GatherConstants {
    SandParams grid;
    uint rectCount;
    uint wordCount;
};

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
