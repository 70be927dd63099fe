// Host readbacks of a solver's state. Each waits for the ticks in flight.
#pragma once

#include <wildfire/forest.hpp>

namespace wildfire::forest {

class Solver;

std::vector<ModuleState> readModules(Solver& solver, ForestRange range);
std::vector<FallenModule> readFallenModules(Solver& solver);
std::vector<AirSample> readAir(Solver& solver, std::span<const ForestPoint> positions);
std::vector<LitterSample> readLitter(Solver& solver, std::span<const ForestPoint> positions);
std::vector<ForestPoint> readFirebrands(Solver& solver);

/// The current state and the history of a litter patch, for the map.
struct LitterHistory {
    LitterSample state;
    float burnt = 0; ///< Dry kg/m2.
    bool isCleared = false;
};

/// Of the patch nearest to each of `positions`.
std::vector<LitterHistory> readLitterHistories(Solver& solver,
                                               std::span<const ForestPoint> positions);

/// The root mean square of the cells' net outflow in the last substep, in m/s.
struct Divergence {
    double beforeProjection = 0;
    double afterProjection = 0;
};

/// Recomputed on the host from the velocities and the ground.
Divergence measureDivergence(Solver& solver);

} // namespace wildfire::forest
