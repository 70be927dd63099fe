// Turns a settlement into entities and creatures.
#include "colony/systems.hpp"

#include <algorithm>
#include <set>

namespace wildfire::colony {
namespace {

using Kind = Settlement::Kind;

constexpr GoodType kUnknownGood = {.fuel = 4, .flammability = 1};
constexpr const char* kExplosiveGood = "Explosives";

/// In the order of Settlement::Kind.
constexpr std::array<const char*, 4> kFallbackTemplates = {"Tree", "Bush", "Crop", "Building"};

bool isCompatibleKind(EntityKind listed, Kind kind) {
    if (kind == Kind::Marker)
        return listed == EntityKind::Tunnel;
    if (kind == Kind::Building)
        return !isPlant(listed);
    return listed == static_cast<EntityKind>(kind);
}

/// The entity's name, else that name without its faction suffix, else the fallback template; empty
/// for a marker without a template. A construction site uses the fallback, since it does not yet
/// use heat or explode.
std::string findTemplateName(const Settlement::Entity& entity,
                             const ConsequenceSettings& settings) {
    for (const std::string& name : {entity.name, entity.name.substr(0, entity.name.rfind('.'))}) {
        const auto listed = settings.templates.find(name);
        if (!entity.unfinished && listed != settings.templates.end() &&
            isCompatibleKind(listed->second.kind, entity.kind))
            return name;
    }
    return entity.kind == Kind::Marker ? "" : kFallbackTemplates[static_cast<int>(entity.kind)];
}

/// The goods from the map, or else the template's. An explosive whose template lists none consists
/// of one unit of explosives; without goods it would be fireproof.
Goods resolveGoods(const Settlement::Entity& entity, const ConsequenceSettings& settings) {
    if (entity.goods)
        return *entity.goods;
    const auto listed = settings.templates.find(findTemplateName(entity, settings));
    if (listed == settings.templates.end())
        return {};
    const EntityTemplate& type = listed->second;
    const bool isExplosive =
        type.kind == EntityKind::Dynamite || type.kind == EntityKind::Detonator;
    if (isExplosive && type.goods.empty() && settings.goods.contains(kExplosiveGood))
        return {{kExplosiveGood, 1}};
    return type.goods;
}

void addToCensus(Census& census, Kind kind) {
    census.trees += kind == Kind::Tree ? 1 : 0;
    census.otherPlants += kind == Kind::Bush || kind == Kind::Crop ? 1 : 0;
    census.buildings += kind == Kind::Building ? 1 : 0;
}

void addEntity(Context& context, const Settlement::Entity& entity) {
    EntityDefinition definition = {.name = findTemplateName(entity, context.world.settings()),
                                   .quarterTurns = entity.quarterTurns,
                                   .cells = entity.cells,
                                   .goods = resolveGoods(entity, context.world.settings()),
                                   .dead = entity.dead};
    if (entity.kind == Kind::Building)
        definition.stored = entity.stored;
    if (entity.kind == Kind::Marker && !definition.name.empty() &&
        context.terrain.contains(entity.position)) {
        const std::uint32_t cell = context.grid().index(entity.position);
        if (!context.world.getOwner(cell))
            definition.cells = {cell};
    }
    if (definition.cells.empty())
        return;
    const EntityId id = context.world.add(definition);
    if (entity.kind == Kind::Building)
        context.state.buildings.push_back(id);
}

/// Counts the entities that the consequences already have, such as a forest's trees.
void adoptEntities(Context& context) {
    for (const EntityId entity : context.world.entities()) {
        const EntityKind kind = context.world.state(entity).kind;
        if (kind == EntityKind::Berm || kind == EntityKind::Tunnel)
            continue;
        addToCensus(context.state.census, isPlant(kind) ? static_cast<Kind>(kind) : Kind::Building);
        if (!isPlant(kind))
            context.state.buildings.push_back(entity);
    }
}

} // namespace

std::vector<std::string> listUnknownGoods(const NewColony& newColony) {
    std::set<std::string> names;
    const auto collect = [&](const Goods& goods) {
        for (const auto& [name, amount] : goods) {
            if (!newColony.settings.goods.contains(name) && name != newColony.settings.ashGood &&
                name != newColony.settings.waterGood)
                names.insert(name);
        }
    };
    for (const Settlement::Entity& entity : newColony.settlement.entities) {
        collect(entity.stored);
        if (entity.goods)
            collect(*entity.goods);
    }
    return {names.begin(), names.end()};
}

ConsequenceSettings makeConsequenceSettings(const NewColony& newColony) {
    ConsequenceSettings settings = newColony.settings;
    for (const std::string& name : listUnknownGoods(newColony))
        settings.goods[name] = kUnknownGood;
    return settings;
}

void removeFireproofFuel(const NewColony& newColony, FireMap& map) {
    const ConsequenceSettings settings = makeConsequenceSettings(newColony);
    const auto isFuel = [&](const Goods::value_type& stack) {
        const auto type = settings.goods.find(stack.first);
        return stack.second > 0 && type != settings.goods.end() && type->second.fuel > 0;
    };
    for (const Settlement::Entity& entity : newColony.settlement.entities) {
        if (entity.kind != Kind::Building ||
            std::ranges::any_of(resolveGoods(entity, settings), isFuel))
            continue;
        for (const std::uint32_t index : entity.cells)
            map.cells.at(index) = map.cells.at(index).withFuel(0);
    }
}

void createColony(Context& context, const NewColony& newColony) {
    Census& census = context.state.census;
    census.unknownTemplates = newColony.unknownTemplates;
    adoptEntities(context);
    for (const Settlement::Entity& entity : newColony.settlement.entities) {
        addToCensus(census, entity.kind);
        addEntity(context, entity);
    }

    census.creatures = newColony.settlement.creatures.size();
    for (const Settlement::Creature& creature : newColony.settlement.creatures) {
        const std::uint32_t cell =
            context.grid().index(context.terrain.findStandable(creature.position));
        context.state.agents.push_back({.id = context.world.addCreature({.cell = cell}),
                                        .isChild = creature.isChild,
                                        .home = cell,
                                        .lastCell = cell});
    }
}

void adoptCreatures(Context& context) {
    Census& census = context.state.census;
    adoptEntities(context);
    for (const CreatureId creature : context.world.creatures()) {
        const std::uint32_t cell = context.world.state(creature).cell;
        context.state.agents.push_back({.id = creature, .home = cell, .lastCell = cell});
    }
    census.creatures = context.state.agents.size();
    context.state.hasBurnt = true; // Unknown, so assume that it has.
}

} // namespace wildfire::colony
