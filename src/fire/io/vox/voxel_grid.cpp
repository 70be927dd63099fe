#include "fire/io/vox/voxel_grid.hpp"

#include "base/checks.hpp"
#include "fire/model/material_rules.hpp"

namespace wildfire::vox {
namespace {

constexpr std::int64_t kMaxBrickCount = 1 << 22;          ///< 32 MiB of pointers.
constexpr std::size_t kMaxAllocatedBrickCount = 1U << 18; ///< 2 GiB of voxels.

} // namespace

VoxelGrid::VoxelGrid(const Int64x3& sides) {
    std::int64_t brickCount = 1;
    for (const std::int64_t side : sides) {
        brickCount *= std::min(levels::downsampleSide(side, kBrickSide), kMaxBrickCount + 1);
        if (brickCount > kMaxBrickCount)
            fail(ErrorCode::BadFile,
                 "its models span {}x{}x{} voxels, more than the limit of {} in all", sides[0],
                 sides[1], sides[2], kMaxBrickCount * kBrickVolume);
    }
    const auto divideSides = [&](int divisor) {
        return Size{static_cast<int>(levels::downsampleSide(sides[0], divisor)),
                    static_cast<int>(levels::downsampleSide(sides[1], divisor)),
                    static_cast<int>(levels::downsampleSide(sides[2], divisor))};
    };
    size_ = divideSides(1);
    brickCounts_ = divideSides(kBrickSide);
    bricks_.resize(brickCount);
}

void VoxelGrid::set(Position position, Voxel voxel) {
    std::unique_ptr<Brick>& brick = bricks_[getBrickIndex(position)];
    if (!brick) {
        if (++allocatedBrickCount_ > kMaxAllocatedBrickCount)
            fail(ErrorCode::BadFile,
                 "its voxels occupy more than the limit of {0} cubes of {1}x{1}x{1}",
                 kMaxAllocatedBrickCount, kBrickSide);
        brick = std::make_unique<Brick>();
    }
    (*brick)[getOffsetInBrick(position)] = voxel;
}

Position VoxelGrid::getBrickOrigin(std::size_t brickIndex) const {
    const auto index = static_cast<int>(brickIndex);
    const int row = index / brickCounts_.width;
    return {index % brickCounts_.width * kBrickSide, row % brickCounts_.height * kBrickSide,
            row / brickCounts_.height * kBrickSide};
}

} // namespace wildfire::vox
