// [[event]]: scheduled changes to a world.
#include "scene/reader.hpp"

#include "base/format.hpp"
#include "base/positions.hpp"
#include "fire/io/material_file.hpp"
#include "formats/fields.hpp"
#include "scene/forest_adjustments.hpp"
#include "scene/ignition.hpp"
#include "world/water_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wildfire::scenefile {
namespace {

constexpr double kMaxEventSeconds = 1e6;
constexpr double kMaxWindShiftSeconds = 3600;
constexpr int kWindStepsPerSecond = 10;
constexpr float kMaxRadius = 1000;
constexpr float kDefaultRadius = 2;
/// One event may make a change for each cell of a sphere, or each step of the wind.
constexpr std::size_t kMaxEventChanges = 1'200'000;

/// One [[event]] table, and the scene that receives its changes.
struct EventContext {
    Value table;
    Value subject; ///< The value of the key that selects the kind of event.
    std::uint64_t tick;
    SceneReader& reader;

    WorldPlan& plan() const { return reader.scene.plan; }

    void add(const WorldChange& change) const { plan().events.push_back({tick, change}); }

    void require(bool isPresent, const char* tables) const {
        if (!isPresent)
            subject.fail(formatText("needs a {} table", tables));
    }

    float readRadius() const {
        float radius = kDefaultRadius;
        readFloat(table, "radius", 0, kMaxRadius, radius);
        return radius;
    }

    WorldArea readEventArea() const {
        WorldArea area = reader.readArea(subject, readRadius());
        if (const std::optional<Value> end = table.find("to")) {
            const WorldArea endArea = reader.readArea(*end, 0);
            area.sweepX = endArea.x - area.x;
            area.sweepZ = endArea.z - area.z;
        }
        if (const WorldPlan& world = plan(); !world.fire && !world.water && world.forest) {
            if (const auto warning = checkAreaOnPlot(area, world.forest->forest.ground()))
                reader.scene.notices.push_back(formatText(
                    "the event {} = [{:g}, {:g}] {}", subject.key(), area.x, -area.z, *warning));
        }
        return area;
    }

