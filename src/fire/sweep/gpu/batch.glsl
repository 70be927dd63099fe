// The bindings of a batch.

#include "fire/sweep/gpu/batch_layout.h"

layout(push_constant) uniform Push {
    TickConstants batchConstants; // Without the members that depend on the slot.
};

layout(binding = kFirstBatchBinding) readonly buffer SlotInputs {
    SlotInput slotInputs[];
};
layout(binding = kFirstBatchBinding + 1u) buffer SlotOutputs {
    SlotOutput slotOutputs[];
};
layout(binding = kFirstBatchBinding + 2u) readonly buffer SlotEdits {
    SlotEdit slotEdits[];
};
layout(binding = kFirstBatchBinding + 2u) readonly buffer WeatherTiles {
    uint weatherTiles[]; // Bound in place of the edits.
};
layout(binding = kFirstBatchBinding + 3u) buffer Lists {
    BatchLists lists;
};
layout(binding = kFirstBatchBinding + 4u) buffer AwakeTiles {
    SlotPosition awakeTiles[];
};
layout(binding = kFirstBatchBinding + 5u) buffer NextAwakeTiles {
    SlotPosition nextAwakeTiles[];
};
layout(binding = kFirstBatchBinding + 6u) buffer VisitedTiles {
    SlotPosition visitedTiles[];
};
layout(binding = kFirstBatchBinding + 7u) buffer WakeSteps {
    uint wakeSteps[]; // For each tile of each slot, the last step that it was woken for, or 0.
};
layout(binding = kFirstBatchBinding + 8u) buffer Arrivals {
    uint arrivals[]; // For each column of each slot, a tick or kNeverReached.
};
layout(binding = kFirstBatchBinding + 9u) buffer Totals {
    ColumnTotals totals[];
};
layout(binding = kFirstBatchBinding + 10u) buffer CellRequests {
    CellRequest cellRequests[];
};
layout(binding = kFirstBatchBinding + 11u) readonly buffer AirHeights {
    uint airHeights[]; // For each column of runs, the layer from which every slot has only air.
};

#define AWAKE_LIST(step) lists.awake[(step) % kCounterSetCount].list
#define REQUEST_LISTS(step) lists.requests[(step) % 2u]

uint getRequestCapacity() {
    return uint(cellRequests.length()) / kRequestKindCount;
}

// A workgroup's tile or a thread's cell, in a dispatch over a list. The surplus ones have none.
struct SlotVisit {
    bool exists;
    uint slot;
    uvec3 position;
};

const SlotVisit kNoVisit = SlotVisit(false, 0u, uvec3(0u));

SlotPosition packSlotPosition(uint slot, uvec3 position) {
    return SlotPosition(position.x | position.y << 16u, position.z | slot << 16u);
}

SlotVisit unpackVisit(SlotPosition words) {
    return SlotVisit(true, words.zAndSlot >> 16u,
                     uvec3(words.xAndY & 0xffffu, words.xAndY >> 16u, words.zAndSlot & 0xffffu));
}

uint listEntry = gl_WorkGroupID.y * kMaxGroups + gl_WorkGroupID.x;

#define LOAD_VISIT(list, tiles) (listEntry < list.count ? unpackVisit(tiles[listEntry]) : kNoVisit)
