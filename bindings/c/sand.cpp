#include "sand.hpp"

#include "fields.hpp"
#include "replay.hpp"

#include <wildfire/sand/material_file.hpp>
#include <wildfire/sand/replay.hpp>
#include <wildfire/sand/scenarios.hpp>

#include <algorithm>
#include <functional>
#include <limits>

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(SandMemory, WILDFIRE_FIELD(state), WILDFIRE_FIELD(tables),
    WILDFIRE_FIELD(transfers), WILDFIRE_FIELD(checkpoints))
// clang-format on

} // namespace wildfire

namespace wildfire::c {
namespace {

/// `materials` is TOML text in C, and a stroke's `from` and `to` are flattened.
constexpr int kManualSandFields = 1;
constexpr int kManualStrokeFields = 2;

/// The size of WfSandSettings in the header of release 0.1.
constexpr std::size_t kVersion1SandSettingsSize = offsetof(WfSandSettings, worldOrigin);
constexpr std::size_t kVersion1SandMaterialSize = offsetof(WfSandMaterial, conductivity);

SandMaterials parseMaterials(const char* toml, const char* name) {
    return readSandMaterials({asBytes(toStringView(toml, name)), name}).materials;
}

SandSettings toSandSettings(const WfSandSettings* given) {
    WfSandSettings inC = {};
    std::memcpy(&inC, given,
                requireKnownSize<WfSandSettings>(required(given, "settings").structSize,
                                                 kVersion1SandSettingsSize, "settings"));
    auto settings = copyFromC<SandSettings, kManualSandFields>(inC);
    if (inC.materials != nullptr)
        settings.materials = parseMaterials(inC.materials, "materials");
    if (inC.worldOrigin != nullptr)
        settings.worldOrigin = {inC.worldOrigin->x, inC.worldOrigin->y};
    return settings;
}

SandStroke toSandStroke(const WfSandStroke& inC) {
    static_assert(static_cast<int>(SandBrush::Box) == WF_BRUSH_BOX);
    auto stroke = copyFromC<SandStroke, kManualStrokeFields>(inC);
    stroke.from = {inC.fromX, inC.fromY};
    stroke.to = SandPoint{inC.toX, inC.toY};
    return stroke;
}

SandEffect toSandEffect(const WfSandEffect& inC) {
    static_assert(static_cast<int>(SandEffectKind::Blast) == WF_EFFECT_BLAST);
    auto effect = copyFromC<SandEffect, kManualStrokeFields>(inC);
    effect.from = {inC.fromX, inC.fromY};
    effect.to = SandPoint{inC.toX, inC.toY};
    return effect;
}

WfSandMaterial toCSandMaterial(const SandMaterials& set, const SandMaterial& material) {
    constexpr double kUnset = std::numeric_limits<double>::quiet_NaN();
    const SandLook& look = material.look;
    const SandHeat& heat = material.heat;
    return {.structSize = sizeof(WfSandMaterial),
            .symbol = material.symbol,
            .name = material.name.c_str(),
            .glow = static_cast<float>(look.glow),
            .opacity = static_cast<float>(look.opacity),
            .red = look.colour[0],
            .green = look.colour[1],
            .blue = look.colour[2],
            .conductivity = heat.conductivity,
            .cooling = heat.cooling,
            .temperature = heat.temperature.value_or(kUnset),
            .maxTemperature = heat.maxTemperature.value_or(kUnset),
            .minTemperature = heat.minTemperature.value_or(kUnset),
            .bounce = material.dynamics.bounce,
            .push = material.dynamics.push,
            .capacity = heat.capacity,
            .hotProduct = set.id(heat.hotProduct),
            .coldProduct = set.id(heat.coldProduct),
            .heatSource = heat.heatSource,
            .pressure = material.dynamics.pressure,
            .momentum = material.dynamics.momentum};
}

WfSandRectWords toCRectWords(const SandRectWords& tile) {
    return {toCSandRect(tile.rect), tile.words.data(), tile.words.size()};
}

/// A null `rect` is the whole grid.
SandRect toSandRectOrWhole(const WfSandRect* rect, const SandSim& sim) {
    return rect != nullptr ? toSandRect(*rect) : SandRect{0, 0, sim.width(), sim.height()};
}

} // namespace

SandIdSet toSandIdSet(const WfSandIdSet& inC) {
    SandIdSet ids;
    std::ranges::copy(inC.bits, ids.bits.begin());
    return ids;
}

WfSandIdSet toCSandIdSet(const SandIdSet& ids) {
    WfSandIdSet inC = {};
    std::ranges::copy(ids.bits, inC.bits);
    return inC;
}

const WfSandTick* SandReport::convertTick(const SandTick& tick) {
    tick_ = {.structSize = sizeof(WfSandTick),
             .awakeTiles = tick.awakeTiles,
             .tick = tick.tick,
             .changedTiles = tick.changed.bits.data(),
             .changedTileWords = tick.changed.bits.size(),
             .tileColumns = tick.changed.columns(),
             .tileRows = tick.changed.rows(),
             .digest = tick.digest.value_or(Digest{}).value,
             .gpuMicroseconds = tick.gpuMicroseconds.value_or(0),
             .departed = convertInto(departed_, tick.departed, toCRectWords),
             .departedCount = tick.departed.size(),
             .previousWorldOrigin = toCSandPoint(tick.previousWorldOrigin.value_or(SandPoint())),
             .worldOrigin = toCSandPoint(tick.worldOrigin.value_or(SandPoint()))};
    strokes_ = tick.strokes;
    return &tick_;
}

std::span<const WfSandIdSet> SandReport::convertFilters() {
    return convertedFilters_.convert(
        strokes_, [](const SandStroke& stroke) { return toCSandIdSet(stroke.excluded); });
}

std::span<const WfSandStroke> SandReport::convertStrokes() {
    return convertedStrokes_.convert(strokes_, [](const SandStroke& stroke) {
        auto inC = copyToC<WfSandStroke, kManualStrokeFields>(stroke);
        const SandPoint to = stroke.to.value_or(stroke.from);
        inC.fromX = stroke.from.x;
        inC.fromY = stroke.from.y;
        inC.toX = to.x;
        inC.toY = to.y;
        return inC;
    });
}

extern "C" {

WF_API WfResult wfDefaultSandSettings(WfSandSettings* settings, size_t size) {
    return guard(__func__, [&] {
        requireKnownSize<WfSandSettings>(size, kVersion1SandSettingsSize, "the struct");
        writeStructPrefix(settings, size,
                          copyToC<WfSandSettings, kManualSandFields>(SandSettings()));
    });
}

WF_API WfResult wfSandCreate(WfDevice device, const WfSandSettings* settings, WfSand* sand) {
    return create(__func__, sand, [&] {
        const SandSettings sandSettings = toSandSettings(settings);
        if (settings->cells != nullptr && settings->cellCount == 0)
            fail(ErrorCode::InvalidArgument, "the settings give cells, but cellCount is 0");
        const auto cells = toSpan(settings->cells, settings->cellCount, "cells");
        return SandObject::make(*find(device), sandSettings, cells);
    });
}

WF_API WfResult wfSandCreateScenario(WfDevice device, const char* name,
                                     const WfScenarioSettings* scenario,
                                     const WfSandSettings* settings, WfSand* sand) {
    return create(__func__, sand, [&] {
        const SandSettings sandSettings =
            settings != nullptr ? toSandSettings(settings) : SandSettings{};
        SandMap map = makeSandScenario(toStringView(name, "name"), toScenarioSettings(scenario),
                                       sandSettings.materials);
        map.settings.sleep = sandSettings.sleep;
        map.settings.digests = sandSettings.digests;
        map.settings.worldOrigin = sandSettings.worldOrigin;
        return SandObject::make(*find(device), map);
    });
}

WF_API WfResult wfSandLoad(WfDevice device, WfSave save, WfSand* sand) {
    return loadSolver(__func__, device, save, sand, &Save::sand, "sand");
}

WF_API WfResult wfSandSave(WfSand sand, WfSave save) {
    return saveSolver(__func__, sand, save, &Save::sand);
}

WF_API WfResult wfSandDestroy(WfSand sand) {
    return destroy(__func__, sand);
}

WF_API WfResult wfSandQueue(WfSand sand, const WfSandStroke* strokes, size_t count,
                            const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        object->queueAll(toSpan(strokes, count, "strokes"), toSandStroke, when);
    });
}

