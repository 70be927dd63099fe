#include "cli/forest/mass_loss.hpp"

#include "base/format.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace wildfire::cli {
namespace {

constexpr double kWindowSeconds = 1;

double getLostMass(const ForestTotals& totals) {
    return totals.burnt + totals.evaporated;
}

double computeLossRate(const ForestTotals& earlier, const ForestTotals& later) {
    return later.time > earlier.time
               ? (getLostMass(later) - getLostMass(earlier)) / (later.time - earlier.time)
               : 0;
}

std::string formatMassLossRow(const ForestTotals& earlier, const ForestTotals& totals) {
    return formatText("{:.7g},{:.6g},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g},{:.6g},{}\n",
                      totals.time, computeLossRate(earlier, totals), totals.mass,
                      getLostMass(totals), totals.burnt, totals.evaporated, totals.fallen,
                      totals.litterBurnt, totals.watts / 1000, totals.burningModules);
}

} // namespace

LossPoint LossCurve::peak() const {
    return points.empty() ? LossPoint() : std::ranges::max(points, {}, &LossPoint::rate);
}

LossCurve computeLossCurve(const TotalsHistory& history) {
    const std::ptrdiff_t last = std::ssize(history) - 1;
    const double step = last > 0 ? history[1].time - history[0].time : kWindowSeconds;
    const auto halfWindow = std::max<std::ptrdiff_t>(std::llround(kWindowSeconds / 2 / step), 1);
    LossCurve curve = {"Simulated"};
    for (std::ptrdiff_t entry = 0; entry <= last; ++entry) {
        const double rate =
            computeLossRate(history[std::max<std::ptrdiff_t>(entry - halfWindow, 0)],
                            history[std::min(entry + halfWindow, last)]);
        curve.points.push_back({history[entry].time, rate, getLostMass(history[entry])});
    }
    return curve;
}

MassLossTable::MassLossTable(const Path& path, const ForestTotals& start)
    : table_(path, "time_s,mass_loss_rate_kg_s,mass_kg,lost_kg,burnt_kg,evaporated_kg,fallen_kg,"
                   "litter_burnt_kg,heat_release_kw,burning_modules") {
    const std::string startRow = formatMassLossRow(start, start);
    const std::string time = startRow.substr(0, startRow.find(','));
    const auto matchesSave = [&](std::string_view row) {
        return row.starts_with(time + ",") &&
               row.contains(formatText(",{:.9g},{:.9g},", start.mass, getLostMass(start)));
    };
    const double startKey = formats::parseNumber(time).value_or(0);
    if (start.time == 0 || !table_.keepEarlierRows("--mass-loss", startKey, matchesSave))
        table_.append(startRow);
}

void MassLossTable::write(const TotalsHistory& history) {
    for (std::size_t index = 1; index < history.size(); ++index)
        table_.append(formatMassLossRow(history[index - 1], history[index]));
    table_.commit();
}

} // namespace wildfire::cli
