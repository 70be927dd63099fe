#include <wildfire/sand/slice.hpp>

#include "base/checks.hpp"
#include "world/ground.hpp"

#include <string_view>

namespace wildfire {
namespace {

constexpr int kThickGas = 2; ///< Thinner smoke and steam are left out.

std::string_view getOpenCellMaterial(Cell cell, Transport transport) {
    if (cell.water() > 0)
        return "water";
    if (transport.ash() > 0)
        return "ash";
    if (transport.steam() >= kThickGas)
        return "steam";
    return transport.smoke() >= kThickGas ? "smoke" : "empty";
}

std::string_view getSolidCellMaterial(Cell cell, MaterialKind kind, const FireRules& rules) {
    if (rules.isBurning(cell))
        return "ember";
    switch (kind) {
    case MaterialKind::Water:
        return "water";
    case MaterialKind::Grass:
    case MaterialKind::Brush:
    case MaterialKind::Crop:
    case MaterialKind::Foliage:
        return cell.canBurn() ? "plant" : "ash";
    case MaterialKind::Trunk:
    case MaterialKind::Building:
    case MaterialKind::Goods:
        if (cell.canBurn())
            return "wood";
        return cell.flammability() > 0 ? "coal" : "stone";
    case MaterialKind::Soil:
        return "soil";
    default:
        return "stone";
    }
}

/// The cell at a column of the slice, counted from the left, and a row, counted from the bottom.
Position toGridPosition(GridSlice slice, int right, int up) {
    switch (slice.across) {
    case Axis::X:
        return {slice.at, right, up};
    case Axis::Y:
        return {right, slice.at, up};
    default:
        return {right, up, slice.at};
    }
}

} // namespace

SandMap sliceToSand(const FireMap& map, GridSlice slice, const FireRules& rules) {
    const Grid& grid = map.grid;
    if (slice.across == Axis::X)
        requireRange("the slice's x", slice.at, 0, grid.width() - 1);
    else if (slice.across == Axis::Y)
        requireRange("the slice's y", slice.at, 0, grid.height() - 1);
    else
        requireRange("the slice's z", slice.at, 0, grid.depth() - 1);

    SandMap sand = {{.width = slice.across == Axis::X ? grid.height() : grid.width(),
                     .height = slice.across == Axis::Z ? grid.height() : grid.depth(),
                     .seed = map.seed}};
    for (int up = sand.settings.height - 1; up >= 0; --up) {
        for (int right = 0; right < sand.settings.width; ++right) {
            const std::uint32_t index = grid.index(toGridPosition(slice, right, up));
            const Cell cell = map.cells.at(index);
            const Transport transport =
                map.transport.empty() ? Transport() : map.transport.at(index);
            const MaterialKind kind = world::resolveKind(cell, map.materials.at(index));
            sand.cells.push_back(
                sand.settings.materials.id(cell.terrain() ? getSolidCellMaterial(cell, kind, rules)
                                                          : getOpenCellMaterial(cell, transport)));
        }
    }
    return sand;
}

} // namespace wildfire
