#pragma once

#include "base/checks.hpp"
#include "world/clock.hpp"

#include <wildfire/world/plan.hpp>

#include <optional>

namespace wildfire::world {

/// The solvers that a change may be for.
struct SolverSet {
    std::optional<Grid> grid = {};
    bool hasForest = false;
    bool hasWater = false;
};

/// Each throws InvalidArgument.
void validateChange(const WorldChange& change, const SolverSet& available);
void validateClock(const Clock& clock);

/// The resolved settings with which a world runs a forest. The links act between the forest's
/// ticks, so a long time step is replaced by its substep.
ForestSettings resolveInWorld(const WorldForest& forest);

/// Validates the plan's settings, and throws if it has no fire grid. `need` starts the message.
const FireMap& requireGrid(const WorldPlan& plan, const char* need);

} // namespace wildfire::world
