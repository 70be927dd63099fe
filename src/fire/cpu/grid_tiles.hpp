// Reads of a CpuStorage by the grid's tiles, whatever the phase of its layout.
#pragma once

#include "fire/cpu/storage.hpp"

namespace wildfire::fire {

/// Assigns `gridTiles`, in ascending order, the tiles that the last `stepCount` ticks up to `step`
/// changed. The initial tick and a window move count as changing every tile.
void listChangedGridTiles(const CpuStorage& storage, std::uint64_t step, std::uint64_t stepCount,
                          std::vector<uint>& gridTiles);

/// The last step up to `step` that changed the tile.
uint findLastChange(const CpuStorage& storage, Coordinates gridTile, uint step);

/// Copies the 16 words from `start`, a row of a tile of the grid, to `target`. That is laid out as
/// a plane.
void copyGridRow(const TileLayout& layout, const std::uint8_t* plane, Coordinates start,
                 std::uint8_t* target);

/// One plane of one tile of the grid.
class GridTile {
public:
    /// A null `plane` reads as zero.
    GridTile(const TileLayout& layout, const std::uint8_t* plane, Coordinates gridTile);
    GridTile(const GridTile&) = delete;
    GridTile& operator=(const GridTile&) = delete;

    const std::uint8_t* getRow(uint row) const { return bytes_ + TileLayout::getRowOffset(row); }

private:
    alignas(cpu::kCacheLineBytes) std::array<std::uint8_t, kFullTileBytes> copy_;
    const std::uint8_t* bytes_ = copy_.data(); ///< Without a phase, it points into the plane.
};

} // namespace wildfire::fire
