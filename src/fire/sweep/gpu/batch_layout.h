// The layout of a batch of runs in device memory, in C++ and GLSL.
//
// Each run of a batch has a slot: its own copy of the grid. The slots are stacked along z in one
// set of planes, and share one work list, so a tick of the whole batch is one dispatch. Under the
// natural rule a second dispatch steps the single cells that the first has listed.
#ifndef WILDFIRE_FIRE_SWEEP_GPU_BATCH_LAYOUT_H
#define WILDFIRE_FIRE_SWEEP_GPU_BATCH_LAYOUT_H

#include "fire/gpu/tick_layout.h"
#include "fire/rule/natural/constants.h"
#include "fire/sweep/sweep_layout.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

const uint kNeverReached = 0xffffffffu;

const uint kSlotRuleWordCount = 2u;

// The words of the packed rules that depend on a run's wind or seed, as far as cells do.
WILDFIRE_FUNCTION uint getSlotRuleWordIndex(bool isNatural, uint index) {
    return isNatural ? (index == 0u ? kUniformWind : kSeedHash) / 2u : kContactChances / 2u + index;
}

struct SlotInput {
    uint seed;
    uint ruleWords[kSlotRuleWordCount];
};

struct SlotOutput {
    uint lastBurningTick;
    uint lastHotTick; // Only under the natural rule.
    uint fuelLostLow;
    uint fuelLostHigh;
};

struct SlotEdit {
    uint slot;
    Edit edit;
};

// Of a tile or a cell. Each member holds two 16-bit values, the first in the low half.
struct SlotPosition {
    uint xAndY;
    uint zAndSlot;
};

struct PaddedWorkList {
    WorkList list;
    uint padding[kPaddingWords];
};

// The arguments of stepCell.
struct CellRequest {
    SlotPosition position;
    uint request;
};

// Each kind of request takes its own path through stepCell. It has its own list, in an equal part
// of one buffer, so that a group's threads diverge little. The slowest kind is dispatched first.
const uint kSurfaceFuelKind = 0u; // Unlit fuel below air, which samples the slope.
const uint kCoveredFuelKind = 1u; // Other unlit fuel that may have fresh air.
const uint kEmberKind = 2u;
const uint kOtherKind = 3u;
const uint kRequestKindCount = 4u;

// The arguments of an indirect dispatch with a layer of groups for each kind, and the lists'
// lengths.
struct RequestLists {
    uint groups[3];
    uint counts[kRequestKindCount];
    uint padding[kPaddingWords];
};

// A tick reads its own entry of `awake`, appends to its successor's, and resets a third.
struct BatchLists {
    PaddedWorkList awake[kCounterSetCount];
    PaddedWorkList visited;   // Every tile that any tick of the batch has woken.
    RequestLists requests[2]; // By step parity.
    uint maxRequestCount;     // Of any list so far. Requests beyond a list's capacity are dropped.
};

// The initial cells and the two initial halves of the materials take the bindings of a tick's
// edits, deltas and reports. NaturalTables follows, and then the buffers of batch.glsl.
const uint kInitialPlaneBinding = kGridBufferCount;
const uint kFirstBatchBinding = kTickBufferCount + 1u;
const uint kBatchBufferCount = 12u;
const uint kMaterialBinding = 4u; // Of the low halves, in grid.glsl. The high ones follow.

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
