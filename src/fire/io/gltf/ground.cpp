// The ground is each wide, low patch of the columns' lowest upward surfaces.
#include "fire/io/gltf/voxel_scene.hpp"
#include "fire/visual/disjoint_set.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildfire::gltf {
namespace {

/// The cosine of the steepest ground, 70 degrees.
constexpr double kMinGroundCosine = 0.34;
constexpr int kMaxGroundStep = 3;

/// For each column, the top of the lowest run of upward surfaces, or -1.
std::vector<int> findLowestUpwardLayers(const VoxelScene& voxels, const CellPredicate& isWater) {
    const Grid& grid = voxels.coverage.grid;
    std::vector<int> layers(static_cast<std::size_t>(grid.width()) * grid.height(), -1);
    std::uint32_t cell = 0;
    for (int z = 0; z < grid.depth(); ++z) {
        for (int& layer : layers) {
            if ((layer < 0 || layer == z - 1) && voxels.isFacingUp(cell, kMinGroundCosine) &&
                !isWater(cell))
                layer = z;
            ++cell;
        }
    }
    return layers;
}

/// For each column, its lowest solid layer if that is upward-facing ground, or else -1.
std::vector<int> findSheetLayers(const FireMap& map, const VoxelScene& voxels,
                                 std::span<const int> groundLayers) {
    const auto layerSize = static_cast<std::uint32_t>(groundLayers.size());
    std::vector<int> layers(layerSize, -1);
    for (std::uint32_t column = 0; column < layerSize; ++column) {
        int z = 0;
        while (z <= groundLayers[column] && !map.cells[column + z * layerSize].terrain())
            ++z;
        if (z <= groundLayers[column] &&
            voxels.isFacingUp(column + z * layerSize, kMinGroundCosine))
            layers[column] = z;
    }
    return layers;
}

bool isGroundCover(Material material) {
    return material.kind() == MaterialKind::Grass || material.kind() == MaterialKind::Crop;
}

} // namespace

std::vector<int> findGroundLayers(const VoxelScene& voxels, const CellPredicate& isWater) {
    std::vector<int> layers = findLowestUpwardLayers(voxels, isWater);
    const auto width = static_cast<std::uint32_t>(voxels.coverage.grid.width());
    fire::DisjointSet patches(layers.size());
    for (std::uint32_t column = 0; column < layers.size(); ++column) {
        const auto join = [&](std::uint32_t other) {
            if (std::min(layers[column], layers[other]) >= 0 &&
                std::abs(layers[column] - layers[other]) <= kMaxGroundStep)
                patches.unite(column, other);
        };
        if (column % width > 0)
            join(column - 1);
        if (column >= width)
            join(column - width);
    }

    struct Patch {
        std::int64_t area = 0;
        std::int64_t minLayer = Grid::kMaxSide;
    };
    std::vector<Patch> statistics(layers.size());
    std::int64_t totalArea = 0;
    for (std::uint32_t column = 0; column < layers.size(); ++column) {
        Patch& patch = statistics[patches.findRoot(column)];
        patch = {patch.area + 1, std::min<std::int64_t>(patch.minLayer, layers[column])};
        totalArea += layers[column] >= 0 ? 1 : 0;
    }
    for (std::uint32_t column = 0; column < layers.size(); ++column) {
        // Ground is a sixteenth of the whole, and four times as wide as it is high.
        const auto [area, minLayer] = statistics[patches.findRoot(column)];
        if (16 * area < totalArea || 16 * (minLayer + 1) * (minLayer + 1) > area)
            layers[column] = -1;
    }
    return layers;
}

void completeGround(FireMap& map, const VoxelScene& voxels, std::span<const int> groundLayers) {
    const auto layerSize = static_cast<std::uint32_t>(groundLayers.size());
    const std::vector<int> sheetLayers = findSheetLayers(map, voxels, groundLayers);
    for (int z = voxels.box.size.depth - 2; z >= 0; --z) {
        for (std::uint32_t column = 0; column < layerSize; ++column) {
            const std::uint32_t cell = column + z * layerSize;
            const std::uint32_t above = cell + layerSize;
            const bool isCovered = map.cells[above] != cells::kAir && !map.cells[above].canBurn();
            if (z < sheetLayers[column] || (isCovered && isGroundCover(map.materials[cell]))) {
                map.cells[cell] = getDefaultCell(MaterialKind::Soil);
                map.materials[cell] = Material({.kind = MaterialKind::Soil});
            } else if (map.cells[cell] == cells::kAir &&
                       map.materials[above].kind() == MaterialKind::Water &&
                       (voxels.coverage.isEmpty(above) ||
                        voxels.isFacingUp(above, kMinLevelCosine))) {
                map.cells[cell] = map.cells[above];
                map.materials[cell] = map.materials[above];
            }
        }
    }
}

} // namespace wildfire::gltf
