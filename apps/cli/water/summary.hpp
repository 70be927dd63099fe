#pragma once

#include "cli/run_summary.hpp"

#include <wildfire/water.hpp>

#include <map>

namespace wildfire::cli {

/// Accumulates the state and the signals of a run's rigid bodies.
class WaterStatistics {
public:
    void addTick(const WaterTick& tick);

    /// Such as "12 afloat".
    std::string formatStatus() const;

    void addTo(SceneSummary& summary, const WaterSim& water) const;

private:
    std::uint64_t wetCount_ = 0; ///< Rigid bodies that touched water in the last tick.
    std::uint64_t submergedCount_ = 0;
    std::map<std::pair<std::uint32_t, WaterEventKind>, std::uint64_t> eventCounts_;
};

} // namespace wildfire::cli
