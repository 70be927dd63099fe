// Creates and removes the colony's entities: berms, fans, stations, clearing and blasts.

#include "colony/systems.hpp"

#include "base/checks.hpp"
#include "base/positions.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildfire::colony {
namespace {

constexpr int kBuildingRadius = 8;

bool isPlantAt(const Context& context, std::uint32_t cell) {
    const EntityId owner = context.world.getOwner(cell);
    return owner && isPlant(context.world.state(owner).kind);
}

const EntityTemplate& getTemplate(const Context& context, const std::string& name) {
    const auto& templates = context.world.settings().templates;
    const auto listed = templates.find(name);
    if (listed == templates.end())
        fail(ErrorCode::InvalidArgument, "the settings list no template \"{}\"", name);
    return listed->second;
}

/// Returns the total of goods that the entity held.
std::uint64_t removeEntity(Context& context, EntityId entity) {
    const EntityGoods goods = context.world.goods(entity);
    std::uint64_t total = 0;
    for (const Goods* list : {&goods.goods, &goods.stored}) {
        for (const auto& [name, amount] : *list)
            total += amount;
    }
    abandonStation(context, entity);
    context.world.remove(entity);
    return total;
}

void clearEntity(Context& context, EntityId entity) {
    Statistics& statistics = context.state.statistics;
    statistics.plantsCleared += isPlant(context.world.state(entity).kind) ? 1 : 0;
    statistics.goodsCleared += removeEntity(context, entity);
}

/// The trees of a forest whose foot is at a position for which `isSelected` is true.
template <typename Predicate>
std::vector<EntityId> findForestTrees(const Context& context, const Predicate& isSelected) {
    std::vector<EntityId> trees = context.world.entities();
    std::erase_if(trees, [&](EntityId entity) {
        return !isSelected(context.getPosition(entity)) || !context.isForestTree(entity);
    });
    return trees;
}

/// Empty if any cell is outside the grid or belongs to a structure.
std::vector<std::uint32_t> listBermCells(const Context& context, Position corner, Size size) {
    const Grid shape(size);
    std::vector<std::uint32_t> cells;
    for (std::uint32_t index = 0; index < shape.cellCount(); ++index) {
        const auto [x, y, z] = shape.position(index);
        const Position position = {corner.x + x, corner.y + y, corner.z + z};
        if (!context.terrain.contains(position))
            return {};
        const std::uint32_t cell = cells.emplace_back(context.grid().index(position));
        if (context.world.getOwner(cell) && !isPlantAt(context, cell))
            return {};
    }
    return cells;
}

bool raiseBermAt(Context& context, Column column, Size size) {
    const Position position = context.terrain.findSurface(column.x, column.y);
    if (!context.terrain.contains(position) || context.terrain.isWater(position))
        return false;
    if (position.z > 0 && context.getOwner({position.x, position.y, position.z - 1}))
        return false;

    const std::vector<std::uint32_t> cells = listBermCells(context, position, size);
    if (cells.empty())
        return false;
    for (const std::uint32_t cell : cells) {
        if (const EntityId plant = context.world.getOwner(cell))
            clearEntity(context, plant);
    }
    const auto isInBerm = [&](Position foot) {
        return std::ranges::contains(cells, context.grid().index(foot));
    };
    for (const EntityId tree : findForestTrees(context, isInBerm))
        clearEntity(context, tree);
    context.world.add({.name = "Berm", .place = position});
    return true;
}

bool isFree(const Context& context, Position position) {
    if (!context.terrain.contains(position))
        return false;
    const std::uint32_t cell = context.grid().index(position);
    const FireSample sample = context.world.sample(cell);
    return !sample.cell.terrain() && sample.cell.water() == 0 && !context.world.getOwner(cell);
}

bool isBuildingGround(const Context& context, Position ground) {
    if (!context.terrain.contains(ground) || !context.terrain.isSolid(ground))
        return false;
    const std::uint32_t cell = context.grid().index(ground);
    return !context.world.getOwner(cell) &&
           context.world.sample(cell).material.kind() != MaterialKind::Path;
}

bool canBuildAt(const Context& context, Position corner, Size size, Facing facing) {
    const Position ahead = getForward(facing);
    for (int forward = 0; forward < size.height; ++forward) {
        for (int right = 0; right < size.width; ++right) {
            const int x = corner.x + forward * ahead.x + right * ahead.y;
            const int y = corner.y + forward * ahead.y - right * ahead.x;
            if (!isBuildingGround(context, {x, y, corner.z - 1}))
                return false;
            for (int z = corner.z; z < corner.z + size.depth; ++z) {
                if (!isFree(context, {x, y, z}))
                    return false;
            }
        }
    }
    return true;
}

void destroy(Context& context, EntityId entity) {
    ++context.state.statistics.entitiesBlasted;
    context.state.statistics.goodsBlasted += removeEntity(context, entity);
}

} // namespace

