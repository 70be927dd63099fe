// Iteration over grid positions. Only the functions that take a grid check its bounds.
#pragma once

#include <wildfire/grid.hpp>

#include <algorithm>
#include <array>
#include <functional>

namespace wildfire {

/// Calls `visit(position)` in cell index order: x varies fastest, and z slowest.
template <typename Visit>
void forEachPosition(const Box& box, const Visit& visit) {
    const auto [origin, size] = box;
    for (int z = origin.z; z < origin.z + size.depth; ++z) {
        for (int y = origin.y; y < origin.y + size.height; ++y) {
            for (int x = origin.x; x < origin.x + size.width; ++x)
                visit(Position{x, y, z});
        }
    }
}

constexpr std::int64_t getSquaredDistance(Position first, Position second) {
    const std::int64_t x = first.x - second.x;
    const std::int64_t y = first.y - second.y;
    const std::int64_t z = first.z - second.z;
    return x * x + y * y + z * z;
}

/// The cells within `radius` of `centre` along every axis.
constexpr Box makeCube(Position centre, int radius) {
    const int side = 2 * radius + 1;
    return {{centre.x - radius, centre.y - radius, centre.z - radius}, {side, side, side}};
}

/// Calls `visit(position)`, in cell index order, for the cells of `grid` whose centres are within
/// `radius` of that of `centre`.
template <typename Visit>
void forEachPositionInSphere(const Grid& grid, Position centre, float radius, const Visit& visit) {
    forEachPosition(makeCube({}, static_cast<int>(radius)), [&](Position offset) {
        const auto [x, y, z] = offset;
        if (static_cast<float>(x * x + y * y + z * z) <= radius * radius &&
            grid.contains(centre.x + x, centre.y + y, centre.z + z))
            visit(Position{centre.x + x, centre.y + y, centre.z + z});
    });
}

/// The smallest box that contains `cells`, which must not be empty. `getIndex` maps each element to
/// its cell index.
template <typename Cells, typename GetIndex = std::identity>
Box findBoundingBox(const Grid& grid, const Cells& cells, GetIndex getIndex = {}) {
    Position min = grid.position(std::invoke(getIndex, cells.front()));
    Position max = min;
    for (const auto& cell : cells) {
        const auto [x, y, z] = grid.position(std::invoke(getIndex, cell));
        min = {std::min(min.x, x), std::min(min.y, y), std::min(min.z, z)};
        max = {std::max(max.x, x), std::max(max.y, y), std::max(max.z, z)};
    }
    return {min, {max.x - min.x + 1, max.y - min.y + 1, max.z - min.z + 1}};
}

/// Turns `offset` clockwise about the z axis, as seen from above.
constexpr Position rotateOffset(Position offset, int quarterTurns) {
    for (int turn = 0; turn < quarterTurns; ++turn)
        offset = {offset.y, -offset.x, offset.z};
    return offset;
}

/// West, east, south, north, down and up.
inline std::array<Position, 6> getFaceNeighbours(Position position) {
    const auto [x, y, z] = position;
    return {
        {{x - 1, y, z}, {x + 1, y, z}, {x, y - 1, z}, {x, y + 1, z}, {x, y, z - 1}, {x, y, z + 1}}};
}

} // namespace wildfire
