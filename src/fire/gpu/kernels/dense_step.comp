// Steps every tile of a grid without transport, faster than step.comp when most are awake. A thread
// processes a vertical stack of runs from the bottom of a tile to its top, so each run's terms are
// reused for the next two. A workgroup processes several tiles along x.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/frontier.glsl"
#include "fire/gpu/kernels/stencil.glsl"

#include "fire/gpu/kernels/deltas.glsl"
#include "fire/rule/cell.glsl"
#include "fire/rule/random.glsl"

#include "fire/rule/heat.glsl"

#include "fire/gpu/kernels/wake_targets.glsl"

const uint kTilesInGroup = kTilesInDenseGroup;
#include "fire/gpu/kernels/tile_result.glsl"

// The terms that a run contributes to its neighbours' step.
struct NeighbourTerms {
    Bytes heat;
    Bytes flames;
    Bytes upper; // The upper bytes of the cells.
};

NeighbourTerms getNeighbourTerms(Lanes cells) {
    return NeighbourTerms(getHeat(cells), getFlameFlags(cells), getUpperBytes(cells));
}

// The first word of the eastern run and the last word of the western run, in one Lanes. Each word
// is duplicated, which halves the work on it.
Lanes loadRowNeighbours(uvec3 start) {
    uint east = loadAdjacentRun(oldCellRuns, start, kEast).x;
    uint west = loadAdjacentRun(oldCellRuns, start, kWest).w;
    return Lanes(east, east, west, west);
}

// One member of each NeighbourTerms in stepStackRun, as a ByteStencil.
#define GATHER_STENCIL(member)                                                                     \
    ByteStencil(here.member, shiftFromEast(here.member, ends.member),                              \
                shiftFromWest(here.member, ends.member), north.member, south.member, above.member, \
                below.member)

HeatResult stepStackRun(NeighbourTerms below, Lanes cells, NeighbourTerms here,
                        NeighbourTerms above, uvec3 start) {
    NeighbourTerms ends = getNeighbourTerms(loadRowNeighbours(start));
    NeighbourTerms north = getNeighbourTerms(loadAdjacentRun(oldCellRuns, start, kNorth));
    NeighbourTerms south = getNeighbourTerms(loadAdjacentRun(oldCellRuns, start, kSouth));
    Bytes sums = sumNeighbours(GATHER_STENCIL(heat));
    Bytes submerged = isSubmerged(GATHER_STENCIL(upper), start);
    return stepHeat(cells, sums, GATHER_STENCIL(flames), submerged, start);
}

// The union of getHeatTargets over a stack, from the union of its runs.
uint getStackTargets(Lanes bottom, Lanes merged, Lanes top, uvec3 origin) {
    return getHorizontalTargets(getHeatActivity(merged), origin) |
           getTargetBit(anySet(getHeatActivity(bottom)), kBelowTarget) |
           getTargetBit(anySet(getHeatActivity(top)), kAboveTarget);
}

void stepStack(inout TileResult result, uvec3 origin) {
    Lanes cells = texelFetch(oldCellRuns, int(runIndex(origin)));
    NeighbourTerms below = getNeighbourTerms(loadAdjacentRun(oldCellRuns, origin, kDown));
    NeighbourTerms here = getNeighbourTerms(cells);

    Lanes bottom = kZeroLanes;
    Lanes top = kZeroLanes;
    Lanes merged = kZeroLanes;
    Lanes changes = kZeroLanes;
    uint layers = min(kTileDepth, push.shape.depth - origin.z);
    uint layer = 0u;
    do {
        uvec3 start = origin + uvec3(0u, 0u, layer);
        Lanes cellsAbove = loadAdjacentRun(oldCellRuns, start, kUp);
        NeighbourTerms above = getNeighbourTerms(cellsAbove);
        HeatResult heatResult = stepStackRun(below, cells, here, above, start);
        newCells[runIndex(start)] = heatResult.cells;

        recordDeltas(result, kCellStream, cells ^ heatResult.cells);
        recordBurning(result, heatResult.burning);
        bottom = layer == 0u ? heatResult.cells : bottom;
        top = heatResult.cells;
        merged |= heatResult.cells;
        changes |= cells ^ heatResult.cells;

        below = here;
        here = above;
        cells = cellsAbove;
    } while (++layer < layers);

    result.targets = getStackTargets(bottom, merged, top, origin);
    recordChange(result, changes);
}

void main() {
    LastTick last = loadLastTick();
    uvec3 position = gl_WorkGroupID * uvec3(kTilesInGroup, 1u, 1u) + uvec3(tileInGroup(), 0u, 0u);
    uint tile = getLinearIndex(gridTiles(), position);
    bool inside = position.x < gridTiles().x;
    TileVisit visit = TileVisit(inside && !last.halted, position, tile, tile);
    startTile();
    barrier();

    TileResult result = TileResult(0u, 0u);
    uvec3 origin = position * kTileSize + runInTile(threadInTile());
    if (visit.exists && isInGrid(origin))
        stepStack(result, origin);
    finishTile(visit, result);
    if (inside)
        clearLastTick(last, visit);
}
