#include "consequences/io/timberborn/rasterize.hpp"

#include <algorithm>

namespace wildfire::timberborn {
namespace {

std::optional<Settlement::Kind> toSettlementKind(EntityClass entityClass) {
    switch (entityClass) {
    case EntityClass::Tree:
        return Settlement::Kind::Tree;
    case EntityClass::Bush:
        return Settlement::Kind::Bush;
    case EntityClass::Crop:
        return Settlement::Kind::Crop;
    case EntityClass::Building:
        return Settlement::Kind::Building;
    case EntityClass::Marker:
        return Settlement::Kind::Marker;
    default:
        return std::nullopt;
    }
}

std::vector<std::vector<std::uint32_t>> groupCellsByOwner(const FireMap& map, int lastOwner) {
    std::vector<std::vector<std::uint32_t>> cells(lastOwner + 1);
    for (std::uint32_t index = 0; index < map.materials.size(); ++index) {
        if (const int owner = map.materials[index].owner(); owner != 0)
            cells[owner].push_back(index);
    }
    return cells;
}

} // namespace

Settlement makeSettlement(Population population, const FireMap& map) {
    Settlement settlement = {.creatures = std::move(population.creatures)};
    for (Settlement::Creature& creature : settlement.creatures)
        creature.position.z = std::min(creature.position.z, map.grid.depth() - 1);

    std::vector<std::vector<std::uint32_t>> cells = groupCellsByOwner(map, population.count);
    for (std::vector<Entity>* list : {&population.entities, &population.markers}) {
        for (Entity& entity : *list) {
            if (const std::optional<Settlement::Kind> kind =
                    toSettlementKind(entity.type.entityClass))
                settlement.entities.push_back({.name = std::move(entity.name),
                                               .kind = *kind,
                                               .position = entity.origin,
                                               .quarterTurns = entity.quarterTurns,
                                               .cells = std::move(cells[entity.number]),
                                               .goods = std::move(entity.goods),
                                               .stored = std::move(entity.stored),
                                               .dead = entity.dead,
                                               .unfinished = entity.unfinished});
        }
    }
    return settlement;
}

} // namespace wildfire::timberborn
