#pragma once

#include "cli/run_summary.hpp"
#include "colony/report.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::cli {

struct FireStatistics {
    void addTick(const FireTick& tick);
    /// Reads the final totals from `fire`.
    void addTo(SceneSummary& summary, const FireSim& fire) const;

    std::uint64_t initialFuel = 0;
    std::uint32_t burningCells = 0; ///< After the latest tick.
    std::uint32_t peakBurningCells = 0;
    std::uint64_t peakTick = 0;
    std::uint64_t lastBurningTick = 0;
};

void addColonySummary(SceneSummary& summary, const colony::Report& report);

} // namespace wildfire::cli
