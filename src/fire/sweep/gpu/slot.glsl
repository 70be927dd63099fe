// Makes the solver's kernel sources address the grid of `slot`, with that run's seed and wind.
// Define `slot` and kIsNatural before including this.

TickConstants loadSlotConstants() {
    TickConstants constants = batchConstants;
    constants.hashKey = getHashKey(constants.step, slotInputs[slot].seed);
    constants.rules[getSlotRuleWordIndex(kIsNatural, 0u)] = slotInputs[slot].ruleWords[0];
    constants.rules[getSlotRuleWordIndex(kIsNatural, 1u)] = slotInputs[slot].ruleWords[1];
    return constants;
}

TickConstants push = loadSlotConstants();
uint firstStoredRun = slot * runCount(push.shape);
const bool kHasMaterials = kIsNatural;

// The material planes hold one grid, which no run changes. It follows the constants of grid.glsl.
layout(constant_id = 4) const bool kSharesMaterials = true;

#define IS_SWEEP_KERNEL
#include "fire/gpu/kernels/tick.glsl"

uint getWakeStepIndex(uvec3 tilePosition) {
    return slot * tileCount(push.shape) + getLinearIndex(gridTiles(), tilePosition);
}

uint getArrivalIndex(uvec2 column) {
    return column.x + push.shape.width * (column.y + push.shape.height * slot);
}

// `step` must be push.step + 1.
void wake(uvec3 tilePosition, uint step) {
    if (any(greaterThanEqual(tilePosition, gridTiles())))
        return;
    uint previousStep = atomicExchange(wakeSteps[getWakeStepIndex(tilePosition)], step);
    if (previousStep == step)
        return;
    SlotPosition tile = packSlotPosition(slot, tilePosition);
    uint entry = atomicAdd(AWAKE_LIST(step).count, 1u);
    nextAwakeTiles[entry] = tile;
    GROW_DISPATCH(AWAKE_LIST(step), entry);
    if (previousStep != 0u)
        return;
    entry = atomicAdd(lists.visited.list.count, 1u);
    visitedTiles[entry] = tile;
    GROW_DISPATCH(lists.visited.list, entry);
}
