// Infers the material kind of each palette entry from its colour and the positions of its voxels.

#include "fire/io/vox/passes.hpp"

#include <algorithm>

namespace wildfire::vox {
namespace {

/// Counts of an entry's voxels.
struct Usage {
    std::uint64_t all = 0;
    std::uint64_t exposed = 0;
    std::uint64_t lying = 0;  ///< Open above, and on a solid column or on another hue.
    std::uint64_t ground = 0; ///< Open above, and part of the terrain's surface.
    std::uint64_t level = 0;  ///< Of those, the ones that are flush with their surroundings.
    std::uint64_t pooled = 0; ///< Of those, the ones that markGround found, at any height.
};

/// Measures how voxels are used, from the flags that markGround sets.
struct UsageMeter {
    const VoxelGrid& voxels;
    const PaletteHues& hues;
    int lowTop = 0; ///< The highest layer of the model's lowest third.

    void addVoxel(Usage& usage, Position position, Voxel voxel) const {
        const auto [x, y, z] = position;
        const bool isTop = voxels.isOpen({x, y, z + 1});
        const bool isEdge = voxels.hasOpenSide(position);
        usage.all += 1;
        usage.exposed += isTop || isEdge || voxels.isOpen({x, y, z - 1}) ? 1 : 0;
        if (!isTop)
            return;
        usage.lying += isLying(voxels, hues, position) ? 1 : 0;
        if (!voxel.isGround && !(voxel.isRooted && z <= lowTop))
            return;
        const auto isLawn = [&](Position side) {
            return hues[voxels.get(side).index] == Hue::Green &&
                   voxels.isOpen({side.x, side.y, z + 1});
        };
        const bool isLevel = !isEdge || std::ranges::any_of(getSideNeighbours(position), isLawn);
        usage.ground += 1;
        usage.level += isLevel ? 1 : 0;
        usage.pooled += isLevel && voxel.isGround ? 1 : 0;
    }
};

/// A waterfall, the side of a deep sea or a building can expose more voxels than the surface does.
bool hasWaterSurface(const Usage& usage) {
    constexpr std::uint64_t kMinPoolArea = 16;
    return usage.pooled >= kMinPoolArea || (usage.pooled > 0 && usage.pooled * 8 >= usage.exposed);
}

MaterialKind inferKind(const PaletteEntry& entry, const Usage& usage) {
    const bool isBuried = usage.exposed * 4 < usage.all;
    const bool isGround = usage.ground * 2 >= usage.exposed;
    switch (classifyHue(entry.colour)) {
    case Hue::Green:
        return usage.lying * 2 >= usage.exposed ? MaterialKind::Grass : MaterialKind::Foliage;
    case Hue::Brown:
        return isGround || isBuried ? MaterialKind::Soil : MaterialKind::Trunk;
    case Hue::Sandy:
        // Sand lies flat, and hay is heaped.
        return usage.level * 2 >= usage.exposed ? MaterialKind::Path : MaterialKind::Goods;
    case Hue::Blue:
        return isGround || hasWaterSurface(usage) || (entry.isGlass && isBuried)
                   ? MaterialKind::Water
                   : MaterialKind::Building;
    case Hue::Grey:
        return isGround && !isBuried ? MaterialKind::Path : MaterialKind::Rock;
    default:
        return isGround ? MaterialKind::Path : MaterialKind::Building;
    }
}

} // namespace

std::array<MaterialKind, kPaletteSize> inferKinds(const File& file, VoxelGrid& voxels) {
    PaletteHues hues = {Hue::Other};
    for (int index = 1; index < kPaletteSize; ++index)
        hues[index] = classifyHue(file.palette[index].colour);
    const LayerRange layers = markGround(voxels, hues);
    const UsageMeter meter = {voxels, hues, layers.min + (layers.max - layers.min) / 3};
    std::array<Usage, kPaletteSize> usages = {};
    voxels.forEachVoxel([&](Position position, Voxel voxel) {
        meter.addVoxel(usages[voxel.index], position, voxel);
    });
    std::array<MaterialKind, kPaletteSize> kinds = {};
    for (int index = 1; index < kPaletteSize; ++index)
        kinds[index] = inferKind(file.palette[index], usages[index]);

    separateWater(voxels, hues, kinds, [&](std::span<const Position> component) {
        Usage usage;
        for (const Position position : component)
            meter.addVoxel(usage, position, voxels.get(position));
        return inferKind(file.palette[voxels.get(component.front()).index], usage);
    });
    return kinds;
}

} // namespace wildfire::vox
