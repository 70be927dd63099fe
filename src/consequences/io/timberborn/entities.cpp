#include "consequences/io/timberborn/entities.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace wildfire::timberborn {
namespace {

using formats::Value;
using formats::ValueKind;

constexpr std::array<std::string_view, 4> kOrientations = {"Cw0", "Cw90", "Cw180", "Cw270"};

/// The component with a creature's position, which early game versions call Beaver.
std::optional<Value> findCharacter(Value entity) {
    const std::optional<Value> character = entity.follow({"Components", "Character"});
    return character ? character : entity.follow({"Components", "Beaver"});
}

/// Whether `components` has the boolean `component.key`, and it is false.
bool isFlagFalse(Value components, std::string_view component, std::string_view key) {
    const std::optional<Value> flag = components.follow({component, key});
    return flag && !flag->boolean();
}

/// For a template that no catalogue lists, the components show what it is.
EntityClass guessClass(std::string_view name, Value entity) {
    const auto has = [&](std::string_view component) {
        return entity.follow({"Components", component}).has_value();
    };
    if (findCharacter(entity))
        return EntityClass::Creature;
    if (const auto good = entity.follow({"Components", "Yielder:Cuttable", "Yield", "Good"}))
        return unwrapValue(*good, "Id").string() == "Log" ? EntityClass::Tree : EntityClass::Crop;
    if (has("Growable") || has("Yielder:Gatherable") || has("LivingNaturalResource"))
        return EntityClass::Bush;
    const bool hasFaction = name.find('.') != std::string_view::npos;
    if (has("BlockObject") && (hasFaction || has("Inventory:ConstructionSite")))
        return EntityClass::Building;
    return EntityClass::Marker;
}

std::string_view getTemplateName(Value entity) {
    const std::optional<Value> oldName = entity.find("TemplateName");
    return (oldName ? *oldName : entity.at("Template")).string();
}

/// Before game version 0.3, SmallWarehouse named the building that later became MediumWarehouse.
std::string_view getCatalogueName(std::string_view name, std::string_view gameVersion) {
    constexpr std::array kEarlyVersionPrefixes = {"v202", "0.0.", "0.1.", "0.2."};
    const bool isEarlyVersion = std::ranges::any_of(
        kEarlyVersionPrefixes, [&](const char* prefix) { return gameVersion.starts_with(prefix); });
    return isEarlyVersion && name.starts_with("SmallWarehouse.") ? "MediumWarehouse" : name;
}

Template resolveTemplate(Value entity, const Catalogue& catalogue, TimberbornReport& report) {
    const std::string_view name = getTemplateName(entity);
    if (const Template* listed = catalogue.find(getCatalogueName(name, report.gameVersion)))
        return *listed;
    ++report.unknownTemplates[std::string(name)];
    return makeDefaultTemplate(guessClass(name, entity));
}

void readPlacement(Value block, Entity& entity) {
    const auto coordinate = [&](std::string_view axis) {
        using Limits = std::numeric_limits<int>;
        return block.at("Coordinates").at(axis).smallInteger(Limits::min(), Limits::max());
    };
    entity.origin = {coordinate("X"), coordinate("Y"), coordinate("Z")};

    if (const std::optional<Value> orientation = block.find("Orientation")) {
        const Value turn = unwrapValue(*orientation, "Value");
        entity.quarterTurns = turn.kind() == ValueKind::Number
                                  ? turn.smallInteger(0, kOrientations.size() - 1)
                                  : static_cast<int>(turn.choice(kOrientations));
    }
    if (const std::optional<Value> flipped = block.find("Flipped"))
        entity.flipped = flipped->boolean();
}

/// The game leaves both out for a grown, living plant.
void readGrowth(Value components, Entity& entity) {
    if (const std::optional<Value> growth = components.follow({"Growable", "GrowthProgress"}))
        entity.growth = std::clamp(growth->number(), 0.0, 1.0);
    if (const std::optional<Value> dead = components.follow({"LivingNaturalResource", "IsDead"}))
        entity.dead = dead->boolean();
}

/// Cutting a tree sets its yield to 0. Logs that are not yet hauled away stay in its inventory.
void readStump(Value components, Entity& tree) {
    const std::optional<Value> amount = components.follow({"Yielder:Cuttable", "Yield", "Amount"});
    if (!amount || amount->number() > 0)
        return;
    tree.stump = true;
    tree.dead = true;
    tree.goods = std::exchange(tree.stored, {});
}

/// Early game versions store the state in Constructible. Both components default to finished.
void readConstructionState(Value components, Entity& entity) {
    entity.unfinished = isFlagFalse(components, "BlockObjectState", "Finished") ||
                        isFlagFalse(components, "Constructible", "Finished");
    if (entity.unfinished)
        entity.goods = entity.goods.value_or(Goods());
    else if (entity.goods && entity.goods->empty())
        entity.goods.reset(); // It was placed at no cost, which says nothing about its material.
}

/// The current strength is 0 during a drought, and for a source that has yet to start.
void readSourceStrength(Value components, Entity& entity) {
    constexpr double kMaxStrength = 1e4;
    for (const char* key : {"SpecifiedStrength", "CurrentStrength"}) {
        const std::optional<Value> strength = components.follow({"WaterSource", key});
        if (strength && strength->kind() == ValueKind::Number)
            entity.sourceStrength =
                static_cast<float>(std::clamp(strength->number(), -kMaxStrength, kMaxStrength));
    }
}

void readState(Value components, Entity& entity) {
    const EntityClass entityClass = entity.type.entityClass;
    readSourceStrength(components, entity);
    readGrowth(components, entity);
    readGoods(components, entity);
    if (entityClass == EntityClass::Tree)
        readStump(components, entity);
    else if (entityClass != EntityClass::Bush && entityClass != EntityClass::Crop)
        readConstructionState(components, entity);
}

/// The game keeps a dead creature's entity for a while.
bool isDeadCreature(Value entity) {
    const std::optional<Value> character = findCharacter(entity);
    return character && isFlagFalse(entity.at("Components"), character->key(), "Alive");
}

/// A creature's position has y up. One that lies outside the map is brought to its edge.
void readCreature(Value value, Size size, Population& population) {
    const std::optional<Value> character = findCharacter(value);
    const std::optional<Value> position = character ? character->find("Position") : std::nullopt;
    if (!position || isDeadCreature(value))
        return;
    const auto coordinate = [&](std::string_view axis, int cells, double slack) {
        return static_cast<int>(std::clamp(position->at(axis).number() + slack, 0.0, cells - 1.0));
    };
    constexpr double kHalfLayer = 0.5;
    population.creatures.push_back(
        {.name = std::string(getTemplateName(value)),
         .position = {coordinate("X", size.width, 0), coordinate("Z", size.height, 0),
                      coordinate("Y", size.depth, kHalfLayer)},
         .isChild = value.follow({"Components", "Child"}).has_value()});
}

} // namespace

