// Steps the awake tiles of all the runs of a batch, a group to a tile, and records arrivals.
#version 450

#include "fire/sweep/gpu/batch.glsl"

SlotVisit visit = LOAD_VISIT(AWAKE_LIST(batchConstants.step), awakeTiles);
uint slot = visit.slot;
const bool kIsNatural = false;
#include "fire/sweep/gpu/slot.glsl"

#include "fire/gpu/kernels/stencil.glsl"

#include "fire/rule/cell.glsl"
#include "fire/rule/random.glsl"

#include "fire/rule/heat.glsl"

#include "fire/sweep/gpu/record_arrivals.glsl"
#include "fire/sweep/gpu/step_result.glsl"

// Returns the run's targets.
uint stepRun(uvec3 start) {
    Stencil cells = loadStencil(oldCellRuns, start);
    HeatResult result = stepHeat(cells, start);
    recordArrivals(cells.here, result.cells, start);
    return storeRun(cells.here, result.cells, start) | getHeatTargets(result.cells, start) |
           (anySet(toFlag(result.burning)) ? kHasBurningCell : 0u);
}

void main() {
    startTile();
    barrier();

    uvec3 start = visit.position * kTileSize + runInTile(gl_LocalInvocationIndex);
    finishTile(visit.exists && isInGrid(start) ? stepRun(start) : 0u);
}
