#pragma once

#include "colony/state.hpp"
#include "colony/terrain.hpp"

namespace wildfire::colony {

/// The references that all of the colony's systems need.
struct Context {
    FireSim& fire;
    Consequences& world;
    State& state;
    Terrain terrain = {fire, world};

    const Grid& grid() const { return fire.grid(); }
    EntityId getOwner(Position position) const { return world.getOwner(grid().index(position)); }

    /// Such a plant has no cells, and only its `cell` tells where it stands.
    bool isForestTree(EntityId entity) const {
        const EntityState plant = world.state(entity);
        return isPlant(plant.kind) && plant.active && world.footprint(entity).empty();
    }

    Position getPosition(const Agent& agent) const {
        return grid().position(world.state(agent.id).cell);
    }
    Position getPosition(EntityId entity) const {
        return grid().position(world.state(entity).cell);
    }
};

} // namespace wildfire::colony