int raiseBerm(Context& context, const RaiseBerm& line) {
    const Size size = getTemplate(context, "Berm").size;

    // A 4-connected Bresenham line, so that the berm has no diagonal gap.
    const int deltaX = std::abs(line.to.x - line.from.x);
    const int deltaY = std::abs(line.to.y - line.from.y);
    int error = 0;
    int raised = 0;
    for (Column column = line.from;;) {
        raised += raiseBermAt(context, column, size) ? 1 : 0;
        if (column == line.to)
            break;
        if (2 * error + deltaY < deltaX || column.y == line.to.y) {
            column.x += line.to.x > line.from.x ? 1 : -1;
            error += deltaY;
        } else {
            column.y += line.to.y > line.from.y ? 1 : -1;
            error -= deltaX;
        }
    }
    context.state.statistics.berms += raised;
    return raised;
}

Position findGround(const Context& context, Column column) {
    Position position = context.terrain.findSurface(column.x, column.y);
    while (position.z > 0 && context.getOwner({position.x, position.y, position.z - 1}))
        --position.z;
    return position;
}

EntityId buildNear(Context& context, const std::string& name, Position position, Facing facing) {
    const Size size = getTemplate(context, name).size;
    std::optional<Position> best;
    for (int y = position.y - kBuildingRadius; y <= position.y + kBuildingRadius; ++y) {
        for (int x = position.x - kBuildingRadius; x <= position.x + kBuildingRadius; ++x) {
            for (const Position corner :
                 {Position{x, y, position.z}, Position{x, y, position.z + 1},
                  Position{x, y, position.z - 1}}) {
                if ((!best || distance(corner, position) < distance(*best, position)) &&
                    canBuildAt(context, corner, size, facing))
                    best = corner;
            }
        }
    }
    if (!best)
        return {};
    return context.state.buildings.emplace_back(context.world.add(
        {.name = name, .place = *best, .quarterTurns = static_cast<int>(facing)}));
}

bool buildFan(Context& context, const BuildFan& fan) {
    const Position ground = findGround(context, fan.column);
    const bool isBuilt = static_cast<bool>(buildNear(context, "Fan", ground, fan.facing));
    context.state.statistics.fans += isBuilt ? 1 : 0;
    return isBuilt;
}

void changeFire(Context& context, std::span<const FireChange> changes) {
    for (const FireChange& change : changes)
        validate(change, context.grid());
    for (const FireChange& change : changes) {
        const EntityId owner = context.world.getOwner(change.cell);
        if (owner && change.setCell)
            clearEntity(context, owner);
    }
    context.fire.queueAll(changes);
}

void detonate(Context& context, const Blast& blast) {
    const Position centre = context.grid().position(blast.cell);
    forEachPositionInSphere(context.grid(), centre, static_cast<float>(blast.radius),
                            [&](Position position) {
                                if (const EntityId owner = context.getOwner(position))
                                    destroy(context, owner);
                            });
    const auto isInRadius = [&](Position foot) {
        return getSquaredDistance(foot, centre) <= std::int64_t{blast.radius} * blast.radius;
    };
    for (const EntityId tree : findForestTrees(context, isInRadius))
        destroy(context, tree);
}

} // namespace wildfire::colony
