#include "cli/run_statistics.hpp"

#include "cli/forest/summary.hpp"
#include "cli/solvers.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

/// A new colony's stocks and stations reach the grid on the first tick, but count as initial fuel.
std::uint64_t countInitialColonyFuel(const colony::Colony& colony, const FireTick& first) {
    std::uint64_t fuel = 0;
    for (const CellDelta& delta : first.cells) {
        if (colony.world().getOwner(delta.index))
            fuel += std::max(delta.after.fuel() - delta.before.fuel(), 0);
    }
    return fuel;
}

/// Such as "sand 1,200, water 80": in descending order of count.
std::string describeMaterials(NamedCounts counts) {
    constexpr std::size_t kMaxListed = 6;
    counts.erase(counts.begin());
    std::erase_if(counts, [](const auto& count) { return count.second == 0; });
    std::ranges::stable_sort(counts, std::greater(), &NamedCounts::value_type::second);
    std::string text;
    for (std::size_t index = 0; index < std::min(counts.size(), kMaxListed); ++index)
        text += formatText("{}{} {}", index > 0 ? ", " : "", counts[index].first,
                           formatWithCommas(counts[index].second));
    if (counts.size() > kMaxListed)
        text += formatText(" and {} more", counts.size() - kMaxListed);
    return counts.empty() ? "all empty" : text;
}

void addSandSummary(SceneSummary& summary, const SandSim& sand) {
    const std::vector<std::uint64_t> cellCounts = sand.counts();
    NamedCounts counts;
    for (const SandMaterial& material : sand.materials().materials)
        counts.emplace_back(material.name, cellCounts[counts.size()]);
    summary.lines.push_back({"Cells", describeMaterials(counts)});
    summary.objects.push_back(
        {"sand", {{"width", sand.width()}, {"height", sand.height()}, {"counts", counts}}});
}

/// In a world, a solver's lines become a section, since two solvers may use the same label.
void addSection(SceneSummary& summary, std::string title, SceneSummary part) {
    summary.sections.push_back({std::move(title), std::move(part.lines)});
    std::ranges::move(part.sections, std::back_inserter(summary.sections));
    std::ranges::move(part.objects, std::back_inserter(summary.objects));
}

void addLinkSummary(SceneSummary& summary, const World& world) {
    const WorldCounters& counters = world.counters();
    if (world.fire() != nullptr && world.forest() != nullptr)
        summary.lines.push_back(
            {"Trees", formatText("reached by {}; they lit {} and dropped {} ash, with {} smoke",
                                 formatCount(counters.flamesInTrees, "flame"),
                                 formatCount(counters.cellsLitByTrees, "cell"),
                                 formatWithCommas(counters.ashFromTrees),
                                 formatWithCommas(counters.smokeFromTrees))});
    if (world.fire() != nullptr && world.water() != nullptr) {
        summary.lines.push_back({"Waves", formatText("doused {} and washed away {} ash",
                                                     formatCount(counters.cellsDoused, "cell"),
                                                     formatWithCommas(counters.ashWashed))});
        summary.lines.push_back(
            {"Shore", formatText("{} and {} of debris", formatCount(counters.blasts, "blast"),
                                 formatCount(counters.debris, "piece"))});
    }
    std::vector<JsonField> fields = {{"time", world.seconds()}, {"tickRate", world.tickRate()}};
    for (const WorldCounterField& field : worldCounterFields())
        fields.push_back({field.name, counters.*field.member});
    summary.objects.push_back({"world", std::move(fields)});
}

std::string describeClock(const World& world) {
    std::string text =
        formatText("{:.1f} s at {} ticks a second", world.seconds(), world.tickRate());
    if (const FireSim* fire = world.fire())
        text += formatText("; {} of the grid", formatCount(fire->tickCount(), "tick"));
    if (const ForestSim* forest = world.forest())
        text += formatText("; {} of the forest", formatCount(forest->tickCount(), "tick"));
    return text;
}

} // namespace

