#version 460
// Summarises the state for a world's links, with a thread for each module and each column of air.
#include "forest/summary_layout.h"

#define PASS_CONSTANTS SummaryConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/air.glsl"
#include "forest/kernels/module.glsl"

layout(binding = kTickBuffers) writeonly buffer Summary {
    uint summary[];
};

uint getColumnCount() {
    return params.cellsX * params.cellsZ;
}

void summariseColumn(uint column) {
    ivec3 cell = unflattenIndex(ivec3(params.cellsX, 1, params.cellsZ), column);
    float height = getGroundHeight(cell) + kBreathingHeight / params.cellSize;
    Stencil stencil = makeCellStencil(vec3(cell.x, height - 0.5, cell.z));
    vec4 gas = interpolate(gasTexels, gasStart(params, constants.substep), stencil);
    summary[column] = floatBitsToUint(gas.y);
}

// Threads that write the same word write the same value.
void summariseModule(uint index) {
    Module module = readModule(index);
    ModuleGeometry geometry = readModuleGeometry(index);
    uint first = getColumnCount() + 4u * geometry.tree;
    if (index == readTreeGeometry(geometry.tree).firstModule) {
        summary[first] = work[crownLossStart(params) + geometry.tree];
        summary[first + 3u] = uint(!hasFlag(module, kIsGone));
    }
    if (hasFlag(module, kIsBurning))
        summary[first + 1u] = 1u;
    if (hasFlag(module, kWasFelled))
        summary[first + 2u] = 1u;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < getColumnCount())
        summariseColumn(index);
    if (index < params.moduleCount)
        summariseModule(index);
}
