// Compiles rule/cell.glsl for a kernel that includes access.glsl and lanes.glsl.

uvec3 gridSize() {
    return uvec3(fireSize());
}

// isBurning reads only these two slots.
uint getRule(uint slot) {
    return slot == kIgnition ? FIRE_PARAMS.ignition : FIRE_PARAMS.wetIgnition;
}

#include "fire/gpu/kernels/bytes.glsl"
#include "fire/rule/cell.glsl"
