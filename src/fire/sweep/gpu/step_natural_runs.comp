// step_runs.comp for FireRules::materialSpread, up to the cells that need stepCell. It lists those
// for step_natural_cells.comp. They include every cell that can burn or lose fuel.
#version 450

#include "fire/sweep/gpu/batch.glsl"

SlotVisit visit = LOAD_VISIT(AWAKE_LIST(batchConstants.step), awakeTiles);
uint slot = visit.slot;
#include "fire/sweep/gpu/natural_rule.glsl"

#include "fire/sweep/gpu/step_result.glsl"

// For each kind, the count of the tile's requests, and then the next entry of the kind's list.
shared uint requestCursors[kRequestKindCount];

// Weather can keep tiles awake for ever, but it lights nothing. A run ends once a tick without heat
// has made the fuel of its planes equal.
bool hasRunEnded() {
    return slotOutputs[slot].lastHotTick + 2u < push.step;
}

// A predicate.
Bytes hasTask(NaturalRun run, uint tasks) {
    return isNonZero(run.requests & splatBytes(tasks >> 16u));
}

// A predicate: air, or burnt. Fuel beside such a cell may have fresh air, and so be heated.
Bytes isPorous(Words cells) {
    return isAir(cells) | (hasFlammability(cells) & ~isNonZero(unpackCells(cells).fuel));
}

// The kind of each cell's request. It affects only the speed.
Bytes classifyRequests(NaturalRun run, Stencil cells) {
    Bytes isHeated = hasTask(run, kStepsFuel) & ~isBurning(cells.here) &
                     getAnyNeighbour(MAP_STENCIL(isPorous, cells));
    return select(
        toMask(isHeated),
        select(toMask(isAir(cells.above)), splatBytes(kSurfaceFuelKind),
               splatBytes(kCoveredFuelKind)),
        select(toMask(hasTask(run, kMovesEmbers)), splatBytes(kEmberKind), splatBytes(kOtherKind)));
}

void countRequests(NaturalRun run, Bytes kinds) {
    for (uint kind = 0u; kind < kRequestKindCount; ++kind) {
        uint count = countTrue(isNonZero(run.requests) & ~isNonZero(kinds ^ splatBytes(kind)));
        if (count != 0u)
            atomicAdd(requestCursors[kind], count);
    }
}

// Returns the run's targets, as if stepCell left heat in each cell that it can heat.
uint storeNaturalRun(NaturalRun run, Stencil cells, uvec3 start) {
    Bytes mayBeHeated = hasTask(run, kStepsFuel | kMayBurnThrough | kMovesEmbers);
    Words hotCells =
        run.cells |
        interleaveBytes(selectOrZero(mayBeHeated, splatBytes(1u << kHeatShift)), kZeroBytes);
    return storeRun(cells.here, run.cells, start) | getHeatTargets(hotCells, start) |
           getTargetBit(anySet(toFlag(getWeatherActivity(run.cells, cells.above))), kOwnTarget) |
           (anyBitSet(hotCells, kHeatBits) ? kHasHotCell : 0u);
}

void listRequests(NaturalRun run, Bytes kinds, uvec3 start) {
    Lanes requestsAndKinds = interleaveBytes(run.requests, kinds);
    uint lanes = packLaneBits(interleaveBytes(toFlag(isNonZero(run.requests)), kZeroBytes));
    for (; lanes != 0u; lanes &= lanes - 1u) {
        uint lane = uint(findLSB(lanes));
        uint requestAndKind = extractLane(requestsAndKinds, lane);
        uint kind = requestAndKind >> 8u;
        uint entry = atomicAdd(requestCursors[kind], 1u);
        if (entry >= getRequestCapacity())
            continue;
        cellRequests[kind * getRequestCapacity() + entry] =
            CellRequest(packSlotPosition(slot, start + uvec3(lane, 0u, 0u)),
                        extractLane(run.cells, lane) | (requestAndKind & 0xffu) << 16u);
    }
}

// Replaces the count of a kind by the first of as many entries in its list.
void reserveEntries(uint kind) {
    uint count = requestCursors[kind];
    if (count == 0u)
        return;
    uint first = atomicAdd(REQUEST_LISTS(push.step).counts[kind], count);
    requestCursors[kind] = first;
    for (uint group = divideUp(first, kTileRuns); group * kTileRuns < first + count; ++group) {
        GROW_DISPATCH(REQUEST_LISTS(push.step), group);
    }
}

void main() {
    // The first threads wake tiles, so the last ones reserve entries.
    uint ownKind = kTileRuns - 1u - gl_LocalInvocationIndex;
    if (ownKind < kRequestKindCount)
        requestCursors[ownKind] = 0u;
    startTile();
    barrier();

    uvec3 start = visit.position * kTileSize + runInTile(gl_LocalInvocationIndex);
    NaturalRun run = NaturalRun(kZeroLanes, kZeroBytes, kZeroBytes);
    Bytes kinds = kZeroBytes;
    uint targets = 0u;
    if (visit.exists && isInGrid(start) && !hasRunEnded()) {
        Stencil cells = loadStencil(oldCellRuns, start);
        run = startNaturalRun(cells, findSheltered(start), start);
        targets = storeNaturalRun(run, cells, start);
        if (anySet(run.requests)) {
            kinds = classifyRequests(run, cells);
            countRequests(run, kinds);
        }
    }
    finishTile(targets);
    if (ownKind < kRequestKindCount)
        reserveEntries(ownKind);
    barrier();
    listRequests(run, kinds, start);
}
