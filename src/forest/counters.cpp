#include "forest/counters.hpp"

#include <algorithm>

namespace wildfire::forest {
namespace {

double toKilograms(std::uint64_t fixedPoint) {
    return static_cast<double>(fixedPoint) / kMassScale;
}

} // namespace

Counters Counters::applyReport(std::span<const std::uint32_t> report, float timeStep) const {
    Counters after;
    for (std::uint32_t counter = 0; counter < kCounterCount; ++counter) {
        const auto words = report.subspan(kCountersOffset + counter * kCounterWords, kCounterWords);
        for (std::uint32_t stripe = 0; stripe < kStripeCount; ++stripe)
            after.sums.at(counter) +=
                words[stripe] + (std::uint64_t{words[kStripeCount + stripe]} << 32U);
    }
    const std::uint64_t burnt = after.sums[kBurntCounter] - sums[kBurntCounter] +
                                after.sums[kLitterCounter] - sums[kLitterCounter];
    after.watts = toKilograms(burnt) * kHeatOfCombustion / timeStep;
    return after;
}

std::vector<std::uint32_t> Counters::encodeWorkBuffer() const {
    std::vector<std::uint32_t> words(kReportWords);
    words[kActiveGroupsOffset + 1] = 1;
    words[kActiveGroupsOffset + 2] = 1;
    for (std::uint32_t counter = 0; counter < kBurningCounter; ++counter) {
        const std::uint32_t low = kCountersOffset + counter * kCounterWords;
        words[low] = static_cast<std::uint32_t>(sums.at(counter));
        words[low + kStripeCount] = static_cast<std::uint32_t>(sums.at(counter) >> 32U);
    }
    return words;
}

ForestTotals Counters::computeTotals(const Forest& forest, double time) const {
    const double burnt = toKilograms(sums[kBurntCounter]);
    const double evaporated = toKilograms(sums[kEvaporatedCounter]);
    // It shrinks as fallen modules burn, so rounding may take it below 0.
    const double fallen =
        toKilograms(std::max<std::int64_t>(static_cast<std::int64_t>(sums[kFallenCounter]), 0));
    const auto standing =
        static_cast<std::uint32_t>(forest.modules().size() - sums[kRemovedCounter]);
    return {.time = time,
            // Exactly 0 once no module stands, despite rounding.
            .mass = standing > 0 ? std::max(forest.mass() - burnt - evaporated - fallen, 0.0) : 0,
            .burnt = burnt,
            .evaporated = evaporated,
            .fallen = fallen,
            .litterBurnt = toKilograms(sums[kLitterCounter]),
            .watts = watts,
            .burningModules = static_cast<std::uint32_t>(sums[kBurningCounter]),
            .standingModules = standing,
            .burningPatches = static_cast<std::uint32_t>(sums[kPatchCounter]),
            .deadTrees = static_cast<std::uint32_t>(sums[kDeadTreeCounter])};
}

} // namespace wildfire::forest
