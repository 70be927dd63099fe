#include "cli/fire/summary.hpp"

#include "base/format.hpp"
#include "cli/text.hpp"

namespace wildfire::cli {
namespace {

std::string describeBurningCells(const FireStatistics& fire, const FireCounts& counts) {
    const std::string burning = formatCount(counts.burningCells, "cell") + " burning";
    if (fire.peakBurningCells == 0)
        return counts.burningCells > 0 ? burning : "nothing burning";

    const std::string now = counts.burningCells > 0
                                ? burning
                                : "out since tick " + formatWithCommas(fire.lastBurningTick + 1);
    return formatText("{}; the peak was {} at tick {}", now,
                      formatCount(fire.peakBurningCells, "cell"), formatWithCommas(fire.peakTick));
}

std::string describeFuel(const FireStatistics& fire, const FireCounts& counts) {
    std::string text = formatText("{} left of {}", formatWithCommas(counts.fuel),
                                  formatWithCommas(fire.initialFuel));
    if (counts.fuel < fire.initialFuel) {
        const auto burnt = static_cast<double>(fire.initialFuel - counts.fuel);
        text += formatText(" ({:.1f}% gone)", 100 * burnt / static_cast<double>(fire.initialFuel));
    }
    return text;
}

} // namespace

void FireStatistics::addTick(const FireTick& tick) {
    burningCells = tick.burningCells;
    if (tick.burningCells > 0)
        lastBurningTick = tick.tick;
    if (tick.burningCells > peakBurningCells) {
        peakBurningCells = tick.burningCells;
        peakTick = tick.tick;
    }
}

void FireStatistics::addTo(SceneSummary& summary, const FireSim& fire) const {
    const FireCounts counts = fire.counts();
    const Size size = fire.grid().size();
    summary.lines.push_back({"Fire", describeBurningCells(*this, counts)});
    summary.lines.push_back({"Fuel", describeFuel(*this, counts)});
    summary.lines.push_back(
        {"Smoke", formatText("{}, with {} steam and {} ash", formatWithCommas(counts.smoke),
                             formatWithCommas(counts.steam), formatWithCommas(counts.ash))});
    std::vector<JsonField> fields = {
        {"width", size.width},      {"height", size.height},
        {"depth", size.depth},      {"burningCells", counts.burningCells},
        {"fuelStart", initialFuel}, {"fuelLeft", counts.fuel},
        {"smoke", counts.smoke},    {"steam", counts.steam},
        {"ash", counts.ash},
    };
    summary.objects.push_back({"fire", std::move(fields)});
}

void addColonySummary(SceneSummary& summary, const colony::Report& report) {
    SummarySection section = {"Damage report"};
    for (const colony::ReportLine& line : colony::formatReport(report))
        section.lines.push_back({line.label, line.text});
    summary.sections.push_back(std::move(section));

    const auto& unknown = report.census.unknownTemplates;
    std::vector<JsonField> fields = {
        {"trees", report.census.trees},
        {"otherPlants", report.census.otherPlants},
        {"buildings", report.census.buildings},
        {"creatures", report.census.creatures},
        {"unknownTemplates", NamedCounts(unknown.begin(), unknown.end())},
        {"treesKilled", report.counters.treesKilled},
        {"buildingsDamaged", report.counters.buildingsDamaged},
        {"goodsLost", report.counters.goodsLost},
        {"lostByGood", NamedCounts(report.goodsLost.begin(), report.goodsLost.end())},
        {"wardens", report.crews.wardens},
        {"buckets", report.crews.buckets},
        {"stampers", report.crews.stampers},
        {"steps", report.statistics.steps},
        {"returns", report.statistics.returns},
        {"berms", report.statistics.berms},
        {"fans", report.statistics.fans},
        {"plantsCleared", report.statistics.plantsCleared},
        {"goodsCleared", report.statistics.goodsCleared},
        {"entitiesBlasted", report.statistics.entitiesBlasted},
        {"goodsBlasted", report.statistics.goodsBlasted},
    };
    for (const CounterField& field : counterFields())
        fields.push_back({field.name, report.counters.*field.member});
    summary.objects.push_back({"consequences", std::move(fields)});
}

} // namespace wildfire::cli
