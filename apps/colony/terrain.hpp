// Walkability and safety queries on the fire's grid.
#pragma once

#include <wildfire/consequences.hpp>

#include <array>

namespace wildfire::colony {

inline constexpr std::array<Position, 4> kDirections = {
    {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};

inline constexpr int kSightRadius = 10; ///< An agent detects fire within this many cells.

/// Horizontal Manhattan distance.
int distance(Position from, Position to);

/// Agents pass through plants, swim at the water's surface, and climb one cell per step. Queries
/// use the state of the last tick, and never wait for the device.
class Terrain {
public:
    Terrain(const FireSim& fire, const Consequences& world) : fire_(fire), world_(world) {}

    const Grid& grid() const { return fire_.grid(); }
    bool contains(Position position) const {
        return grid().contains(position.x, position.y, position.z);
    }

    /// True for ground, rock, structures and everything below the grid.
    bool isSolid(Position position) const;
    bool isWater(Position position) const;
    bool canStand(Position position) const;

    /// The position after one step in `direction`, if that step is possible.
    std::optional<Position> step(Position from, Position direction) const;

    /// The cell above a column's highest solid cell; it may be above the grid.
    Position findSurface(int x, int y) const;

    /// The nearest position where an agent can stand, or `position` if there is none nearby.
    Position findStandable(Position position) const;

    bool isFireNear(Position position, int radius) const;

    /// True for water, and for ground without fuel.
    bool isRefuge(Position position) const;

    /// Out of heat and smoke, and either a refuge or out of sight of flames.
    bool isSafe(Position position) const;

private:
    const FireSim& fire_;
    const Consequences& world_;
};

} // namespace wildfire::colony
