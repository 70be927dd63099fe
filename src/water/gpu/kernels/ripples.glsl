// The bindings and the cell access that the ripple kernels share.
#include "water/gpu/dispatch_params.h"

layout(binding = 1) buffer LastActiveTicks {
    uint lastActiveTicks[]; // For each group of bodies, the last tick on which it moved.
};
layout(binding = 2) readonly buffer Inputs {
    uvec4 inputs[];
};

// The same buffer as binding 0. A kernel never reads the plane that it writes.
layout(binding = 4) readonly buffer SourceCells {
    ivec4 cells[];
};

// The first texel of a plane.
#define CellPlane int

int loadCellWord(CellPlane plane, int word, int cell) {
    return cells[plane + cell][word];
}

#include "water/rule/fixed_point.h"
