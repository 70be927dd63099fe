// Reading and writing modules.
#ifndef WILDFIRE_FOREST_MODULE_GLSL
#define WILDFIRE_FOREST_MODULE_GLSL

#include "forest/kernels/properties.glsl"

// Wood, or foliage.
struct Fuel {
    float scale; // Of its radii. Mass is proportional to its square.
    float temperature;
    float moisture; // Water over the dry mass that is left.
};

struct Module {
    Fuel wood;
    Fuel foliage;
    float film; // Applied water, in kg per m2 of surface.
    uint flags;
};

Module readModule(uint index) {
    vec4 first = fetch(moduleTexels, 2u * index);
    uvec4 second = texelFetch(moduleTexels, int(2u * index + 1u));
    vec3 water = uintBitsToFloat(second.xyz);
    return Module(Fuel(first.x, first.z, water.x), Fuel(first.y, first.w, water.y), water.z,
                  second.w);
}

void writeModule(uint index, Module module) {
    modulesOut[2u * index] =
        floatBitsToUint(vec4(module.wood.scale, module.foliage.scale, module.wood.temperature,
                             module.foliage.temperature));
    vec3 water = vec3(module.wood.moisture, module.foliage.moisture, module.film);
    modulesOut[2u * index + 1u] = uvec4(floatBitsToUint(water), module.flags);
}

bool hasFlag(Module module, uint flag) {
    return (module.flags & flag) != 0u;
}

// Whether a module that has not fallen has lost its parent.
bool isOrphaned(Module module, uint index, uint parent) {
    uint flags = texelFetch(moduleTexels, int(2u * (parent == kNoModule ? index : parent) + 1u)).w;
    return (flags & (kIsGone | kHasFallen)) != 0u && !hasFlag(module, kHasFallen);
}

// Stores the wood temperature that its neighbours in the tree conduct heat from.
void storeLinkTemperature(uint index, Module module) {
    work[woodTemperatureStart(params) + index] = floatBitsToUint(
        hasFlag(module, kHasFallen) ? params.ambientTemperature : module.wood.temperature);
}

// An entry of the active list, which holds the modules that this substep updates.
struct ActiveModule {
    uint index;
    bool isOrphan;
};

// Returns the entry's slot. The list's order varies between runs, but no result depends on it.
uint appendActiveModule(ActiveModule entry) {
    uint slot = atomicAdd(work[kActiveCountOffset], 1u);
    work[activeListStart() + slot] = 2u * entry.index + uint(entry.isOrphan);
    return slot;
}

ActiveModule readActiveModule(uint slot) {
    uint word = work[activeListStart() + slot];
    return ActiveModule(word / 2u, (word & 1u) != 0u);
}

vec3 getCurrentCentre(Module module, uint index, vec3 initialCentre) {
    return hasFlag(module, kHasFallen) ? fetch(moduleTexels, fallTexel(params, index)).xyz
                                       : initialCentre;
}

ModuleGeometry readModuleGeometry(uint index) {
    uvec4 centreAndParent = texelFetch(geometryTexels, int(moduleGeometryTexel(index)));
    uvec4 size = texelFetch(geometryTexels, int(moduleGeometryTexel(index) + 1u));
    uvec4 links = texelFetch(geometryTexels, int(moduleGeometryTexel(index) + 2u));
    vec3 centre = uintBitsToFloat(centreAndParent.xyz);
    vec3 amounts = uintBitsToFloat(size.xyz);
    return ModuleGeometry(centre.x, centre.y, centre.z, centreAndParent.w, amounts.x, amounts.y,
                          amounts.z, size.w, links.x, links.y, links.z, uintBitsToFloat(links.w));
}

vec3 getCentre(ModuleGeometry module) {
    return vec3(module.x, module.y, module.z);
}

TreeGeometry readTreeGeometry(uint tree) {
    uint first = treeGeometryTexel(params.moduleCount, tree);
    uvec4 texel = texelFetch(geometryTexels, int(first));
    vec3 foot = uintBitsToFloat(texel.xyz);
    vec4 properties = fetch(geometryTexels, first + 1u);
    return TreeGeometry(foot.x, foot.y, foot.z, texel.w, properties.x, properties.y,
                        float[2](0.0, 0.0));
}

Link readLink(uint link) {
    uvec4 texel = texelFetch(geometryTexels, int(link / 2u));
    uvec2 pair = (link & 1u) == 0u ? texel.xy : texel.zw;
    return Link(pair.x, uintBitsToFloat(pair.y));
}

// A fuel's initial geometry.
struct FuelGeometry {
    float mass; // Dry.
    float area;
    float depth;
    float load; // Mass over area.
};

FuelGeometry getWoodGeometry(ModuleGeometry module) {
    const float kMinLoad = 1.0e-3; // A module of one node has no mass, yet needs a temperature.
    float load = max(module.woodMass / max(module.woodArea, 1.0e-12), kMinLoad);
    return FuelGeometry(module.woodMass, module.woodArea, module.woodDepth, load);
}

FuelGeometry getFoliageGeometry(ModuleGeometry module, float depth) {
    float load = getFoliageLoad(depth);
    return FuelGeometry(module.foliageMass, module.foliageMass / load, depth, load);
}

float getDryMass(Fuel fuel, FuelGeometry shape) {
    return shape.mass * fuel.scale * fuel.scale;
}

// Dry mass per m2 of surface.
float getLoad(Fuel fuel, FuelGeometry shape) {
    return shape.load * max(fuel.scale, 0.01);
}

// J/m2/K
float getHeatCapacity(Fuel fuel, FuelGeometry shape) {
    return getLoad(fuel, shape) * (kWoodHeatCapacity + kWaterHeatCapacity * fuel.moisture);
}

float getSurfaceArea(Module module, FuelGeometry wood, FuelGeometry foliage) {
    return module.wood.scale * wood.area + module.foliage.scale * foliage.area;
}

#endif
