#include "world/occlusion.hpp"

#include <limits>

namespace wildfire::world {
namespace {

constexpr float kFaceOffset = 0.55F; ///< Cells from a cell's centre to just outside its face.

Vector3 offsetCentre(Position cell, Position step) {
    const auto offset = [](int coordinate, int direction) {
        return static_cast<float>(coordinate) + 0.5F + kFaceOffset * static_cast<float>(direction);
    };
    return {offset(cell.x, step.x), offset(cell.y, step.y), offset(cell.z, step.z)};
}

/// One axis of a voxel traversal. Fractions are those of the whole segment.
struct TraversalAxis {
    TraversalAxis(float start, float end) {
        constexpr float kMaxCoordinate = 1e8F;
        const float first = std::floor(std::clamp(start, -kMaxCoordinate, kMaxCoordinate));
        cell = static_cast<int>(first);
        lastCell = static_cast<int>(std::floor(std::clamp(end, -kMaxCoordinate, kMaxCoordinate)));
        if (cell == lastCell)
            return;
        fractionPerCell = 1 / std::abs(end - start);
        nextFraction = (lastCell > cell ? first + 1 - start : start - first) * fractionPerCell;
    }

    void advance() {
        cell += lastCell > cell ? 1 : -1;
        nextFraction = cell == lastCell ? kNever : nextFraction + fractionPerCell;
    }

    /// Whether the rest of the segment lies outside the cells 0 to `count` - 1.
    bool hasLeft(int count) const {
        return std::max(cell, lastCell) < 0 || std::min(cell, lastCell) >= count;
    }

    static constexpr float kNever = std::numeric_limits<float>::max();

    int cell = 0;
    int lastCell = 0;
    float fractionPerCell = 0;
    float nextFraction = kNever;
};

} // namespace

bool Occlusion::isBreached(Position position) const {
    if (!breach_)
        return false;
    const auto [centre, radius, minHeat] = *breach_;
    const std::uint32_t index = ground_.grid.index(position);
    return mirror_.isFlammableStructure(index) && mirror_.cell(index).heat() >= minHeat &&
           std::max({std::abs(position.x - centre.x), std::abs(position.y - centre.y),
                     std::abs(position.z - centre.z)}) <= radius;
}

inline bool Occlusion::isObstacle(Position position) const {
    return ground_.grid.contains(position.x, position.y, position.z) &&
           mirror_.isObstacle(ground_.grid.index(position)) && !isBreached(position);
}

/// It crosses one face at a time, so it cannot pass between two cells that share only an edge.
std::optional<Occlusion::Hit> Occlusion::traceSegment(Vector3 start, Vector3 end) const {
    TraversalAxis x(start.x, end.x);
    TraversalAxis y(start.y, end.y);
    TraversalAxis z(start.z, end.z);
    const Grid& grid = ground_.grid;
    float fraction = 0;
    while (!x.hasLeft(grid.width()) && !y.hasLeft(grid.height()) && !z.hasLeft(grid.depth())) {
        if (const Position position = {x.cell, y.cell, z.cell}; isObstacle(position))
            return Hit{position, fraction};
        TraversalAxis& horizontal = x.nextFraction <= y.nextFraction ? x : y;
        TraversalAxis& next = horizontal.nextFraction <= z.nextFraction ? horizontal : z;
        if (next.cell == next.lastCell)
            break;
        fraction = next.nextFraction;
        next.advance();
    }
    return std::nullopt;
}

std::optional<std::uint32_t> Occlusion::findObstacle(Vector3 start, Vector3 end) const {
    const std::optional<Hit> hit =
        traceSegment(ground_.placement.toGrid(start), ground_.placement.toGrid(end));
    return hit ? std::optional(ground_.grid.index(hit->position)) : std::nullopt;
}

std::optional<Vector3> Occlusion::findLastOpenPoint(Vector3 start, Vector3 end) const {
    const std::optional<Hit> hit =
        traceSegment(ground_.placement.toGrid(start), ground_.placement.toGrid(end));
    if (!hit)
        return end;
    if (hit->position == ground_.placement.cellAt(start))
        return std::nullopt;
    constexpr float kMarginCells = 0.05F;
    const float length = std::hypot(end.x - start.x, end.y - start.y, end.z - start.z);
    const float fraction =
        std::max(hit->fraction - kMarginCells * ground_.placement.cellSize / length, 0.0F);
    return Vector3{std::lerp(start.x, end.x, fraction), std::lerp(start.y, end.y, fraction),
                   std::lerp(start.z, end.z, fraction)};
}

bool Occlusion::reachesCell(Vector3 point, std::uint32_t cell) const {
    const Vector3 end = ground_.placement.toGrid(point);
    const Position position = ground_.grid.position(cell);
    if (!isObstacle(position) && !traceSegment(offsetCentre(position, {}), end))
        return true;
    const Vector3 centre = offsetCentre(position, {});
    return std::ranges::any_of(kFaceSteps, [&](Position step) {
        const float ahead = static_cast<float>(step.x) * (end.x - centre.x) +
                            static_cast<float>(step.y) * (end.y - centre.y) +
                            static_cast<float>(step.z) * (end.z - centre.z);
        const Position neighbour = {position.x + step.x, position.y + step.y, position.z + step.z};
        if (ahead < 0.5F || isObstacle(neighbour))
            return false;
        // The grid's sides and underside are cuts through the ground, and not exposed faces.
        const bool isCut =
            step.z != 1 && !ground_.grid.contains(neighbour.x, neighbour.y, neighbour.z);
        return !isCut && !traceSegment(offsetCentre(position, step), end);
    });
}

} // namespace wildfire::world
