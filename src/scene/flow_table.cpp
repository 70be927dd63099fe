// [flow]: flowing water over the grid's ground or a height map, and its events.
#include "scene/reader.hpp"

#include "base/format.hpp"
#include "formats/fields.hpp"
#include "world/grid_flow.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::scenefile {
namespace {

/// The water on the grid, or without a grid the first. Null if there is none.
FlowingWater* findSceneFlow(WorldPlan& plan) {
    if (!plan.water)
        return nullptr;
    for (FlowingWater& flow : plan.water->scene.content.flows) {
        if (!plan.fire ||
            world::isOnGrid(flow, plan.fire->map.grid.size(), plan.settings.placement))
            return &flow;
    }
    return nullptr;
}

/// Reads the member of `Owner` that has the key's name, within the range of its field table.
template <typename Owner>
void readFlowField(Value table, std::string_view key, Owner& owner) {
    forEachField(owner, [&]<typename Member>(const FieldInfo& field, Member& member) {
        if constexpr (std::same_as<Member, float>) {
            if (const std::optional<Value> value = table.find(key); value && key == field.name)
                formats::readValue(*value, member, field.range);
        }
    });
}

Raster readHeightSource(Value source, const SceneReader& reader) {
    const InputFile file = reader.open(source, {".png", ".r16", ".raw", ".asc", ".tif", ".tiff"});
    return callWithLocation(source, [&] {
        if (isGridExtension(file.extension))
            return readGrid(file);
        return file.extension == ".png"
                   ? readHeightmap(file.source())
                   : readRawHeightmap(file.source(), {.allows8Bit = file.extension == ".raw"});
    });
}

/// Centred on the origin, with its lowest ground at y = 0. Voids are as high as the highest ground.
FlowingWater loadHeightMap(Value table, Value source, SceneReader& reader) {
    const Raster raster = readHeightSource(source, reader);
    for (const std::string& notice : raster.notices)
        reader.scene.notices.push_back(formatText("{}: {}", raster.name, notice));
    if (std::max(raster.width, raster.height) > flow_limits::kMaxSide)
        source.fail(formatText("has {}x{} heights, and the limit is {} a side", raster.width,
                               raster.height, flow_limits::kMaxSide));
    double min = HUGE_VAL;
    double max = -HUGE_VAL;
    for (const float value : raster.values) {
        min = std::isfinite(value) ? std::min<double>(min, value) : min;
        max = std::isfinite(value) ? std::max<double>(max, value) : max;
    }
    if (min > max)
        source.fail("has no heights");

    FlowingWater flow = {.columns = raster.width, .rows = raster.height};
    readFlowField(table, "cellSize", flow);
    const Vector2 size = {static_cast<float>(flow.columns) * flow.cellSize,
                          static_cast<float>(flow.rows) * flow.cellSize};
    flow.origin = {-size.x / 2, 0, -size.y / 2};
    constexpr double kMaxRelief = flow_limits::kHeight.max;
    const double relief = findNumber(table, "relief", 0, kMaxRelief)
                              .value_or(std::min(std::max(size.x, size.y) / 8.0, kMaxRelief));
    for (int y = raster.height - 1; y >= 0; --y) {
        for (int x = 0; x < raster.width; ++x) {
            const double value = std::isfinite(raster.at(x, y)) ? raster.at(x, y) : max;
            flow.ground.push_back(
                max > min ? static_cast<float>((value - min) / (max - min) * relief) : 0);
        }
    }
    return flow;
}

FlowingWater& addFlow(Value table, SceneReader& reader) {
    WorldPlan& plan = reader.scene.plan;
    const std::optional<Value> source = table.find("source");
    if (!source)
        rejectKeys(table, {"cellSize", "relief"}, "is for a source; a grid takes it under [fire]");
    FlowingWater* existing = findSceneFlow(plan);
    if (source && (existing != nullptr || plan.fire))
        source->fail(plan.fire ? "cannot go with [fire], whose ground the water flows over"
                               : "cannot change the ground of the scene's scenario");
    if (existing != nullptr)
        return *existing;
    if (plan.fire)
        return *callWithLocation(table, [&] { return &addFlowingWater(plan); });
    if (!source)
        table.fail("needs a height map as its source, or a [fire]");
    FlowingWater flow = loadHeightMap(table, *source, reader);
    WorldWater& water = plan.water ? *plan.water : plan.water.emplace();
    return water.scene.content.flows.emplace_back(std::move(flow));
}

/// `openBorders` may also be one flag for all four.
void readFlowSettings(Value table, FlowSettings& settings) {
    forEachField(settings, [&]<typename Member>(const FieldInfo& field, Member& member) {
        const std::optional<Value> value = table.find(field.name);
        if constexpr (std::same_as<Member, FlowBorders>) {
            if (value && value->kind() != formats::ValueKind::Object) {
                const bool isOpen = value->boolean();
                member = {isOpen, isOpen, isOpen, isOpen};
                return;
            }
        }
        if (value)
            formats::readValue(*value, member, field.range);
    });
}

/// Raises all water to `level` metres over the body's origin.
void fillToLevel(FlowingWater& flow, float level) {
    if (flow.level.empty())
        flow.level = {level};
    for (float& cellLevel : flow.level)
        cellLevel = std::max(cellLevel, level);
}

/// The cells between `corner` and the table's `to`, if it has one.
FlowRect readFlowRect(Value table, Value corner, const FlowingWater& flow,
                      const SceneReader& reader) {
    const auto readCell = [&](Value position) {
        const WorldArea area = reader.readArea(position, 0);
        const float column = (area.x - flow.origin.x) / flow.cellSize;
        const float row = (area.z - flow.origin.z) / flow.cellSize;
        const auto [columns, rows] =
            Vector2{static_cast<float>(flow.columns), static_cast<float>(flow.rows)};
        if (column < 0 || row < 0 || column > columns || row > rows)
            position.fail(formatText(
                "is outside the flowing water, where x is {:g} to {:g} and y is {:g} to {:g}",
                flow.origin.x, flow.origin.x + columns * flow.cellSize,
                -flow.origin.z - rows * flow.cellSize, -flow.origin.z));
        return Position{std::min(static_cast<int>(column), flow.columns - 1),
                        std::min(static_cast<int>(row), flow.rows - 1)};
    };
    const Position from = readCell(corner);
    const Position to = readCell(table.find("to").value_or(corner));
    return {std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x) + 1,
            std::abs(to.y - from.y) + 1};
}

