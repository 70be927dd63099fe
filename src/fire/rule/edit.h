// The effect of a host's changes on one cell, in C++ and GLSL.
#ifndef WILDFIRE_FIRE_RULE_EDIT_H
#define WILDFIRE_FIRE_RULE_EDIT_H

#include "fire/rule/constants.h"

#ifdef __cplusplus
#include <algorithm>
namespace wildfire::fire {
using std::max;
using std::min;
#endif

// All of a tick's changes to one cell, folded into one.
struct Edit {
    uint index;
    uint keepAndSet;     // The cell becomes (cell & low half) | high half, ...
    uint adds;           // ... and then gains this fuel and heat, laid out as a cell.
    uint ashTable;       // One byte per initial amount of ash: the result.
    uint lowSmokeTable;  // The same for smoke of 0 to 3, ...
    uint highSmokeTable; // ... and of 4 to 7.
    uint material;
    uint before; // The cell and transport word before the edit, which the back end keeps here.
};

// In `adds`. With kSetsTransport, its high half replaces the transport word before the tables
// apply.
const uint kSetsMaterial = 1u << 8u;
const uint kSetsTransport = 1u << 9u;
const uint kEditsTransport = 1u << 15u; // If it is clear, applyToTransport changes nothing.

const uint kEntryMinContaminationShift = 3u;   // The new amount is in the bits below.
const uint kEntryKeepsContaminationShift = 6u; // Set if the old value stays.

WILDFIRE_FUNCTION uint addSaturated(uint cell, uint adds, uint shift, uint maxValue) {
    uint sum = getBitField(cell, shift, maxValue) + getBitField(adds, shift, maxValue);
    return withBitField(cell, shift, maxValue, min(sum, maxValue));
}

WILDFIRE_FUNCTION uint applyToCell(uint cell, Edit edit) {
    cell = (cell & edit.keepAndSet) | (edit.keepAndSet >> 16u);
    cell = addSaturated(cell, edit.adds, kFuelShift, kFuelMax);
    return addSaturated(cell, edit.adds, kHeatShift, kHeatMax);
}

// Replaces the ash or smoke amount, and its contamination, by the amount's entry in `table`.
WILDFIRE_FUNCTION uint applyTable(uint word, uint table, uint shift, uint maxValue,
                                  uint contaminationShift) {
    uint entry = table >> (8u * (getBitField(word, shift, maxValue) % 4u));
    uint keptContamination = getBitField(word, contaminationShift, kContaminationMax) *
                             getBitField(entry, kEntryKeepsContaminationShift, 1u);
    uint contamination =
        max(keptContamination, getBitField(entry, kEntryMinContaminationShift, kContaminationMax));
    word = withBitField(word, shift, maxValue, entry & maxValue);
    return withBitField(word, contaminationShift, kContaminationMax, contamination);
}

WILDFIRE_FUNCTION uint applyToTransport(uint word, Edit edit) {
    if ((edit.adds & kSetsTransport) != 0u)
        word = edit.adds >> 16u;
    bool isLowSmoke = getBitField(word, kSmokeShift, kGasMax) < 4u;
    uint smokeTable = isLowSmoke ? edit.lowSmokeTable : edit.highSmokeTable;
    word = applyTable(word, smokeTable, kSmokeShift, kGasMax, kSmokeContaminationShift);
    return applyTable(word, edit.ashTable, kAshShift, kAshMax, kAshContaminationShift);
}

#ifdef __cplusplus
} // namespace wildfire::fire
#endif

#endif
