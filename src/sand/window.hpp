// The movable window of a sand solver: where its tiles are stored, and what a move does to each.
#pragma once

#include "sand/stroke_layout.h"

#include <wildfire/sand/map.hpp>

#include <vector>

namespace wildfire::sand {

/// Throws unless `worldOrigin` is in range and at a corner of a tile.
void validateWorldOrigin(SandPoint worldOrigin);

/// Throws unless `settings` has no world origin, or a valid one and a size of whole tiles.
void validateWindow(const SandSettings& settings);

/// Throws unless the solver has a window, and `worldOrigin` is valid.
void validateWindowMove(SandPoint worldOrigin, bool hasWindow);

/// The parameters of tick 0.
SandParams makeParams(const SandSettings& settings);

/// Changes only the origin and the rotation of `grid`.
void moveParams(SandParams& grid, SandPoint worldOrigin);

/// (0, 0) without a window.
inline SandPoint getWorldOrigin(const SandParams& grid) {
    return {static_cast<int>(grid.originX), static_cast<int>(grid.originY)};
}

/// Appends a move job of stroke_layout.h for each tile that departs, enters, or lies along an edge
/// of the new window. Appends the world corners of those that depart to `departedCorners`, row by
/// row. `outside` is the word of a border cell.
void appendMoveJobs(const SandParams& previous, const SandParams& grid, std::uint32_t outside,
                    std::vector<std::uint32_t>& words, std::vector<SandPoint>& departedCorners);

} // namespace wildfire::sand
