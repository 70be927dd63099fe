// The push constants of the kernels that save and restore tiles, for C++ and GLSL.
#ifndef WILDFIRE_SAND_GPU_COPY_LAYOUT_H
#define WILDFIRE_SAND_GPU_COPY_LAYOUT_H

#include "sand/gpu/tick_layout.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

const uint kCopyBuffers = 7u;
const uint kRebaseBuffers = 2u;

// The first three save each tile that the epoch has not saved, to the next slot of the list.
const uint kSaveAll = 0u;
const uint kSaveAwake = 1u;   // Those that stepping `plannedTick` may change.
const uint kSavePainted = 2u; // Those of the jobs at `offset` of the input words.
const uint kSaveListed = 3u;  // These two copy the list's tiles from `offset` on.
const uint kLoadListed = 4u;

// kLoadListed sets this in the list's tile index if a cell has changed.
const uint kTileChanged = 1u << 31u;

struct CopyConstants {
    SandParams grid;
    uint plannedTick;
    uint mode;
    uint offset;
    uint count; // Of tiles or jobs.
    uint epoch;
    uint assignsSlots; // 0 for each page but the first, which reads kSavedSlotTable instead.
    uint firstSlot;    // Of the bound page.
    uint slotCount;
    uint hasMoved; // A restore moves the window, which wakes the tiles along its edges.
};

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
