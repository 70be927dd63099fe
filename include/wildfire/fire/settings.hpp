#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/map.hpp>
#include <wildfire/fire/rules.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace wildfire {

/// Which cells a tick visits. The results are the same to the bit.
enum class Dispatch {
    Frontier, ///< Only the tiles where something can happen.
    Full,     ///< Every tile.
};

inline constexpr int kMaxWorldCoordinate = 1 << 30;

struct FireSettings {
    Size size;
    std::uint32_t seed = 1;
    FireRules rules = {};
    Wind wind = {};

    /// If false, the solver stores only cells, in 4 bytes each: transport and materials read as
    /// zero, and changes to them throw InvalidArgument.
    bool transport = true;

    // The next five fields affect only cost and reporting, never the simulation.

    Dispatch dispatch = Dispatch::Frontier;
    bool cellDeltas = true;          ///< Off, FireTick::cells is empty.
    bool allTransportDeltas = false; ///< On, FireTick::transport covers smoke and steam too.
    bool digests = false;            ///< On, FireTick::digest is set, at little cost.
    bool timing = false;             ///< On, FireTick::gpuMicroseconds is measured.

    FireMaterials fireMaterials = {}; ///< These two matter to FireRules::natural() alone.
    WindField windField = {};

    /// Makes the grid a movable window on an unbounded world: the world position of cell 0, with
    /// each coordinate within kMaxWorldCoordinate of 0. Random numbers then depend on world
    /// positions, so two windows agree on a fire that lies inside both.
    std::optional<Position> worldOrigin = {};

    bool operator==(const FireSettings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FireSettings,
    WILDFIRE_FIELD(size),
    WILDFIRE_FIELD(seed),
    WILDFIRE_FIELD(rules),
    WILDFIRE_FIELD(wind),
    WILDFIRE_FIELD(transport),
    WILDFIRE_FIELD(dispatch),
    WILDFIRE_FIELD(cellDeltas),
    WILDFIRE_FIELD(allTransportDeltas),
    WILDFIRE_FIELD(digests),
    WILDFIRE_FIELD(timing),
    WILDFIRE_FIELD(worldOrigin))
// clang-format on

/// The values of a grid or a box. Each span has a value for every cell, or is empty: for all zeros
/// in a new grid, and for no change in a box write.
struct FireContent {
    std::span<const Cell> cells = {};
    std::span<const Material> materials = {};
    std::span<const Transport> transport = {};
};

/// The default settings, with the map's size, seed, winds and fire materials.
inline FireSettings makeFireSettings(const FireMap& map) {
    return {.size = map.grid.size(),
            .seed = map.seed,
            .wind = map.wind,
            .fireMaterials = map.fireMaterials,
            .windField = map.windField};
}

inline FireContent getFireContent(const FireMap& map) {
    return {.cells = map.cells, .materials = map.materials, .transport = map.transport};
}

} // namespace wildfire
