#include "fire.hpp"

#include "fields.hpp"
#include "fire/solver.hpp"

#include <cstddef>
#include <cstring>

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(CellFields, WILDFIRE_FIELD(fuel), WILDFIRE_FIELD(heat),
    WILDFIRE_FIELD(flammability), WILDFIRE_FIELD(water), WILDFIRE_FIELD(terrain),
    WILDFIRE_FIELD(heatLoss))
WILDFIRE_FIELDS(TransportFields, WILDFIRE_FIELD(steam), WILDFIRE_FIELD(smoke),
    WILDFIRE_FIELD(smokeContamination), WILDFIRE_FIELD(ash), WILDFIRE_FIELD(ashContamination),
    WILDFIRE_FIELD(source))
WILDFIRE_FIELDS(FireCounts, WILDFIRE_FIELD(burningCells), WILDFIRE_FIELD(hotCells),
    WILDFIRE_FIELD(wetCells), WILDFIRE_FIELD(fuel), WILDFIRE_FIELD(smoke), WILDFIRE_FIELD(steam),
    WILDFIRE_FIELD(ash), WILDFIRE_FIELD(taintedAsh))
WILDFIRE_FIELDS(FireMemory, WILDFIRE_FIELD(state), WILDFIRE_FIELD(deltas), WILDFIRE_FIELD(changes),
    WILDFIRE_FIELD(checkpoints))
// clang-format on

} // namespace wildfire

