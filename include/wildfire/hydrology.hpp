// What an importer knows of a grid's water beyond its cells. addFlowingWater() reads it.
#pragma once

#include <wildfire/grid.hpp>

#include <vector>

namespace wildfire {

/// Lengths are in cells, and contaminations run from 0 to 1.
struct Hydrology {
    struct Source {
        Box cells = {}; ///< One layer: the lowest that its water fills.
        float rate = 0; ///< Cubic cells a second. Below 0 it is a drain.
        float contamination = 0;

        bool operator==(const Source&) const = default;
    };

    /// The water in one column, which the grid rounds up to whole cells.
    struct Pool {
        Position bottom = {}; ///< Its lowest cell.
        float depth = 0;
        float contamination = 0;

        bool operator==(const Pool&) const = default;
    };

    /// A solid cell that water spills over below its top. It must be the top of its stack.
    struct Weir {
        Position cell = {};
        float height = 1; ///< Over the cell's underside, from 0.5 to 1.

        bool operator==(const Weir&) const = default;
    };

    std::vector<Source> sources = {};
    std::vector<Pool> pools = {};
    std::vector<Weir> weirs = {};
    bool hasOpenBorders = false; ///< Water leaves at the edges of the map.

    bool operator==(const Hydrology&) const = default;
};

} // namespace wildfire