Value unwrapValue(Value value, std::string_view key) {
    return value.kind() == ValueKind::Object ? value.at(key) : value;
}

Population readEntities(Value list, const Catalogue& catalogue, Size size,
                        TimberbornReport& report) {
    Population population;
    list.forEachItem([&](Value value) {
        Entity entity{.name = std::string(getTemplateName(value)),
                      .type = resolveTemplate(value, catalogue, report),
                      .number = ++population.count};
        const EntityClass entityClass = entity.type.entityClass;
        report.trees += entityClass == EntityClass::Tree ? 1 : 0;
        report.buildings += entityClass == EntityClass::Building ? 1 : 0;
        if (entityClass == EntityClass::Creature) {
            report.creatures += isDeadCreature(value) ? 0 : 1;
            readCreature(value, size, population);
            return;
        }

        const bool isMarker = entityClass == EntityClass::Marker;
        const std::optional<Value> block = value.follow({"Components", "BlockObject"});
        if (block)
            readPlacement(*block, entity);
        const auto [x, y, z] = entity.origin;
        if (!block || x < 0 || x >= size.width || y < 0 || y >= size.height || z < 0 ||
            z >= size.depth) {
            report.misplaced += isMarker ? 0 : 1;
            return;
        }
        readState(value.at("Components"), entity);
        (isMarker ? population.markers : population.entities).push_back(std::move(entity));
    });
    return population;
}

} // namespace wildfire::timberborn
