#include "render/map/columns.hpp"

namespace wildfire::render {
namespace {

constexpr float kDyingFlame = 0.42F;   ///< MapColumn::flame on the last of the fuel.
constexpr float kCoolestFlame = 0.7F;  ///< The fraction of the flame that remains at zero heat.
constexpr float kCoveredFlame = 0.62F; ///< The fraction visible through a canopy, roof or rock.

/// The fraction of a charred trunk's height that is used for lighting. The trunk is far thinner
/// than its cell, and full shadows would make a burnt forest solid black.
constexpr float kCharredTrunkHeight = 0.3F;

bool isPlant(MaterialKind kind) {
    return kind == MaterialKind::Grass || kind == MaterialKind::Brush ||
           kind == MaterialKind::Crop || kind == MaterialKind::Trunk ||
           kind == MaterialKind::Foliage;
}

/// Returns the cell's material kind, or a guess if the host has since changed the cell.
MaterialKind getKind(const GridView& gridView, std::uint32_t index) {
    const Cell cell = gridView.cells[index];
    if (gridView.materials.empty() || !cell.terrain())
        return guessKind(cell);
    const MaterialKind kind = gridView.materials[index].kind();
    const bool isFuel = cell.fuel() > 0 || cell.flammability() > 0;
    const bool isMineral = kind == MaterialKind::Soil || kind == MaterialKind::Rock;
    const bool isStale = kind == MaterialKind::Air || kind == MaterialKind::Water ||
                         (isPlant(kind) && !isFuel) || (isMineral && isFuel);
    return isStale ? guessKind(cell) : kind;
}

MapColumn scanColumn(const GridView& gridView, int x, int y) {
    MapColumn column;
    bool hasSurface = false;
    for (int z = gridView.grid.depth() - 1; z >= 0; --z) {
        const std::uint32_t index = gridView.grid.index(x, y, z);
        const Cell cell = gridView.cells[index];
        if (!cell.terrain() && cell.water() == 0)
            continue;
        const MaterialKind kind = getKind(gridView, index);
        if (!hasSurface && kind == MaterialKind::Foliage && isBurntOut(cell) && z > 0) {
            ++column.burntLeaves;
            continue;
        }
        if (!hasSurface) {
            hasSurface = true;
            column.cell = cell;
            column.material = gridView.materials.empty() ? Material() : gridView.materials[index];
            column.kind = kind;
            column.height = static_cast<float>(z + 1);
        }
        if (!isStanding(kind))
            column.groundHeight = std::max(column.groundHeight, static_cast<float>(z + 1));
        if (kind == MaterialKind::Water)
            ++column.waterDepth;
        else if (!isStanding(kind))
            break;
    }
    if (column.kind == MaterialKind::Trunk && isBurntOut(column.cell))
        column.height = mix(column.groundHeight, column.height, kCharredTrunkHeight);
    return column;
}

float getFlameStrength(Cell cell, MaterialKind kind) {
    return mix(kDyingFlame, 1.0F, getFuelFraction(cell, kind)) *
           mix(kCoolestFlame, 1.0F, getHeatFraction(cell));
}

void findFlames(const GridView& gridView, int stride, Array2d<MapColumn>& columns) {
    for (std::uint32_t index = 0; index < gridView.cells.size(); ++index) {
        const Cell cell = gridView.cells[index];
        if (!gridView.rules.isBurning(cell))
            continue;
        const Position position = gridView.grid.position(index);
        MapColumn& column = columns.at(position.x / stride, position.y / stride);
        const bool isCovered = static_cast<float>(position.z + 1) < column.height;
        const float flame = getFlameStrength(cell, getKind(gridView, index));
        column.flame = std::max(column.flame,
                                isCovered ? std::max(flame * kCoveredFlame, kDyingFlame) : flame);
    }
}

} // namespace

Array2d<MapColumn> scanColumns(const GridView& gridView, int stride) {
    Array2d<MapColumn> columns((gridView.grid.width() + stride - 1) / stride,
                               (gridView.grid.height() + stride - 1) / stride);
    columns = columns.transform(
        [&](int x, int y) { return scanColumn(gridView, x * stride, y * stride); });
    findFlames(gridView, stride, columns);
    return columns.transform([&](int x, int y) {
        MapColumn column = columns.at(x, y);
        column.height /= static_cast<float>(stride);
        column.groundHeight /= static_cast<float>(stride);
        return column;
    });
}

float getFuelFraction(Cell cell, MaterialKind kind) {
    int usual = cells::kGrass.fuel();
    if (kind == MaterialKind::Building)
        usual = cells::kBuilding.fuel();
    else if (isStanding(kind) || kind == MaterialKind::Brush)
        usual = cells::kBrush.fuel();
    return ramp(0, static_cast<float>(usual), static_cast<float>(cell.fuel()));
}

} // namespace wildfire::render