const FlowingWater& requireSceneFlow(Value subject, SceneReader& reader) {
    const FlowingWater* flow = findSceneFlow(reader.scene.plan);
    if (flow == nullptr)
        subject.fail("needs a [flow] table");
    return *flow;
}

} // namespace

void readFlowTable(Value table, SceneReader& reader) {
    Keys keys = {"source", "cellSize", "relief", "level", "rain", "maxSpeed", "inflow"};
    forEachField<FlowSettings>([&](const FieldInfo& field) { keys.emplace_back(field.name); });
    table.rejectOtherKeys(keys);

    FlowingWater& flow = addFlow(table, reader);
    readFlowSettings(table, flow.settings);
    readFlowField(table, "rain", flow);
    readFlowField(table, "maxSpeed", flow);
    if (const std::optional<double> level = findNumber(table, "level", 0, flow_limits::kHeight.max))
        fillToLevel(flow, static_cast<float>(*level));
    forEachValue(table, "inflow", [&](Value inflow) {
        inflow.rejectOtherKeys(Keys{"at", "to", "rate", "contamination"});
        FlowSource source = {readFlowRect(inflow, inflow.at("at"), flow, reader)};
        readFlowField(inflow, "rate", source);
        readFlowField(inflow, "contamination", source);
        flow.sources.push_back(source);
    });
    callWithLocation(table, [&] { validate(flow); });
}

FlowPour readPourEvent(Value table, Value position, SceneReader& reader) {
    const FlowingWater& flow = requireSceneFlow(position, reader);
    FlowPour pour = {flow.id, readFlowRect(table, position, flow, reader)};
    readFlowField(table, "volume", pour);
    readFlowField(table, "contamination", pour);
    return pour;
}

FlowEdit readDigEvent(Value table, Value position, SceneReader& reader) {
    const FlowingWater& flow = requireSceneFlow(position, reader);
    if (reader.scene.plan.fire)
        position.fail("is for a height map; on a grid, use fill with material = \"air\"");
    float depth = 1;
    readFloat(table, "depth", flow_limits::kHeight.min, flow_limits::kHeight.max, depth);
    return {flow.id, readFlowRect(table, position, flow, reader), {-depth}, true};
}

} // namespace wildfire::scenefile