WF_API WfResult wfSandQueueFiltered(WfSand sand, const WfSandStroke* strokes, size_t count,
                                    const WfSandIdSet* excluded, const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        const auto convert =
            [ids = toSandIdSet(required(excluded, "excluded"))](const WfSandStroke& inC) {
                SandStroke stroke = toSandStroke(inC);
                stroke.excluded = ids;
                return stroke;
            };
        object->queueAll(toSpan(strokes, count, "strokes"), convert, when);
    });
}

WF_API WfResult wfSandQueueEffect(WfSand sand, const WfSandEffect* effect, const WfSchedule* when) {
    return guard(__func__, [&] {
        find(sand)->sim->queueEffect(toSandEffect(required(effect, "effect")), toSchedule(when));
    });
}

WF_API WfResult wfSandQueueMaterials(WfSand sand, const char* toml, const WfSchedule* when) {
    return guard(__func__, [&] {
        find(sand)->sim->queueMaterials(parseMaterials(toml, "toml"), toSchedule(when));
    });
}

WF_API WfResult wfSandTick(WfSand sand, const WfSandTick** tick) {
    return tickSolver(__func__, sand, tick);
}

WF_API WfResult wfSandSubmit(WfSand sand, int32_t ticks) {
    return submitSolver(__func__, sand, ticks);
}

