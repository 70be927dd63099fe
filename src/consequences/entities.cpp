// Adding, removing and updating entities, and the resulting changes to their cells.
#include "base/positions.hpp"
#include "consequences/services.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

static_assert(kMaxCapacity <= kFullIntegrity, "the loss of any good must show in Body::intact");

constexpr FireChange kClearCell = {.setCell = cells::kAir, .setMaterial = Material()};
constexpr Cell kBerm({.terrain = true, .heatLoss = shared::kHeatLossMax});

std::vector<std::uint32_t> listBoxCells(const Grid& grid, const EntityDefinition& definition,
                                        Size size) {
    const Position position = grid.position(grid.index(definition.place));
    std::vector<std::uint32_t> cells;
    forEachPosition({{}, size}, [&](Position local) {
        local.x = definition.flipped ? size.width - 1 - local.x : local.x;
        const Position offset = rotateOffset(local, definition.quarterTurns);
        cells.push_back(
            grid.index(position.x + offset.x, position.y + offset.y, position.z + local.z));
    });
    return cells;
}

/// Whether an entity still owns a cell that was mined, as it can in a save of release 0.1.
bool isMinedButOwned(const World& world, std::uint32_t cell) {
    const Entity* owner = world.findOwner(cell);
    if (owner == nullptr || world.getTemplate(*owner).kind == EntityKind::Tunnel ||
        world.tick < owner->placedTick || world.cache.cells[cell].cell.terrain())
        return false;
    return std::ranges::find(owner->parts, world.cache.getFixedCell(cell),
                             &FootprintCell::fixedCell)
        ->base.terrain();
}

void requireFree(const World& world, std::vector<std::uint32_t> cells) {
    for (const std::uint32_t cell : cells) {
        world.cache.requireCell(cell);
        if (const Entity* owner = world.findOwner(cell); owner && !isMinedButOwned(world, cell))
            fail(ErrorCode::InvalidArgument, "cell {} already belongs to entity {}, a {}", cell,
                 std::uint32_t{world.cache.cells[cell].owner} - 1, world.getTemplate(*owner).name);
    }
    std::ranges::sort(cells);
    if (const auto repeated = std::ranges::adjacent_find(cells); repeated != cells.end())
        fail(ErrorCode::InvalidArgument, "the footprint lists cell {} twice", *repeated);
}

Stacks makeOwnStacks(const World& world, const Goods& goods) {
    Stacks stacks = makeStacks(world, goods);
    requireRange("the fuel score of an entity's goods", sumFuelScore(world, stacks), 0,
                 kMaxCapacity);
    return stacks;
}

MaterialKind getMaterialKind(EntityKind kind) {
    switch (kind) {
    case EntityKind::Tree:
        return MaterialKind::Trunk;
    case EntityKind::Bush:
        return MaterialKind::Brush;
    case EntityKind::Crop:
        return MaterialKind::Crop;
    case EntityKind::Berm:
        return MaterialKind::Soil;
    default:
        return MaterialKind::Building;
    }
}

Cell makeCell(const Template& type, const FuelLoad& goodsLoad) {
    if (type.kind == EntityKind::Berm)
        return kBerm;
    if (isPlant(type.kind))
        return Cell({.fuel = type.fuel,
                     .flammability = type.flammability,
                     .terrain = true,
                     .heatLoss = cells::kBrush.heatLoss()});
    const Cell like = type.kind == EntityKind::Building ? cells::kBuilding : cells::kBare;
    return Cell({.fuel = goodsLoad.fuel,
                 .flammability = goodsLoad.flammability,
                 .terrain = true,
                 .heatLoss = like.heatLoss()});
}

/// Fire spreads through ground cover, also up steps, so a berm removes the fuel under it too.
void clearGroundFuel(World& world, std::uint32_t cell) {
    const GridCache& cache = world.cache;
    for (auto ground = cache.findGround(cell); ground; ground = cache.findGround(*ground)) {
        if (!cache.cells[*ground].cell.canBurn() || cache.cells[*ground].owner != 0)
            return;
        world.queue({.cell = *ground, .setFuel = 0});
    }
}

/// The cells keep their heat and water.
void placeCells(World& world, std::uint32_t index, const FuelLoad& goodsLoad) {
    Entity& entity = world.entities.items.edit(index);
    const Template& type = world.getTemplate(entity);
    const std::optional<std::uint32_t> ground =
        world.cache.findGround(entity.getAnchorCell(world.cache));
    const Material material(
        {.kind = getMaterialKind(type.kind),
         .sourceContamination = goodsLoad.contamination,
         .soilContamination = ground ? world.getPendingMaterial(*ground).soilContamination : 0,
         .owner = static_cast<int>(index + 1)});
    const Cell base = makeCell(type, goodsLoad);
    entity.placedTick = world.getApplyTick();
    for (FootprintCell& part : entity.parts) {
        part.base = base;
        part.contamination = goodsLoad.contamination;
        world.queue({.cell = world.getCell(part),
                     .setFuel = base.fuel(),
                     .setFlammability = base.flammability(),
                     .setHeatLoss = base.heatLoss(),
                     .setTerrain = true,
                     .setMaterial = material});
    }
}

