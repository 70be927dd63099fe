#pragma once

#include "fire/model/ignition.hpp"

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/sweep.hpp>

namespace wildfire::fire {

/// The cells that the runs of a sweep ignite.
class SweepIgnitions {
public:
    /// `map` has one cell for each index of its grid. Throws if nothing can be lit.
    SweepIgnitions(const FireMap& map, const SweepSettings& settings);

    /// Selects a run's SweepRun::ignition with one random word.
    Position selectStart(std::uint32_t random) const;

    /// The changes that start a run at `start`, at most one for each cell.
    std::vector<FireChange> makeChanges(Position start, std::span<const Cell> cells) const;

private:
    Grid grid_;
    std::vector<std::uint32_t> candidates_;
    bool drawsStart_ = true; ///< If false, the one candidate is a common cell.
    std::optional<WeightedChoice> weightedChoice_;
    std::vector<std::uint32_t> commonCells_;
};

} // namespace wildfire::fire
