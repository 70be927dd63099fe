// Reduces a grid to what can be seen of it from above.
#pragma once

#include "render/map/array2d.hpp"

#include <wildfire/fire/material.hpp>
#include <wildfire/fire/rules.hpp>
#include <wildfire/grid.hpp>

#include <span>

namespace wildfire::render {

/// One map position: a grid column, or a square of columns if there are too few pixels.
struct MapColumn {
    Cell cell;                             ///< The highest solid one that is not burnt away.
    Material material;                     ///< Of that cell, or of the water over it.
    MaterialKind kind = MaterialKind::Air; ///< The kind that the cell is drawn as.
    int waterDepth = 0;                    ///< In cells.
    int burntLeaves = 0;                   ///< Cells of burnt foliage above it.
    float height = 0;                      ///< Of the surface, in columns.
    float groundHeight = 0;                ///< Excludes trees, buildings and goods.
    float flame = 0;                       ///< 0 if nothing burns; 1 at full strength.
};

struct GridView {
    const Grid& grid;
    std::span<const Cell> cells;
    std::span<const Material> materials; ///< May be empty.
    const FireRules& rules;
};

/// Each result covers `stride` by `stride` grid columns, and holds their strongest flame.
Array2d<MapColumn> scanColumns(const GridView& gridView, int stride);

/// Whether a kind stands on the ground, rather than being part of it.
constexpr bool isStanding(MaterialKind kind) {
    return kind == MaterialKind::Trunk || kind == MaterialKind::Foliage ||
           kind == MaterialKind::Building || kind == MaterialKind::Goods;
}

constexpr bool isBurntOut(Cell cell) {
    return cell.fuel() == 0 && cell.flammability() > 0;
}

/// A cell's heat, from 0 to 1.
constexpr float getHeatFraction(Cell cell) {
    return static_cast<float>(cell.heat()) / shared::kHeatMax;
}

/// Returns the cell's fuel as a fraction of the typical initial fuel of `kind`.
float getFuelFraction(Cell cell, MaterialKind kind);

} // namespace wildfire::render
