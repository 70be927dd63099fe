// Adds and removes a Simulation's bodies. A back end's grids are fixed, so each such change makes a
// new one. The previous one lives as long as a pending submission or a checkpoint refers to it.
#include "water/simulation.hpp"

#include <utility>

namespace wildfire::water {

std::shared_ptr<RippleSolver> Simulation::exchangeBackEnd(std::shared_ptr<RippleSolver> ripples) {
    submissionPool_.clear();
    rippleCheckpointPool_.clear();
    return std::exchange(ripples_, std::move(ripples));
}

/// The content already has the new bodies, and `bodySet_` still the previous ones.
void Simulation::moveToNewBackEnd(std::span<const std::uint32_t> replacedBodies) {
    const std::vector<WaterBody>& bodies = objects_.content.bodies;
    sleepStates_.resize(bodies.size());
    rippleInputs_.clear(bodies.size());
    std::vector<CellCopy> copies;
    std::uint32_t firstCell = 0;
    for (std::uint32_t body = 0; body < bodies.size(); ++body) {
        if (std::ranges::find(replacedBodies, body) != replacedBodies.end())
            sleepStates_[body] = {};
        else if (!bodies[body].removed)
            copies.push_back(
                {getCellSpan(bodySet_.grids()[body]), firstCell, sleepStates_[body].isAwake});
        firstCell += getBodyCellCount(bodies[body]);
    }

    // The last active ticks start at 0, which is right because applyChanges restarts their count.
    std::shared_ptr<RippleSolver> ripples = createRippleSolver(device_, bodies);
    ripples->copyBodies(*ripples_, copies);
    ripples = exchangeBackEnd(std::move(ripples));
    if (!undo_.ripples)
        undo_.ripples = std::move(ripples);
}

} // namespace wildfire::water
