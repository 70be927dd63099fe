// Adds up the runs of a batch and restores their slots, a group to each tile that a run visited.
#version 450

#include "fire/sweep/gpu/batch.glsl"

SlotVisit visit = LOAD_VISIT(lists.visited.list, visitedTiles);
uint slot = visit.slot;
const bool kIsNatural = false; // It reads no rule.
#include "fire/sweep/gpu/slot.glsl"

#include "fire/rule/cell.glsl"

#include "fire/rule/arrival.glsl"

layout(binding = 0) buffer OldCells {
    Lanes oldCells[];
};
layout(binding = kMaterialBinding) writeonly buffer MaterialLow {
    Lanes materialLow[];
};
layout(binding = kMaterialBinding + 1u) writeonly buffer MaterialHigh {
    Lanes materialHigh[];
};
layout(binding = kInitialPlaneBinding) readonly buffer InitialCells {
    Lanes initialCells[];
};
layout(binding = kInitialPlaneBinding + 1u) readonly buffer InitialMaterialLow {
    Lanes initialMaterialLow[];
};
layout(binding = kInitialPlaneBinding + 2u) readonly buffer InitialMaterialHigh {
    Lanes initialMaterialHigh[];
};

#define ATOMIC_ADD_64(low, high, addend)                                                           \
    if (atomicAdd(low, addend) > ~(addend))                                                        \
    atomicAdd(high, 1u)

shared uint tileFuelLost;

// Returns the fuel that the run had lost.
uint restoreRun(uvec3 start) {
    uint run = runIndex(start);
    Lanes initial = initialCells[run - firstStoredRun];
    uint fuelLost = sumBytes(getFuelLost(initial, newCells[run]));
    oldCells[run] = initial;
    newCells[run] = initial;
    if (!kSharesMaterials) {
        materialLow[run] = initialMaterialLow[run - firstStoredRun];
        materialHigh[run] = initialMaterialHigh[run - firstStoredRun];
    }
    return fuelLost;
}

// Several tiles can hold the column, and only the first of them finds its arrival.
void moveArrivalToTotals(uvec2 column) {
    uint tick = atomicExchange(arrivals[getArrivalIndex(column)], kNeverReached);
    if (tick == kNeverReached)
        return;
    uint index = cellIndex(uvec3(column, 0u));
    atomicAdd(totals[index].burns, 1u);
    ATOMIC_ADD_64(totals[index].arrivalsLow, totals[index].arrivalsHigh, tick);
}

void main() {
    if (gl_LocalInvocationIndex == 0u)
        tileFuelLost = 0u;
    barrier();

    uvec3 corner = visit.position * kTileSize;
    uvec3 start = corner + runInTile(gl_LocalInvocationIndex);
    if (visit.exists && isInGrid(start))
        atomicAdd(tileFuelLost, restoreRun(start));
    for (uint index = gl_LocalInvocationIndex; index < kTileWidth * kTileHeight;
         index += kTileRuns) {
        uvec3 cell = corner + getPosition(kTileSize, index);
        if (visit.exists && isInGrid(cell))
            moveArrivalToTotals(cell.xy);
    }
    barrier();

    if (!visit.exists || gl_LocalInvocationIndex != 0u)
        return;
    wakeSteps[getWakeStepIndex(visit.position)] = 0u;
    ATOMIC_ADD_64(slotOutputs[slot].fuelLostLow, slotOutputs[slot].fuelLostHigh, tileFuelLost);
}
