// The offsets of the 2x2 blocks, for C++, Vulkan GLSL and GLSL ES 3.00. It follows lanes.h.
#ifndef WILDFIRE_SAND_RULE_PHASE_H
#define WILDFIRE_SAND_RULE_PHASE_H

#ifdef __cplusplus
namespace wildfire::sand {
#endif

// Blocks start at (0, 0), (1, 1), (1, 0) and (0, 1) in turn. The first tick is 1.
const uint kPhaseCount = 4u;

SAND_FUNCTION uint getPhase(uint tick) {
    return (tick - 1u) % kPhaseCount;
}

SAND_FUNCTION uint getPhaseOffsetX(uint tick) {
    return (getPhase(tick) ^ (getPhase(tick) >> 1u)) & 1u;
}

SAND_FUNCTION uint getPhaseOffsetY(uint tick) {
    return getPhase(tick) & 1u;
}

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
