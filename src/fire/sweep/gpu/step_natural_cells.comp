// Steps the cells that step_natural_runs.comp has listed, a thread to a cell and a layer of groups
// to a kind of request.
#version 450

#include "fire/sweep/gpu/batch.glsl"

uint kind = gl_WorkGroupID.z;
uint entry = listEntry * kTileRuns + gl_LocalInvocationIndex;
uint requestCount = REQUEST_LISTS(batchConstants.step).counts[kind];
uint requestIndex = kind * getRequestCapacity() + entry;
SlotVisit visit = entry < min(requestCount, getRequestCapacity())
                      ? unpackVisit(cellRequests[requestIndex].position)
                      : kNoVisit;
uint slot = visit.slot;
#include "fire/sweep/gpu/natural_rule.glsl"

#include "fire/gpu/kernels/replace_materials.glsl"
#include "fire/sweep/gpu/record_arrivals.glsl"

// The functions of a run also serve one cell, as the first of a run whose other lanes are 0.
Words toRun(uint cell) {
    return Words(cell & 0xffffu, 0u, 0u, 0u);
}

Words loadNeighbour(Point position, uint direction) {
    return toRun(loadCell(position + getFaceOffset(direction)));
}

Stencil loadCellStencil(Point position) {
    return Stencil(toRun(loadCell(position)), loadNeighbour(position, kEast),
                   loadNeighbour(position, kWest), loadNeighbour(position, kNorth),
                   loadNeighbour(position, kSouth), loadNeighbour(position, kUp),
                   loadNeighbour(position, kDown));
}

void stepRequest(uvec3 position, uint request) {
    Stencil cells = loadCellStencil(Point(position));
    NaturalRun run = NaturalRun(toRun(stepCell(Point(position), request)), kZeroBytes, kZeroBytes);
    HeatResult result = finishNaturalRun(run, cells, position);
    if (result.cells.x != toRun(request).x)
        REPLACE_HALF(newCellPairs, position, toRun(request).x, result.cells.x);
    // Other threads read only the materials of burning cells, which this leaves as they are.
    if (!kSharesMaterials)
        replaceMaterial(cells.here.x, result.cells.x, position);
    recordArrivals(cells.here, result.cells, position);
    if (anySet(toFlag(result.burning)) && slotOutputs[slot].lastBurningTick != push.step)
        atomicMax(slotOutputs[slot].lastBurningTick, push.step);
}

void main() {
    if (entry == 0u) {
        atomicMax(lists.maxRequestCount, requestCount);
        REQUEST_LISTS(push.step + 1u).counts[kind] = 0u;
        if (kind == 0u)
            REQUEST_LISTS(push.step + 1u).groups = uint[](1u, 1u, kRequestKindCount);
    }
    if (visit.exists)
        stepRequest(visit.position, cellRequests[requestIndex].request);
}
