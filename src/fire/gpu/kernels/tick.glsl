// The bindings and constants of every tick kernel.

#include "fire/gpu/tick_layout.h"

#ifndef IS_SWEEP_KERNEL // See sweep/gpu/slot.glsl.
layout(push_constant) uniform Push {
    TickConstants push;
};
#endif

#include "fire/gpu/kernels/grid.glsl"

layout(binding = 8) buffer Edits {
    Edit edits[];
};
layout(binding = 9) writeonly buffer Deltas {
    uvec2 deltas[];
};
layout(binding = 10) writeonly buffer Reports {
    TickReport reports[];
};

#define RunStart uvec3
const uint kRunWidth = kRunCells;

uint getRule(uint slot) {
    return (push.rules[slot / 2u] >> (16u * (slot % 2u))) & 0xffffu;
}

bool hasRuleFlag(uint flag) {
    return (getRule(kRuleFlags) & kPossibleFlags & flag) != 0u;
}

// The tick's lowest byte.
uint getTickPhase() {
    return getBitField(push.flags, kTickPhaseShift, 255u);
}

IndexMap getIndexMap() {
    return makeIndexMap(push.shape, kHasWindow, push.indexBase);
}

// The mapped index of the first lane of the first run.
uint getFirstRunIndex() {
    return getIndexMap().base;
}

uint getMappedIndex(uvec3 position) {
    return mapIndex(getIndexMap(), position.x, position.y, position.z);
}

#include "fire/gpu/kernels/bytes.glsl"
