#include "world/state.hpp"

#include "runtime/archive.hpp"
#include "world/checks.hpp"

#include <algorithm>

namespace wildfire {

// Settings and changes are stored by name, so that a later release can add some.

static constexpr const char* kWorldValueNoun = "setting of the world";

/// The fields that release 0.1 lacks. They are stored in the section of the forest's links, so that
/// a world without a forest keeps its bytes.
static constexpr auto kForestLinkFields = std::to_array<std::string_view>(
    {"weather", "treesSmokeGrid", "smokeDensity", "smokeFromTrees"});

/// Transfers either the fields of `owner` that are in kForestLinkFields, or the others.
template <typename Owner>
static void transferSectionFields(NamedValues& values, const std::string& name, Owner& owner,
                                  bool isForestSection = false) {
    forEachField(owner, [&](const FieldInfo& field, auto& member) {
        if ((std::ranges::count(kForestLinkFields, field.name) > 0) == isForestSection)
            values.transfer(name + "." + field.name, member);
    });
}

static void serialize(Archive& archive, WorldWind& wind) {
    archive.transferNamed(kWorldValueNoun,
                          [&](NamedValues& values) { values.transfer("wind", wind); });
}

static void serialize(Archive& archive, WorldLinks& links) {
    archive.transferNamed(kWorldValueNoun, [&](NamedValues& values) {
        transferSectionFields(values, "links", links);
    });
}

template <typename Change>
    requires std::same_as<Change, WorldIgnition> || std::same_as<Change, WorldDousing>
static void serialize(Archive& archive, Change& change) {
    archive.transferNamed(kWorldValueNoun, change.area);
}

namespace world {

WILDFIRE_FIELDS(ScheduledOwnChange, WILDFIRE_FIELD(change), WILDFIRE_FIELD(when))

/// Calls `visit(links)` for the current links, and then for each queued change of them.
template <typename Visit>
static void forEachLinks(State& state, const Visit& visit) {
    visit(state.settings.links);
    for (ScheduledOwnChange& queued : state.queued) {
        if (auto* links = std::get_if<WorldLinks>(&queued.change))
            visit(*links);
    }
}

static void transferForestLinks(Archive& archive, State& state) {
    archive.transferNamed(kWorldValueNoun, [&](NamedValues& values) {
        int index = 0;
        forEachLinks(state, [&](WorldLinks& links) {
            transferSectionFields(values, "links" + std::to_string(index++), links, true);
        });
        transferSectionFields(values, "tuning", state.settings.tuning, true);
        transferSectionFields(values, "counters", state.counters, true);
        values.transfer("fullRain", state.settings.fullRain);
    });
    archive(state.weather, state.treeEntities);
}

/// For a save without the section. A forest of release 0.1 continues without these links. Without a
/// forest they have no effect, and are off only if all the others are.
static void deriveForestLinks(State& state) {
    forEachLinks(state, [&](WorldLinks& links) {
        links.weather = links.treesSmokeGrid = false;
        const bool hasOtherLink = links != WorldLinks::none();
        if (state.forestStep == kNoForestStep && hasOtherLink)
            links.weather = links.treesSmokeGrid = true;
    });
}

/// Covers all but `sprayedCells`, which fills the rest of the section.
static void serialize(Archive& archive, State& state) {
    bool hasFlow = state.flow.has_value();
    archive.transferNamed(kWorldValueNoun, [&](NamedValues& values) {
        // A world without flowing water stores nothing about it, so earlier releases can read it.
        if (hasFlow || archive.isReading())
            values.transfer("hasFlow", hasFlow);
        if (state.hasForestLinks || archive.isReading())
            values.transfer("hasForestLinks", state.hasForestLinks);
        values.transfer("tick", state.tick);
        values.transfer("hasWater", state.hasWater);
        values.transfer("forestStep", state.forestStep);
        transferSectionFields(values, "counters", state.counters);
        forEachField(state.settings, [&]<typename Member>(const FieldInfo& field, Member& member) {
            if constexpr (std::same_as<Member, WorldLinks> || std::same_as<Member, WorldTuning>)
                transferSectionFields(values, field.name, member);
            else if (hasFlow || field.name != std::string_view("fullRain"))
                values.transfer(std::same_as<Member, GridPlacement> ? "" : field.name, member);
        });
    });
    archive.transferList(state.ground, [&](int& top) {
        if (archive.isReading())
            top = archive.read<int>() - 1;
        else
            archive.write(top + 1);
    });
    archive(state.queued);
    if (hasFlow)
        archive(state.flow);
    if (state.hasForestLinks)
        transferForestLinks(archive, state);
    else if (archive.isReading())
        deriveForestLinks(state);
}

namespace {

constexpr ArchiveEncoding kWorldEncoding = {IntEncoding::NonNegative};

void validateState(const State& state) {
    validate(state.settings);
    validateFields(state.weather);
    requireRange("the forest's time step", state.forestStep, 1e-4F, 10);
    validateClock(state.clock());
    if (state.tick > kLastWorldTick)
        fail(ErrorCode::InvalidArgument, "the world's tick is {}", state.tick);
    for (const auto& [change, when] : state.queued) {
        if (when.tick <= state.tick || when.tick > kLastWorldTick)
            fail(ErrorCode::InvalidArgument, "a change to the world is for tick {}", when.tick);
        SolverSet available = {.hasForest = true};
        if (!state.ground.empty())
            available.grid = Grid();
        std::visit([&](const auto& own) { validateChange(own, available); }, change);
    }
}

} // namespace

WorldSnapshot encodeState(const State& state) {
    binary::Writer writer;
    Archive(writer, kWorldEncoding).write(state);
    for (const std::uint32_t cell : state.sprayedCells)
        writer.number(cell);
    return {std::move(writer).bytes()};
}

State decodeState(const WorldSnapshot& snapshot) {
    binary::Reader reader(snapshot.bytes);
    auto state = Archive(reader, kWorldEncoding).read<State>();
    while (state.settings.fireRate < kMinSprayRate && !reader.atEnd())
        state.sprayedCells.push_back(reader.number<std::uint32_t>());
    std::ranges::sort(state.sprayedCells);
    reader.requireEnd();
    rethrowAsBadFile([&] { validateState(state); });
    return state;
}

} // namespace world
} // namespace wildfire
