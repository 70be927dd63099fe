// A solver's complete state as plain data, and its serialisation.
#pragma once

#include "water/floater_pass.hpp"

namespace wildfire::water {

struct SleepState {
    bool isAwake = false;
    std::uint64_t lastStampTick = 0;
};

/// The GPU's results of one tick, which a later tick consumes.
struct TickReadback {
    std::uint64_t tick = 0;
    bool isSampled = false;
    std::vector<ProbeRequest> requests; ///< Only the floaters'.
    std::vector<ProbeResult> results;
    std::vector<std::uint32_t> sleepingBodies; ///< Those whose cells were all zero.
};

template <typename Queued>
struct ScheduledChange {
    Queued change;
    Schedule when;
};

struct State {
    WaterSettings settings;
    std::uint64_t tick = 0;
    WaterContent content;
    std::vector<FilteredRippleSample> floaterRipples;
    std::vector<std::uint64_t> emitterAges;
    std::vector<Overlap> overlaps;

    /// One for each body. A sleeping one has no cells.
    std::vector<SleepState> sleep;
    std::vector<std::uint32_t> lastActiveTicks;
    std::vector<std::vector<Texel>> cells;

    std::vector<TickReadback> readbacks; ///< Oldest first.
    std::vector<ScheduledChange<Change>> changes;
    std::vector<ScheduledChange<FloaterMove>> moves;

    std::vector<flow::SavedCells> flowCells = {}; ///< One for each of `content.flows`.
};

WaterSnapshot encodeState(const State& state);
std::vector<std::byte> encodeTickChanges(const TickChanges& changes);
std::vector<std::byte> encodeResults(const WaterTick& tick);

/// Both throw BadFile. The changes are validated only when they are queued.
State decodeState(const WaterSnapshot& snapshot);
TickChanges decodeTickChanges(std::span<const std::byte> bytes);

} // namespace wildfire::water