WF_API WfResult wfSandPoll(WfSand sand, const WfSandTick** tick) {
    return pollSolver(__func__, sand, tick);
}

WF_API WfResult wfSandWait(WfSand sand, const WfSandTick** tick) {
    return waitForSolver(__func__, sand, tick);
}

WF_API WfResult wfSandInfo(WfSand sand, WfSandInfo* info) {
    return guard(__func__, [&] {
        const auto sim = find(sand)->sim;
        requireSized(info, "info") = {.structSize = sizeof(WfSandInfo),
                                      .width = sim->width(),
                                      .height = sim->height(),
                                      .materials =
                                          static_cast<int32_t>(sim->materials().materials.size()),
                                      .tickCount = sim->tickCount(),
                                      .ticksInFlight = sim->ticksInFlight()};
    });
}

WF_API WfResult wfSandFindMaterial(WfSand sand, const char* name, uint8_t* id) {
    return guard(__func__, [&] {
        required(id, "id") = find(sand)->sim->materials().id(toStringView(name, "name"));
    });
}

WF_API WfResult wfSandMaterial(WfSand sand, uint8_t id, WfSandMaterial* material) {
    return guard(__func__, [&] {
        const auto sim = find(sand)->sim;
        const std::vector<SandMaterial>& all = sim->materials().materials;
        requireRange("id", id, 0, std::ssize(all) - 1);
        const std::size_t size = requireKnownSize<WfSandMaterial>(
            required(material, "material").structSize, kVersion1SandMaterialSize, "material");
        writeStructPrefix(material, size, toCSandMaterial(sim->materials(), all[id]));
    });
}

WF_API WfResult wfSandCells(WfSand sand, const WfSandRect* rect, uint8_t* cells, size_t capacity,
                            size_t* count) {
    return guard(__func__, [&] {
        const auto sim = find(sand)->sim;
        const auto ids = rect != nullptr ? sim->cells(toSandRect(*rect)) : sim->cells();
        fill(cells, capacity, count, ids, std::identity());
    });
}

WF_API WfResult wfSandWords(WfSand sand, const WfSandRect* rect, uint64_t* words, size_t capacity,
                            size_t* count) {
    return guard(__func__, [&] {
        const auto sim = find(sand)->sim;
        fill(words, capacity, count, sim->words(toSandRectOrWhole(rect, *sim)), std::identity());
    });
}

WF_API WfResult wfSandTemperatures(WfSand sand, const WfSandRect* rect, float* temperatures,
                                   size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const auto sim = find(sand)->sim;
        fill(temperatures, capacity, count, sim->temperatures(toSandRectOrWhole(rect, *sim)),
             std::identity());
    });
}

WF_API WfResult wfSandVelocities(WfSand sand, const WfSandRect* rect, WfSandVelocity* velocities,
                                 size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const auto sim = find(sand)->sim;
        fill(velocities, capacity, count, sim->velocities(toSandRectOrWhole(rect, *sim)),
             [](SandVelocity velocity) { return WfSandVelocity{velocity.x, velocity.y}; });
    });
}

WF_API WfResult wfSandCounts(WfSand sand, uint64_t* counts, size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        fill(counts, capacity, count, find(sand)->sim->counts(), std::identity());
    });
}

WF_API WfResult wfSandDigest(WfSand sand, uint64_t* digest) {
    return digestSolver(__func__, sand, digest);
}

WF_API WfResult wfSandGetMemory(WfSand sand, WfSandMemory* memory) {
    return guard(__func__, [&] { writeSized(memory, "memory", find(sand)->sim->memory()); });
}

WF_API WfResult wfSandCreateRecorder(WfSand sand, const char* name, WfRecorder* recorder) {
    return create(__func__, recorder,
                  [&] { return makeRecorder<SandRecorder>(*find(sand)->sim, toLogName(name)); });
}

WF_API WfResult wfSandReplay(WfDevice device, WfReplayLog log, WfReplayResult* result) {
    return guard(__func__, [&] {
        requireSized(result, "result");
        *result = toCReplayResult(replaySand(*find(device), find(log)->log), WF_PART_SAND);
    });
}

WF_API WfResult wfSandGetTickStrokes(WfSand sand, const WfSandStroke** strokes, size_t* count) {
    return guard(__func__, [&] {
        exportList(find(sand)->report.convertStrokes(), strokes, "strokes", count);
    });
}

WF_API WfResult wfSandGetTickFilters(WfSand sand, const WfSandIdSet** filters, size_t* count) {
    return guard(__func__, [&] {
        exportList(find(sand)->report.convertFilters(), filters, "filters", count);
    });
}

} // extern "C"
} // namespace wildfire::c