namespace wildfire::c {
namespace {

static_assert(offsetof(CellDelta, after) == offsetof(WfDelta, after));
static_assert(offsetof(TransportDelta, after) == offsetof(WfDelta, after));
static_assert(offsetof(FireSample, transport) == offsetof(WfFireSample, transport));
static_assert(offsetof(FireSample, material) == offsetof(WfFireSample, material));

/// The size of WfFireRules in the header of release 0.1.
constexpr std::size_t kVersion1RulesSize = offsetof(WfFireRules, submergedQuench);

/// The size of WfFireSettings in the header of release 0.1.
constexpr std::size_t kVersion1SettingsSize = offsetof(WfFireSettings, worldOrigin);

/// The fields of FireSettings that WfFireSettings does not mirror: rules, dispatch and worldOrigin.
constexpr int kUnmirroredSettingCount = 3;

/// One bit of WfFireChange::set for each optional field of FireChange.
constexpr std::uint32_t kAllSetBits = [] {
    std::uint32_t bits = 0;
    forEachField<FireChange>([&]<typename Member>(const TypedField<FireChange, Member>& /*field*/) {
        bits = OptionalValue<Member> ? bits << 1U | 1U : bits;
    });
    return bits;
}();

/// Accepts the struct of any release, as new constants are appended.
void requireRulesSize(std::size_t size, const char* name) {
    if (size < kVersion1RulesSize || size > sizeof(WfFireRules) || size % sizeof(std::int32_t) != 0)
        requireSize(size, sizeof(WfFireRules), name);
}

WindField toWindField(const WfWindField* given) {
    if (given == nullptr)
        return {};
    return {copyFromC<WindFieldLayout>(given->layout),
            toSpan(reinterpretArray<Wind>(given->winds), given->windCount, "winds")};
}

/// The result points into `windField`.
WfWindField toCWindField(const WindField& windField) {
    return {copyToC<WfWindFieldLayout>(windField.layout()),
            reinterpretArray<WfVector2>(windField.winds().data()), windField.winds().size()};
}

/// `defaults` gives the rules, fire materials and wind field where `given` has null.
FireSettings toFireSettings(const WfFireSettings* given, const FireSettings& defaults = {}) {
    WfFireSettings inC = {};
    std::memcpy(&inC, given,
                requireKnownSize<WfFireSettings>(required(given, "settings").structSize,
                                                 kVersion1SettingsSize, "settings"));
    auto settings = copyFromC<FireSettings, kUnmirroredSettingCount>(inC);
    settings.dispatch = inC.fullDispatch ? Dispatch::Full : Dispatch::Frontier;
    settings.rules = inC.rules != nullptr ? toFireRules(inC.rules) : defaults.rules;
    settings.fireMaterials =
        inC.fireMaterials.id != 0 ? *find(inC.fireMaterials) : defaults.fireMaterials;
    settings.windField = inC.windField != nullptr ? toWindField(inC.windField) : defaults.windField;
    if (inC.hasWorldOrigin)
        settings.worldOrigin = toPosition(inC.worldOrigin);
    else if (toPosition(inC.worldOrigin) != Position{})
        fail(ErrorCode::InvalidArgument, "worldOrigin is not 0, but hasWorldOrigin is false");
    return settings;
}

WfFireBoxWrite toCBoxWrite(const FireBoxWrite& write) {
    return {toCBoxValues(write.box, write.content),
            fromEnum<BoxDeltas::Report, WF_BOX_DELTAS_REPORT>(write.deltas),
            write.precedingChangeCount};
}

template <typename Word, typename Bits>
std::span<const Word> toWordSpan(const Bits* bits, std::size_t count) {
    return {reinterpretArray<Word>(bits), bits != nullptr ? count : 0};
}

FireChange toFireChange(const WfFireChange& given) {
    requireRange("set", given.set, 0, kAllSetBits);
    if (given.reserved != 0)
        fail(ErrorCode::InvalidArgument, "reserved is {}, but must be 0", given.reserved);
    return copyFromC<FireChange>(given);
}

template <typename Bits, typename Word>
WfResult readWords(const char* function, WfFire fire, const WfBox* box, Bits* buffer,
                   std::size_t capacity, std::size_t* count,
                   std::vector<Word> (FireSim::*read)(const Box&) const) {
    return guard(function, [&] {
        const auto sim = find(fire)->sim;
        const auto words =
            (*sim.*read)(resolveReadBox(sim->grid().size(), box, buffer, capacity, count));
        fill(buffer, capacity, count, words, [](Word word) { return word.bits(); });
    });
}

} // namespace

FireRules toFireRules(const WfFireRules* given) {
    std::uint32_t size = 0;
    std::memcpy(&size, &required(given, "rules"), sizeof size);
    requireRulesSize(size, "rules");
    WfFireRules inC = {};
    std::memcpy(&inC, given, size);
    // An older struct takes the newer constants from its preset. Only `wildfire` stays alight.
    inC = copyToC<WfFireRules>(inC.staysAlight ? FireRules::wildfire() : FireRules::classic());
    std::memcpy(&inC, given, size);
    return copyFromC<FireRules>(inC);
}

WfFireBox toCBoxValues(const Box& box, const FireContent& content) {
    return {.box = toCBox(box),
            .cells = reinterpretArray<std::uint16_t>(content.cells.data()),
            .cellCount = content.cells.size(),
            .materials = reinterpretArray<std::uint32_t>(content.materials.data()),
            .materialCount = content.materials.size(),
            .transport = reinterpretArray<std::uint16_t>(content.transport.data()),
            .transportCount = content.transport.size()};
}

WfFireBox toCFireBox(const FireBox& values) {
    return toCBoxValues(values.box, values.content());
}

const WfFireTick* FireReport::convertTick(const FireTick& tick) {
    *last_ = tick;
    tick_ = {.structSize = sizeof(WfFireTick),
             .burningCells = tick.burningCells,
             .tick = tick.tick,
             .cells = reinterpretArray<WfDelta>(tick.cells.data()),
             .cellCount = tick.cells.size(),
             .transport = reinterpretArray<WfDelta>(tick.transport.data()),
             .transportCount = tick.transport.size(),
             .watched = reinterpretArray<WfFireSample>(tick.watched.data()),
             .watchedCount = tick.watched.size(),
             .digest = tick.digest.value_or(Digest{}).value,
             .awakeTiles = tick.awakeTiles,
             .boxes = convertInto(boxWrites_, tick.boxes, toCBoxWrite),
             .boxCount = tick.boxes.size(),
             .departed = convertInto(departedBoxes_, tick.departed, toCFireBox),
             .departedCount = tick.departed.size(),
             .previousWorldOrigin = toCPosition(tick.previousWorldOrigin.value_or(Position{})),
             .worldOrigin = toCPosition(tick.worldOrigin.value_or(Position{})),
             .wind = {tick.wind.x, tick.wind.y},
             .windField = toCWindField(tick.windField), // last_ shares its samples.
             .gpuMicroseconds = tick.gpuMicroseconds.value_or(0)};
    return &tick_;
}

std::span<const std::uint32_t> FireReport::findBurntOutCells() {
    const std::optional<FireTick>& tick = last();
    if (!tick)
        return {};
    wildfire::findBurntOutCells(*tick, burntOutCells_);
    shrinkPolicy_.recordLoad(getSizeBytes(tick->cells));
    if (shrinkPolicy_.advanceTicks(1))
        shrinkStorage(burntOutCells_);
    return burntOutCells_;
}

std::span<const WfFireChange> FireReport::convertChanges() {
    const std::optional<FireTick>& tick = last();
    return changes_.convert(tick ? tick->changes : std::span<const FireChange>(),
                            copyToC<WfFireChange, 0, FireChange>);
}

FireObject createFireFromMap(WfDevice device, const FireMap& map, const FireRules& defaultRules,
                             const WfFireSettings* given) {
    FireSettings defaults = makeFireSettings(map);
    defaults.rules = defaultRules;
    FireSettings settings = given != nullptr ? toFireSettings(given, defaults) : defaults;
    settings.size = map.grid.size();
    settings.seed = map.seed;
    settings.wind = map.wind;
    return FireObject::make(*find(device), settings,
                            settings.transport ? getFireContent(map)
                                               : FireContent{.cells = map.cells});
}

Box resolveReadBox(Size gridSize, const WfBox* box, const void* buffer, std::size_t capacity,
                   std::size_t* count) {
    const Box chosen = box != nullptr ? toBox(*box) : Box{{}, gridSize};
    const std::size_t cells = Grid(chosen.size).cellCount();
    if (count != nullptr)
        *count = cells;
    requireCapacity(buffer, capacity, cells);
    return chosen;
}

extern "C" {

WF_API WfResult wfCellPack(const WfCellFields* fields, uint16_t* cell) {
    return guard(__func__, [&] {
        const Cell packed(copyFromC<CellFields>(required(fields, "fields")));
        required(cell, "cell") = packed.bits();
    });
}

WF_API WfResult wfCellUnpack(uint16_t cell, WfCellFields* fields) {
    return guard(__func__, [&] {
        required(fields, "fields") = copyToC<WfCellFields>(Cell::fromBits(cell).fields());
    });
}

WF_API WfResult wfTransportPack(const WfTransportFields* fields, uint16_t* transport) {
    return guard(__func__, [&] {
        const Transport packed(copyFromC<TransportFields>(required(fields, "fields")));
        required(transport, "transport") = packed.bits();
    });
}

WF_API WfResult wfTransportUnpack(uint16_t transport, WfTransportFields* fields) {
    return guard(__func__, [&] {
        required(fields, "fields") =
            copyToC<WfTransportFields>(Transport::fromBits(transport).fields());
    });
}

WF_API WfResult wfCellsAreBurning(const WfFireRules* rules, const uint16_t* cells, size_t count,
                                  bool* flags) {
    return guard(__func__, [&] {
        const FireRules converted = toFireRules(rules);
        validate(converted);
        fill(flags, count, nullptr, toSpan(cells, count, "cells"),
             [&](std::uint16_t bits) { return converted.isBurning(Cell::fromBits(bits)); });
    });
}

WF_API WfResult wfDefaultFireSettings(WfFireSettings* settings, size_t size) {
    return guard(__func__, [&] {
        requireKnownSize<WfFireSettings>(size, kVersion1SettingsSize, "the struct");
        writeStructPrefix(settings, size,
                          copyToC<WfFireSettings, kUnmirroredSettingCount>(FireSettings{}));
    });
}

WF_API WfResult wfDefaultFireRules(const char* preset, WfFireRules* rules, size_t size) {
    return guard(__func__, [&] {
        const char* name = preset != nullptr ? preset : "wildfire";
        const std::optional<FireRules> chosen = FireRules::preset(name);
        if (!chosen) {
            fail(ErrorCode::InvalidArgument,
                 "there is no preset \"{}\"; there are wildfire, natural, classic and outline",
                 name);
        }
        requireRulesSize(size, "the struct");
        writeStructPrefix(rules, size, copyToC<WfFireRules>(*chosen));
    });
}

WF_API WfResult wfFireCreate(WfDevice device, const WfFireSettings* settings, WfFire* fire) {
    return create(__func__, fire, [&] {
        const FireSettings chosen = toFireSettings(settings);
        const std::size_t count = settings->cellCount;
        const FireContent content = {toWordSpan<Cell>(settings->cells, count),
                                     toWordSpan<Material>(settings->materials, count),
                                     toWordSpan<Transport>(settings->transportWords, count)};
        const bool hasContent = settings->cells != nullptr || settings->materials != nullptr ||
                                settings->transportWords != nullptr;
        if (hasContent && count == 0)
            fail(ErrorCode::InvalidArgument, "the settings give cells, but cellCount is 0");
        return FireObject::make(*find(device), chosen, content);
    });
}

WF_API WfResult wfFireCreateScenario(WfDevice device, const char* name,
                                     const WfScenarioSettings* scenario,
                                     const WfFireSettings* settings, WfFire* fire) {
    return create(__func__, fire, [&] {
        const FireMap map =
            makeFireScenario(toStringView(name, "name"), toScenarioSettings(scenario));
        return createFireFromMap(device, map, {}, settings);
    });
}

WF_API WfResult wfFireLoad(WfDevice device, WfSave save, WfFire* fire) {
    return loadSolver(__func__, device, save, fire, &Save::fire, "fire");
}

WF_API WfResult wfFireSave(WfFire fire, WfSave save) {
    return saveSolver(__func__, fire, save, &Save::fire);
}

WF_API WfResult wfFireDestroy(WfFire fire) {
    return destroy(__func__, fire);
}

WF_API WfResult wfFireQueue(WfFire fire, const WfFireChange* changes, size_t count,
                            const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto object = findMutable(fire);
        const std::span<const WfFireChange> given = toSpan(changes, count, "changes");
        getImpl(*object->sim)
            .inputs()
            .queue(
                count, [given](std::size_t index) { return toFireChange(given[index]); },
                toSchedule(when));
    });
}

