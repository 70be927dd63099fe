#pragma once

#include "forest/tick_layout.h"

#include <wildfire/forest.hpp>

#include <array>

namespace wildfire::forest {

/// The counters of a tick's report, summed over their stripes.
struct Counters {
    std::array<std::uint64_t, kCounterCount> sums = {};
    double watts = 0;

    /// Returns the counters of the following tick, from its `report`.
    Counters applyReport(std::span<const std::uint32_t> report, float timeStep) const;

    /// The initial words of a work buffer that resumes from these counters.
    std::vector<std::uint32_t> encodeWorkBuffer() const;

    ForestTotals computeTotals(const Forest& forest, double time) const;
};

} // namespace wildfire::forest
