// Writes a tick's deltas and report directly to host-mapped memory. A workgroup processes one leaf
// of deltas.glsl: one stream of one tile. It changes no simulation state, so it can be rerun.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/frontier.glsl"

#include "fire/gpu/kernels/deltas.glsl"

const uint kWordCells = 32u;
const uint kTileWords = kTileRuns * kRunCells / kWordCells;

shared uint earlierDeltas;
shared uint changedCells[kTileWords]; // A bit for each cell of the tile that has a delta.

// This thread's part of the number of deltas that precede `leaf`. A group has one thread for
// each child of a node.
uint countEarlierSiblingDeltas(uint leaf) {
    uint sum = 0u;
    uint countBits = kLeafCountMax;
    TreeCursor cursor = getLeafCursor(leaf, push.step);
    do {
        uint sibling = ((cursor.node >> kTreeFanShift) << kTreeFanShift) + gl_LocalInvocationIndex;
        if (sibling < cursor.node)
            sum += tileWords[cursor.levelStart + sibling] & countBits;
        cursor = getParent(cursor);
        countBits = ~0u;
    } while (isBelowRoot(cursor));
    return sum;
}

// The reported bits of a run, before and after the tick.
struct ReportedWords {
    Lanes before;
    Lanes after;
};

ReportedWords loadReported(uint stream, uvec3 start) {
    bool isCellStream = !kHasTransport || stream == kCellStream;
    bool inside = isInGrid(start);
    uint run = runIndex(start);
    Lanes before = loadRunIf(inside && isCellStream, oldCellRuns, run);
    Lanes after = loadRunIf(inside && isCellStream, newCellRuns, run);
    if (kHasTransport) {
        before |= loadRunIf(inside && !isCellStream, oldTransportRuns, run);
        after |= loadRunIf(inside && !isCellStream, newTransportRuns, run);
    }
    return ReportedWords(before & splatLanes(reportedBits(stream)),
                         after & splatLanes(reportedBits(stream)));
}

void markChangedCells(uint stream, uvec3 corner) {
    ReportedWords words = loadReported(stream, corner + runInTile(gl_LocalInvocationIndex));
    uint changed = getNonZeroLaneBits(words.before ^ words.after);
    uint cell = gl_LocalInvocationIndex * kRunCells;
    if (changed != 0u)
        atomicOr(changedCells[cell / kWordCells], changed << (cell % kWordCells));
}

// The index of the set bit that has `rank` set bits below it.
uint findNthSetBit(uint words[kTileWords], uint rank) {
    uint bits = 0u;
    uint bitIndex = 0u;
    uint rankInBits = 0u;
    uint earlierCount = 0u;
    for (uint word = 0u; word < kTileWords; ++word) {
        if (rank >= earlierCount) {
            bits = words[word];
            bitIndex = word * kWordCells;
            rankInBits = rank - earlierCount;
        }
        earlierCount += bitCount(words[word]);
    }
    for (uint width = kWordCells / 2u; width > 0u; width /= 2u) {
        uint inLowHalf = bitCount(bits & ((1u << width) - 1u));
        if (rankInBits >= inLowHalf) {
            bits >>= width;
            bitIndex += width;
            rankInBits -= inLowHalf;
        }
    }
    return bitIndex;
}

// Scattered writes across the bus are slow, so neighbouring threads write neighbouring deltas.
void emitLeaf(bool isEnabled, uint leaf, uint firstDelta) {
    if (gl_LocalInvocationIndex < kTileWords)
        changedCells[gl_LocalInvocationIndex] = 0u;
    if (gl_LocalInvocationIndex == 0u)
        earlierDeltas = firstDelta;
    barrier();

    uint stream = leaf < tileCount(push.shape) ? kCellStream : kTransportStream;
    uvec3 corner = getPosition(gridTiles(), leaf - stream * tileCount(push.shape)) * kTileSize;
    uint count = 0u;
    if (isEnabled) {
        count = tileWords[treeStart(push.step) + leaf] & kLeafCountMax;
        markChangedCells(stream, corner);
        uint earlierCount = countEarlierSiblingDeltas(leaf);
        if (earlierCount != 0u)
            atomicAdd(earlierDeltas, earlierCount);
    }
    barrier();

    uint changed[kTileWords] = changedCells;
    uint firstInWindow = earlierDeltas - push.firstBoundDelta;
    uint rank = gl_LocalInvocationIndex;
    do {
        if (rank < count && firstInWindow + rank < kDeltasInWindow) {
            uint cell = findNthSetBit(changed, rank);
            uint lane = cell % kRunCells;
            uvec3 start = corner + runInTile(cell / kRunCells);
            ReportedWords words = loadReported(stream, start);
            uint halves = extractLane(words.before, lane) | (extractLane(words.after, lane) << 16u);
            deltas[firstInWindow + rank] = uvec2(cellIndex(start) + lane, halves);
        }
        rank += kTileRuns;
    } while (rank < count);
}

void resetCounters(uint step) {
    const WorkList empty = WorkList(uint[](1u, 1u, 1u), 0u);
    COUNTERS(step).awake = empty;
    COUNTERS(step).changed = empty;
    COUNTERS(step).burningCells = 0u;
    COUNTERS(step).deltas = uint[](0u, 0u);
}

// The tick's report, assuming that its deltas fit the buffer.
TickReport readReport() {
    uint firstDelta = COUNTERS(push.step - 1u).deltaEnd;
    return TickReport(
        kTickDone, hasFlag(kStartsDeltaBuffer) ? 0u : firstDelta,
        COUNTERS(push.step).deltas[kCellStream], COUNTERS(push.step).deltas[kTransportStream],
        COUNTERS(push.step).burningCells, COUNTERS(push.step + 1u).awake.count, control.digest);
}

void finishTick(TickReport report, uint deltaEnd) {
    if (deltaEnd > push.deltaCapacity) {
        report.status = kTickOverflowed;
        control.halted = 1u;
    }
    reports[push.flags >> kReportIndexShift] = report;
    COUNTERS(push.step).deltaEnd = deltaEnd;
    resetCounters(push.step + 2u);
}

void main() {
    // These loads are independent, so their latencies overlap.
    uint entry = groupEntry();
    TickReport report = readReport();
    uint leaves = COUNTERS(push.step).changed.count;
    uint leaf = tileWords[leafListWord(min(entry, leafCount(push.shape) - 1u), push.step)];

    // Threads may see this tick's own halt or miss it; either way they write no delta.
    bool halted = control.halted != 0u;
    uint deltaEnd = report.firstDelta + report.cellDeltas + report.transportDeltas;
    if (!halted && entry == 0u && gl_LocalInvocationIndex == 0u && push.firstBoundDelta == 0u)
        finishTick(report, deltaEnd);
    bool isEnabled = !halted && deltaEnd <= push.deltaCapacity && entry < leaves;
    emitLeaf(isEnabled, leaf, report.firstDelta);
}
