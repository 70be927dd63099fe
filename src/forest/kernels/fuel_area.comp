#version 460
// Sums the fuel's initial surface area in each cell, for drag and radiation. Runs once.
#define PASS_CONSTANTS ModuleConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/deposit.glsl"
#include "forest/kernels/filter.glsl"
#include "forest/kernels/module.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.moduleCount)
        return;
    ModuleGeometry geometry = readModuleGeometry(index);
    updateAreaDensity(findFuelCell(getCentre(geometry), index), 0.0,
                      getSurfaceArea(readModule(index), getWoodGeometry(geometry),
                                     getFoliageGeometry(geometry, constants.foliageDepth)));
}
