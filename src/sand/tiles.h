// How both back ends divide a grid into tiles, for C++ and GLSL.
//
// Tiles are numbered row by row. Tile (0, 0) lies above and to the left of the grid, and every cell
// outside the grid holds a wall that never changes, so no rule tests a bound.
//
// Tiles are stored as a torus, rotated by the world origin, so that a window move leaves the tiles
// that it keeps where they are. Without a window, a tile's stored index is its number.
#ifndef WILDFIRE_SAND_TILES_H
#define WILDFIRE_SAND_TILES_H

#include "sand/cell.h"
#include "sand/rule/phase.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

const uint kTileSide = 32u;
const uint kTileCellCount = kTileSide * kTileSide;

struct SandParams {
    uint width;
    uint height;
    uint tick; // The low 32 bits.
    uint seed;
    uint originX; // The world position of cell (0, 0), in two's complement.
    uint originY;
    uint rotation;    // Where tile (0, 0) is stored, as x + 65536 * y.
    uint indexStride; // Of getDigestIndex, between rows.
};

// With a border of one tile on each side.
SAND_FUNCTION uint tilesAlong(uint cells) {
    return (cells + kTileSide - 1u) / kTileSide + 2u;
}

SAND_FUNCTION uint getRotationX(SandParams grid) {
    return grid.rotation & 0xffffu;
}

SAND_FUNCTION uint getRotationY(SandParams grid) {
    return grid.rotation >> 16u;
}

// The sum must be below twice `modulus`.
SAND_FUNCTION uint addModulo(uint value, uint addend, uint modulus) {
    return value + addend >= modulus ? value + addend - modulus : value + addend;
}

SAND_FUNCTION uint getStoredTile(SandParams grid, uint column, uint row) {
    uint columnCount = tilesAlong(grid.width);
    return addModulo(row, getRotationY(grid), tilesAlong(grid.height)) * columnCount +
           addModulo(column, getRotationX(grid), columnCount);
}

// The stored index of the tile that holds a cell of the grid.
SAND_FUNCTION uint getStoredTileOfCell(SandParams grid, uint x, uint y) {
    return getStoredTile(grid, x / kTileSide + 1u, y / kTileSide + 1u);
}

// Whether a tile is in the grid and touches the border.
SAND_FUNCTION bool isEdgeTile(SandParams grid, uint column, uint row) {
    uint lastColumn = tilesAlong(grid.width) - 2u;
    uint lastRow = tilesAlong(grid.height) - 2u;
    return column - 1u < lastColumn && row - 1u < lastRow &&
           (column == 1u || column == lastColumn || row == 1u || row == lastRow);
}

// The index that keys a cell's terms of the digest. Without a window it is y * width + x.
SAND_FUNCTION uint getDigestIndex(SandParams grid, uint x, uint y) {
    return (y + grid.originY) * grid.indexStride + x + grid.originX;
}

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
