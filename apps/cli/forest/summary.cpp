#include "cli/forest/summary.hpp"

#include "base/format.hpp"
#include "cli/text.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::cli {
namespace {

std::string describeBurningModules(const TotalsHistory& history) {
    const ForestTotals& end = history.back();
    const ForestTotals peak = std::ranges::max(history, {}, &ForestTotals::burningModules);
    std::string text =
        formatText("{} burning at {:.1f} s", formatCount(end.burningModules, "module"), end.time);
    if (end.burningPatches > 0)
        text += ", and litter";
    if (peak.burningModules > end.burningModules)
        text += formatText("; the peak was {} at {:.1f} s", formatWithCommas(peak.burningModules),
                           peak.time);
    return text + "; " + formatCount(end.deadTrees, "tree") + " dead";
}

std::string describeForestMass(const ForestTotals& start, const ForestTotals& end) {
    std::string text =
        formatText("{} left of {}", formatKilograms(end.mass), formatKilograms(start.mass));
    if (end.mass < start.mass)
        text += formatText(" ({:.1f}% gone)", 100 * (1 - end.mass / start.mass));
    if (start.time > 0)
        text += formatText(" since {:.1f} s", start.time);
    if (end.fallen > 0)
        text += formatText("; {} fallen or felled", formatKilograms(end.fallen));
    return text;
}

} // namespace

std::string formatKilograms(double mass) {
    return mass < 100 ? formatText("{:.2f} kg", mass)
                      : formatWithCommas(std::llround(mass)) + " kg";
}

std::string describeLossCurve(const LossCurve& curve) {
    const LossPoint peak = curve.peak();
    if (peak.rate <= 0)
        return "nothing lost";
    return formatText("a peak of {:.{}f} kg/s at {:.1f} s; {} lost", peak.rate,
                      peak.rate < 10 ? 3 : 0, peak.time, formatKilograms(curve.points.back().lost));
}

std::string describeAir(const ForestSettings& settings) {
    const ForestAir& air = settings.air;
    return formatText("{}x{}x{} cells of {:.3g} m; {:.3g} s a tick", air.cellsX, air.cellsY,
                      air.cellsZ, air.cellSize, settings.timeStep);
}

std::string describeCounts(const Forest& forest) {
    const std::size_t branches = forest.edges().size();
    return formatText("{}, {}, {} {}", formatCount(forest.trees().size(), "tree"),
                      formatCount(forest.modules().size(), "module"), formatWithCommas(branches),
                      branches == 1 ? "branch" : "branches");
}

void addForestSummary(SceneSummary& summary, const ForestSim& sim, const TotalsHistory& history) {
    const Forest& forest = sim.forest();
    const ForestTotals& start = history.front();
    const ForestTotals& end = history.back();
    const LossCurve curve = computeLossCurve(history);
    summary.lines.push_back({"Forest", describeCounts(forest)});
    summary.lines.push_back({"Air", describeAir(sim.settings())});
    summary.lines.push_back({"Fire", describeBurningModules(history)});
    summary.lines.push_back({"Mass", describeForestMass(start, end)});
    summary.lines.push_back({"Loss", describeLossCurve(curve)});

    std::vector<JsonField> fields = {
        {"trees", std::uint64_t{forest.trees().size()}},
        {"modules", std::uint64_t{forest.modules().size()}},
        {"branches", std::uint64_t{forest.edges().size()}},
        {"burningModules", end.burningModules},
        {"massStart", start.mass},
        {"massLeft", end.mass},
        {"time", end.time},
        {"timeStep", double{sim.settings().timeStep}},
        {"standingModules", end.standingModules},
        {"deadTrees", end.deadTrees},
        {"massBurnt", end.burnt},
        {"massEvaporated", end.evaporated},
        {"massFallen", end.fallen},
        {"litterBurnt", end.litterBurnt},
        {"peakLossRate", curve.peak().rate},
        {"peakLossTime", curve.peak().time},
    };
    summary.objects.push_back({"forest", std::move(fields)});
}

} // namespace wildfire::cli
