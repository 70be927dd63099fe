#include "colony/report.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace wildfire::colony {
namespace {

/// A list of counts that leaves out the zeros.
class CountList {
public:
    /// A `*` in `label` becomes "s" unless `count` is 1.
    CountList& add(std::uint64_t count, std::string label) {
        if (const std::size_t mark = label.find('*'); mark != std::string::npos)
            label.replace(mark, 1, count == 1 ? "" : "s");
        return addPlain(count, label);
    }

    CountList& addPlain(std::uint64_t count, const std::string& label) {
        if (count > 0)
            text_ += (text_.empty() ? "" : ", ") + formatWithCommas(count) + " " + label;
        return *this;
    }

    std::string textOr(const char* fallback) const { return text_.empty() ? fallback : text_; }
    std::string withPrefix(const char* start) const { return text_.empty() ? "" : start + text_; }
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

/// The largest amounts by name, and the rest together.
template <typename Amounts>
CountList listLargest(const Amounts& amounts) {
    constexpr std::size_t kMaxListed = 5;
    std::vector<std::pair<std::int64_t, std::string>> sorted;
    sorted.reserve(amounts.size());
    for (const auto& [name, amount] : amounts)
        sorted.emplace_back(-static_cast<std::int64_t>(amount), name);
    std::ranges::sort(sorted);

    CountList list;
    std::uint64_t others = 0;
    for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
        if (rank < kMaxListed)
            list.addPlain(-sorted[rank].first, sorted[rank].second);
        else
            others += -sorted[rank].first;
    }
    return list.add(others, "other*");
}

std::string describeCensus(const Census& census) {
    CountList list;
    list.add(census.trees, "tree*").add(census.otherPlants, "other plant*");
    list.add(census.buildings, "building*").add(census.creatures, "creature*");
    return list.textOr("nothing") + " at the start";
}

std::string describePlants(const Report& report) {
    const ConsequenceCounters& counters = report.counters;
    CountList list;
    list.add(counters.treesKilled, "tree* killed");
    list.add(counters.plantsKilled - counters.treesKilled, "other plant* killed");
    list.add(report.statistics.plantsCleared, "cleared");
    list.add(report.plantsRegrown, "regrown").add(report.plantsRegrowingNow, "regrowing");
    return list.textOr(report.census.trees + report.census.otherPlants > 0 ? "none killed" : "");
}

std::string describeBuildings(const Report& report) {
    CountList past;
    past.add(report.counters.buildingsDamaged, "damaged");
    past.add(report.counters.buildingsRepaired, "repaired");
    CountList now;
    now.add(report.buildingsClosedNow - report.buildingsRuinedNow, "closed");
    now.add(report.buildingsRuinedNow, "burnt out");
    return past.textOr(report.census.buildings > 0 ? "none damaged" : "") +
           now.withPrefix("; now ");
}

std::string describeGoods(const Report& report) {
    if (report.counters.goodsLost == 0)
        return "none lost";
    return formatWithCommas(report.counters.goodsLost) +
           listLargest(report.goodsLost).withPrefix(" lost: ");
}

std::string describeCreatures(const Report& report) {
    const ConsequenceCounters& counters = report.counters;
    CountList past;
    past.add(counters.creaturesAvoided, "fright*").add(counters.creaturesCoughing, "coughing");
    past.add(counters.creaturesChoking, "choking").add(counters.creaturesSinged, "singed");
    past.add(counters.creaturesBurned, "burned").add(counters.creaturesDead, "dead");
    return past.textOr(report.census.creatures > 0 ? "none harmed" : "") +
           CountList().add(report.creaturesHurtNow, "hurt").withPrefix("; now ");
}

std::string describeCrews(const Report& report) {
    CountList crews;
    crews.add(report.crews.wardens, "warden*").add(report.crews.buckets, "bucket carrier*");
    crews.add(report.crews.stampers, "stamper*").add(report.statistics.berms, "cell* of berm");
    crews.add(report.statistics.fans, "fan*");
    CountList work;
    work.add(report.counters.sprays, "spray*").add(report.counters.bucketsThrown, "bucket* thrown");
    work.add(report.counters.stamps, "stamp*")
        .add(report.counters.smokeMoved, "unit* of smoke blown away");
    return crews.text() + work.withPrefix(crews.text().empty() ? "" : "; ");
}

std::string describeAlerts(const Report& report) {
    if (report.counters.alertsRaised == 0)
        return "";
    // In the order of Alert::Kind.
    constexpr std::array kAlertNames = {"fire", "building", "loss", "creature", "ash"};
    std::map<std::string, int> open;
    for (const Alert& alert : report.openAlerts)
        ++open[kAlertNames[static_cast<std::size_t>(alert.kind)]];
    return formatWithCommas(report.counters.alertsRaised) + " raised" +
           listLargest(open).withPrefix("; open now: ");
}

} // namespace

Report makeColonyReport(const Colony& colony) {
    const Consequences& world = colony.world();
    Report report = {.census = colony.state().census,
                     .statistics = colony.state().statistics,
                     .counters = world.counters(),
                     .goodsLost = world.goodsLost(),
                     .crews = colony.crews(),
                     .plantsRegrowingNow = colony.state().regrowth.plantings.size(),
                     .plantsRegrown = colony.state().regrowth.regrownCount,
                     .openAlerts = {world.alerts().begin(), world.alerts().end()}};
    for (const EntityId building : colony.state().buildings) {
        const EntityState state = world.contains(building) ? world.state(building) : EntityState();
        report.buildingsClosedNow += state.closed ? 1 : 0;
        report.buildingsRuinedNow += state.damage == 100 ? 1 : 0;
    }
    for (const Agent& agent : colony.state().agents) {
        const CreatureState state = world.state(agent.id);
        const bool isHurt = state.breath != Breath::Clear || state.burns != Burns::Unhurt;
        report.creaturesHurtNow += isHurt && !state.dead ? 1 : 0;
    }
    return report;
}

std::vector<ReportLine> formatReport(const Report& report) {
    const ConsequenceCounters& counters = report.counters;
    CountList blasts;
    blasts.add(report.statistics.entitiesBlasted, "plants and buildings destroyed");
    blasts.add(report.statistics.goodsBlasted, "good* with them");
    CountList ash;
    ash.add(counters.ashHarvested, "gathered").add(counters.consumedGoods, "spread on fields");

    std::vector<ReportLine> lines = {
        {"Colony", describeCensus(report.census)},
        {"Unknown", listLargest(report.census.unknownTemplates).text()},
        {"Plants", describePlants(report)},
        {"Buildings", describeBuildings(report)},
        {"Goods", describeGoods(report)},
        {"Blasts", blasts.text()},
        {"Creatures", describeCreatures(report)},
        {"Crews", describeCrews(report)},
        {"Ash", ash.text()},
        {"Alerts", describeAlerts(report)},
    };
    std::erase_if(lines, [](const ReportLine& line) { return line.text.empty(); });
    return lines;
}

} // namespace wildfire::colony
