// Converts a grid's cells of open water to a body of water.
#include <wildfire/world/plan.hpp>

#include "base/positions.hpp"
#include "world/checks.hpp"
#include "world/terraces.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>

namespace wildfire {
namespace world {
namespace {

/// Whether a solid cell lies above `cell` in its column.
bool isRoofed(const FireMap& map, const Ground& ground, std::uint32_t cell) {
    for (int layer = ground.getLayer(cell) + 1; layer < map.grid.depth(); ++layer) {
        if (map.cells[ground.getCell(ground.getColumn(cell), layer)].terrain())
            return true;
    }
    return false;
}

/// The highest cells of water in the layer that has most of them. Those under a roof count only if
/// all are.
std::vector<std::uint32_t> findLakeSurface(const FireMap& map, const Ground& ground) {
    std::map<int, std::vector<std::uint32_t>> outdoors;
    std::map<int, std::vector<std::uint32_t>> indoors;
    for (std::uint32_t cell = 0; cell < map.grid.cellCount(); ++cell) {
        const std::uint32_t above = cell + ground.columnCount();
        if (!isOpenWater(map, cell) || (above < map.grid.cellCount() && isOpenWater(map, above)))
            continue;
        (isRoofed(map, ground, cell) ? indoors : outdoors)[ground.getLayer(cell)].push_back(cell);
    }
    const auto& layers = outdoors.empty() ? indoors : outdoors;
    if (layers.empty())
        return {};
    return std::ranges::max_element(layers, {},
                                    [](const auto& entry) { return entry.second.size(); })
        ->second;
}

/// The cells of water that are connected to `surface`, except those under a higher level.
std::vector<std::uint32_t> findLakeCells(const FireMap& map, const Ground& ground,
                                         std::vector<std::uint32_t> surface) {
    const int top = ground.getLayer(surface.front());
    std::vector<bool> isVisited(map.grid.cellCount());
    std::vector<std::uint32_t> cells = std::move(surface);
    for (const std::uint32_t cell : cells)
        isVisited[cell] = true;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        ground.forEachNeighbour(cells[index], [&](std::uint32_t neighbour) {
            if (isVisited[neighbour] || ground.getLayer(neighbour) > top ||
                !isOpenWater(map, neighbour))
                return;
            isVisited[neighbour] = true;
            if (top + 1 == map.grid.depth() ||
                !isOpenWater(map, ground.getCell(ground.getColumn(neighbour), top + 1)))
                cells.push_back(neighbour);
        });
    }
    return cells;
}

/// For each column, the highest layer that water must rise over on its lowest path from the lake.
/// It is at least `top`, the lake's layer.
std::vector<int> findSpillLayers(const FireMap& map, const Ground& ground,
                                 const std::vector<bool>& isLakeColumn, int top) {
    using Entry = std::pair<int, std::uint32_t>;
    constexpr int kUnvisited = -1;
    std::vector<int> layers(ground.columnCount(), kUnvisited);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    for (std::uint32_t column = 0; column < ground.columnCount(); ++column) {
        if (isLakeColumn[column])
            frontier.emplace(layers[column] = top, column);
    }
    while (!frontier.empty()) {
        const auto [level, column] = frontier.top();
        frontier.pop();
        ground.forEachNeighbour(column, [&, level = level](std::uint32_t neighbour) {
            if (neighbour >= ground.columnCount() || layers[neighbour] != kUnvisited)
                return;
            int layer = level;
            while (layer + 1 < map.grid.depth() &&
                   map.cells[ground.getCell(neighbour, layer + 1)].terrain())
                ++layer;
            frontier.emplace(layers[neighbour] = layer, neighbour);
        });
    }
    return layers;
}

/// The terraces that keep the lake out of the dry land within its bounding box, up to the level at
/// which it would spill into each column. Walls beside that land belong to it; piers do not.
std::vector<int> findDryLand(const FireMap& map, const Ground& ground,
                             std::span<const std::uint32_t> cells, const Box& bounds) {
    const int top = bounds.origin.z + bounds.size.depth - 1;
    std::vector<bool> isLakeColumn(ground.columnCount());
    for (const std::uint32_t cell : cells)
        isLakeColumn[ground.getColumn(cell)] = true;
    const std::vector<int> spillLayers = findSpillLayers(map, ground, isLakeColumn, top);

    std::vector<int> tops(ground.columnCount(), kNoTerrace);
    forEachPosition(getBaseLayer(bounds), [&](Position position) {
        const std::uint32_t column = map.grid.index(position);
        if (isLakeColumn[column] || map.cells[ground.getCell(column, top)].terrain())
            return;
        forEachPosition({{position.x - 1, position.y - 1, 0}, {3, 3, 1}}, [&](Position near) {
            const std::optional<std::uint32_t> neighbour = ground.findColumn(near.x, near.y);
            if (neighbour && !isLakeColumn[*neighbour])
                tops[*neighbour] = spillLayers[*neighbour];
        });
    });
    return tops;
}

} // namespace
} // namespace world

bool addLake(WorldPlan& plan, const WaterBody& body) {
    const FireMap& map = world::requireGrid(plan, "a lake");
    const GridPlacement& placement = plan.settings.placement;
    const world::Ground ground = world::makeGround(map, placement);
    std::vector<std::uint32_t> surface = world::findLakeSurface(map, ground);
    if (surface.empty() || !plan.fire)
        return false;
    const std::vector<std::uint32_t> lakeCells =
        world::findLakeCells(map, ground, std::move(surface));
    const Box bounds = findBoundingBox(map.grid, lakeCells);

    const Hull basin = world::makeHull(bounds, placement);
    const float level = static_cast<float>(bounds.origin.z + bounds.size.depth) - world::kFreeboard;
    WaterBody lake = body;
    lake.shape = WaterShape::Box;
    lake.size = {basin.size.x, basin.size.z};
    lake.depth = basin.size.y - world::kFreeboard * placement.cellSize;
    lake.transform = basin.transform;
    lake.transform.position.y = placement.toWorld({0, 0, level}).y;
    validate(lake);

    WorldWater& water = plan.water ? *plan.water : plan.water.emplace();
    water.scene.content.bodies.push_back(lake);
    world::addTerraces(ground, world::findDryLand(map, ground, lakeCells, bounds), water.scene);
    // The flood fill cannot start from the sky under a roof, so there the cells stay soaked.
    const Cell air = cells::kAir.withWater(
        world::isRoofed(map, ground, lakeCells.front()) ? shared::kWaterMax : 0);
    for (const std::uint32_t cell : lakeCells)
        plan.fire->map.set(map.grid.position(cell), air, {});
    return true;
}

} // namespace wildfire
