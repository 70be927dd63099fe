// Where a fire grid lies among trees and water. A world's space is theirs: metres, with x east,
// y up and z south.
#pragma once

#include <wildfire/camera.hpp>
#include <wildfire/fields.hpp>
#include <wildfire/grid.hpp>

namespace wildfire {

struct GridPlacement {
    float cellSize = 1;  ///< Metres; 0.01 to 1,000.
    Vector3 origin = {}; ///< The grid's lowest south-western corner, in the world.

    /// The middle of the grid's underside is at the origin, as that of a forest's plot is.
    static constexpr GridPlacement centred(Size size, float cellSize = 1) {
        return {cellSize,
                {-0.5F * cellSize * static_cast<float>(size.width), 0,
                 0.5F * cellSize * static_cast<float>(size.height)}};
    }

    /// From the grid's axes, in cells, to the world. It is a turn, so nothing is mirrored.
    constexpr Vector3 toWorld(Vector3 inGrid) const {
        return {origin.x + inGrid.x * cellSize, origin.y + inGrid.z * cellSize,
                origin.z - inGrid.y * cellSize};
    }

    constexpr Vector3 toGrid(Vector3 inWorld) const {
        return {(inWorld.x - origin.x) / cellSize, (origin.z - inWorld.z) / cellSize,
                (inWorld.y - origin.y) / cellSize};
    }

    constexpr Vector3 getCellCentre(Position cell) const {
        return toWorld({static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F,
                        static_cast<float>(cell.z) + 0.5F});
    }

    /// The cell that holds a point of the world. It may lie outside the grid.
    Position cellAt(Vector3 inWorld) const;

    bool operator==(const GridPlacement&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(GridPlacement,
    WILDFIRE_FIELD(cellSize, {0.01F, 1000}, "m", "The side of a cell"),
    WILDFIRE_FIELD(origin, {-1e6, 1e6}, "m", "The lowest south-western corner of the grid"))
// clang-format on

} // namespace wildfire
