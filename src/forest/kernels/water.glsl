// Water that falls on a module.
#ifndef WILDFIRE_FOREST_WATER_GLSL
#define WILDFIRE_FOREST_WATER_GLSL

#include "forest/kernels/module.glsl"

const float kMaxFilm = 0.25; // kg/m2; the rest drips off.

// Returns the kg/m2 that did not boil away.
float quench(inout Fuel fuel, FuelGeometry shape, float water) {
    float capacity = getHeatCapacity(fuel, shape);
    float boiled =
        min(max(fuel.temperature - kBoilingPoint, 0.0) * capacity / kHeatOfVaporisation, water);
    fuel.temperature -= boiled * kHeatOfVaporisation / capacity;
    float cooling = (water - boiled) * kWaterHeatCapacity;
    fuel.temperature =
        mix(fuel.temperature, params.ambientTemperature, cooling / (cooling + capacity));
    return water - boiled;
}

// `water` is in kg per m2 of ground.
void applyWater(inout Module module, FuelGeometry wood, FuelGeometry foliage, float water) {
    float intercepted = kProjectedAreaRatio * water;
    float remaining =
        min(quench(module.wood, wood, intercepted), quench(module.foliage, foliage, intercepted));
    module.film = min(module.film + remaining, kMaxFilm);
}

#endif