    /// Returns `setting` as changed by the events up to this tick.
    template <typename Setting>
    Setting getEffectiveSetting(Setting setting) const {
        std::uint64_t lastTick = 0;
        for (const WorldEvent& event : plan().events) {
            const auto* set = std::get_if<Setting>(&event.change);
            if (set != nullptr && event.tick >= lastTick && event.tick <= tick) {
                setting = *set;
                lastTick = event.tick;
            }
        }
        return setting;
    }
};

/// Ignites the burnable cells in a sphere, which may lie under a roof.
void igniteCells(const EventContext& context, const FireMap& map) {
    constexpr float kMaxSphereRadius = 64;
    rejectKeys(context.table, {"to"}, "is for a position on the ground, [x, y]");
    const std::vector<float> parts = readNumberList(context.subject, 3, 3, "[x, y] or [x, y, z]");
    const Position centre = {static_cast<int>(parts[0]), static_cast<int>(parts[1]),
                             static_cast<int>(parts[2])};
    if (!map.grid.contains(centre.x, centre.y, centre.z))
        context.subject.fail(formatText("is outside the {} grid", toString(map.grid.size())));
    float radius = 1;
    readFloat(context.table, "radius", 0, kMaxSphereRadius, radius);

    const std::size_t before = context.plan().events.size();
    forEachPositionInSphere(map.grid, centre, radius, [&](Position position) {
        if (const std::uint32_t cell = map.grid.index(position); map.cells[cell].canBurn())
            context.add(FireChange{.cell = cell, .setHeat = shared::kHeatMax});
    });
    if (context.plan().events.size() == before)
        context.subject.fail("hits nothing burnable; leave out z to light the top of the column");
}

/// For an `ignite` that is a string, as --ignite takes it.
void igniteShape(const EventContext& context, const FireMap& map) {
    rejectKeys(context.table, {"radius", "to"}, "is for a position in cells, [x, y]");
    const std::optional<Georeference>& georeference = context.reader.scene.georeference;
    const std::string_view text = context.subject.string();
    const std::optional<InputFile> file =
        isIgnitionFile(text) ? std::optional(context.reader.open(context.subject)) : std::nullopt;
    const Ignition ignition = callWithLocation(context.subject, [&] {
        return file ? readIgnition(*file, map, georeference)
                    : locateIgnition(parseShape(text), map, georeference);
    });
    // Each event has a seed of its own, so that a raster can start several fires.
    const std::uint32_t seed =
        cellHash(static_cast<std::uint32_t>(context.plan().events.size()), 0, map.seed);
    for (const std::uint32_t cell : selectIgnitedCells(ignition, map, seed))
        context.add(FireChange{.cell = cell, .setHeat = shared::kHeatMax});
}

/// For an `ignite` with a `height`, which leaves the grid's cells to the links.
void igniteForest(const EventContext& context) {
    if (!context.plan().forest)
        context.table.at("height").fail("needs a [forest] table");
    ForestIgnition ignition = {context.readEventArea()};
    readFloat(context.table, "height", 0, kMaxForestCoordinate, ignition.height);
    context.add(ForestChange(ignition));
}

void addIgnition(const EventContext& context) {
    const WorldPlan& plan = context.plan();
    context.require(plan.fire || plan.forest, "[fire] or [forest]");
    if (context.table.find("height"))
        igniteForest(context);
    else if (plan.fire && context.subject.kind() == formats::ValueKind::String)
        igniteShape(context, plan.fire->map);
    else if (plan.fire && context.subject.size() > 2)
        igniteCells(context, plan.fire->map);
    else
        context.add(WorldIgnition{context.readEventArea()});
}

/// Replaces the cells of a box, given by two opposite corners.
void addFilling(const EventContext& context) {
    const std::optional<WorldFire>& fire = context.plan().fire;
    if (!fire)
        return context.require(false, "[fire]");
    const Grid& grid = fire->map.grid;
    const auto readCorner = [&](Value list) {
        Position corner;
        formats::readValue(list, corner);
        if (!grid.contains(corner.x, corner.y, corner.z))
            list.fail(formatText("is outside the {} grid", toString(grid.size())));
        return corner;
    };
    const Position from = readCorner(context.subject);
    const Position to = readCorner(context.table.find("to").value_or(context.subject));
    const Box box = {
        {std::min(from.x, to.x), std::min(from.y, to.y), std::min(from.z, to.z)},
        {std::abs(to.x - from.x) + 1, std::abs(to.y - from.y) + 1, std::abs(to.z - from.z) + 1}};
    if (Grid(box.size).cellCount() > kMaxEventChanges)
        context.subject.fail(
            formatText("covers more than the limit of {} cells", kMaxEventChanges));
    FireChange change =
        formats::readMaterialChange(context.table.at("material"), fire->map.fireMaterials);
    forEachPosition(box, [&](Position position) {
        change.cell = grid.index(position);
        context.add(change);
    });
}

void addDousing(const EventContext& context) {
    context.require(context.plan().fire || context.plan().forest, "[fire] or [forest]");
    context.add(WorldDousing{context.readEventArea()});
}

void addFelling(const EventContext& context) {
    context.require(context.plan().forest.has_value(), "[forest]");
    context.add(ForestChange(ForestFelling{context.readEventArea()}));
}

void addSplash(const EventContext& context) {
    const std::optional<WorldWater>& water = context.plan().water;
    if (!water || water->scene.content.bodies.empty())
        return context.require(false, "[water]");
    const WorldArea area = context.readEventArea();
    const std::vector<WaterBody>& bodies = water->scene.content.bodies;
    const float surface = world::findRestLevel(bodies, {area.x, 0, area.z})
                              .value_or(bodies.front().transform.position.y);
    Splash splash = {.position = {area.x, surface, area.z}, .radius = area.radius};
    readFloat(context.table, "depth", -100, 100, splash.depth);
    callWithLocation(context.table, [&] { validate(splash); });
    context.add(splash);
}

void addPour(const EventContext& context) {
    context.add(readPourEvent(context.table, context.subject, context.reader));
}

void addDigging(const EventContext& context) {
    context.add(readDigEvent(context.table, context.subject, context.reader));
}

void addWind(const EventContext& context) {
    WorldPlan& plan = context.plan();
    const WorldWind from = context.getEffectiveSetting(plan.settings.wind);
    const WorldWind to = readWind(context.subject);
    const double seconds = findNumber(context.table, "over", 0, kMaxWindShiftSeconds).value_or(0);

    // Cancels the remaining steps of an earlier wind shift.
    std::erase_if(plan.events, [&](const WorldEvent& event) {
        return event.tick > context.tick && std::holds_alternative<WorldWind>(event.change);
    });
    const int steps = std::max(static_cast<int>(std::ceil(seconds * kWindStepsPerSecond)), 1);
    for (int step = 1; step <= steps; ++step) {
        const float fraction = static_cast<float>(step) / static_cast<float>(steps);
        plan.events.push_back({context.tick + tickAt(plan, seconds * step / steps) - 1,
                               WorldWind{std::lerp(from.east, to.east, fraction),
                                         std::lerp(from.north, to.north, fraction)}});
    }
}

void addLinks(const EventContext& context) {
    WorldLinks links = context.getEffectiveSetting(context.plan().settings.links);
    readFields(context.subject, links);
    context.add(links);
}

void addConditions(const EventContext& context) {
    const std::optional<WorldFire>& fire = context.plan().fire;
    const bool hasForest = context.plan().forest.has_value();
    context.require(fire || hasForest, "[fire] or [forest]");
    context.add(readConditions(context.table, fire ? fire->rules : FireRules(), hasForest));
}

void addForestWeather(const EventContext& context) {
    context.require(context.plan().forest.has_value(), "[forest]");
    ForestWeather weather;
    formats::readFields(context.subject, weather);
    context.add(ForestChange(weather));
}

struct EventKind {
    std::string_view key;
    Keys details;
    void (*add)(const EventContext&);
};

std::vector<EventKind> listEventKinds() {
    return {{"ignite", {"radius", "to", "height"}, addIgnition},
            {"douse", {"radius", "to"}, addDousing},
            {"fill", {"to", "material"}, addFilling},
            {"fell", {"radius", "to"}, addFelling},
            {"splash", {"radius", "depth"}, addSplash},
            {"pour", {"to", "volume", "contamination"}, addPour},
            {"dig", {"to", "depth"}, addDigging},
            {"wind", {"over"}, addWind},
            {"links", {}, addLinks},
            {"weather", {}, addForestWeather},
            {"rain", {}, addConditions},
            {"humidity", {}, addConditions},
            {"spreadBudget", {}, addConditions}};
}

std::uint64_t readEventTick(Value table, const WorldPlan& plan) {
    findExclusiveKey(table, {"time", "tick"});
    if (const std::optional<Value> tick = table.find("tick"))
        return tick->integer(1, formats::kMaxExactInteger);
    return tickAt(plan, findNumber(table, "time", 0, kMaxEventSeconds).value_or(0));
}

void addEvent(Value table, std::uint64_t tick, SceneReader& reader) {
    const std::vector<EventKind> kinds = listEventKinds();
    Keys subjects;
    for (const EventKind& kind : kinds)
        subjects.push_back(kind.key);
    const Keys details = {"radius",   "to",     "depth",         "over",
                          "material", "volume", "contamination", "height"};
    Keys keys = {"time", "tick"};
    keys.insert(keys.end(), subjects.begin(), subjects.end());
    keys.insert(keys.end(), details.begin(), details.end());
    table.rejectOtherKeys(keys);

    // addConditions reads all of its keys, so only the first of them counts as the action.
    Keys actions = subjects;
    bool hasCondition = false;
    for (const EventKind& kind : kinds) {
        if (kind.add == addConditions && table.find(kind.key) && std::exchange(hasCondition, true))
            std::erase(actions, kind.key);
    }
    const std::optional<Value> subject = findExclusiveKey(table, actions);
    if (!subject)
        table.fail(formatText("needs one of {}", formats::formatAlternatives(subjects)));
    const EventKind& kind = kinds.at(formats::findName(subject->key(), subjects).value_or(0));
    for (const std::string_view detail : details) {
        if (std::ranges::count(kind.details, detail) == 0)
            rejectKeys(table, {detail}, formatText("does not go with {}", kind.key));
    }
    kind.add({table, *subject, tick, reader});
    if (reader.scene.plan.events.size() > kMaxEventChanges)
        table.fail(
            formatText("brings the events to more than the limit of {} changes", kMaxEventChanges));
}

/// A file of changes counts the grid's ticks.
void addChanges(Value path, SceneReader& reader, const FireMap& map) {
    WorldPlan& plan = reader.scene.plan;
    const InputFile file = reader.open(path);
    const std::uint64_t rate = tickRate(plan);
    for (const auto& [change, when] : callWithLocation(
             path, [&] { return readFireChanges(file.source(), map.grid, map.fireMaterials); }))
        plan.events.push_back({(when.tick - 1) * rate / plan.settings.fireRate + 1, change});
}

} // namespace

void readEvents(Value root, SceneReader& reader) {
    const WorldPlan& plan = reader.scene.plan;
    std::vector<std::pair<std::uint64_t, Value>> tables;
    forEachValue(root, "event",
                 [&](Value table) { tables.emplace_back(readEventTick(table, plan), table); });
    std::ranges::stable_sort(tables, {}, [](const auto& timed) { return timed.first; });
    for (const auto& [tick, table] : tables)
        addEvent(table, tick, reader);

    if (const std::optional<Value> fire = root.find("fire"); fire && plan.fire)
        forEachValue(*fire, "changes",
                     [&](Value path) { addChanges(path, reader, plan.fire->map); });
}

} // namespace wildfire::scenefile
