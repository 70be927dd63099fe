#pragma once

#include "world/grid_mirror.hpp"

namespace wildfire::world {

/// The flammable structures around a cell that something breaks through.
struct Breach {
    Position centre;
    int radius = 0; ///< In cells, along each axis.
    int minHeat = 0;
};

/// Line-of-sight queries on the grid, which keep the links from passing through ground and walls.
/// Points are in the world's space, and all space outside the grid is open.
class Occlusion {
public:
    Occlusion(const Ground& ground, const GridMirror& mirror, std::optional<Breach> breach = {})
        : ground_(ground), mirror_(mirror), breach_(breach) {}

    /// The first obstacle on a segment.
    std::optional<std::uint32_t> findObstacle(Vector3 start, Vector3 end) const;

    /// `end`, or the point just before the first obstacle. Nothing if `start` is in an obstacle.
    std::optional<Vector3> findLastOpenPoint(Vector3 start, Vector3 end) const;

    /// Whether a point is in line of sight of an open cell, or of an exposed face of an obstacle.
    bool reachesCell(Vector3 point, std::uint32_t cell) const;

private:
    struct Hit {
        Position position;
        float fraction = 0; ///< Of the segment, at which it enters the obstacle.
    };

    bool isObstacle(Position position) const;
    bool isBreached(Position position) const;

    /// `start` and `end` are in the grid's axes, in cells.
    std::optional<Hit> traceSegment(Vector3 start, Vector3 end) const;

    const Ground& ground_;
    const GridMirror& mirror_;
    std::optional<Breach> breach_;
};

} // namespace wildfire::world