WF_API WfResult wfFireQueueWind(WfFire fire, float x, float y, const WfSchedule* when) {
    return guard(__func__, [&] { findMutable(fire)->sim->queueWind({x, y}, toSchedule(when)); });
}

WF_API WfResult wfFireQueueWindField(WfFire fire, const WfWindField* windField,
                                     const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(fire)->sim->queueWindField(toWindField(windField), toSchedule(when));
    });
}

WF_API WfResult wfFireQueueRules(WfFire fire, const WfFireRules* rules, const WfSchedule* when) {
    return guard(__func__,
                 [&] { findMutable(fire)->sim->queueRules(toFireRules(rules), toSchedule(when)); });
}

WF_API WfResult wfFireTick(WfFire fire, const WfFireTick** tick) {
    return tickSolver(__func__, fire, tick);
}

WF_API WfResult wfFireSubmit(WfFire fire, int32_t ticks) {
    return submitSolver(__func__, fire, ticks);
}

WF_API WfResult wfFirePoll(WfFire fire, const WfFireTick** tick) {
    return pollSolver(__func__, fire, tick);
}

WF_API WfResult wfFireWait(WfFire fire, const WfFireTick** tick) {
    return waitForSolver(__func__, fire, tick);
}

WF_API WfResult wfFireFindBurntOutCells(WfFire fire, const uint32_t** indices, size_t* count) {
    return guard(__func__, [&] {
        const auto object = find(fire);
        required(indices, "indices");
        required(count, "count");
        if (!object->sim->settings().cellDeltas)
            fail(ErrorCode::InvalidState, "the fire was created with cellDeltas off");
        const std::span<const std::uint32_t> found = object->report.findBurntOutCells();
        *indices = found.data();
        *count = found.size();
    });
}

