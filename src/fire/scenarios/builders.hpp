// Each builder fills a map of air, of any size, from the map's seed, and lights it. They use only
// integers, so that every machine builds the same world.
#pragma once

#include <wildfire/fire/map.hpp>

namespace wildfire::scene {

void buildSingleIgnition(FireMap& map);
void buildLineOfFuel(FireMap& map);
void buildWaterBarrier(FireMap& map);
void buildVerticalFuelColumn(FireMap& map);

void buildSparseForest(FireMap& map);
void buildBuildingCluster(FireMap& map);
void buildMixedTerrain(FireMap& map);

void buildValley(FireMap& map);

} // namespace wildfire::scene
