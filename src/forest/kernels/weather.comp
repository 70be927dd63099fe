#version 460
// Applies one substep of humidity and rain, with one thread per module and one per patch.
#define PASS_CONSTANTS WeatherConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/patch.glsl"
#include "forest/kernels/water.glsl"

const float kSaturatedMoisture = 2.5; // Of litter. Further rain drains away.

void updateModule(uint index) {
    Module before = readModule(index);
    Module module = before;
    module.film -= constants.relaxation * module.film;
    if (constants.rain > 0.0) {
        ModuleGeometry geometry = readModuleGeometry(index);
        applyWater(module, getWoodGeometry(geometry),
                   getFoliageGeometry(geometry, constants.foliageDepth), constants.rain);
    }
    if (module != before && !hasFlag(module, kIsGone))
        writeModule(index, module);
}

void updatePatch(uint index) {
    Patch litter = readPatch(params.tick - 1u, index);
    float water = litter.water;
    if (!isLit(litter))
        water += constants.relaxation * (constants.equilibriumMoisture * litter.load - water);
    // The burnt part of a patch receives its fraction of the rain, and retains none.
    float retained = constants.rain * litter.load / max(readGround(index).initialLoad, 1.0e-6);
    water = max(water, min(water + retained, kSaturatedMoisture * litter.load));
    if (water != litter.water)
        writePatch(params.tick - 1u, index, Patch(litter.load, water, litter.flame, litter.age));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < params.moduleCount)
        updateModule(index);
    else if (index - params.moduleCount < patchCount(params))
        updatePatch(index - params.moduleCount);
}
