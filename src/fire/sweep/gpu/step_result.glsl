// The outputs of a batch's step: the new cells, and the tiles to wake.

#include "fire/gpu/kernels/wake_targets.glsl"

// In a set of targets.
const uint kHasHotCell = 1u << 30u;
const uint kHasBurningCell = 1u << 31u;

shared uint tileTargets;

// Returns the run's own target if it changed: its tile is stepped again, to make its planes equal.
uint storeRun(Words before, Words after, uvec3 start) {
    newCells[runIndex(start)] = after;
    return getTargetBit(anySet(before ^ after), kOwnTarget);
}

// A barrier must come between this and finishTile.
void startTile() {
    if (gl_LocalInvocationIndex == 0u)
        tileTargets = 0u;
}

// All of the group's threads must call this. It contains a barrier.
void finishTile(uint targets) {
    if (targets != 0u)
        atomicOr(tileTargets, targets);
    barrier();

    wakeTarget(visit.position, tileTargets, gl_LocalInvocationIndex);
    if (gl_LocalInvocationIndex != kTileRuns - 1u)
        return;
    if ((tileTargets & kHasHotCell) != 0u)
        atomicMax(slotOutputs[slot].lastHotTick, push.step);
    if ((tileTargets & kHasBurningCell) != 0u)
        atomicMax(slotOutputs[slot].lastBurningTick, push.step);
    if (listEntry == 0u)
        AWAKE_LIST(push.step + 2u) = WorkList(uint[](1u, 1u, 1u), 0u);
}