RunStatistics::RunStatistics(Session& session) : session_(session) {
    if (FireSim* fire = session.fire()) {
        fire_.initialFuel = fire->counts().fuel;
        subscriptions_.push_back(fire->subscribe([this](const FireTick& tick) {
            fire_.addTick(tick);
            const bool isSingle = session_.scene().kind == SolverKind::Fire;
            if (tick.tick == 1 && isSingle && session_.colony() != nullptr)
                fire_.initialFuel += countInitialColonyFuel(*session_.colony(), tick);
        }));
    }
    if (ForestSim* forest = session.forest()) {
        forest_ = {forest->totals()};
        subscriptions_.push_back(
            forest->subscribe([this](const ForestTick& tick) { forest_.push_back(tick.totals); }));
    }
    if (SandSim* sand = session.sand())
        subscriptions_.push_back(
            sand->subscribe([this](const SandTick& tick) { awakeSandTiles_ = tick.awakeTiles; }));
    if (WaterSim* water = session.water())
        subscriptions_.push_back(
            water->subscribe([this](const WaterTick& tick) { water_.addTick(tick); }));
}

std::string RunStatistics::formatStatus() const {
    const std::uint64_t moduleCount = forest_.empty() ? 0 : forest_.back().burningModules;
    std::string burning = formatWithCommas(fire_.burningCells + moduleCount) + " burning";
    switch (session_.scene().kind) {
    case SolverKind::Fire:
        return burning;
    case SolverKind::Forest:
        return formatText("{:.1f} s, {}", forest_.back().time, burning);
    case SolverKind::Sand:
        return formatCount(awakeSandTiles_, "tile") + " awake";
    case SolverKind::Water:
        return water_.formatStatus();
    default:
        return formatText("{:.1f} s, {}", session_.world().seconds(), burning);
    }
}

SceneSummary RunStatistics::summarize() const {
    const SceneDescription& scene = session_.scene();
    SceneSummary summary = {scene.name(), describeScene(scene), scene.seed(), session_.digest()};
    switch (scene.kind) {
    case SolverKind::Fire:
        addFire(summary);
        break;
    case SolverKind::Forest:
        addForestSummary(summary, *session_.forest(), forest_);
        break;
    case SolverKind::Sand:
        addSandSummary(summary, *session_.sand());
        break;
    case SolverKind::Water:
        summary.lines.push_back(
            {"Time", formatText("{:.2f} s",
                                static_cast<double>(session_.tickCount()) / kWaterTicksPerSecond)});
        water_.addTo(summary, *session_.water());
        break;
    case SolverKind::World:
        addWorld(summary);
        break;
    }
    return summary;
}

void RunStatistics::addFire(SceneSummary& summary) const {
    fire_.addTo(summary, *session_.fire());
    if (const colony::Colony* colony = session_.colony())
        addColonySummary(summary, colony::makeColonyReport(*colony));
}

void RunStatistics::addWorld(SceneSummary& summary) const {
    const World& world = session_.world();
    summary.lines.push_back({"Time", describeClock(world)});
    if (const WaterSim* water = world.water()) {
        const WaterContent& content = water->content();
        summary.lines.push_back(
            {"Water",
             formatText("{}, with {}",
                        formatCount(content.bodies.size() + content.flows.size(), "surface"),
                        formatCount(content.floaters.size(), "floater"))});
        water_.addTo(summary, *water);
    }
    addLinkSummary(summary, world);
    if (const ForestSim* forest = world.forest()) {
        SceneSummary part;
        addForestSummary(part, *forest, forest_);
        addSection(summary, "The forest, in its own time", std::move(part));
    }
    if (world.fire() != nullptr) {
        SceneSummary part;
        addFire(part);
        addSection(summary, "The grid, in its own ticks", std::move(part));
    }
}

} // namespace wildfire::cli
