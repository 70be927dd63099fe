// Steps the tiles that are awake, a group to a tile and a thread to a run.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/frontier.glsl"
#include "fire/gpu/kernels/stencil.glsl"

#include "fire/gpu/kernels/deltas.glsl"
#include "fire/rule/cell.glsl"
#include "fire/rule/random.glsl"

#include "fire/gpu/kernels/direction_stencil.glsl"
#include "fire/rule/heat.glsl"

#include "fire/rule/transport.glsl"

#include "fire/gpu/kernels/wake_targets.glsl"

const uint kTilesInGroup = 1u;
#include "fire/gpu/kernels/tile_result.glsl"

#include "fire/gpu/kernels/store_run.glsl"

void stepRun(inout TileResult result, uvec3 start) {
    Stencil cells = loadStencil(oldCellRuns, start);
    Stencil words = kHasTransport ? loadStencil(oldTransportRuns, start) : cells;
    HeatResult heatResult = stepHeat(cells, start);
    storeCells(result, cells.here, heatResult, start);
    if (!kHasTransport)
        return;

    ByteStencil solid = MAP_STENCIL(getSolidMask, cells);
    storeTransport(result, words.here, stepTransport(words, solid, heatResult, start), solid,
                   start);
}

void main() {
    LastTick last = loadLastTick();
    TileVisit visit = getGroupVisit();
    startTile();
    barrier();

    TileResult result = TileResult(0u, 0u);
    uvec3 start = visit.position * kTileSize + runInTile(gl_LocalInvocationIndex);
    if (visit.exists && isInGrid(start))
        stepRun(result, start);
    finishTile(visit, result);
    clearLastTick(last, visit);
}
