// Steps the awake tiles in place. Each thread processes two rows of a tile, in runs of four blocks.
#version 450
#extension GL_EXT_control_flow_attributes : require

#include "sand/gpu/kernels/tick.glsl"

layout(constant_id = 0) const uint kFeatures = 0u;

// 1, or kTileRuns. Then each thread has one run, and the workgroups along z divide the rows.
layout(constant_id = 1) const uint kStepLayers = 1u;
const bool kSplitsRows = kStepLayers != 1u;
const uint kRunThreads = kGroupSize / kStepLayers; // Of a workgroup, that start at the same run.

shared uvec2 carries[kGroupSize]; // The Row::carry of each thread's two rows.

layout(binding = 0) buffer CellRuns {
    uvec4 cellRuns[];
};

uint sandTable(uint index) {
    return tableWords[index];
}

#include "sand/rule/tree.glsl"

// clang-format off
#include "sand/rule/block.glsl"
#include "sand/rule/particle.glsl"
#include "sand/rule/heat.glsl"
#include "sand/rule/pressure.glsl"
#include "sand/rule/momentum.glsl"
#include "sand/rule/physics.glsl"
// clang-format on

const uint kRunStride = kTileSide * kBundleTiles; // To the next run of a row.

bool startsOdd() {
    return getPhaseOffsetX(params.grid.tick) != 0u;
}

// A thread's cursor in one row. Blocks that start at an odd x straddle words, so the row is shifted
// by one cell on load and back on store.
struct Row {
    uint y; // In its tile.
    uint tile;
    uint seamTile; // This tile or, in an odd phase, the next one.
    uint runIndex;
    uint seamIndex; // Of that tile's first cell.
    uint seam;
    uvec4 run;
    uvec4 nextRun;
    uint carry; // In its high half, the cell that the last run could not store.
    bool changed;
    bool seamChanged;
};

Row startRow(uvec2 coord, uint y, uint run) {
    Row row;
    coord.y += y / kTileSide;
    row.y = y % kTileSide;
    row.tile = tileIndex(coord);
    row.seamTile = tileIndex(coord + uvec2(getPhaseOffsetX(params.grid.tick), 0u));
    row.runIndex = runAddress(row.tile, run, y % kTileSide) / 4u;
    row.seamIndex = seamAddress(row.seamTile, y % kTileSide);
    row.seam = cellWords[row.seamIndex] & 0xffffu;
    row.nextRun = cellRuns[row.runIndex];
    row.nextRun.x =
        startsOdd() || run != 0u ? row.nextRun.x : (row.nextRun.x & 0xffff0000u) | row.seam;
    row.carry = row.nextRun.x << 16u;
    row.changed = false;
    row.seamChanged = false;
    return row;
}

// Four pairs of cells, each a row of one block.
uvec4 loadPairs(inout Row row, bool isLast) {
    row.run = row.nextRun;
    row.nextRun = isLast ? uvec4(row.seam) : cellRuns[row.runIndex + kRunStride];
    uvec4 shifted = (row.run >> 16u) | (uvec4(row.run.yzw, row.nextRun.x) << 16u);
    return startsOdd() ? shifted : row.run;
}

void storePairs(inout Row row, uvec4 pairs, bool isFirst) {
    uvec4 run = startsOdd() ? (pairs << 16u) | (uvec4(row.carry, pairs.xyz) >> 16u) : pairs;
    if (run != row.run)
        cellRuns[row.runIndex] = run;
    row.changed = row.changed || run != row.run;
    row.carry = startsOdd() ? pairs.w : (isFirst ? pairs.x << 16u : row.carry);
    row.runIndex += kRunStride;
}

void finishRow(Row row, bool ownsSeam) {
    stampIf(row.changed, kLastChangeTable, row.tile);
    if (!ownsSeam)
        return;
    bool seamChanged = row.seamChanged || row.carry >> 16u != row.seam;
    cellWords[row.seamIndex] = row.carry >> 16u;
    stampIf(seamChanged && startsOdd(), kLastChangeTable, row.seamTile);
}

