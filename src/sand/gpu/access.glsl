// Accessors for a sand solver's cells. Before including this, define SAND_PARAMS as an expression
// of type SandParams (sand/tiles.h). Bindings 0 and 1 are View::buffers.
#ifndef WILDFIRE_SAND_GPU_ACCESS_GLSL
#define WILDFIRE_SAND_GPU_ACCESS_GLSL

#include "sand/gpu/layout.h"

layout(binding = 0) readonly buffer SandCells {
    uint sandCellPairs[];
};
layout(binding = 1) readonly buffer SandStates {
    uint sandStateWords[];
};

ivec2 sandSize() {
    return ivec2(SAND_PARAMS.width, SAND_PARAMS.height);
}

bool sandContains(ivec2 position) {
    return all(lessThan(uvec2(position), uvec2(sandSize())));
}

// Returns the cell word of sand/rule/cell.h. `position` must be inside the grid; y runs down.
uint sandCell(ivec2 position) {
    uint pair = sandCellPairs[cellAddress(SAND_PARAMS, uint(position.x), uint(position.y))];
    return (pair >> (16 * (position.x & 1))) & 0xffffu;
}

// The same for the state word of sand/rule/state.h.
uint sandState(ivec2 position) {
    if (sandStateWords.length() == 1)
        return 0u;
    return sandStateWords[getCellStateAddress(SAND_PARAMS, uint(position.x), uint(position.y))];
}

#endif
