// A* over the cells that an agent can stand in. Ties are broken by cell index, for determinism.
#pragma once

#include "colony/terrain.hpp"

#include <functional>

namespace wildfire::colony {

/// The cells of a box, both corners included.
struct Region {
    Position min;
    Position max;

    static Region around(Position position, int reach, int height) {
        return Region{position, position}.expanded(reach, height);
    }

    Region expanded(int reach, int height) const;
    bool contains(Position position) const;
    int distanceFrom(Position position) const; ///< Horizontal Manhattan distance.
};

/// Cells, with the first step last. It is empty if the start is already the goal.
using Path = std::vector<std::uint32_t>;

class PathFinder {
public:
    PathFinder(const Terrain& terrain, const Consequences& world)
        : terrain_(terrain), world_(world) {}

    /// These avoid burning cells, and add the path cost of heat and smoke.
    std::optional<Path> findPathToRegion(Position start, const Region& goal);
    std::optional<Path> findPathToNearest(Position start,
                                          const std::function<bool(Position)>& isGoal);

    /// To the nearest safe refuge, or else any safe cell. Burning cells are passable, at a high
    /// cost.
    std::optional<Path> findPathToSafety(Position start);

    /// The total of cells visited by all searches, for the per-tick budget.
    int visitedCount() const { return visitedCount_; }

private:
    struct Search {
        std::function<bool(Position)> isGoal;
        std::optional<Region> heuristicGoal = {};
        int maxCells = 0;
        bool crossesFlames = false;
    };

    std::optional<Path> find(Position start, const Search& search);

    const Terrain& terrain_;
    const Consequences& world_;
    int visitedCount_ = 0;
};

} // namespace wildfire::colony
