// How a grid maps to the world and to its storage, and the geometry of boxes.
#pragma once

#include "fire/rule/constants.h"

#include <wildfire/fire/box.hpp>

#include <algorithm>
#include <optional>

namespace wildfire::fire {

/// In cells or in tiles. A negative coordinate wraps to a large value.
struct Coordinates {
    uint x = 0;
    uint y = 0;
    uint z = 0;

    bool operator==(const Coordinates&) const = default;
};

inline Coordinates toCoordinates(Position position) {
    return {static_cast<uint>(position.x), static_cast<uint>(position.y),
            static_cast<uint>(position.z)};
}

inline Position toPosition(Coordinates coordinates) {
    return {static_cast<int>(coordinates.x), static_cast<int>(coordinates.y),
            static_cast<int>(coordinates.z)};
}

inline uint getLinearIndex(Shape size, Coordinates position) {
    return position.x + size.width * (position.y + size.height * position.z);
}

inline Coordinates getCoordinates(Shape size, uint index) {
    const uint row = index / size.width;
    return {index % size.width, row % size.height, row / size.height};
}

/// Where a tile is stored, among `tileCounts` tiles.
inline Coordinates rotate(Coordinates tile, Coordinates rotation, Shape tileCounts) {
    return {addModulo(tile.x, rotation.x, tileCounts.width),
            addModulo(tile.y, rotation.y, tileCounts.height),
            addModulo(tile.z, rotation.z, tileCounts.depth)};
}

inline Coordinates unrotate(Coordinates storedTile, Coordinates rotation, Shape tileCounts) {
    return rotate(storedTile,
                  {tileCounts.width - rotation.x, tileCounts.height - rotation.y,
                   tileCounts.depth - rotation.z},
                  tileCounts);
}

/// The tiles that a grid covers, if its first cell is at `phase` in the first tile.
inline Shape countTilesAlongAxes(Shape shape, Coordinates phase = {}) {
    return {divideUp(shape.width + phase.x, kTileWidth),
            divideUp(shape.height + phase.y, kTileHeight),
            divideUp(shape.depth + phase.z, kTileDepth)};
}

/// Calls `visit(tile)` from `min` to `max` inclusive, for those among `tileCounts` tiles.
template <typename Visit>
void forEachTileBetween(Coordinates min, Coordinates max, Shape tileCounts, const Visit& visit) {
    for (uint z = min.z; z <= std::min(max.z, tileCounts.depth - 1); ++z) {
        for (uint y = min.y; y <= std::min(max.y, tileCounts.height - 1); ++y) {
            for (uint x = min.x; x <= std::min(max.x, tileCounts.width - 1); ++x)
                visit(Coordinates{x, y, z});
        }
    }
}

/// A back end's storage is a torus of tiles, so a window move leaves the cells that it keeps where
/// they are. A move that would need a phase above `maxPhase` copies them instead.
struct Torus {
    explicit Torus(Shape cellShape, Coordinates maxCellPhase = {})
        : shape(cellShape), maxPhase(maxCellPhase), tiles(countTilesAlongAxes(shape, maxPhase)) {}

    uint getTileCount() const { return tiles.width * tiles.height * tiles.depth; }

    Shape shape; ///< Of the grid.
    Coordinates maxPhase;
    Shape tiles;
};

/// Where a grid is in the world and in its Torus.
struct Placement {
    std::optional<Position> worldOrigin = {};
    Coordinates rotation = {}; ///< The stored tile that has the grid's first cell, ...
    Coordinates phase = {};    ///< ... and that cell's position in it.

    bool operator==(const Placement&) const = default;
};

Shape toShape(const Grid& grid);

IndexMap getIndexMap(Shape shape, const Placement& placement);

/// What to add to a position in the window at `from`, to get its position in the window at `to`.
/// It saturates far outside any grid, and is 0 without a window.
Position getWindowOffset(std::optional<Position> from, std::optional<Position> to);

inline Position translate(Position position, Position offset) {
    return {position.x + offset.x, position.y + offset.y, position.z + offset.z};
}

inline Box translate(const Box& box, Position offset) {
    return {translate(box.origin, offset), box.size};
}

inline Position negate(Position offset) {
    return {-offset.x, -offset.y, -offset.z};
}

inline std::size_t countCells(Size size) {
    return static_cast<std::size_t>(size.width) * size.height * size.depth;
}

bool contains(const Box& box, Position position);

/// The index of `position` among the values of `box`, which contains it.
std::size_t getIndexInBox(const Box& box, Position position);

/// Calls `visit(position, index)` for each cell of `box`, in order.
template <typename Visit>
void forEachCell(const Box& box, const Visit& visit) {
    std::size_t index = 0;
    for (int z = 0; z < box.size.depth; ++z) {
        for (int y = 0; y < box.size.height; ++y) {
            for (int x = 0; x < box.size.width; ++x)
                visit(translate(box.origin, {x, y, z}), index++);
        }
    }
}

/// Empty if they share no cell.
std::optional<Box> intersect(const Box& one, const Box& other);

/// The cells of `boxes` that lie outside `hole`, with up to six parts for each box.
std::vector<Box> subtract(std::span<const Box> boxes, const Box& hole);

/// The cells of tile `index` of `grid`, in the order of the tiles.
Box getTileBox(const Grid& grid, uint index);

/// In tiles that are offset by `phase`: those that hold a cell of `box`, and those that hold one or
/// a neighbour of one.
Box getTilesCovering(const Box& box, Coordinates phase = {});
Box getTilesAround(const Box& box, Shape shape, Coordinates phase = {});

/// Appends the indices of the grid's tiles that overlap `tile`, which is offset by `phase`.
void appendGridTiles(Shape shape, Coordinates phase, Coordinates tile,
                     std::vector<uint>& gridTiles);

void sortAndDeduplicate(std::vector<uint>& tiles);

/// A box of zeros, with materials and transport if `hasTransport`.
FireBox createFireBox(const Box& box, bool hasTransport);

/// The same, but it reuses the storage of `values`, and leaves its values unspecified.
void resizeFireBox(FireBox& values, const Box& box, bool hasTransport);

/// The heap bytes that these hold.
std::uint64_t getValueBytes(const FireBox& values);
std::uint64_t getValueBytes(const std::vector<FireBox>& boxes);

/// Copies the cells that both boxes contain, for each kind of value that both have.
void copyOverlap(const Box& sourceBox, const FireContent& source, FireBox& target);

} // namespace wildfire::fire
