// A solver's snapshot, decoded.
#pragma once

#include "forest/counters.hpp"
#include "forest/dimensions.hpp"
#include "runtime/bytes.hpp"

namespace wildfire::forest {

/// A burner that has started and not yet expired.
struct ActiveBurner {
    ForestBurner burner = {};
    std::uint64_t substepsDone = 0;
};

WILDFIRE_FIELDS(ActiveBurner, WILDFIRE_FIELD(burner), WILDFIRE_FIELD(substepsDone))

struct State {
    /// Before the first tick.
    State(const Forest& forest, const ForestSettings& settings) : outline{forest, settings} {}

    SavedForest outline;
    /// Per tick. If empty, it is derived from the settings; a snapshot of version 1 has 1.
    std::optional<std::uint32_t> substepCount = {};
    std::vector<ActiveBurner> burners = {};
    Counters counters = {};
    /// The words of each StateRegion. Empty for a new forest.
    std::vector<std::vector<std::uint32_t>> regions = {};
};

/// A buffer range whose contents persist from one tick to the next.
struct StateRegion {
    struct Range {
        float min;
        float max;
    };

    const char* name;
    StateBuffer buffer;
    gpu::Extent extent;
    std::vector<std::optional<Range>> ranges; ///< Repeats over its words; empty for an integer.
    std::uint64_t firstVersion = 1; ///< Of the snapshots that store it. It is zero in earlier ones.
};

std::vector<StateRegion> listStateRegions(const Dimensions& dimensions, std::uint64_t substep);

ForestSnapshot encode(const State& saved);

/// Throws BadFile.
State decode(const ForestSnapshot& snapshot);

/// Throws BadFile, also for a value out of range.
ForestChange readChange(binary::Reader& reader);

} // namespace wildfire::forest
