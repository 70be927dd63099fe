// A scene's voxels at full resolution. Storage is sparse, because models may be far apart.
#pragma once

#include "fire/io/vox/chunks.hpp"

#include <wildfire/fire/material.hpp>

#include <algorithm>
#include <memory>

namespace wildfire::vox {

struct Voxel {
    std::uint8_t index = 0; ///< In the palette; 0 is empty.
    std::uint8_t kindBits : 4 = 0;
    // markGround sets the flags, and withKind clears them.
    std::uint8_t isRooted : 1 = 0; ///< Its column is solid down to the scene's lowest layer.
    std::uint8_t isGround : 1 = 0; ///< It is part of the terrain's surface.
    std::uint8_t isVisited : 1 = 0;

    MaterialKind kind() const { return static_cast<MaterialKind>(kindBits); }

    Voxel withKind(MaterialKind newKind) const {
        Voxel voxel = {.index = index};
        voxel.kindBits = static_cast<unsigned>(newKind) & 0xFU;
        return voxel;
    }

    bool operator==(const Voxel&) const = default;
};

inline std::array<Position, 4> getSideNeighbours(Position position) {
    const auto [x, y, z] = position;
    return {{{x - 1, y, z}, {x + 1, y, z}, {x, y - 1, z}, {x, y + 1, z}}};
}

class VoxelGrid {
public:
    /// An empty grid. Throws BadFile if `sides` are over the limit.
    explicit VoxelGrid(const Int64x3& sides);

    Size size() const { return size_; }

    bool containsColumn(Position position) const {
        return position.x >= 0 && position.y >= 0 && position.x < size_.width &&
               position.y < size_.height;
    }

    /// An empty voxel for a position outside the grid.
    Voxel get(Position position) const {
        if (!containsColumn(position) || position.z < 0 || position.z >= size_.depth)
            return {};
        const Brick* brick = bricks_[getBrickIndex(position)].get();
        return brick != nullptr ? (*brick)[getOffsetInBrick(position)] : Voxel{};
    }

    /// `position` must be inside the grid. Throws BadFile at the limit on memory.
    void set(Position position, Voxel voxel);

    /// Whether `position` is air. There is air above the grid, but none beside or below it.
    bool isOpen(Position position) const {
        return containsColumn(position) && position.z >= 0 && get(position).index == 0;
    }

    bool hasOpenSide(Position position) const {
        return std::ranges::any_of(getSideNeighbours(position),
                                   [&](Position side) { return isOpen(side); });
    }

    /// Calls `visit(position, voxel)` for each non-empty voxel. Within a column, z ascends. `visit`
    /// may replace non-empty voxels.
    template <typename Visit>
    void forEachVoxel(const Visit& visit) const {
        for (std::size_t index = 0; index < bricks_.size(); ++index) {
            const Brick* brick = bricks_[index].get();
            if (brick == nullptr)
                continue;
            const Position origin = getBrickOrigin(index);
            for (int offset = 0; offset < kBrickVolume; ++offset) {
                if (const Voxel voxel = (*brick)[offset]; voxel.index != 0)
                    visit(Position{origin.x + offset % kBrickSide,
                                   origin.y + offset / kBrickSide % kBrickSide,
                                   origin.z + offset / (kBrickSide * kBrickSide)},
                          voxel);
            }
        }
    }

private:
    static constexpr int kBrickSide = 16;
    static constexpr int kBrickVolume = kBrickSide * kBrickSide * kBrickSide;
    using Brick = std::array<Voxel, kBrickVolume>;

    std::size_t getBrickIndex(Position position) const {
        const auto [x, y, z] = position;
        return x / kBrickSide +
               brickCounts_.width * (y / kBrickSide + brickCounts_.height * (z / kBrickSide));
    }

    static std::size_t getOffsetInBrick(Position position) {
        const auto [x, y, z] = position;
        return x % kBrickSide + kBrickSide * (y % kBrickSide + kBrickSide * (z % kBrickSide));
    }

    Position getBrickOrigin(std::size_t brickIndex) const;

    Size size_;
    Size brickCounts_;
    std::vector<std::unique_ptr<Brick>> bricks_; ///< Null where every voxel is empty.
    std::size_t allocatedBrickCount_ = 0;
};

} // namespace wildfire::vox
