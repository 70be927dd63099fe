// The saved state of the links between a grid and its flowing water.
#pragma once

#include <wildfire/water/flow.hpp>

namespace wildfire::world {

inline constexpr int kFullRain = 100; ///< The maximum of FireRules::rain.

/// The layers of a column that its water reached at the last sample. Each range starts at `begin`
/// and excludes its end. All are 0 in a dry column.
struct WetLayers {
    int begin = 0;        ///< The lowest layer over the bed.
    int submergedEnd = 0; ///< The water is over these cells' centres.
    int wetEnd = 0;       ///< It is in these cells.
    int sprayEnd = 0;     ///< It runs up these layers of the columns beside it; 0 if it is slow.

    bool operator==(const WetLayers&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WetLayers,
    WILDFIRE_FIELD(begin), WILDFIRE_FIELD(submergedEnd), WILDFIRE_FIELD(wetEnd),
    WILDFIRE_FIELD(sprayEnd))
// clang-format on

struct FlowColumn {
    int floor = 0; ///< The ground that the water was last given, in layers.
    WetLayers layers = {};

    bool operator==(const FlowColumn&) const = default;
};

WILDFIRE_FIELDS(FlowColumn, WILDFIRE_FIELD(floor), WILDFIRE_FIELD(layers))

/// The water ticks between two samples, so a save's solvers do not determine this.
struct FlowState {
    FlowId id = {};
    int rain = 0; ///< The FireRules::rain that the water's rain includes.
    std::vector<FlowColumn> columns = {};
};

WILDFIRE_FIELDS(FlowState, WILDFIRE_FIELD(id), WILDFIRE_FIELD(rain), WILDFIRE_FIELD(columns))

} // namespace wildfire::world
