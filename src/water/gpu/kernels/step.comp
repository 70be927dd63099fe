// One substep of the ripples, a thread to a cell. Each thread computes all four of its faces.
#version 450

#include "water/gpu/kernels/ripples.glsl"
#include "water/rule/sleep.h"
#include "water/rule/step.h"

layout(local_size_x = kGroupCells) in;

layout(constant_id = 0) const bool kLinked = false;

layout(push_constant) uniform Push {
    SweepParams sweep;
};

layout(binding = 0) writeonly buffer Cells {
    ivec4 nextCells[];
};
layout(binding = 3) writeonly buffer Results {
    uint isAsleep[];
};
layout(binding = 5) restrict readonly buffer Terrain {
    ivec4 terrain[];
};
layout(binding = 6) restrict readonly buffer Links {
    ivec4 links[];
};
layout(binding = 7) restrict readonly buffer Steps {
    StepParams steps[];
};

// The neighbour across a closed face is the cell itself, so no read leaves the grid.
ivec4 loadNeighbour(int texel, int depths, int face, int offset) {
    return cells[texel + (getByte(depths, face) != 0 ? offset : 0)];
}

void main() {
    uint localIndex = gl_GlobalInvocationID.x;
    if (localIndex >= sweep.cellCount)
        return;
    StepParams params = steps[sweep.firstStep + gl_WorkGroupID.y];
    int cell = int(params.firstCell + localIndex);
    ivec4 terrainTexel = terrain[cell];
    int depths = terrainTexel[kDepthWord];
    int frictions = terrainTexel[kFrictionWord];

    int from = int(sweep.fromPlane) + cell;
    ivec4 centre = cells[from];
    ivec4 east = loadNeighbour(from, depths, kEastFace, 1);
    ivec4 north = loadNeighbour(from, depths, kNorthFace, int(sweep.columns));
    ivec4 west = loadNeighbour(from, depths, kWestFace, -1);
    ivec4 south = loadNeighbour(from, depths, kSouthFace, -int(sweep.columns));

    FaceFlow eastFace = stepFace(params, kEastFace, centre.y, centre.x - east.x, depths, frictions);
    FaceFlow northFace =
        stepFace(params, kNorthFace, centre.z, centre.x - north.x, depths, frictions);
    FaceValues fluxes = FaceValues(
        eastFace.flux, northFace.flux,
        stepFace(params, kWestFace, west.y, west.x - centre.x, depths, frictions).flux,
        stepFace(params, kSouthFace, south.z, south.x - centre.x, depths, frictions).flux);
    int rise = getRise(fluxes);
    ivec4 next = ivec4(centre.x + rise, eastFace.flow, northFace.flow, centre.w);
    if (kLinked) {
        ivec4 link = links[cell];
        next.x += getLinkCorrection(int(sweep.fromPlane), CellLink(link.x, link.y, link.z, link.w),
                                    centre.x);
    }
    if (sweep.updatesFoam != 0u)
        next.w = updateFoam(params, centre.w, FaceValues(east.w, north.w, west.w, south.w), rise);

    // Other threads may be setting lastActiveTicks to this tick, but only while it is recent
    // anyway.
    SleepPhase phase =
        getSleepPhase(sweep.tick, lastActiveTicks[params.group], params.ticksSinceStamp);
    if (phase.zeroesCells)
        next = ivec4(0);
    nextCells[int(sweep.toPlane) + cell] = next;

    if (phase.recordsActivity && getActivity(next.x, next.w, fluxes) != 0)
        lastActiveTicks[params.group] = sweep.tick;
    if (localIndex == 0u)
        isAsleep[params.group] = uint(phase.isAsleep);
}
