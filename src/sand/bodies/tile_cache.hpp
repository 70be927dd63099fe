// The host's copy of the tiles that one update of the bodies reads and edits.
#pragma once

#include "sand/cell_reader.hpp"

#include <array>

namespace wildfire::sand {

/// A bit for each cell of a tile: one word per row, with x = 0 in the lowest bit.
using TileMask = std::array<std::uint32_t, kTileSide>;

/// What the bodies need to know about a material.
struct BodyMaterial {
    SandPhase phase = SandPhase::Solid; ///< Empty counts as a gas.
    int density = 0;
    int viscosity = 0; ///< The inverse of its `flow`.
};

/// Rectangles of the grid, and their words, one rectangle after another.
struct WordWrites {
    std::vector<SandRect> rects;
    std::vector<SandWord> words;
};

/// Takes positions in the world. A cell that was not fetched, or is outside the grid, is a wall.
class TileCache {
public:
    /// Names a cell until the next start().
    using Index = std::uint32_t;

    /// Forgets every tile.
    void start(const SandParams& grid, const SandMaterials& set);

    void requestWords(const SandRect& rect);

    /// For the tile with this number of tiles.h. It must follow every requestWords.
    void requestMaterials(std::uint32_t tile);

    /// Makes one readback.
    void fetch(CellReader& reader);

    Index find(SandPoint position) const {
        const std::uint32_t x = position.x - grid_.originX;
        const std::uint32_t y = position.y - grid_.originY;
        if (x >= grid_.width || y >= grid_.height)
            return 0;
        const std::uint32_t slot =
            slots_[(((y / kTileSide) + 1) * columnCount_) + (x / kTileSide) + 1];
        if (slot >= wordSlotCount_)
            return 0;
        return (slot * kTileCellCount) + (y % kTileSide * kTileSide) + (x % kTileSide);
    }

    /// Every Index is below this.
    std::size_t getIndexCount() const { return words_.size(); }
    static bool isFetched(Index index) { return index >= kTileCellCount; }

    SandWord getWord(Index index) const { return words_[index]; }
    SandId getId(Index index) const { return static_cast<SandId>(words_[index]); }
    const BodyMaterial& getMaterial(SandId id) const { return materials_[id]; }
    const BodyMaterial& getMaterialAt(SandPoint position) const {
        return materials_[getId(find(position))];
    }
    bool isSolid(Index index) const { return materials_[getId(index)].phase == SandPhase::Solid; }

    void setWord(Index index, SandWord word) {
        words_[index] = word;
        setBit(editedRows_, index);
    }

    /// Marks a cell as part of a body.
    void setOwned(Index index) { setBit(ownedRows_, index); }
    bool isOwned(Index index) const {
        return ((ownedRows_[index / kTileSide] >> (index % kTileSide)) & 1U) != 0;
    }

    /// The materials of a requested tile, with kSandEmpty for the cells of bodies. Those outside
    /// the grid have the id after the set's last.
    void copyTerrain(std::uint32_t tile, std::span<SandId, kTileCellCount> ids) const;

    /// Appends the bounding rectangle of each tile's edits.
    void appendWrites(WordWrites& writes) const;

    const SandParams& grid() const { return grid_; }
    std::uint64_t getLoadBytes() const;
    std::uint64_t getHeapBytes() const;

private:
    static void setBit(std::vector<std::uint32_t>& rows, Index index) {
        rows[index / kTileSide] |= 1U << (index % kTileSide);
    }

    void requestTile(std::uint32_t tile);

    SandParams grid_ = {};
    std::uint32_t columnCount_ = 0;
    std::array<BodyMaterial, 256> materials_ = {};

    /// By tile number. Slot 0 is a tile of wall, and the slots with words precede the others.
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint32_t> tiles_; ///< By slot, from slot 1.
    std::uint32_t wordSlotCount_ = 1;

    std::vector<SandRect> rects_; ///< Of `tiles_`, not clipped to the grid.
    std::vector<SandWord> words_;
    std::vector<SandId> ids_;
    std::vector<std::uint32_t> editedRows_;
    std::vector<std::uint32_t> ownedRows_;
};

/// Calls `visit(tile)` with the number of each tile of the grid that overlaps a rectangle of the
/// world.
template <typename Visit>
void forEachOverlappedTile(const SandParams& grid, const SandRect& rect, const Visit& visit) {
    const SandPoint origin = getWorldOrigin(grid);
    const std::int64_t x = std::int64_t{rect.x} - origin.x;
    const std::int64_t y = std::int64_t{rect.y} - origin.y;
    const std::int64_t right = std::min<std::int64_t>(x + rect.width, grid.width);
    const std::int64_t bottom = std::min<std::int64_t>(y + rect.height, grid.height);
    for (std::int64_t row = std::max<std::int64_t>(y, 0) / kTileSide; row * kTileSide < bottom;
         ++row) {
        for (std::int64_t column = std::max<std::int64_t>(x, 0) / kTileSide;
             column * kTileSide < right; ++column)
            visit(static_cast<std::uint32_t>(((row + 1) * tilesAlong(grid.width)) + column + 1));
    }
}

} // namespace wildfire::sand