// Returns Outcome::canChange.
bool stepPairs(inout uint upper, inout uint lower, ivec2 corner) {
    TableHeader header = params.header;
    header.features = kFeatures;
    uvec4 cells = uvec4(upper & 0xffffu, upper >> 16u, lower & 0xffffu, lower >> 16u);
    uint hash = hashPosition(uint(corner.x), uint(corner.y), params.key);
    Outcome outcome = stepBlock(header, cells, params.grid.tick, hash);
    upper = outcome.cells.x | (outcome.cells.y << 16u);
    lower = outcome.cells.z | (outcome.cells.w << 16u);
    return outcome.canChange;
}

// The addresses of the state words of two cells from `column`, which may end in the next tile.
uvec2 getStateAddresses(Row row, uint column) {
    return uvec2(getStateAddress(row.tile, column, row.y),
                 column + 1u == kTileSide ? getStateAddress(row.seamTile, 0u, row.y)
                                          : getStateAddress(row.tile, column + 1u, row.y));
}

void storeStates(inout Row row, uint column, uvec2 before, uvec2 after) {
    uvec2 addresses = getStateAddresses(row, column);
    bvec2 changes = notEqual(before, after);
    if (changes.x)
        stateWords[addresses.x] = after.x;
    if (changes.y)
        stateWords[addresses.y] = after.y;
    bool endsInSeam = column + 1u == kTileSide;
    row.changed = row.changed || changes.x || (changes.y && !endsInSeam);
    row.seamChanged = row.seamChanged || (changes.y && endsInSeam);
}

// Steps the four blocks of a run with their state words. The loop rotates the vectors, so that the
// large rule is compiled once. Returns StateOutcome::canChange.
bool stepStateRun(inout Row upperRow, inout Row lowerRow, inout uvec4 upper, inout uvec4 lower,
                  ivec2 corner) {
    TableHeader header = params.header;
    header.features = kFeatures;
    bool canChange = false;
    [[dont_unroll]] for (uint x = uint(corner.x); x != uint(corner.x) + kRunCells; x += 2u) {
        uint column = x % kTileSide;
        uvec4 addresses =
            uvec4(getStateAddresses(upperRow, column), getStateAddresses(lowerRow, column));
        uvec4 states = uvec4(stateWords[addresses.x], stateWords[addresses.y],
                             stateWords[addresses.z], stateWords[addresses.w]);
        uvec4 cells = uvec4(upper.x & 0xffffu, upper.x >> 16u, lower.x & 0xffffu, lower.x >> 16u);
        StateOutcome outcome = stepStateBlock(header, cells, states, params.grid.tick,
                                              hashPosition(x, uint(corner.y), params.key));
        upper = uvec4(upper.yzw, outcome.cells.x | (outcome.cells.y << 16u));
        lower = uvec4(lower.yzw, outcome.cells.z | (outcome.cells.w << 16u));
        storeStates(upperRow, column, states.xy, outcome.states.xy);
        storeStates(lowerRow, column, states.zw, outcome.states.zw);
        canChange = canChange || outcome.canChange;
    }
    return canChange;
}

// The same without state words.
bool stepRun(inout uvec4 upper, inout uvec4 lower, ivec2 corner) {
    return any(bvec4(stepPairs(upper.x, lower.x, corner),
                     stepPairs(upper.y, lower.y, corner + ivec2(2, 0)),
                     stepPairs(upper.z, lower.z, corner + ivec2(4, 0)),
                     stepPairs(upper.w, lower.w, corner + ivec2(6, 0))));
}

