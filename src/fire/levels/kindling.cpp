#include <wildfire/level.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <limits>

namespace wildfire {
namespace {

constexpr std::array<Position, 6> kFaces = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// A face-connected component of dry fuel.
struct FuelComponent {
    std::uint64_t size = 0;
    std::optional<std::uint32_t> best = {};
    std::int64_t bestDistance = std::numeric_limits<std::int64_t>::max();
};

bool isDryFuel(Cell cell) {
    return cell.canBurn() && cell.water() == 0;
}

template <typename Visit>
void forEachNeighbour(const Grid& grid, std::uint32_t index, const Visit& visit) {
    const auto [x, y, z] = grid.position(index);
    for (const Position face : kFaces) {
        if (grid.contains(x + face.x, y + face.y, z + face.z))
            visit(grid.index(x + face.x, y + face.y, z + face.z));
    }
}

std::int64_t getSquaredDistanceToFloorCentre(const Grid& grid, std::uint32_t index) {
    const auto [x, y, z] = grid.position(index);
    const std::int64_t east = x - grid.width() / 2;
    const std::int64_t north = y - grid.height() / 2;
    return east * east + north * north + std::int64_t{z} * z;
}

FuelComponent floodFillFuel(const FireMap& map, std::uint32_t start, std::vector<bool>& isVisited) {
    FuelComponent component;
    isVisited[start] = true;
    for (std::deque pending = {start}; !pending.empty(); pending.pop_front()) {
        const std::uint32_t index = pending.front();
        bool isOpen = map.grid.depth() == 1;
        forEachNeighbour(map.grid, index, [&](std::uint32_t next) {
            isOpen = isOpen || map.cells[next] == cells::kAir;
            if (!isVisited[next] && isDryFuel(map.cells[next])) {
                isVisited[next] = true;
                pending.push_back(next);
            }
        });
        ++component.size;
        const std::int64_t distance = getSquaredDistanceToFloorCentre(map.grid, index);
        if (isOpen && distance < component.bestDistance)
            component = {component.size, index, distance};
    }
    return component;
}

} // namespace

std::vector<std::uint32_t> findKindling(const FireMap& map) {
    FuelComponent largest;
    std::vector<bool> isVisited(map.grid.cellCount());
    for (std::uint32_t index = 0; index < isVisited.size(); ++index) {
        if (isVisited[index] || !isDryFuel(map.cells.at(index)))
            continue;
        const FuelComponent component = floodFillFuel(map, index, isVisited);
        if (component.best && component.size > largest.size)
            largest = component;
    }
    if (!largest.best)
        return {};

    std::vector<std::uint32_t> kindling = {*largest.best};
    forEachNeighbour(map.grid, *largest.best, [&](std::uint32_t next) {
        if (isDryFuel(map.cells[next]))
            kindling.push_back(next);
    });
    return kindling;
}

} // namespace wildfire
