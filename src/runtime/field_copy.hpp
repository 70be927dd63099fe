#pragma once

#include "base/checks.hpp"
#include "base/integers.hpp"

#include <wildfire/field_changes.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace wildfire {

[[noreturn]] inline void refuseChanges() {
    fail(ErrorCode::InvalidState, "changes() needs a field whose form is VisualForm::Host");
}

/// A field in host memory, which knows the tiles that changed. Tiles are numbered as cells are.
template <typename Texel, Size kTile>
class FieldCopy {
public:
    explicit FieldCopy(Size size)
        : grid_(size),
          tiles_({(size.width + kTile.width - 1) / kTile.width,
                  (size.height + kTile.height - 1) / kTile.height,
                  (size.depth + kTile.depth - 1) / kTile.depth}),
          texels_(tiles_.cellCount()),
          isChanged_(tiles_.cellCount()) {}

    /// Takes some tiles from a whole field.
    void absorbTiles(std::span<const Texel> field, std::span<const std::uint32_t> tiles) {
        for (const std::uint32_t tile : tiles)
            absorb(field, tile);
    }

    /// Takes the tiles that overlap `cells`.
    void absorbBox(std::span<const Texel> field, const Box& cells) {
        const auto& [origin, size] = cells;
        const Position first = {origin.x / kTile.width, origin.y / kTile.height,
                                origin.z / kTile.depth};
        const Size tileCounts = {divideRoundingUp(origin.x + size.width, kTile.width) - first.x,
                                 divideRoundingUp(origin.y + size.height, kTile.height) - first.y,
                                 divideRoundingUp(origin.z + size.depth, kTile.depth) - first.z};
        forEachRow(tiles_, {first, tileCounts}, [&](std::uint32_t firstTile) {
            for (std::uint32_t tile = firstTile; tile < firstTile + tileCounts.width; ++tile)
                absorb(field, tile);
        });
    }

    void absorbAll(std::span<const Texel> field) { absorbBox(field, {{}, grid_.size()}); }

    FieldChanges<Texel> takeChanges() {
        patches_.clear();
        packedCount_ = 0;
        std::ranges::sort(changedTiles_);
        for (const std::uint32_t tile : changedTiles_) {
            if (isChanged_[tile] != 0)
                pack(changedBoxFrom(tiles_.position(tile)));
        }
        changedTiles_.clear();
        return {patches_, std::span(packed_).first(packedCount_)};
    }

private:
    using TileTexels = std::array<Texel, std::size_t{kTile.width} * kTile.height * kTile.depth>;

    void absorb(std::span<const Texel> field, std::uint32_t tile) {
        const Box cells = getCellBox({tiles_.position(tile), {}});
        // No branch depends on these loads, so their cache misses overlap.
        TileTexels texels = {};
        copyBox(cells.size, &field[grid_.index(cells.origin.x, cells.origin.y, cells.origin.z)],
                grid_.size(), texels.data(), kTile);
        if (std::memcmp(&texels, &texels_[tile], sizeof texels) == 0)
            return;
        texels_[tile] = texels;
        if (std::exchange(isChanged_[tile], 1) == 0)
            changedTiles_.push_back(tile);
    }

    /// Copies `size` texels, at most a tile, between two arrays in the order of a grid.
    static void copyBox(Size size, const Texel* source, Size sourceSize, Texel* target,
                        Size targetSize) {
        for (std::ptrdiff_t z = 0; z < size.depth; ++z) {
            for (std::ptrdiff_t y = 0; y < size.height; ++y) {
                const Texel* from = source + (z * sourceSize.height + y) * sourceSize.width;
                Texel* to = target + (z * targetSize.height + y) * targetSize.width;
                if (size.width == kTile.width) // A constant length is copied inline.
                    std::memcpy(to, from, kTile.width * sizeof(Texel));
                else
                    std::memcpy(to, from, size.width * sizeof(Texel));
            }
        }
    }

    template <typename Visit>
    static void forEachRow(const Grid& grid, const Box& box, const Visit& visit) {
        for (int z = box.origin.z; z < box.origin.z + box.size.depth; ++z) {
            for (int y = box.origin.y; y < box.origin.y + box.size.height; ++y)
                visit(grid.index(box.origin.x, y, z));
        }
    }

    Box getCellBox(const Box& tiles) const {
        const Position origin = {tiles.origin.x * kTile.width, tiles.origin.y * kTile.height,
                                 tiles.origin.z * kTile.depth};
        return {origin,
                {std::min(tiles.size.width * kTile.width, grid_.width() - origin.x),
                 std::min(tiles.size.height * kTile.height, grid_.height() - origin.y),
                 std::min(tiles.size.depth * kTile.depth, grid_.depth() - origin.z)}};
    }

    bool isAllChanged(const Box& tiles) const {
        if (!tiles_.contains(tiles.origin.x, tiles.origin.y, tiles.origin.z))
            return false;
        bool all = true;
        forEachRow(tiles_, tiles, [&](std::uint32_t first) {
            all = all && std::memchr(&isChanged_[first], 0, tiles.size.width) == nullptr;
        });
        return all;
    }

    /// Grows along x, then y, then z, since each patch costs its host an upload.
    Box changedBoxFrom(Position corner) const {
        const auto [x, y, z] = corner;
        Size size;
        while (isAllChanged({{x + size.width, y, z}, {}}))
            ++size.width;
        while (isAllChanged({{x, y + size.height, z}, {size.width, 1, 1}}))
            ++size.height;
        while (isAllChanged({{x, y, z + size.depth}, {size.width, size.height, 1}}))
            ++size.depth;
        return {corner, size};
    }

    void pack(const Box& tiles) {
        const Box cells = getCellBox(tiles);
        const Grid patch(cells.size);
        patches_.push_back({cells, static_cast<std::uint32_t>(packedCount_)});
        packed_.resize(std::max(packed_.size(), packedCount_ + patch.cellCount()));
        forEachRow(tiles_, tiles, [&](std::uint32_t first) {
            for (std::uint32_t tile = first; tile < first + tiles.size.width; ++tile) {
                const auto [origin, size] = getCellBox({tiles_.position(tile), {}});
                const std::size_t offset =
                    patch.index(origin.x - cells.origin.x, origin.y - cells.origin.y,
                                origin.z - cells.origin.z);
                copyBox(size, texels_[tile].data(), kTile, &packed_[packedCount_ + offset],
                        cells.size);
                isChanged_[tile] = 0;
            }
        });
        packedCount_ += patch.cellCount();
    }

    Grid grid_;
    Grid tiles_;
    std::vector<TileTexels> texels_;
    std::vector<char> isChanged_;
    std::vector<std::uint32_t> changedTiles_;
    std::vector<FieldPatch> patches_;
    std::vector<Texel> packed_; ///< It never shrinks, so that it is not cleared again.
    std::size_t packedCount_ = 0;
};

} // namespace wildfire
