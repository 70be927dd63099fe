#include "colony/pathfinder.hpp"

#include <algorithm>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace wildfire::colony {
namespace {

// The limits on cells visited per search.
constexpr int kMaxAStarCells = 3000;
constexpr int kMaxDijkstraCells = 1500;

constexpr int kFlameCost = 30; ///< The cost of a burning cell when fleeing, in steps.

int getAxisDistance(int value, int min, int max) {
    return std::max({min - value, value - max, 0});
}

struct SearchNode {
    int cost = 0;
    std::uint32_t from = 0;
    bool isClosed = false;
};

using SearchNodes = std::unordered_map<std::uint32_t, SearchNode>;

Path reconstructPath(const SearchNodes& nodes, std::uint32_t start, std::uint32_t end) {
    Path path;
    for (std::uint32_t cell = end; cell != start; cell = nodes.at(cell).from)
        path.push_back(cell);
    return path;
}

} // namespace

Region Region::expanded(int reach, int height) const {
    return {{min.x - reach, min.y - reach, min.z - height},
            {max.x + reach, max.y + reach, max.z + height}};
}

bool Region::contains(Position position) const {
    return distanceFrom(position) == 0 && getAxisDistance(position.z, min.z, max.z) == 0;
}

int Region::distanceFrom(Position position) const {
    return getAxisDistance(position.x, min.x, max.x) + getAxisDistance(position.y, min.y, max.y);
}

std::optional<Path> PathFinder::findPathToRegion(Position start, const Region& goal) {
    return find(start, {.isGoal = [&](Position position) { return goal.contains(position); },
                        .heuristicGoal = goal,
                        .maxCells = kMaxAStarCells});
}

std::optional<Path> PathFinder::findPathToNearest(Position start,
                                                  const std::function<bool(Position)>& isGoal) {
    return find(start, {.isGoal = isGoal, .maxCells = kMaxDijkstraCells});
}

std::optional<Path> PathFinder::findPathToSafety(Position start) {
    Search search = {.maxCells = kMaxDijkstraCells, .crossesFlames = true};
    search.isGoal = [&](Position position) {
        return terrain_.isRefuge(position) && terrain_.isSafe(position);
    };
    if (std::optional<Path> path = find(start, search))
        return path;

    // isSafe scans for nearby fire and is expensive, so test only every fourth diagonal.
    search.isGoal = [&](Position position) {
        return (position == start || (position.x + position.y) % 4 == 0) &&
               terrain_.isSafe(position);
    };
    return find(start, search);
}

std::optional<Path> PathFinder::find(Position start, const Search& search) {
    // Cost plus heuristic, heuristic, and cell index.
    using Candidate = std::tuple<int, int, std::uint32_t>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;

    const Grid& grid = terrain_.grid();
    const std::uint32_t first = grid.index(start);
    SearchNodes nodes = {{first, {}}};
    candidates.emplace(0, 0, first);

    const int visitLimit = visitedCount_ + search.maxCells;
    while (!candidates.empty() && visitedCount_ < visitLimit) {
        const std::uint32_t cell = std::get<2>(candidates.top());
        candidates.pop();
        SearchNode& node = nodes[cell];
        if (std::exchange(node.isClosed, true))
            continue;
        ++visitedCount_;

        const Position position = grid.position(cell);
        if (search.isGoal(position))
            return reconstructPath(nodes, first, cell);

        for (const Position direction : kDirections) {
            const std::optional<Position> next = terrain_.step(position, direction);
            if (!next)
                continue;
            const std::uint32_t index = grid.index(*next);
            const int hazardCost = world_.pathCost(index);
            const bool isBurning = hazardCost >= Consequences::kImpassable;
            if (isBurning && !search.crossesFlames)
                continue;
            const int cost = node.cost + 1 + (isBurning ? kFlameCost : hazardCost);
            const auto [known, isNew] = nodes.try_emplace(index);
            if (!isNew && (known->second.isClosed || known->second.cost <= cost))
                continue;
            known->second = {.cost = cost, .from = cell};
            const int heuristic =
                search.heuristicGoal ? search.heuristicGoal->distanceFrom(*next) : 0;
            candidates.emplace(cost + heuristic, heuristic, index);
        }
    }
    return std::nullopt;
}

} // namespace wildfire::colony
