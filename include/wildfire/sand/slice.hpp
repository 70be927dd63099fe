// A plane of a fire grid as a sand world. It needs no GPU. Link wildfire::world.
//
//     const std::string text = writeSand(sliceToSand(map, {Axis::Y, 40}));
#pragma once

#include <wildfire/fire/map.hpp>
#include <wildfire/fire/rules.hpp>
#include <wildfire/sand/map.hpp>

namespace wildfire {

enum class Axis { X, Y, Z };

/// The cells with one coordinate. Across x it is seen from the east, and across y from the south,
/// with the sky at the top. Across z it is a layer, with north at the top.
struct GridSlice {
    Axis across = Axis::Y;
    int at = 0;

    bool operator==(const GridSlice&) const = default;
};

/// Each cell becomes the standard sand material that is most like it; docs/scenes.md has the table.
/// `rules` say which cells are burning. Throws if the slice lies outside the grid.
SandMap sliceToSand(const FireMap& map, GridSlice slice, const FireRules& rules = {});

} // namespace wildfire
