// Replaces the material words of the cells that have just burnt through. The step cannot, because
// its threads read their neighbours' materials.
#version 450

#include "fire/gpu/kernels/tick.glsl"

#include "fire/gpu/kernels/frontier.glsl"
#include "fire/gpu/kernels/natural_tables.glsl"

#include "fire/gpu/kernels/replace_materials.glsl"

void main() {
    TileVisit visit = getGroupVisit();
    uvec3 start = visit.position * kTileSize + runInTile(gl_LocalInvocationIndex);
    if (!visit.exists || !isInGrid(start))
        return;
    Words before = loadRun(oldCellRuns, start);
    Words after = loadRun(newCellRuns, start);
    for (uint lane = 0u; lane < kRunCells; ++lane)
        replaceMaterial(extractLane(before, lane), extractLane(after, lane),
                        start + uvec3(lane, 0u, 0u));
}
