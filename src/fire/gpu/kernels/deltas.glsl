// Deltas are emitted in a deterministic order without sorting. Each tile has one leaf for its cell
// deltas and one for its transport deltas, in a tree whose nodes count the deltas of 64 children. A
// leaf's output offset is the sum of the earlier siblings along its path to the root.

// A listed leaf holds its delta count in the low bits, and has this flag set.
const uint kLeafIsListed = 1u << 16u;
const uint kLeafCountMax = kLeafIsListed - 1u;

// The bits of a stream's words whose changes are reported to the host.
uint reportedBits(uint stream) {
    if (stream == kCellStream)
        return kMayReportCells && hasFlag(kReportCells) ? 0xffffu : 0u;
    return hasFlag(kReportAllTransport) ? 0xffffu : kAshBits;
}

uint leafListWord(uint entry, uint step) {
    return tableStart(kFrontierTables) + (step % 2u) * leafCount(push.shape) + entry;
}

uint treeStart(uint step) {
    return leafListWord(2u * leafCount(push.shape), 0u) + (step % 2u) * treeWords(push.shape);
}

// A node on the path from a leaf to the root.
struct TreeCursor {
    uint levelStart;
    uint levelNodes;
    uint node;
};

TreeCursor getLeafCursor(uint leaf, uint step) {
    return TreeCursor(treeStart(step), leafCount(push.shape), leaf);
}

TreeCursor getParent(TreeCursor cursor) {
    return TreeCursor(cursor.levelStart + cursor.levelNodes, getParentCount(cursor.levelNodes),
                      cursor.node >> kTreeFanShift);
}

// The root has no siblings, so it is not stored.
bool isBelowRoot(TreeCursor cursor) {
    return cursor.levelNodes > 1u;
}

// `count` is not 0. restore.comp passes -1 to cancel a delta that the step counted.
void countDeltas(uint stream, uint tile, int count) {
    TreeCursor cursor = getLeafCursor(stream * tileCount(push.shape) + tile, push.step);
    if (atomicOr(tileWords[cursor.levelStart + cursor.node], kLeafIsListed) == 0u) {
        uint entry = atomicAdd(COUNTERS(push.step).changed.count, 1u);
        tileWords[leafListWord(entry, push.step)] = cursor.node;
        GROW_DISPATCH(COUNTERS(push.step).changed, entry);
    }
    do {
        atomicAdd(tileWords[cursor.levelStart + cursor.node], uint(count));
        cursor = getParent(cursor);
    } while (isBelowRoot(cursor));
    atomicAdd(COUNTERS(push.step).deltas[stream], uint(count));
}

// Zeroes a leaf that the last tick listed, and the nodes above it, for the next tick.
void clearLastLeaf(uint entry) {
    uint lastStep = push.step - 1u;
    TreeCursor cursor = getLeafCursor(tileWords[leafListWord(entry, lastStep)], lastStep);
    do {
        tileWords[cursor.levelStart + cursor.node] = 0u;
        cursor = getParent(cursor);
    } while (isBelowRoot(cursor));
}
