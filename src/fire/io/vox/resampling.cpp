#include "fire/io/vox/passes.hpp"

#include "fire/model/fuel_resampling.hpp"

namespace wildfire::vox {
namespace {

bool isFuelVoxel(Voxel voxel) {
    return getDefaultCell(voxel.kind()).canBurn();
}

void writeCell(FireMap& map, std::uint32_t cellIndex, Voxel voxel,
               const PaletteMaterials& palette) {
    if (voxel.index == 0)
        return;
    auto [colour, fireMaterial] = palette[voxel.index];
    if (fireMaterial && map.fireMaterials.at(*fireMaterial).kind != voxel.kind())
        fireMaterial.reset();
    map.cells[cellIndex] =
        fireMaterial ? map.fireMaterials.getCell(*fireMaterial) : getDefaultCell(voxel.kind());
    map.materials[cellIndex] =
        Material({.kind = voxel.kind(), .colour = colour, .fireMaterial = fireMaterial});
}

/// The votes of one block's voxels. Visible voxels outweigh buried ones, so that a cell keeps the
/// grass or the roof of its block.
struct BlockVotes {
    levels::Histogram<Voxel> fuel;
    levels::Histogram<Voxel> nonFuel;

    levels::FuelCoverage count(const VoxelGrid& voxels, const Box& block) {
        constexpr std::uint64_t kVisibleWeight = 1 << 16;
        fuel.clear();
        nonFuel.clear();
        bool hasAir = false;
        forEachPosition(block, [&](Position position) {
            const Voxel voxel = voxels.get(position);
            if (voxel.index == 0) {
                hasAir = true;
                return;
            }
            const bool isVisible = voxels.isOpen({position.x, position.y, position.z + 1}) ||
                                   voxels.hasOpenSide(position);
            (isFuelVoxel(voxel) ? fuel : nonFuel).add(voxel, isVisible ? kVisibleWeight : 1);
        });
        // Air has no vote, but it can separate fuel.
        const auto coverage = levels::classifyCoverage(fuel.totalWeight(), nonFuel.totalWeight());
        return coverage == levels::FuelCoverage::Full && hasAir ? levels::FuelCoverage::Majority
                                                                : coverage;
    }
};

} // namespace

void fillMap(FireMap& map, const VoxelGrid& voxels, int factor, const PaletteMaterials& palette) {
    const Grid& grid = map.grid;
    if (factor == 1) {
        voxels.forEachVoxel([&](Position position, Voxel voxel) {
            writeCell(map, grid.index(position), voxel, palette);
        });
        return;
    }

    std::vector<bool> isOccupied(grid.cellCount());
    voxels.forEachVoxel([&](Position position, Voxel) {
        isOccupied[grid.index(position.x / factor, position.y / factor, position.z / factor)] =
            true;
    });
    std::vector<levels::FuelCoverage> coverage(grid.cellCount());
    std::vector<Voxel> fuelVoxels(grid.cellCount());
    BlockVotes votes;
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        if (!isOccupied[index])
            continue;
        coverage[index] =
            votes.count(voxels, levels::getBlock(grid.position(index), factor, voxels.size()));
        fuelVoxels[index] = votes.fuel.findMode();
        writeCell(map, index, votes.nonFuel.findMode(), palette);
    }

    const levels::FuelMask mask = {
        voxels.size(), [&](Position position) { return isFuelVoxel(voxels.get(position)); }};
    const std::vector<bool> isFuel = levels::resampleFuel(mask, factor, grid, std::move(coverage));
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        if (isFuel[index])
            writeCell(map, index, fuelVoxels[index], palette);
    }
}

} // namespace wildfire::vox
