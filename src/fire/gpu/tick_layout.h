// The structs and constants that the host and the tick kernels share, in C++ and GLSL.
#ifndef WILDFIRE_FIRE_TICK_LAYOUT_H
#define WILDFIRE_FIRE_TICK_LAYOUT_H

#include "fire/rule/edit.h"

#ifdef __cplusplus
namespace wildfire::fire {
#endif

// TickConstants::flags. Above them are the tick's lowest byte, and its index in the reports.
const uint kVisitEveryTile = 1u;
const uint kReportCells = 2u;
const uint kReportAllTransport = 4u;
const uint kStartsDeltaBuffer = 8u; // Otherwise its deltas follow those of the tick before.
const uint kOnlyWakes = 16u;        // apply.comp changes no cell.
const uint kTickPhaseShift = 8u;
const uint kReportIndexShift = 16u;

// The push constants of a tick's kernels, which fill the guaranteed 128 bytes.
struct TickConstants {
    Shape shape;
    uint step; // See TickState::step.
    uint flags;
    uint rotation; // Placement::rotation as the index of a tile.
    uint indexBase;
    uint hashKey;
    uint deltaCapacity; // Of the whole buffer, which is bound a window at a time.
    uint firstBoundDelta;
    uint firstEdit; // Within the bound window of edits.
    uint editCount;
    uint rules[kRuleWords];
};

// BoxConstants::flags.
const uint kWritesZeros = 1u;
const uint kStartsInHighHalf = 2u; // The first 16-bit value is in the high half of `firstWord`.
const uint kWakesActiveTiles = 4u; // And their neighbours; only for a new grid.
const uint kSavesAwakeTiles = 8u;
const uint kAssignsSlots = 16u;
const uint kLoadsTiles = 32u;
const uint kReadsList = 64u;
const uint kCopiesBack = 128u;

const uint kCellValues = 0u;
const uint kTransportValues = 1u;
const uint kMaterialValues = 2u;

// The push constants of the kernels that TileCommands records.
struct BoxConstants {
    Shape shape;
    uint step; // The next one.
    uint flags;
    uint rotation;
    uint changedAt;
    uint originX;
    uint originY;
    uint originZ;
    Shape size;
    uint valueKind;
    uint firstWord; // Within the bound window of values.
    uint first;
    uint count; // Of threads, or of tiles.
    uint epoch;
    uint firstSlot;
    uint slotCount;
};

// Consecutive values of one kind in a box, and their words in a buffer.
struct BoxRead {
    uint originX;
    uint originY;
    uint originZ;
    Shape size;
    uint valueKind;
    uint first;
    uint firstWord;
    uint wordCount;
};

// Small enough for the 128 MiB that every device can bind.
const uint kDeltasInWindow = 1u << 24u;
const uint kEditsInWindow = 1u << 21u;

// The arguments of an indirect dispatch, and the length of the list that it covers.
struct WorkList {
    uint groups[3];
    uint count;
};

// A list gets a group for each entry, in rows of this many.
const uint kMaxGroups = 32768u;

// Atomics on one cache line are serialised, so the most contended counters are padded apart.
const uint kPaddingWords = 64u;

struct TickCounters {
    WorkList awake;
    uint paddingAfterAwake[kPaddingWords];
    WorkList changed;
    uint paddingAfterChanged[kPaddingWords];
    uint burningCells;
    uint paddingAfterBurning[kPaddingWords];
    uint deltas[2]; // Of cells, and of transport.
    uint deltaEnd;
    uint paddingAtEnd[kPaddingWords];
};

// A tick uses its own counters, its predecessor's and its successor's, and resets a fourth set.
const uint kCounterSetCount = 4u;

struct Control {
    uint lastStep;
    uint halted; // A tick's deltas did not fit. Every kernel does nothing until the host clears it.
    uint padding[kPaddingWords];
    uint digest[kDigestWords]; // Maintained by update_digest.comp, if enabled.
    TickCounters counters[kCounterSetCount];
};

const uint kTickSkipped = 0u;
const uint kTickDone = 1u;
const uint kTickOverflowed = 2u;

struct TickReport {
    uint status;
    uint firstDelta;
    uint cellDeltas;
    uint transportDeltas;
    uint burningCells;
    uint awakeTiles;
    uint digest[kDigestWords];
};

// The tile buffer's tables for deltas.glsl: two lists of leaves, and then two trees.
const uint kTreeFanShift = 6u;

WILDFIRE_FUNCTION uint leafCount(Shape shape) {
    return 2u * tileCount(shape);
}

WILDFIRE_FUNCTION uint getParentCount(uint nodes) {
    return divideUp(nodes, 1u << kTreeFanShift);
}

// Words for the leaves and all the levels above them.
WILDFIRE_FUNCTION uint treeWords(Shape shape) {
    return leafCount(shape) + leafCount(shape) / 32u + 8u;
}

WILDFIRE_FUNCTION uint tileBufferWords(Shape shape) {
    return kFrontierTables * tileCount(shape) + 2u * (leafCount(shape) + treeWords(shape));
}

// dense_step.comp has a thread for each vertical stack of runs.
const uint kTilesInDenseGroup = kTileDepth;

const uint kGridBufferCount =
    8u; // Those of kernels/grid.glsl, which every tick kernel binds first.
const uint kTickBufferCount = 11u;

// The output of summary.comp: the digest's two words, then each count as a low and a high word.
const uint kSummaryWords = kDigestWords + 2u * kSummaryCounterCount;

// It keeps a table for each of these sums over a tile: the digest's two, and then the counts.
const uint kTileSumCount = kDigestWords + kSummaryCounterCount;

// The push constants of summary.comp and sample.comp.
struct ProbeConstants {
    ViewParams params;
    uint count;
    uint firstResult;
    uint indexBase;
    int offsetX; // Added to the position of each index.
    int offsetY;
    int offsetZ;
    uint sinceStep;     // The tiles' sums are those after this step, ...
    uint sumsEveryTile; // ... or unknown.
};

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