/// Keeps the existing cells, except that a structure without flammable goods loses its fuel, and
/// contaminated goods contaminate the cells.
void adoptCells(World& world, std::uint32_t index, const FuelLoad& goodsLoad) {
    Entity& entity = world.entities.items.edit(index);
    const bool fireproof = !isPlant(world.getTemplate(entity).kind) && goodsLoad.fuel == 0;
    for (FootprintCell& part : entity.parts) {
        part.base = world.cache.cells[world.getCell(part)].cell;
        if (fireproof && part.base.fuel() > 0) {
            part.base = part.base.withFuel(0);
            setFuel(world, index, part, 0);
        }
        MaterialFields material = world.getPendingMaterial(world.getCell(part));
        part.contamination = std::max(material.sourceContamination, goodsLoad.contamination);
        if (!material.fireMaterial &&
            std::exchange(material.sourceContamination, part.contamination) != part.contamination)
            world.queue({.cell = world.getCell(part), .setMaterial = Material(material)});
    }
    if (world.cache.rules().burnThrough)
        protectCells(world, index);
}

void setDry(World& world, Entity& plant, bool dry) {
    if (std::exchange(plant.dry, dry) == dry)
        return;
    for (const FootprintCell& part : plant.parts)
        world.queue(makeDrynessChange(world, part, dry));
}

} // namespace

FireChange makeDrynessChange(const World& world, const FootprintCell& part, bool dry) {
    const int flammability = part.base.flammability() + (dry ? 1 : 0);
    return {.cell = world.getCell(part),
            .setFlammability = std::min<int>(flammability, shared::kFlammabilityMax),
            .setHeatLoss = dry ? 0 : part.base.heatLoss()};
}

void protectCells(World& world, std::uint32_t index) {
    const Entity& entity = world.entities.items[index];
    if (world.getTemplate(entity).kind == EntityKind::Tunnel)
        return;
    for (const FootprintCell& part : entity.parts) {
        MaterialFields material = world.getPendingMaterial(world.getCell(part));
        if (material.owner != 0 || material.fireMaterial)
            continue;
        material.owner = static_cast<int>(index + 1);
        material.colour.reset(); // It shares the owner's bits.
        world.queue({.cell = world.getCell(part), .setMaterial = Material(material)});
    }
}

void countCells(World& world, std::uint32_t index) {
    BurnState& burn = world.burnStates.edit(index);
    const Entity& entity = world.entities.items[index];
    burn.fuel = 0;
    burn.burningCells = burn.hotCells = entity.isBurningExternally ? 1 : 0;
    const auto addCell = [&](Cell cell) {
        const Traits traits = world.cache.getTraits(cell);
        burn.fuel += cell.fuel();
        burn.burningCells += (traits & kBurning) != 0 ? 1 : 0;
        burn.hotCells += (traits & kHot) != 0 ? 1 : 0;
    };
    for (const FootprintCell& part : entity.parts)
        addCell(world.cache.cells[world.getCell(part)].cell);
    for (const DepartedPart& departed : entity.departedParts)
        addCell(departed.cell);
}

void registerEntity(World& world, std::uint32_t index) {
    const Entity& entity = world.entities.items[index];
    for (const FootprintCell& part : entity.parts)
        world.cache.setOwner(world.getCell(part), index + 1);
    countCells(world, index);
    if (world.burnStates[index].hotCells > 0 && canExplode(world, entity))
        world.fuses.insert(index);
    if (world.getTemplate(entity).kind == EntityKind::Fan)
        world.fans.edit().insert(index);
    if (entity.isBurningExternally)
        world.burningExternalPlants.emplace(entity.lastCell, index);
    if (getStock(entity, world.waterGood) > 0)
        addWaterStore(world, index);
}

void requireEntityCapacity(const World& world, std::size_t count) {
    if (world.entities.size() - world.entities.free.size() + count > shared::kOwnerMax)
        fail(ErrorCode::LimitExceeded, "there can be at most {} entities", shared::kOwnerMax);
}

