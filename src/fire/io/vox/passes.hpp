// The passes that turn voxels into a map, by the file that defines them.
#pragma once

#include "fire/io/hue.hpp"
#include "fire/io/vox/voxel_grid.hpp"

#include <wildfire/fire/map.hpp>

#include <functional>
#include <span>

namespace wildfire::vox {

// ground.cpp

using levels::classifyHue;
using levels::Hue;
using PaletteHues = std::array<Hue, kPaletteSize>;

/// The lowest and the highest layer that have a voxel.
struct LayerRange {
    int min = 0;
    int max = 0;
};

/// Sets Voxel::isRooted and Voxel::isGround. `voxels` must not be empty.
LayerRange markGround(VoxelGrid& voxels, const PaletteHues& hues);

/// Whether the voxel is rooted or lies directly on another hue, as turf does and a crown does not.
bool isLying(const VoxelGrid& voxels, const PaletteHues& hues, Position position);

// water_bodies.cpp

using InferComponentKind = std::function<MaterialKind(std::span<const Position> component)>;

/// Sets the kind of each blue voxel in a body of water, and of every other voxel whose entry is
/// water in `entryKinds`, by connected component. Needs the flags of markGround, and keeps them.
void separateWater(VoxelGrid& voxels, const PaletteHues& hues,
                   std::span<const MaterialKind> entryKinds,
                   const InferComponentKind& inferComponentKind);

// kind_inference.cpp

/// The kind of each palette index. Sets the flags of `voxels`, as markGround does, and the kinds
/// of blue voxels, as separateWater does.
std::array<MaterialKind, kPaletteSize> inferKinds(const File& file, VoxelGrid& voxels);

// ground_cover.cpp

/// Makes grass, brush and crop connect as they appear to. Cover that is buried under a road, a wall
/// or water becomes soil, and the earth of a step between two covers becomes grass.
void adjustGroundCover(VoxelGrid& voxels);

// resampling.cpp

struct PaletteMaterial {
    int colour = 0;
    std::optional<int> fireMaterial = {}; ///< For those of its voxels that have the same kind.
};

using PaletteMaterials = std::array<PaletteMaterial, kPaletteSize>;

/// Writes `voxels` into a map of air, with `factor` voxels along each side of a cell.
void fillMap(FireMap& map, const VoxelGrid& voxels, int factor, const PaletteMaterials& palette);

} // namespace wildfire::vox
