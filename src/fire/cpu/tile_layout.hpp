// The layout of the fire solver's state in host memory.
//
// A plane holds 16 bits for each cell, tile by tile. A tile's layer is the low bytes of its 8 rows
// of 16 cells, and then their high bytes, so a vector loads one field of whole rows. Padding cells
// are 0. After the last tile comes one that is always 0, which stands for every position outside
// the grid.
//
// A window move leaves the cells that it keeps where they are, so the layout's tiles may be offset
// from the grid's by Placement::phase. A row of a tile may then start before the grid.
#pragma once

#include "cpu/prefetch.hpp"
#include "cpu/zeroed_array.hpp"
#include "fire/placement.hpp"

#include <algorithm>
#include <cstddef>

namespace wildfire::fire {

/// One bit for each row of a tile: 8 for each layer, from the bottom.
using RowSet = std::uint32_t;

inline constexpr uint kTileRows = kTileHeight * kTileDepth;
inline constexpr RowSet kAllRows = ~RowSet{0};
inline constexpr RowSet kSouthernRows = 0x01010101;

inline constexpr std::size_t kHighByteOffset = std::size_t{kTileWidth} * kTileHeight;
inline constexpr std::size_t kLayerBytes = 2 * kHighByteOffset;
inline constexpr std::size_t kFullTileBytes = kTileDepth * kLayerBytes;

/// A grid of one layer of tiles has no phase along z: that would multiply its memory, and such a
/// move replaces at least a quarter of it anyway.
inline Torus makeCpuTorus(Shape shape, bool hasWindow) {
    if (!hasWindow)
        return Torus(shape);
    return Torus(shape,
                 {kTileWidth - 1, kTileHeight - 1, shape.depth > kTileDepth ? kTileDepth - 1 : 0});
}

struct TileLayout : Torus {
    explicit TileLayout(const Torus& torus)
        : Torus(torus),
          layersInTile(std::min(shape.depth, kTileDepth)),
          tileBytes(layersInTile * kLayerBytes),
          outsideOffset(getTileCount() * tileBytes),
          usedTiles(countTilesAlongAxes(shape)) {}

    /// The layout whose tiles are the grid's.
    explicit TileLayout(Shape cellShape) : TileLayout(Torus(cellShape)) {}

    void setPlacement(const Placement& placement) {
        rotation = placement.rotation;
        phase = placement.phase;
        usedTiles = countTilesAlongAxes(shape, phase);
    }

    bool hasPhase() const { return phase != Coordinates(); }

    bool containsCell(Coordinates cell) const {
        return cell.x < shape.width && cell.y < shape.height && cell.z < shape.depth;
    }
    bool containsTile(Coordinates tile) const {
        return tile.x < usedTiles.width && tile.y < usedTiles.height && tile.z < usedTiles.depth;
    }

    uint getCellIndex(Coordinates cell) const { return getLinearIndex(shape, cell); }
    uint getTileIndex(Coordinates tile) const { return getLinearIndex(tiles, tile); }
    Coordinates getCellPosition(uint index) const { return getCoordinates(shape, index); }
    Coordinates getTilePosition(uint index) const { return getCoordinates(tiles, index); }

    /// These convert between a tile and the index at which it is stored.
    uint getStoredIndex(Coordinates tile) const {
        return getTileIndex(rotate(tile, rotation, tiles));
    }
    uint getStoredIndex(uint tile) const {
        return rotation == Coordinates() ? tile : getStoredIndex(getTilePosition(tile));
    }
    Coordinates findStoredTile(uint storedIndex) const {
        return unrotate(getTilePosition(storedIndex), rotation, tiles);
    }

    Coordinates getTile(Coordinates cell) const {
        return {(cell.x + phase.x) / kTileWidth, (cell.y + phase.y) / kTileHeight,
                (cell.z + phase.z) / kTileDepth};
    }

    /// The cell's bit index in its tile's RowSet.
    uint getRow(Coordinates cell) const {
        return (cell.z + phase.z) % kTileDepth * kTileHeight + (cell.y + phase.y) % kTileHeight;
    }

    /// The cell's index in that row.
    uint getColumn(Coordinates cell) const { return (cell.x + phase.x) % kTileWidth; }

    Coordinates getRowStart(Coordinates tile, uint row) const {
        return {tile.x * kTileWidth - phase.x, tile.y * kTileHeight + row % kTileHeight - phase.y,
                tile.z * kTileDepth + row / kTileHeight - phase.z};
    }

    /// The rows of the tile that have a cell of the grid.
    RowSet getValidRows(Coordinates tile) const {
        if (!containsTile(tile))
            return 0;
        const uint endRow = std::min(shape.height + phase.y - tile.y * kTileHeight, kTileHeight);
        const uint endLayer = std::min(shape.depth + phase.z - tile.z * kTileDepth, kTileDepth);
        const RowSet layers = (kSouthernRows >> kTileHeight * (kTileDepth - endLayer)) &
                              (kSouthernRows << kTileHeight * (tile.z == 0 ? phase.z : 0));
        return ((1U << endRow) - (1U << (tile.y == 0 ? phase.y : 0))) * layers;
    }

    /// The offset of a row's first low byte from the start of its tile.
    static std::size_t getRowOffset(uint row) {
        return row / kTileHeight * kLayerBytes + row % kTileHeight * std::size_t{kTileWidth};
    }

    /// Offsets in a plane. These three accept a position outside the grid.
    std::size_t getTileOffset(Coordinates tile) const {
        return containsTile(tile) ? getStoredIndex(tile) * tileBytes : outsideOffset;
    }
    std::size_t getContainingRowOffset(Coordinates cell) const {
        if (cell.y >= shape.height || cell.z >= shape.depth)
            return outsideOffset;
        return getTileOffset(getTile(cell)) + getRowOffset(getRow(cell));
    }
    std::size_t getCellOffset(Coordinates cell) const {
        return containsCell(cell) ? getContainingRowOffset(cell) + getColumn(cell) : outsideOffset;
    }

    /// For tiles that are too far apart for the processor to predict. `plane` may be null.
    void prefetchTile(const std::uint8_t* plane, std::size_t tileOffset) const {
        for (std::size_t line = 0; plane != nullptr && line < tileBytes;
             line += cpu::kCacheLineBytes)
            cpu::prefetch(plane + tileOffset + line);
    }

    uint layersInTile; ///< Fewer than kTileDepth in a shallow grid.
    std::size_t tileBytes;
    std::size_t outsideOffset;
    Shape usedTiles; ///< Those that have a cell of the grid.
    Coordinates rotation = {};
    Coordinates phase = {};
};

/// `lowByte` points into a plane.
inline uint loadWord(const std::uint8_t* lowByte) {
    return lowByte[0] | uint{lowByte[kHighByteOffset]} << 8U;
}

inline void storeWord(std::uint8_t* lowByte, uint word) {
    lowByte[0] = static_cast<std::uint8_t>(word);
    lowByte[kHighByteOffset] = static_cast<std::uint8_t>(word >> 8U);
}

} // namespace wildfire::fire
