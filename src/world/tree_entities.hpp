// The forest's trees as entities of the consequences. `entities` has one id for each tree.
#pragma once

#include "forest/summary_reader.hpp"
#include "world/ground.hpp"

#include <wildfire/consequences.hpp>

namespace wildfire::world {

struct TreeTemplates {
    std::string tree;
    std::string shrub;
};

/// Returns the default id for a tree that is off the grid. If it throws, it has added none.
std::vector<EntityId> createTreeEntities(const Forest& forest, const Ground& ground,
                                         const TreeTemplates& templates,
                                         Consequences& consequences);

/// Passes each tree's state to its entity, and fells the trees whose entities were removed.
void syncTreeEntities(std::span<const EntityId> entities, const forest::Summary& summary,
                      ForestSim& forest, Consequences& consequences);

/// Passes the firefighters' water, the blasts' heat and the sparks of `tick` to the forest.
void applyConsequencesToForest(const ConsequenceTick& tick, const Consequences& consequences,
                               const Ground& ground, ForestSim& forest);

} // namespace wildfire::world