EntityId addEntity(World& world, const EntityDefinition& definition) {
    const std::uint32_t number = world.getTemplateIndex(definition.name);
    const Template& type = world.templates[number];
    requireRange("quarterTurns", definition.quarterTurns, 0, 3);
    const bool hasExplicitCells = !definition.cells.empty();
    const std::vector<std::uint32_t> cells =
        hasExplicitCells ? definition.cells
                         : listBoxCells(world.cache.grid(), definition, type.size);
    requireFree(world, cells);
    Entity added = {.type = number,
                    .quarterTurns = definition.quarterTurns,
                    .goods =
                        makeOwnStacks(world, definition.goods ? *definition.goods : type.goods),
                    .stock = makeStacks(world, definition.stored),
                    .user = definition.user,
                    .dead = definition.dead && isPlant(type.kind),
                    .stage = computeStage(type, kFullIntegrity)};
    if (isPlant(type.kind) && !added.stock.empty())
        fail(ErrorCode::InvalidArgument, "a {} is a plant, and stores no goods", type.name);
    requireEntityCapacity(world, 1);

    for (const std::uint32_t cell : cells) {
        if (world.findOwner(cell) != nullptr)
            releaseCells(world, {&cell, 1});
        added.parts.push_back({.fixedCell = world.cache.getFixedCell(cell),
                               .rank = static_cast<std::uint32_t>(added.parts.size())});
    }
    const FuelLoad goodsLoad = computeLoad(world, added.goods, cells.size(), 1, shared::kFuelMax);
    const EntityId id = world.entities.add(std::move(added));
    world.burnStates.resize(world.entities.size());
    registerEntity(world, id.index);
    if (hasExplicitCells || type.kind == EntityKind::Tunnel)
        adoptCells(world, id.index, goodsLoad);
    else
        placeCells(world, id.index, goodsLoad);
    if (type.kind == EntityKind::Berm) {
        for (const std::uint32_t cell : cells)
            clearGroundFuel(world, cell);
    }
    syncStockToCells(world, id.index);
    world.markDirty(id.index);
    return id;
}

void removeEntity(World& world, EntityId id) {
    const Entity& entity = world.entities.at(id);
    for (const FootprintCell& part : entity.parts) {
        world.cache.setOwner(world.getCell(part), 0);
        if (world.getTemplate(entity).kind != EntityKind::Tunnel)
            world.queue(withCell(kClearCell, world.getCell(part)));
    }
    for (const DepartedPart& departed : entity.departedParts) {
        if (world.getTemplate(entity).kind != EntityKind::Tunnel)
            world.deferredChanges.edit().push_back({kClearCell, departed.position});
    }
    world.burnStates.edit(id.index) = {.dirty = world.burnStates[id.index].dirty};
    world.fuses.erase(id.index);
    world.burningExternalPlants.erase({entity.lastCell, id.index});
    for (auto* indices : {&world.fans, &world.waterStores}) {
        if ((*indices)->contains(id.index))
            indices->edit().erase(id.index);
    }
    world.entities.remove(id);
}

void updateEntity(World& world, EntityId id, const EntityUpdate& update) {
    Entity& entity = world.entities.edit(id);
    const Template& type = world.getTemplate(entity);
    if (!isPlant(type.kind) && (update.dry || update.dead || update.yield))
        fail(ErrorCode::InvalidArgument, "a {} is not a plant, so only `active` can be updated",
             type.name);
    if (entity.consumed && update.dead == false)
        fail(ErrorCode::InvalidArgument, "fire killed this {}; remove it and add another",
             type.name);

    if (update.yield) {
        entity.goods = makeOwnStacks(world, *update.yield);
        for (Stack& stack : entity.goods)
            stack.amount =
                computeRemainingYield(world, stack.initial, world.burnStates[id.index].integrity);
    }
    entity.active = update.active.value_or(entity.active) && entity.hasBody();
    entity.dead = update.dead.value_or(entity.dead);
    setDry(world, entity, update.dry.value_or(entity.dry));
    world.markDirty(id.index);
}

void setDrought(World& world, bool drought) {
    for (const EntityId id : world.entities.ids()) {
        Entity& entity = world.entities.edit(id);
        if (isPlant(world.getTemplate(entity).kind))
            setDry(world, entity, drought);
    }
}

EntityState getEntityState(const World& world, EntityId id) {
    const Entity& entity = world.entities.at(id);
    const Template& type = world.getTemplate(entity);
    const BurnState& burn = world.burnStates[id.index];
    const bool isDamaged = burn.integrity < kFullIntegrity;
    const int damage = (kFullIntegrity - burn.integrity) * kPercent / kFullIntegrity;
    return {.name = type.name,
            .kind = type.kind,
            .cell = entity.getAnchorCell(world.cache),
            .quarterTurns = entity.quarterTurns,
            .user = entity.user,
            .capacity = static_cast<int>(sumFuelScore(world, entity.goods, &Stack::initial)),
            .damage = isDamaged ? std::max(damage, 1) : 0,
            .stage = computeStage(type, burn.integrity),
            .burning = burn.burningCells > 0,
            .hot = burn.hotCells > 0,
            .closed = !isPlant(type.kind) && (isDamaged || burn.burningCells > 0),
            .charred = entity.charred && isDamaged,
            .dead = entity.dead,
            .dry = entity.dry,
            .active = entity.active,
            .spent = entity.spent};
}

} // namespace wildfire::consequences
