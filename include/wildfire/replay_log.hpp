// A recorded run as plain data, and its file. None of this needs a GPU. Link wildfire::snapshot;
// each solver's replay.hpp records and reruns logs.
#pragma once

#include <wildfire/digest.hpp>
#include <wildfire/save.hpp>

namespace wildfire {

/// The result of a tick, for a replay to compare with.
struct TickOutcome {
    Digest deltas = {};               ///< Of what it reported, such as a fire's cell deltas.
    std::optional<Digest> state = {}; ///< The solver's digest, if it was making them.

    bool operator==(const TickOutcome&) const = default;
};

/// What a host did to a solver or its Consequences before one tick, and that tick's outcome.
struct TickRecord {
    std::vector<std::byte> calls = {}; ///< The layout is private.
    TickOutcome outcome = {};          ///< `deltas` covers all that the tick reported.

    bool operator==(const TickRecord&) const = default;
};

struct ReplayLog {
    /// The state before the first recorded tick. The fire's queue holds all of its inputs, with the
    /// ticks on which they applied; the other solvers' inputs are in their records.
    Save start = {};

    /// One for each tick that followed.
    std::vector<TickOutcome> fireTicks = {};
    std::vector<TickRecord> consequenceTicks = {};
    std::vector<TickRecord> forestTicks = {};
    std::vector<TickRecord> sandTicks = {};
    std::vector<TickRecord> waterTicks = {};

    std::uint64_t worldTicks = 0; ///< Those of a World, during which all of the above ran.

    bool operator==(const ReplayLog&) const = default;
};

struct ReplayDifference {
    TickOutcome recorded;
    TickOutcome replayed;
};

struct ReplayResult {
    std::uint64_t tick = 0; ///< The first that differs, or else the last.
    Digest digest = {};     ///< Of the state then, combined with any consequences'.
    std::optional<ReplayDifference> difference = {}; ///< Nothing if every tick agrees.
    bool inConsequences = false; ///< The fire agreed, and the difference is its consequences'.
};

/// These give the same guarantees as the save functions in save.hpp.
void writeLog(const std::filesystem::path& path, const ReplayLog& log);
ReplayLog readLog(const std::filesystem::path& path);
std::vector<std::byte> encodeLog(const ReplayLog& log);
ReplayLog decodeLog(std::span<const std::byte> bytes, const std::string& name = "the log");

} // namespace wildfire
