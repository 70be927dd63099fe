// The player's commands. Each is plain data, so that it can be recorded.
#pragma once

#include <wildfire/consequences/entities.hpp>
#include <wildfire/fire/change.hpp>

#include <array>
#include <variant>

namespace wildfire::colony {

struct Column {
    int x = 0;
    int y = 0;

    bool operator==(const Column&) const = default;
};

/// Marks the ground of a rectangle, corners included, to be fertilised; None removes the marks.
struct Designate {
    Column from;
    Column to;
    Designation designation = Designation::None;
};

/// Raises a berm along a line. It clears the plants in its way, and skips water and buildings.
struct RaiseBerm {
    Column from;
    Column to;
};

/// Discharges every firefighter, then enlists up to this many adults in each role.
struct SetCrews {
    int wardens = 0;
    int buckets = 0;
    int stampers = 0;

    int total() const { return wardens + buckets + stampers; }
    bool operator==(const SetCrews&) const = default;
};

/// Enlists the free adults nearest to a column, and builds their station there if they need one.
struct FormSquad {
    CrewRole role = CrewRole::Bucket;
    Column column;
};

struct SetDrought {
    bool isDrought = true;
};

/// Changes to the fire itself. They pass through the colony so that a replay keeps their order.
struct ChangeFire {
    std::vector<FireChange> changes;
};

/// In clockwise quarter turns.
enum class Facing { North, East, South, West };

/// The unit vector of `facing`.
constexpr Position getForward(Facing facing) {
    constexpr std::array<Position, 4> kSteps = {{{0, 1, 0}, {1, 0, 0}, {0, -1, 0}, {-1, 0, 0}}};
    return kSteps.at(static_cast<std::size_t>(facing));
}

/// Builds a fan on the free, level ground nearest to a column.
struct BuildFan {
    Column column;
    Facing facing = Facing::North; ///< The direction of its airflow.
};

/// Makes the plants that fire has killed grow again.
struct SetRegrowth {
    static constexpr int kMaxTicks = 1'000'000;

    int ticks = 1200; ///< To maturity, without ash. 0 stops all growth.
};

/// Logs store the variant index, so append new commands at the end.
using Command = std::variant<Designate, RaiseBerm, SetCrews, FormSquad, SetDrought, ChangeFire,
                             BuildFan, SetRegrowth>;

} // namespace wildfire::colony
