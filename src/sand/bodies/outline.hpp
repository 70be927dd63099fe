// Traces the surface of the solids around one tile's open cells.
#pragma once

#include "sand/bodies/tile_cache.hpp"

#include <wildfire/sand/bodies.hpp>

namespace wildfire::sand {

/// The directed edges between a tile's open cells and solid cells. It is indexed by direction
/// (east, south, west, north), and by the y of the corner at which an edge starts; x is the bit.
using TileEdges = std::array<std::array<std::uint64_t, kTileSide + 1>, 4>;

/// The solid cells of a tile and of the four that share an edge with it.
struct SolidNeighbourhood {
    const TileMask& centre;
    const TileMask& left;
    const TileMask& right;
    const TileMask& above;
    const TileMask& below;
};

TileEdges findEdges(const SolidNeighbourhood& solids);

/// 0 if there is no edge.
std::uint64_t hashEdges(const TileEdges& edges);

class OutlineTracer {
public:
    /// Joins `edges` into paths, and smooths their staircases. `corner` is the tile's.
    void appendSegments(TileEdges edges, SandPoint corner, std::vector<SandSegment>& segments);

private:
    /// Moves the path that starts at `start` from `edges` to `corners_`.
    void followPath(TileEdges& edges, SandPoint start);

    /// Whether the edge from `corners_[index]` is one cell long, between two of one direction.
    bool isStairStep(std::size_t index) const;

    /// Douglas-Peucker, for `corners_` from `first` to `last`.
    void simplify(std::size_t first, std::size_t last, std::vector<SandSegment>& segments) const;

    std::vector<SandPoint> corners_;
};

} // namespace wildfire::sand