WF_API WfResult wfFireGetTickChanges(WfFire fire, const WfFireChange** changes, size_t* count) {
    return guard(__func__, [&] {
        exportList(find(fire)->report.convertChanges(), changes, "changes", count);
    });
}

WF_API WfResult wfFireGetRules(WfFire fire, WfFireRules* rules, size_t size) {
    return guard(__func__, [&] {
        const auto sim = find(fire)->sim;
        requireRulesSize(size, "the struct");
        writeStructPrefix(rules, size, copyToC<WfFireRules>(sim->rules()));
    });
}

WF_API WfResult wfFireWatch(WfFire fire, const uint32_t* indices, size_t count) {
    return guard(__func__, [&] { find(fire)->sim->watch(toSpan(indices, count, "indices")); });
}

WF_API WfResult wfFireInfo(WfFire fire, WfFireInfo* info) {
    return guard(__func__, [&] {
        const auto sim = find(fire)->sim;
        requireSized(info, "info") = {.structSize = sizeof(WfFireInfo),
                                      .size = toCBox({{}, sim->grid().size()}).size,
                                      .tickCount = sim->tickCount(),
                                      .wind = {sim->wind().x, sim->wind().y},
                                      .ticksInFlight = sim->ticksInFlight()};
    });
}

WF_API WfResult wfFireCells(WfFire fire, const WfBox* box, uint16_t* cells, size_t capacity,
                            size_t* count) {
    return readWords(__func__, fire, box, cells, capacity, count, &FireSim::cells);
}

