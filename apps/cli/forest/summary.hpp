#pragma once

#include "cli/forest/mass_loss.hpp"
#include "cli/run_summary.hpp"

namespace wildfire::cli {

/// Such as "9.70 kg" and "41,250 kg".
std::string formatKilograms(double mass);

/// Such as "a peak of 0.41 kg/s at 6.8 s; 4.20 kg lost".
std::string describeLossCurve(const LossCurve& curve);

/// Such as "24x8x24 cells of 2.5 m; 0.05 s a tick".
std::string describeAir(const ForestSettings& settings);

/// Such as "269 trees, 25,589 modules, 192,085 branches".
std::string describeCounts(const Forest& forest);

/// `history` has at least the initial entry.
void addForestSummary(SceneSummary& summary, const ForestSim& sim, const TotalsHistory& history);

} // namespace wildfire::cli
