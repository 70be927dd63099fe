// The binary formats of State and CommandLog, which saves and logs hold as host data.
#include "colony/command_log.hpp"

#include "base/text.hpp"
#include "fire/save/input_format.hpp"
#include "runtime/archive.hpp"

namespace wildfire::colony {
namespace {

/// Each format starts with its tag, because the host data of a save may be another host's.
constexpr std::string_view kStateTag = "wildfire colony 1\n";
/// State::regrowth follows the other fields. It is written only if that is in use, since digests
/// cover the bytes.
constexpr std::string_view kRegrowthStateTag = "wildfire colony 2\n";
constexpr std::string_view kCommandLogTag = "wildfire colony log 1\n";

template <typename... Values>
std::vector<std::byte> encodeTagged(std::string_view tag, const Values&... values) {
    binary::Writer writer;
    writer.raw(std::as_bytes(std::span(tag)));
    Archive(writer).write(values...);
    return std::move(writer).bytes();
}

/// Returns nullopt if `bytes` do not start with `tag`.
template <typename Value>
std::optional<Value> decodeTagged(std::string_view tag, std::span<const std::byte> bytes,
                                  Value value) {
    if (!asText(bytes).starts_with(tag))
        return std::nullopt;
    decodeValues({}, bytes.subspan(tag.size()), value);
    return value;
}

} // namespace

// clang-format off
WILDFIRE_FIELDS(Census,
    WILDFIRE_FIELD(trees), WILDFIRE_FIELD(otherPlants), WILDFIRE_FIELD(buildings),
    WILDFIRE_FIELD(creatures), WILDFIRE_FIELD(unknownTemplates))
WILDFIRE_FIELDS(Statistics,
    WILDFIRE_FIELD(steps), WILDFIRE_FIELD(returns), WILDFIRE_FIELD(berms), WILDFIRE_FIELD(fans),
    WILDFIRE_FIELD(plantsCleared), WILDFIRE_FIELD(goodsCleared),
    WILDFIRE_FIELD(entitiesBlasted), WILDFIRE_FIELD(goodsBlasted))
WILDFIRE_FIELDS(State, WILDFIRE_FIELD(census), WILDFIRE_FIELD(statistics), WILDFIRE_FIELD(hasBurnt),
    WILDFIRE_FIELD(agents), WILDFIRE_FIELD(buildings))
WILDFIRE_FIELDS(Planting, WILDFIRE_FIELD(plant), WILDFIRE_FIELD(name), WILDFIRE_FIELD(yield),
    WILDFIRE_FIELD(cells), WILDFIRE_FIELD(progress, {0, 2e8}))
WILDFIRE_FIELDS(Regrowth, WILDFIRE_FIELD(ticks, {0, SetRegrowth::kMaxTicks}),
    WILDFIRE_FIELD(regrownCount), WILDFIRE_FIELD(plantings))
WILDFIRE_FIELDS(SetRegrowth, WILDFIRE_FIELD(ticks))
WILDFIRE_FIELDS(Column, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y))
WILDFIRE_FIELDS(Designate, WILDFIRE_FIELD(from), WILDFIRE_FIELD(to), WILDFIRE_FIELD(designation))
WILDFIRE_FIELDS(FormSquad, WILDFIRE_FIELD(role), WILDFIRE_FIELD(column))
WILDFIRE_FIELDS(RaiseBerm, WILDFIRE_FIELD(from), WILDFIRE_FIELD(to))
WILDFIRE_FIELDS(SetCrews, WILDFIRE_FIELD(wardens), WILDFIRE_FIELD(buckets), WILDFIRE_FIELD(stampers))
WILDFIRE_FIELDS(SetDrought, WILDFIRE_FIELD(isDrought))
WILDFIRE_FIELDS(ChangeFire, WILDFIRE_FIELD(changes))
WILDFIRE_FIELDS(CommandLog::Entry, WILDFIRE_FIELD(afterTick), WILDFIRE_FIELD(command))
// clang-format on

void serialize(Archive& archive, Agent& agent) {
    archive(agent.id, agent.isChild, agent.home, agent.lastCell);
    archive.transferBounded(agent.job.activity, Activity::Fertilizing);
    archive(agent.job.site, agent.job.store, agent.job.cell, agent.path, agent.stepProgress,
            agent.idleTicks, agent.load, agent.unreachableCells);
}

void serialize(Archive& archive, BuildFan& command) {
    archive(command.column);
    archive.transferBounded(command.facing, Facing::West);
}

void serialize(Archive& archive, CommandLog& commandLog) {
    archive(commandLog.start.consequences.bytes, commandLog.start.host);
    archive.transferList(commandLog.queued, [&](ScheduledFireChange& scheduled) {
        archive(scheduled.when, scheduled.change);
    });
    archive(commandLog.entries, commandLog.digests);
}

std::vector<std::byte> encode(const State& state) {
    const Regrowth& regrowth = state.regrowth;
    if (regrowth.ticks > 0 || regrowth.regrownCount > 0 || !regrowth.plantings.empty())
        return encodeTagged(kRegrowthStateTag, state, regrowth);
    return encodeTagged(kStateTag, state);
}

std::optional<State> decodeState(std::span<const std::byte> bytes) {
    auto extended = decodeTagged(kRegrowthStateTag, bytes, std::pair<State, Regrowth>());
    if (!extended)
        return decodeTagged(kStateTag, bytes, State());
    rethrowAsBadFile([&] { validateFields(extended->second, "regrowth"); });
    extended->first.regrowth = std::move(extended->second);
    return std::move(extended->first);
}

std::vector<std::byte> encode(const CommandLog& commandLog) {
    return encodeTagged(kCommandLogTag, commandLog);
}

std::optional<CommandLog> decodeCommandLog(const ReplayLog& log, const std::string& name) {
    try {
        return decodeTagged(kCommandLogTag, log.start.host, CommandLog{.start = {.name = name}});
    } catch (const Error& error) {
        fail(ErrorCode::BadFile, "{}: {}", name, error.what());
    }
}

} // namespace wildfire::colony
