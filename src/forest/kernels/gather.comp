#version 460
// Compacts the modules that need an update into the active list.
#define PASS_CONSTANTS ModuleConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/air.glsl"
#include "forest/kernels/module.glsl"
#include "forest/kernels/surface_plume.glsl"

const float kWakeExcessTemperature = 20.0; // K
const float kWakeRadiation = 4000.0;       // W/m2

bool hasWarmNeighbour(ModuleGeometry geometry) {
    float maxTemperature = params.ambientTemperature;
    for (uint link = 0u; link < geometry.linkCount; ++link)
        maxTemperature =
            max(maxTemperature,
                readModule(readLink(geometry.firstLink + link).module).wood.temperature);
    return maxTemperature > params.ambientTemperature + kWakeExcessTemperature;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.moduleCount)
        return;
    Module module = readModule(index);
    storeLinkTemperature(index, module);

    uvec4 centreAndParent = texelFetch(geometryTexels, int(moduleGeometryTexel(index)));
    vec3 centre = getCurrentCentre(module, index, uintBitsToFloat(centreAndParent.xyz));
    uint cell = findNearestCell(centre);
    Exposure air = unpackExposure(fetch(gasTexels, exposureStart(params, params.tick - 1u) + cell));
    air = addSurfacePlume(air, centre);
    float maxTemperature =
        max(air.temperature, max(module.wood.temperature, module.foliage.temperature));
    bool isWarm = maxTemperature >
                  min(params.ambientTemperature + kWakeExcessTemperature, constants.pyrolysisStart);
    bool isOrphan = isOrphaned(module, index, centreAndParent.w);
    bool isAwake = isWarm || air.radiation > kWakeRadiation || isOrphan ||
                   hasFlag(module, kWasFelled | kIsBurning | kIsFalling);
    if (hasFlag(module, kIsGone))
        return;
    // Warm wood heats the air around it, so neighbours are not checked in cold air.
    bool isNearHeat = air.temperature > params.ambientTemperature + 0.1 * kWakeExcessTemperature ||
                      air.radiation > 0.1 * kWakeRadiation;
    if (!isAwake && !(isNearHeat && hasWarmNeighbour(readModuleGeometry(index))))
        return;

    if (appendActiveModule(ActiveModule(index, isOrphan)) % kGroupSize == 0u)
        atomicAdd(work[kActiveGroupsOffset], 1u);
}
