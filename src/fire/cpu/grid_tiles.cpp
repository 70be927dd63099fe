#include "fire/cpu/grid_tiles.hpp"

#include <cstring>
#include <numeric>

namespace wildfire::fire {

void listChangedGridTiles(const CpuStorage& storage, std::uint64_t step, std::uint64_t stepCount,
                          std::vector<uint>& gridTiles) {
    const TileLayout& layout = storage.layout;
    if (static_cast<uint>(step - storage.movedAt) < stepCount) {
        gridTiles.resize(tileCount(layout.shape));
        std::iota(gridTiles.begin(), gridTiles.end(), 0);
        return;
    }
    gridTiles.clear();
    storage.forEachChangedTile(step, stepCount, [&](uint storedIndex) {
        appendGridTiles(layout.shape, layout.phase, layout.findStoredTile(storedIndex), gridTiles);
    });
    sortAndDeduplicate(gridTiles);
}

uint findLastChange(const CpuStorage& storage, Coordinates gridTile, uint step) {
    const TileLayout& layout = storage.layout;
    const Coordinates first = {gridTile.x * kTileWidth, gridTile.y * kTileHeight,
                               gridTile.z * kTileDepth};
    const Coordinates last = layout.getTile(
        {first.x + kTileWidth - 1, first.y + kTileHeight - 1, first.z + kTileDepth - 1});
    uint age = step - storage.movedAt;
    forEachTileBetween(gridTile, last, layout.usedTiles, [&](Coordinates tile) {
        age = std::min(age, step - storage.getState(tile).changedAt);
    });
    return step - age;
}

void copyGridRow(const TileLayout& layout, const std::uint8_t* plane, Coordinates start,
                 std::uint8_t* target) {
    const std::uint8_t* west = plane + layout.getContainingRowOffset(start);
    const std::uint8_t* east =
        plane + layout.getContainingRowOffset({start.x + kTileWidth - 1, start.y, start.z});
    for (const std::size_t offset : {std::size_t{0}, kHighByteOffset}) {
        std::array<std::uint8_t, 2 * std::size_t{kTileWidth}> rows;
        std::memcpy(rows.data(), west + offset, kTileWidth);
        std::memcpy(&rows[kTileWidth], east + offset, kTileWidth);
        std::memcpy(target + offset, &rows[layout.phase.x], kTileWidth);
    }
}

GridTile::GridTile(const TileLayout& layout, const std::uint8_t* plane, Coordinates gridTile) {
    if (plane == nullptr) {
        copy_.fill(0);
    } else if (!layout.hasPhase()) {
        bytes_ = plane + layout.getTileOffset(gridTile);
    } else {
        const TileLayout gridLayout(layout.shape);
        for (uint row = 0; row < layout.layersInTile * kTileHeight; ++row)
            copyGridRow(layout, plane, gridLayout.getRowStart(gridTile, row),
                        &copy_[TileLayout::getRowOffset(row)]);
    }
}

} // namespace wildfire::fire
