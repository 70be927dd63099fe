// step.comp for FireRules::materialSpread.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/frontier.glsl"
#include "fire/gpu/kernels/natural_tables.glsl"
#include "fire/gpu/kernels/stencil.glsl"

#include "fire/gpu/kernels/deltas.glsl"
#include "fire/rule/cell.glsl"
#include "fire/rule/random.glsl"

#include "fire/gpu/kernels/direction_stencil.glsl"
#include "fire/gpu/kernels/natural_access.glsl"
#include "fire/rule/heat.glsl"

#include "fire/rule/transport.glsl"

#include "fire/rule/natural/cell.glsl"
#include "fire/rule/natural/run.glsl"
#include "fire/rule/natural/smoke.glsl"

#include "fire/gpu/kernels/natural_requests.glsl"
#include "fire/gpu/kernels/wake_targets.glsl"

const uint kTilesInGroup = 1u;
#include "fire/gpu/kernels/tile_result.glsl"

#include "fire/gpu/kernels/store_run.glsl"

void finishRun(inout TileResult result, NaturalRun run, Stencil cells, Bytes sheltered,
               uvec3 start) {
    HeatResult heatResult = finishNaturalRun(run, cells, start);
    storeCells(result, cells.here, heatResult, start);
    result.targets |=
        getTargetBit(anySet(toFlag(getWeatherActivity(heatResult.cells, cells.above))), kOwnTarget);
    if (!kHasTransport)
        return;
    Stencil words = loadStencil(oldTransportRuns, start);
    ByteStencil solid = MAP_STENCIL(getSolidMask, cells);
    storeTransport(result, words.here,
                   stepNaturalTransport(cells, words, solid, heatResult, sheltered, start), solid,
                   start);
}

void main() {
    LastTick last = loadLastTick();
    TileVisit visit = getGroupVisit();
    startTile();
    uvec3 start = visit.position * kTileSize + runInTile(gl_LocalInvocationIndex);
    bool hasRun = visit.exists && isInGrid(start);
    Stencil cells;
    Bytes sheltered;
    NaturalRun run = stepNaturalCells(hasRun, visit.position, cells, sheltered);

    TileResult result = TileResult(0u, 0u);
    if (hasRun)
        finishRun(result, run, cells, sheltered, start);
    finishTile(visit, result);
    clearLastTick(last, visit);
}