// Odd ticks iterate in reverse, so they start with the tiles that the previous tick left in cache.
bool findTileInOrder(uint member, out uvec2 coord) {
    uint bundle =
        (params.grid.tick & 1u) != 0u ? steppedBundles() - 1u - getGroupIndex() : getGroupIndex();
    uint tile = bundle * kBundleTiles + member;
    uvec2 tiles = uvec2(tilesAlong(params.grid.width), tilesAlong(params.grid.height));
    coord.y = tile / tiles.x;
    coord.x = tile - coord.y * tiles.x;
    return getGroupIndex() < steppedBundles() && all(lessThan(coord, tiles - 1u));
}

// Returns false if this thread has no tile to step.
bool findTile(out uvec2 coord) {
    uint member = gl_LocalInvocationIndex % kGroupTiles;
    uint listed = frontiers[params.grid.tick & 1u].tiles;
    if (isDense(listed))
        return findTileInOrder(member, coord);
    uint slot = getGroupIndex() * kGroupTiles + member;
    if (slot >= listed)
        return false;
    coord = unpackTile(tileWords[getTileWordIndex(kAwakeList, slot)]);
    return true;
}

// Returns Outcome::canChange. `corner` is the world position of the run's first block.
bool loadAndStepRun(inout Row upperRow, inout Row lowerRow, out uvec4 upper, out uvec4 lower,
                    ivec2 corner, uint run) {
    upper = loadPairs(upperRow, run == kTileRuns - 1u);
    lower = loadPairs(lowerRow, run == kTileRuns - 1u);
    return (kFeatures & kUsesState) != 0u ? stepStateRun(upperRow, lowerRow, upper, lower, corner)
                                          : stepRun(upper, lower, corner);
}

// Takes the carry from the thread of the previous run. The barrier also orders that thread's load
// of this run before its store.
void exchangeCarries(inout Row upperRow, inout Row lowerRow, uvec2 lastPairs, uint run) {
    carries[gl_LocalInvocationIndex] = lastPairs;
    barrier();
    if (run == 0u)
        return;
    upperRow.carry = carries[gl_LocalInvocationIndex - kRunThreads].x;
    lowerRow.carry = carries[gl_LocalInvocationIndex - kRunThreads].y;
}

void main() {
    uvec2 coord = uvec2(0u);
    bool hasTile = findTile(coord);
    if (!hasTile && !kSplitsRows)
        return;
    uint firstRun = gl_LocalInvocationIndex / kRunThreads;
    uint rowPair =
        (gl_WorkGroupID.z * kRunThreads + gl_LocalInvocationIndex % kRunThreads) / kGroupTiles;
    ivec2 inTile = ivec2(getPhaseOffsetX(params.grid.tick), getPhaseOffsetY(params.grid.tick)) +
                   ivec2(firstRun * kRunCells, 2u * rowPair);
    ivec2 corner = (ivec2(coord) - 1) * int(kTileSide) + inTile +
                   ivec2(params.grid.originX, params.grid.originY);

    Row upperRow;
    Row lowerRow;
    if (hasTile) {
        upperRow = startRow(coord, uint(inTile.y), firstRun);
        lowerRow = startRow(coord, uint(inTile.y) + 1u, firstRun);
    }
    bool canChange = false;
    uint run = firstRun;
    [[dont_unroll]] do {
        uvec4 upper = uvec4(0u);
        uvec4 lower = uvec4(0u);
        if (hasTile)
            canChange = loadAndStepRun(upperRow, lowerRow, upper, lower, corner, run) || canChange;
        if (kSplitsRows)
            exchangeCarries(upperRow, lowerRow, uvec2(upper.w, lower.w), run);
        if (!hasTile)
            return;
        storePairs(upperRow, upper, run == 0u);
        storePairs(lowerRow, lower, run == 0u);
        corner.x += int(kRunCells);
    } while (!kSplitsRows && ++run < kTileRuns);
    bool ownsSeam = !kSplitsRows || firstRun == (startsOdd() ? kTileRuns - 1u : 0u);
    finishRow(upperRow, ownsSeam);
    finishRow(lowerRow, ownsSeam);
    stampIf(canChange, kLastActiveTable, tileIndex(coord));
}