WF_API WfResult wfFireTransport(WfFire fire, const WfBox* box, uint16_t* words, size_t capacity,
                                size_t* count) {
    return readWords(__func__, fire, box, words, capacity, count, &FireSim::transport);
}

WF_API WfResult wfFireMaterials(WfFire fire, const WfBox* box, uint32_t* words, size_t capacity,
                                size_t* count) {
    return readWords(__func__, fire, box, words, capacity, count, &FireSim::materials);
}

WF_API WfResult wfFireQuery(WfFire fire, const uint32_t* indices, size_t count,
                            WfFireSample* samples, size_t capacity) {
    return guard(__func__, [&] {
        const auto found = find(fire)->sim->query(toSpan(indices, count, "indices"));
        fill(samples, capacity, nullptr, found, [](const FireSample& sample) {
            return WfFireSample{sample.cell.bits(), sample.transport.bits(),
                                sample.material.bits()};
        });
    });
}

WF_API WfResult wfFireCounts(WfFire fire, WfFireCounts* counts) {
    return guard(__func__, [&] { writeSized(counts, "counts", find(fire)->sim->counts()); });
}

WF_API WfResult wfFireGetMemory(WfFire fire, WfFireMemory* memory) {
    return guard(__func__, [&] { writeSized(memory, "memory", find(fire)->sim->memory()); });
}

WF_API WfResult wfFireDigest(WfFire fire, uint64_t* digest) {
    return digestSolver(__func__, fire, digest);
}

} // extern "C"
} // namespace wildfire::c
