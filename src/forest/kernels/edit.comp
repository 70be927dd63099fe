#version 460
// Applies ignitions, water and felling in order, with one thread per module and one per patch.
#define PASS_CONSTANTS EditConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/module.glsl"
#include "forest/kernels/patch.glsl"
#include "forest/kernels/water.glsl"

const float kIgnitionDepth = 0.01;  // Metres. Thicker wood is heated less.
const float kMaxLitterWater = 50.0; // kg/m2
const float kIgnitedMoisture = 0.1;

bool coversPoint(Edit edit, vec2 position, float radius) {
    vec2 sweep = vec2(edit.sweepX, edit.sweepZ);
    vec2 offset = position - vec2(edit.x, edit.z);
    float along = clamp(dot(offset, sweep) / max(dot(sweep, sweep), 1.0e-12), 0.0, 1.0);
    return length(offset - along * sweep) <= radius;
}

void ignite(inout Fuel fuel, FuelGeometry shape) {
    float fraction = min(kIgnitionDepth / shape.depth, 1.0);
    float temperature = mix(params.ambientTemperature, constants.ignitionTemperature, fraction);
    fuel.temperature = max(fuel.temperature, temperature);
}

void editModule(uint index) {
    Module module = readModule(index);
    if (hasFlag(module, kIsGone))
        return;
    ModuleGeometry geometry = readModuleGeometry(index);
    TreeGeometry tree = readTreeGeometry(geometry.tree);
    vec3 centre = getCurrentCentre(module, index, getCentre(geometry));
    FuelGeometry wood = getWoodGeometry(geometry);
    FuelGeometry foliage = getFoliageGeometry(geometry, constants.foliageDepth);
    for (uint editIndex = 0u; editIndex < constants.edits.count; ++editIndex) {
        Edit edit = edits[constants.edits.first + editIndex];
        vec2 position = edit.kind == kFellingEdit ? vec2(tree.x, tree.z) : centre.xz;
        if (!coversPoint(edit, position, edit.radius))
            continue;
        if (edit.kind == kFellingEdit) {
            module.flags |= kWasFelled;
        } else if (edit.kind == kWaterEdit) {
            applyWater(module, wood, foliage, edit.amount);
        } else if (centre.y - tree.y < edit.amount && edit.amount > 0.0) {
            ignite(module.wood, wood);
            ignite(module.foliage, foliage);
            module.film = 0.0;
            module.flags |= kWasIgnited;
        }
    }
    writeModule(index, module);
}

void editPatch(uint index) {
    Patch litter = readPatch(params.tick - 1u, index);
    vec2 centre = getPatchCentre(unflattenIndex(getPatchGrid(), index));
    for (uint editIndex = 0u; editIndex < constants.edits.count; ++editIndex) {
        Edit edit = edits[constants.edits.first + editIndex];
        // Any area, however small, covers the patch that contains it.
        if (!coversPoint(edit, centre, max(edit.radius, 0.7072 * params.patchSize)))
            continue;
        if (edit.kind == kWaterEdit) {
            litter.water = min(litter.water + edit.amount, max(litter.water, kMaxLitterWater));
        } else if (edit.kind == kFellingEdit) {
            if (edit.amount > 0.0)
                litter = Patch(0.0, 0.0, 0.0, kCleared);
        } else if (!isLit(litter) && litter.load > kMinLitterLoad) {
            litter.water = min(litter.water, kIgnitedMoisture * litter.load);
            litter.age = 0.0;
        }
    }
    writePatch(params.tick - 1u, index, litter);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < params.moduleCount)
        editModule(index);
    else if (index - params.moduleCount < patchCount(params))
        editPatch(index - params.moduleCount);
}
