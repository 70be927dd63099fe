#include "colony/terrain.hpp"

#include <cstdlib>

namespace wildfire::colony {
namespace {

constexpr int kStandableSearchRadius = 6;

Position offsetVertically(Position position, int layers) {
    return {position.x, position.y, position.z + layers};
}

} // namespace

int distance(Position from, Position to) {
    return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

bool Terrain::isSolid(Position position) const {
    if (!contains(position))
        return position.z < 0;
    const std::uint32_t index = grid().index(position);
    const FireSample sample = world_.sample(index);
    if (!sample.cell.terrain())
        return false;
    switch (sample.material.kind()) {
    case MaterialKind::Trunk:
    case MaterialKind::Foliage:
        return false;
    case MaterialKind::Brush:
    case MaterialKind::Crop:
        return !world_.getOwner(index); // Without an owner, it is the ground's cover.
    default:
        return true;
    }
}

bool Terrain::isWater(Position position) const {
    return contains(position) &&
           world_.sample(grid().index(position)).material.kind() == MaterialKind::Water;
}

bool Terrain::canStand(Position position) const {
    if (!contains(position) || isSolid(position))
        return false;
    return isWater(position) ? !isWater(offsetVertically(position, 1))
                             : isSolid(offsetVertically(position, -1));
}

std::optional<Position> Terrain::step(Position from, Position direction) const {
    const Position level = {from.x + direction.x, from.y + direction.y, from.z};
    if (canStand(level))
        return level;
    if (canStand(offsetVertically(level, 1)) && !isSolid(offsetVertically(from, 1)))
        return offsetVertically(level, 1);
    if (canStand(offsetVertically(level, -1)) && !isSolid(level))
        return offsetVertically(level, -1);
    return std::nullopt;
}

Position Terrain::findSurface(int x, int y) const {
    int z = grid().depth();
    while (!isSolid({x, y, z - 1}))
        --z;
    return {x, y, z};
}

Position Terrain::findStandable(Position position) const {
    if (canStand(position))
        return position;
    Position best = position;
    int minCost = 0;
    for (int z = 0; z < grid().depth(); ++z) {
        for (int y = position.y - kStandableSearchRadius; y <= position.y + kStandableSearchRadius;
             ++y) {
            for (int x = position.x - kStandableSearchRadius;
                 x <= position.x + kStandableSearchRadius; ++x) {
                // Penalise climbing, so that an agent leaves a house instead of moving onto its
                // roof.
                const int climb = z > position.z ? 4 * (z - position.z) : position.z - z;
                const int cost = distance(position, {x, y, z}) + climb;
                if ((best == position || cost < minCost) && canStand({x, y, z})) {
                    best = {x, y, z};
                    minCost = cost;
                }
            }
        }
    }
    return best;
}

bool Terrain::isFireNear(Position position, int radius) const {
    // Samples every second column: a fire front is wider than that.
    for (int z = position.z - 2; z <= position.z + 1; ++z) {
        for (int y = position.y - radius; y <= position.y + radius; y += 2) {
            for (int x = position.x - radius; x <= position.x + radius; x += 2) {
                if (grid().contains(x, y, z) &&
                    fire_.rules().isBurning(world_.sample(grid().index(x, y, z)).cell))
                    return true;
            }
        }
    }
    return false;
}

bool Terrain::isRefuge(Position position) const {
    const auto canBurn = [&](Position cell) {
        return contains(cell) && world_.sample(grid().index(cell)).cell.canBurn();
    };
    return isWater(position) || (!canBurn(position) && !canBurn(offsetVertically(position, -1)));
}

bool Terrain::isSafe(Position position) const {
    return world_.pathCost(grid().index(position)) == 0 &&
           (isRefuge(position) || !isFireNear(position, kSightRadius));
}

} // namespace wildfire::colony
