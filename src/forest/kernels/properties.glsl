// Physical properties of wood, water and air.
#ifndef WILDFIRE_FOREST_PROPERTIES_GLSL
#define WILDFIRE_FOREST_PROPERTIES_GLSL

const float kWoodHeatCapacity = 2500.0;   // J/kg/K
const float kWaterHeatCapacity = 4186.0;  // J/kg/K
const float kAirHeatCapacity = 1200.0;    // J/m3/K
const float kHeatOfVaporisation = 2.26e6; // J/kg
const float kBoilingPoint = 100.0;
const float kFreezingInKelvin = 273.15;
const float kStefanBoltzmann = 5.67e-8;  // W/m2/K4
const float kWaterOfCombustion = 0.5362; // kg per kg burnt, as is kSmokeYield.
const float kSmokeYield = 0.02;

// The mean projected area of a convex body, as a fraction of its surface area.
const float kProjectedAreaRatio = 0.25;

#endif
