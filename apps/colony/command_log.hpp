// The colony's part of a replay log. The fire's part holds every applied change, including those
// that the colony generated. This holds only external input, so that a replay must generate those
// changes again.
#pragma once

#include "colony/colony.hpp"

#include <wildfire/fire/replay.hpp>

namespace wildfire::colony {

struct CommandLog {
    struct Entry {
        std::uint64_t afterTick = 0;
        Command command;
    };

    SavedColony start;
    std::vector<ScheduledFireChange> queued = {}; ///< The fire's queue at the start.
    std::vector<Entry> entries = {};
    std::vector<Digest> digests = {}; ///< Colony::digestWithoutFire after each tick.
};

std::vector<std::byte> encode(const CommandLog& commandLog);

/// Returns nullopt if the log has no colony. Throws BadFile if it is corrupt.
std::optional<CommandLog> decodeCommandLog(const ReplayLog& log,
                                           const std::string& name = "the log");

/// Like replayFire, but also reruns the colony. The digests cover both.
ReplayResult replay(const Device& device, const ReplayLog& log, const CommandLog& commandLog,
                    const FireReplaySettings& settings = {});

} // namespace wildfire::colony
