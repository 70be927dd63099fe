#pragma once

#include "world/grid_mirror.hpp"

#include <wildfire/world.hpp>

namespace wildfire::world {

/// Each stream of random numbers is independent of the others.
enum class RandomStream : std::uint32_t { Ember, EmberFlight, Ash, Debris, DebrisSize, DebrisSpin };

/// The inputs of every link, and its output changes to the grid. A link's own state is derived from
/// these, so it is not saved.
struct LinkContext {
    const WorldSettings& settings;
    const Ground& ground;
    const GridMirror& mirror;
    const FireRules& rules;
    std::uint64_t tick;
    WorldCounters& counters;
    std::vector<FireChange>& changes;
    std::vector<std::uint32_t>& sprayedCells; ///< As in State.

    /// From 0 up to 1, for a cell or a module in this tick.
    float getRandom(RandomStream purpose, std::uint32_t subject) const {
        constexpr std::uint32_t kSteps = 1U << 24U;
        const std::uint32_t seed = cellHash(static_cast<std::uint32_t>(purpose), 0, settings.seed);
        const std::uint32_t bits = cellHash(subject, static_cast<std::uint32_t>(tick), seed);
        return static_cast<float>(bits % kSteps) / kSteps;
    }
};

inline constexpr int kFullHeat = shared::kHeatMax;
inline constexpr int kSoaked = shared::kWaterMax;

} // namespace wildfire::world
