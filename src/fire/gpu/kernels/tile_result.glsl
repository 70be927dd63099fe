// The step's outputs besides the new planes: each tile's counts of deltas and burning cells, and
// the tiles to wake for the next tick. Define kTilesInGroup before including this.

const uint kTileThreads = kTileRuns / kTilesInGroup;

// A group's threads go along x first, as memory does.
uint tileInGroup() {
    return gl_LocalInvocationIndex / kTileSizeInRuns.x % kTilesInGroup;
}

uint threadInTile() {
    uint row = gl_LocalInvocationIndex / (kTileSizeInRuns.x * kTilesInGroup);
    return row * kTileSizeInRuns.x + gl_LocalInvocationIndex % kTileSizeInRuns.x;
}

// A tile's result, or one thread's contribution to it.
struct TileResult {
    uint targets; // See wake_targets.glsl.
    uint counts;  // Three of up to 512: the deltas of the two streams, and the burning cells.
};

const uint kCountBits = 10u;
const uint kCountMax = (1u << kCountBits) - 1u;
const uint kBurningStream = 2u;
const uint kChanged = 1u << 31u; // In `targets`.

shared TileResult tileResults[kTilesInGroup];
#define TILE_RESULT tileResults[tileInGroup()]

// A tile that changed is stepped once more, which makes its two planes equal.
void recordChange(inout TileResult result, Words difference) {
    result.targets |= anySet(difference) ? kChanged | 1u << kOwnTarget : 0u;
}

void recordDeltas(inout TileResult result, uint stream, Words difference) {
    if (reportedBits(stream) == 0u)
        return;
    uint count = countTrue(isLaneNonZero(keepBits(difference, reportedBits(stream))));
    result.counts += count << (kCountBits * stream);
}

void recordBurning(inout TileResult result, Bytes burning) {
    result.counts += countTrue(burning) << (kCountBits * kBurningStream);
}

// A barrier must come between this and finishTile.
void startTile() {
    if (threadInTile() == 0u)
        TILE_RESULT = TileResult(0u, 0u);
}

// Runs on the last threads while the first ones wake tiles, because both are bound by memory
// latency.
void publishTileResult(TileVisit visit) {
    uint stream = min(kTileThreads - 1u - threadInTile(), kBurningStream + 1u);
    uint count = getBitField(TILE_RESULT.counts, kCountBits * stream, kCountMax);
    if (stream < kBurningStream && count != 0u) {
        countDeltas(stream, visit.tile, int(count));
    } else if (stream == kBurningStream && visit.exists) {
        if (count != 0u)
            atomicAdd(COUNTERS(push.step).burningCells, count);
        if ((TILE_RESULT.targets & kChanged) != 0u)
            markChanged(visit.tile, push.step);
        tileWords[awakeFlagWord(getStoredTileIndex(visit), push.step)] = 0u;
    }
}

// All of the group's threads must call this.
void finishTile(TileVisit visit, TileResult result) {
    if (result.targets != 0u)
        atomicOr(TILE_RESULT.targets, result.targets);
    if (result.counts != 0u)
        atomicAdd(TILE_RESULT.counts, result.counts);
    barrier();

    wakeTarget(visit.position, TILE_RESULT.targets, threadInTile());
    publishTileResult(visit);
}

// Loaded before the step, so that the workgroup does not stall on it at the end.
struct LastTick {
    uint leaves;
    bool halted;
};

LastTick loadLastTick() {
    return LastTick(COUNTERS(push.step - 1u).changed.count, control.halted != 0u);
}

// A tile with deltas stays awake, so there is a visit for every two leaves of the last tick.
void clearLastTick(LastTick last, TileVisit visit) {
    uint spareThread = threadInTile() - kTileThreads / 2u;
    if (spareThread >= 2u || last.halted)
        return;
    uint entry = 2u * visit.entry + spareThread;
    if (entry < last.leaves)
        clearLastLeaf(entry);
    if (entry == 0u)
        control.lastStep = push.step;
}
