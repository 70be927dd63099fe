#include "cli/water/summary.hpp"

#include "base/format.hpp"
#include "cli/text.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::cli {
namespace {

/// Adds a line for each body of flowing water, and the totals of all of them to `fields`.
void addFlowSummary(SceneSummary& summary, std::vector<JsonField>& fields, const WaterSim& water) {
    FlowTotals sum;
    for (const FlowingWater& flow : water.content().flows) {
        const FlowTotals totals = water.getFlowTotals(flow.id);
        const auto toCubicMetres = [&](std::uint64_t volume) {
            return formatWithCommas(static_cast<std::uint64_t>(
                std::llround(static_cast<double>(volume) * flow.cellSize * flow.cellSize /
                             FlowCell::kUnitsPerMetre)));
        };
        summary.lines.push_back(
            {"Flow",
             formatText("{} m^3 over {}; {} came in and {} left", toCubicMetres(totals.volume),
                        formatCount(totals.wetCells, "column"), toCubicMetres(totals.volumeIn),
                        toCubicMetres(totals.volumeOut))});
        sum = {sum.volume + totals.volume, sum.volumeIn + totals.volumeIn,
               sum.volumeOut + totals.volumeOut, sum.wetCells + totals.wetCells};
    }
    fields.insert(fields.end(), {{"volumeStart", sum.volume + sum.volumeOut - sum.volumeIn},
                                 {"volume", sum.volume},
                                 {"volumeIn", sum.volumeIn},
                                 {"volumeOut", sum.volumeOut},
                                 {"wetColumns", sum.wetCells}});
}

} // namespace

void WaterStatistics::addTick(const WaterTick& tick) {
    wetCount_ = std::ranges::count_if(
        tick.forces, [](const FloaterForce& force) { return force.submerged > 0; });
    submergedCount_ = std::ranges::count_if(
        tick.forces, [](const FloaterForce& force) { return force.submerged >= 1; });
    for (const WaterEvent& event : tick.events)
        ++eventCounts_[{event.body, event.kind}];
}

std::string WaterStatistics::formatStatus() const {
    return formatWithCommas(wetCount_ - submergedCount_) + " afloat";
}

void WaterStatistics::addTo(SceneSummary& summary, const WaterSim& water) const {
    const WaterContent& content = water.content();
    const std::size_t rigidCount = std::ranges::count(content.floaters, false, &Floater::sensor);
    NamedCounts signals;
    std::string listed;
    for (const auto& [key, count] : eventCounts_) {
        const std::string name = water.signalName({key.second, key.first});
        signals.emplace_back(name, count);
        listed += formatText("{}{} {}", listed.empty() ? "" : ", ", formatWithCommas(count), name);
    }
    if (!signals.empty()) {
        summary.lines.push_back(
            {"Bodies", formatText("{}, {} under water and {} in no water", formatStatus(),
                                  formatWithCommas(submergedCount_),
                                  formatWithCommas(rigidCount - wetCount_))});
        summary.lines.push_back({"Signals", listed});
    }
    std::vector<JsonField> fields = {
        {"waterBodies", std::uint64_t{content.bodies.size() + content.flows.size()}},
        {"rigidBodies", std::uint64_t{content.floaters.size()}},
        {"staticShapes", std::uint64_t{content.solids.size()}},
        {"time", static_cast<double>(water.tickCount()) / kWaterTicksPerSecond},
        {"afloat", wetCount_ - submergedCount_},
        {"submerged", submergedCount_},
        {"signals", std::move(signals)},
    };
    if (!content.flows.empty())
        addFlowSummary(summary, fields, water);
    summary.objects.push_back({"water", std::move(fields)});
}

} // namespace wildfire::cli
