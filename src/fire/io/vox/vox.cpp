#include <wildfire/level.hpp>

#include "base/error_context.hpp"
#include "base/fields.hpp"
#include "fire/io/vox/passes.hpp"
#include "fire/io/vox/scene_graph.hpp"
#include "fire/model/material_rules.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <limits>

namespace wildfire {
namespace vox {
namespace {

/// The bounding box of the models, including their empty voxels.
struct Extent {
    Int64x3 min = {};
    Int64x3 sides = {};

    levels::Sides getSides(int factor) const {
        using levels::downsampleSide;
        return {downsampleSide(sides[0], factor), downsampleSide(sides[1], factor),
                downsampleSide(sides[2], factor) + levels::kHeadroom};
    }
};

Extent computeExtent(std::span<const Instance> instances) {
    Int64x3 min;
    Int64x3 max;
    min.fill(std::numeric_limits<std::int64_t>::max());
    max.fill(std::numeric_limits<std::int64_t>::min());
    for (const Instance& instance : instances) {
        const Int64x3& size = instance.model->size;
        for (const Int64x3& corner :
             {instance.transformVoxel({}),
              instance.transformVoxel({size[0] - 1, size[1] - 1, size[2] - 1})}) {
            for (int axis = 0; axis < 3; ++axis) {
                min[axis] = std::min(min[axis], corner[axis]);
                max[axis] = std::max(max[axis], corner[axis]);
            }
        }
    }
    return {min, {max[0] - min[0] + 1, max[1] - min[1] + 1, max[2] - min[2] + 1}};
}

/// Places the models at full resolution, and adds each palette index's voxels to `counts`.
VoxelGrid rasterise(std::span<const Instance> instances, const Extent& extent,
                    std::array<std::uint64_t, kPaletteSize>& counts) {
    VoxelGrid grid(extent.sides);
    for (const Instance& instance : instances) {
        const std::span<const std::byte> voxels = instance.model->voxels;
        for (std::size_t offset = 0; offset < voxels.size(); offset += kVoxelBytes) {
            const auto getByte = [&](int byteIndex) {
                return std::to_integer<std::uint8_t>(voxels[offset + byteIndex]);
            };
            const Int64x3 transformed =
                instance.transformVoxel({getByte(0), getByte(1), getByte(2)});
            const auto getCoordinate = [&](int axis) {
                return static_cast<int>(transformed[axis] - extent.min[axis]);
            };
            ++counts[getByte(3)];
            if (getByte(3) != 0)
                grid.set({getCoordinate(0), getCoordinate(1), getCoordinate(2)},
                         {.index = getByte(3)});
        }
    }
    return grid;
}

/// Gives each voxel the kind of its palette entry in `level`, and deletes those that are air. A
/// voxel that has a guessed kind of its own keeps it, unless a rule names the entry.
void assignKinds(VoxelGrid& voxels, const File& file, Level& level) {
    std::array<MaterialUse, kPaletteSize> uses = {};
    for (int index = 1; index < kPaletteSize; ++index) {
        const auto use =
            std::ranges::find(level.materials, file.palette[index].number, &MaterialUse::number);
        if (use != level.materials.end())
            uses[index] = *use;
    }
    std::array<std::uint64_t, kPaletteSize> exceptionCounts = {};
    voxels.forEachVoxel([&](Position position, Voxel voxel) {
        const MaterialUse& use = uses[voxel.index];
        const MaterialKind kind =
            use.isGuess && voxel.kind() != MaterialKind::Air ? voxel.kind() : use.kind;
        exceptionCounts[voxel.index] += kind != use.kind ? 1 : 0;
        voxels.set(position, kind == MaterialKind::Air ? Voxel{} : voxel.withKind(kind));
    });
    for (int index = 1; index < kPaletteSize; ++index) {
        if (exceptionCounts[index] > 0)
            level.notices.push_back(formatText("{} voxels of palette entry {} are {}",
                                               exceptionCounts[index], uses[index].number,
                                               uses[index].kind == MaterialKind::Water
                                                   ? "in no body of water, and are read as building"
                                                   : "in a body of water, and are read as water"));
    }
}

PaletteMaterials listPaletteMaterials(const File& file, const Level& level) {
    PaletteMaterials palette;
    for (int index = 1; index < kPaletteSize; ++index) {
        const PaletteEntry& entry = file.palette[index];
        palette[index].colour = entry.colour;
        const auto use = std::ranges::find(level.materials, entry.number, &MaterialUse::number);
        if (use != level.materials.end())
            palette[index].fireMaterial = level.map.fireMaterials.findIndex(use->fireMaterial);
    }
    return palette;
}

std::vector<Instance> listVisibleInstances(const File& file, int frame) {
    if (file.models.empty())
        fail(ErrorCode::BadFile, "it holds no model");
    if (frame > findLastFrame(file))
        fail(ErrorCode::InvalidArgument, "it has no frame {}; its frames are 0 to {}", frame,
             findLastFrame(file));
    std::vector<Instance> instances = listInstances(file, frame);
    std::erase_if(instances,
                  [](const Instance& instance) { return instance.model->voxels.empty(); });
    return instances;
}

Level readLevel(std::span<const std::byte> bytes, const VoxSettings& settings) {
    validateFields(settings);
    const File file = readChunks(bytes);
    const std::vector<Instance> instances = listVisibleInstances(file, settings.frame);
    if (instances.empty())
        fail(ErrorCode::BadFile, "it has no voxels, or all of them are hidden");

    const Extent extent = computeExtent(instances);
    std::array<std::uint64_t, kPaletteSize> counts = {};
    VoxelGrid voxels = rasterise(instances, extent, counts);
    if (*std::max_element(counts.begin() + 1, counts.end()) == 0)
        fail(ErrorCode::BadFile, "all of its voxels have the empty palette index 0");

    const int factor = levels::findDownsampleFactor(
        settings.maxCells, [&](int candidate) { return extent.getSides(candidate); });
    const auto [width, height, depth] = extent.getSides(factor);
    Level level = {
        FireMap({static_cast<int>(width), static_cast<int>(height), static_cast<int>(depth)})};
    level.map.fireMaterials = settings.fireMaterials;
    if (factor > 1)
        level.notices.push_back(
            levels::formatResamplingNotice(extent.getSides(1), factor, settings.maxCells));
    if (findLastFrame(file) > 0)
        level.notices.push_back(formatText("it has frames 0 to {}; this is frame {}",
                                           findLastFrame(file), settings.frame));

    const std::array<MaterialKind, kPaletteSize> kinds = inferKinds(file, voxels);
    for (int index = 1; index < kPaletteSize; ++index) {
        const PaletteEntry& entry = file.palette[index];
        if (counts[index] > 0)
            level.materials.push_back({entry.number, entry.colour, counts[index], kinds[index]});
    }
    levels::applyRules(settings.materials, "palette entry in use", level);
    assignKinds(voxels, file, level);
    adjustGroundCover(voxels);
    fillMap(level.map, voxels, factor, listPaletteMaterials(file, level));
    return level;
}

} // namespace
} // namespace vox

Level readVox(const Source& source, const VoxSettings& settings) {
    Level level =
        callWithContext(source.name, [&] { return vox::readLevel(source.bytes, settings); });
    level.map.name = formats::getFileStem(source.name);
    return level;
}

} // namespace wildfire
