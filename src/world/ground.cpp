#include "world/ground.hpp"

#include <algorithm>

namespace wildfire::world {
namespace {

bool isGround(MaterialKind kind) {
    using enum MaterialKind;
    return kind == Soil || kind == Rock || kind == Grass || kind == Brush || kind == Crop ||
           kind == Path;
}

} // namespace

MaterialKind resolveKind(Cell cell, Material material) {
    return material.kind() == MaterialKind::Air && cell.terrain() ? guessKind(cell)
                                                                  : material.kind();
}

bool isOpenWater(const FireMap& map, std::uint32_t index) {
    const MaterialKind kind = map.materials[index].kind();
    return (kind == MaterialKind::Air ? guessKind(map.cells[index]) : kind) == MaterialKind::Water;
}

std::vector<int> findGroundLayers(const FireMap& map) {
    std::vector<int> tops(map.grid.cellCount() / map.grid.depth(), -1);
    std::size_t index = 0;
    for (int layer = 0; layer < map.grid.depth(); ++layer) {
        for (int& top : tops) {
            const Cell cell = map.cells[index];
            if (cell.terrain() && isGround(resolveKind(cell, map.materials[index])))
                top = layer;
            ++index;
        }
    }
    return tops;
}

int Ground::getLowestExposedLayer(std::uint32_t column) const {
    const Position position = grid.position(column);
    int minLayer = tops[column];
    for (const auto& [east, north] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        if (const auto beside = findColumn(position.x + east, position.y + north))
            minLayer = std::min(minLayer, tops[*beside]);
    }
    return std::max(minLayer, 0);
}

Box Ground::getCellBounds(const Bounds& box) const {
    // The world's z runs against the grid's y.
    const Position first = placement.cellAt({box.minCorner.x, box.minCorner.y, box.maxCorner.z});
    const Position last = placement.cellAt({box.maxCorner.x, box.maxCorner.y, box.minCorner.z});
    const Position origin = {std::max(first.x, 0), std::max(first.y, 0), std::max(first.z, 0)};
    const auto side = [](int from, int to, int cells) {
        return std::max(std::min(to, cells - 1) - from + 1, 0);
    };
    return {origin,
            {side(origin.x, last.x, grid.width()), side(origin.y, last.y, grid.height()),
             side(origin.z, last.z, grid.depth())}};
}

} // namespace wildfire::world
