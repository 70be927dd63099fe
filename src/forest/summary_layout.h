// The output of kernels/summary.comp, for C++ and GLSL: a float for each column of air, then a
// TreeSummary for each tree.
#ifndef WILDFIRE_FOREST_SUMMARY_LAYOUT_H
#define WILDFIRE_FOREST_SUMMARY_LAYOUT_H

#include "forest/tick_layout.h"

#ifdef __cplusplus
namespace wildfire::forest {
#endif

// Threads share a tree, so each member has a word of its own. The host clears them.
struct TreeSummary {
    uint crownLoss; // The dead fraction of its crown, in units of 1 / kCrownScale.
    uint isBurning;
    uint isFelled;
    uint hasRoot; // Its first module is neither consumed nor felled.
};

struct SummaryConstants {
    uint substep; // The last one submitted.
};

const float kBreathingHeight = 1.5f; // Metres above the ground.

#ifdef __cplusplus
} // namespace wildfire::forest
#endif

#endif
