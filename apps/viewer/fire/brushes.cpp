#include "viewer/fire/brushes.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::viewer {
namespace {

/// Water leaves this much heat at most: enough to steam, and too little to burn.
constexpr int kDousedHeat = 6;

/// A copy of the cells that a stroke can affect.
struct Patch {
    Box box;
    std::vector<Cell> cells;
    std::vector<Material> materials; ///< Empty for a solver that keeps none.
};

/// A cell and its position in its column.
struct BrushCell {
    Cell cell;
    MaterialFields material;
    bool isBottom = false;  ///< Nothing lies under it.
    bool isExposed = false; ///< The topmost cell of its column that is not air.
};

bool isGroundCover(MaterialKind kind) {
    return kind == MaterialKind::Grass || kind == MaterialKind::Brush || kind == MaterialKind::Crop;
}

/// The ground keeps its contamination.
FireChange makeReplacement(const BrushCell& target, Cell cell, MaterialKind kind) {
    const int contamination = kind == MaterialKind::Air ? 0 : target.material.soilContamination;
    return {.setCell = cell,
            .setMaterial = Material({.kind = kind, .soilContamination = contamination})};
}

std::optional<FireChange> refuel(const BrushCell& target) {
    const MaterialKind kind = target.material.kind;
    if (target.cell.terrain() && target.cell.flammability() > 0) {
        const int full = isGroundCover(kind) ? cells::kBrush.fuel() : shared::kFuelMax;
        return FireChange{.setWater = 0, .setFuel = std::max(full, target.cell.fuel())};
    }
    const bool isBare =
        kind == MaterialKind::Soil || kind == MaterialKind::Rock || kind == MaterialKind::Path;
    if (isBare && target.isExposed)
        return makeReplacement(target, cells::kGrass, MaterialKind::Grass);
    return std::nullopt;
}

std::optional<FireChange> getBrushChange(const Stroke& stroke, const BrushCell& target) {
    const Cell cell = target.cell;
    switch (stroke.brush) {
    case Brush::Fire:
        if (cell.canBurn())
            return FireChange{.setHeat = shared::kHeatMax};
        break;
    case Brush::Water:
        if (cell.canBurn() || (cell.terrain() && cell.heat() > 0))
            return FireChange{.setWater = shared::kWaterMax,
                              .setHeat = std::min(cell.heat(), kDousedHeat)};
        break;
    case Brush::Fuel:
        return refuel(target);
    case Brush::Firebreak:
        if (!cell.terrain() || (cell.fuel() == 0 && cell.flammability() == 0))
            break;
        if (isGroundCover(target.material.kind) || target.isBottom)
            return makeReplacement(target, cells::kBare, MaterialKind::Soil);
        return makeReplacement(target, cells::kAir, MaterialKind::Air);
    case Brush::Build:
        if (!cell.terrain())
            return FireChange{.setCell = stroke.cell, .setMaterial = stroke.material};
        break;
    case Brush::Dig:
        if (cell.terrain())
            return makeReplacement(target, cells::kAir, MaterialKind::Air);
        break;
    }
    return std::nullopt;
}

void paintColumn(const Stroke& stroke, const Patch& patch, const Grid& grid, int x, int y,
                 std::vector<FireChange>& changes) {
    const Grid local(patch.box.size);
    bool isCovered = false;
    for (int z = grid.depth() - 1; z >= 0; --z) {
        const std::uint32_t index = local.index(x - patch.box.origin.x, y - patch.box.origin.y, z);
        BrushCell target = {
            .cell = patch.cells[index], .isBottom = z == 0, .isExposed = !isCovered};
        if (!patch.materials.empty())
            target.material = patch.materials[index].fields();
        if (target.material.kind == MaterialKind::Air)
            target.material.kind = guessKind(target.cell);
        if (stroke.layer.value_or(z) != z || z < stroke.firstLayer || z >= stroke.endLayer)
            continue;
        isCovered = isCovered || target.material.kind != MaterialKind::Air;

        std::optional<FireChange> change = getBrushChange(stroke, target);
        if (!change)
            continue;
        change->cell = grid.index(x, y, z);
        if (patch.materials.empty())
            change->setMaterial.reset();
        changes.push_back(*change);
    }
}

} // namespace

bool coversColumn(const Stroke& stroke, int x, int y) {
    const double alongX = stroke.to.x - stroke.from.x;
    const double alongY = stroke.to.y - stroke.from.y;
    const double offsetX = x - stroke.from.x;
    const double offsetY = y - stroke.from.y;
    const double lengthSquared = std::max(alongX * alongX + alongY * alongY, 1.0);
    const double fraction =
        std::clamp((offsetX * alongX + offsetY * alongY) / lengthSquared, 0.0, 1.0);
    // Adding half a cell's diagonal makes even the thinnest line face-connected, so fire cannot
    // cross it.
    return std::hypot(offsetX - fraction * alongX, offsetY - fraction * alongY) <=
           stroke.radius + 0.71;
}

Box getStrokeBox(const Stroke& stroke, const Grid& grid) {
    const int west = std::max(std::min(stroke.from.x, stroke.to.x) - stroke.radius, 0);
    const int south = std::max(std::min(stroke.from.y, stroke.to.y) - stroke.radius, 0);
    const int east =
        std::min(std::max(stroke.from.x, stroke.to.x) + stroke.radius + 1, grid.width());
    const int north =
        std::min(std::max(stroke.from.y, stroke.to.y) + stroke.radius + 1, grid.height());
    return {{west, south, 0}, {east - west, north - south, grid.depth()}};
}

std::size_t paintStroke(Session& session, const Stroke& stroke) {
    FireSim& sim = *session.fire();
    const Grid& grid = sim.grid();
    Patch patch = {.box = getStrokeBox(stroke, grid)};
    patch.cells = sim.cells(patch.box);
    if (sim.settings().transport)
        patch.materials = sim.materials(patch.box);

    std::vector<FireChange> changes;
    const Position origin = patch.box.origin;
    const Size size = patch.box.size;
    for (int y = origin.y; y < origin.y + size.height; ++y) {
        for (int x = origin.x; x < origin.x + size.width; ++x) {
            if (coversColumn(stroke, x, y))
                paintColumn(stroke, patch, grid, x, y, changes);
        }
    }
    if (session.colony() != nullptr)
        session.applyCommand(colony::ChangeFire{changes});
    else
        sim.queueAll(changes);
    return changes.size();
}

} // namespace wildfire::viewer
