// Writes the land and the entities of a world.json into a map, by the file that defines each step.
#pragma once

#include "consequences/io/timberborn/entities.hpp"
#include "consequences/io/timberborn/land.hpp"

#include <wildfire/timberborn.hpp>

#include <span>

namespace wildfire::timberborn {

// ground.cpp

/// Bare soil and water.
void rasterizeLand(const Land& land, FireMap& map);

/// Turns dry, unpaved surfaces into cover, and joins them over the steps between them. It adds no
/// cell, so the terrain keeps its shape.
void rasterizeCover(const Land& land, const TimberbornSettings& settings, FireMap& map);

// shapes.cpp

/// The number of layers that an entity fills, from its origin up.
int getHeight(const Entity& entity);

/// Turns the soil under each path into the path. Call it before rasterizeCover.
void rasterizePaths(std::span<const Entity> entities, FireMap& map);

/// Plants, buildings and rocks. They fill air and water, and never replace terrain or each other.
void rasterizeEntities(std::span<const Entity> entities, FireMap& map);

/// The water sources whose strength is not 0.
std::vector<Hydrology::Source> listWaterSources(const Population& population);

/// The finished dams.
std::vector<Hydrology::Weir> listWeirs(std::span<const Entity> entities);

// settlement.cpp

/// Call it once the entities are rasterized: the map's owners say which cells each one got.
Settlement makeSettlement(Population population, const FireMap& map);

} // namespace wildfire::timberborn
