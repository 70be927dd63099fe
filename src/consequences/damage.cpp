// Converts burnt fuel to entity damage. Each unit removes its fraction of the remaining integrity,
// so the last unit leaves none, even if fuel was added or removed during the fire.
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

using Kind = EntityEvent::Kind;
using From = GoodsLoss::From;

constexpr std::int64_t kStockLossScale = 1024;

int getLethalDamage(const World& world) {
    return kFullIntegrity * world.rules.lethalBurn / kPercent;
}

/// `waiting` is fuel that its cells do not hold yet.
int computeIntegrity(const BurnState& burn, int burnt, int waiting = 0) {
    if (burnt <= 0)
        return burn.integrity;
    const int left = burn.fuel + waiting;
    return static_cast<int>(std::int64_t{burn.integrity} * left / (left + burnt));
}

/// Returns the damage at which it next loses something.
std::int64_t damagePlant(World& world, std::uint32_t index) {
    Entity& plant = world.entities.items.edit(index);
    const BurnState& burn = world.burnStates[index];
    const int lethal = getLethalDamage(world);
    std::int64_t next = lethal;
    for (Stack& stack : plant.goods) {
        const int left = computeRemainingYield(world, stack.initial, burn.integrity);
        loseGoods(world, index, From::Yield, stack, stack.amount - left);
        if (left > 0)
            next = std::min(next, std::int64_t{stack.initial - left + 1} * lethal / stack.initial);
    }
    if (kFullIntegrity - burn.integrity < lethal)
        return next;

    plant.consumed = true;
    if (!std::exchange(plant.dead, true)) {
        ++world.counters.plantsKilled;
        world.counters.treesKilled += world.getTemplate(plant).kind == EntityKind::Tree ? 1 : 0;
        world.report(Kind::Died, index);
        addAlertOccurrence(world, Alert::Kind::Loss, plant.getAnchorCell(world.cache));
    }
    if (!burn.burning && !std::exchange(plant.charred, true))
        world.report(Kind::Charred, index);
    return kFullIntegrity + 1;
}

void reportCondition(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    const BurnState& burn = world.burnStates[index];
    const bool isDamaged = burn.integrity < kFullIntegrity;
    const bool closed = isDamaged || burn.burning;
    const bool wasClosed = std::exchange(entity.closed, closed);
    if (closed && !wasClosed) {
        ++world.counters.buildingsClosed;
        world.report(Kind::Closed, index);
        addAlertOccurrence(world, Alert::Kind::Building, entity.getAnchorCell(world.cache));
    }
    const int stage = computeStage(world.getTemplate(entity), burn.integrity);
    if (std::exchange(entity.stage, stage) != stage)
        world.report(Kind::StageChanged, index);
    entity.charred &= isDamaged;
    if (isDamaged && !burn.burning && !std::exchange(entity.charred, true))
        world.report(Kind::Charred, index);
    if (wasClosed && !closed)
        world.report(Kind::Reopened, index);
}

/// Any damage costs at least one good, so there is always something to deliver. Returns the damage
/// at which it next loses a good or a stage.
std::int64_t damageStructure(World& world, std::uint32_t index, std::int64_t capacity) {
    Entity& entity = world.entities.items.edit(index);
    const std::int64_t due = divideRoundingUp(
        capacity * (kFullIntegrity - world.burnStates[index].integrity), kFullIntegrity);
    std::int64_t lost = capacity - sumFuelScore(world, entity.goods);
    for (Stack& stack : entity.goods) {
        const int fuel = world.goods[stack.good].fuel;
        if (fuel == 0 || lost >= due)
            continue;
        const std::int64_t amount =
            std::min<std::int64_t>(divideRoundingUp(due - lost, fuel), stack.amount);
        loseGoods(world, index, From::Structure, stack, static_cast<int>(amount));
        lost += amount * fuel;
    }
    reportCondition(world, index);
    if (capacity == 0)
        return 0;
    const std::int64_t stageFloor = divideRoundingUp(std::int64_t{entity.stage} * kFullIntegrity,
                                                     world.getTemplate(entity).stages);
    return std::min(lost * kFullIntegrity / capacity, kFullIntegrity - stageFloor);
}

void burnStock(World& world, std::uint32_t index, int burnt, int waiting) {
    Entity& entity = world.entities.items.edit(index);
    const std::int64_t value = sumFuelScore(world, entity.stock) * kStockLossScale;
    const int fuel = world.burnStates[index].fuel + waiting;
    entity.pendingStockLoss = std::min(entity.pendingStockLoss, value);
    const std::int64_t unburnt = value - entity.pendingStockLoss;
    entity.pendingStockLoss += fuel == 0 ? unburnt : unburnt / (fuel + burnt) * burnt;

    for (Stack& stack : entity.stock) {
        const Good& good = world.goods[stack.good];
        if (good.fuel == 0 || stack.amount == 0)
            continue;
        const std::int64_t amount = std::min<std::int64_t>(
            entity.pendingStockLoss / (good.fuel * kStockLossScale), stack.amount);
        entity.pendingStockLoss -= amount * good.fuel * kStockLossScale;
        if (amount > 0 && good.blastRadius > 0)
            explodeStock(world, index);
        else
            loseGoods(world, index, From::Stock, stack, static_cast<int>(amount));
        if (stack.amount > 0)
            break;
    }
    // The fuel of the lost goods has already burnt in the cells.
    entity.load.fuel = computeLoad(world, entity.stock, entity.getCellCount(),
                                   world.rules.stockPerFuel, world.rules.stockFuelCap)
                           .fuel;
    for (FootprintCell& part : entity.parts)
        part.reserve = std::min(part.reserve, entity.load.fuel);
    for (DepartedPart& departed : entity.departedParts)
        departed.part.reserve = std::min(departed.part.reserve, entity.load.fuel);
}

void updateEntityDamage(World& world, std::uint32_t index, int burnt) {
    Entity& entity = world.entities.items.edit(index);
    BurnState& burn = world.burnStates.edit(index);
    const bool isPlaced = world.tick >= entity.placedTick;
    burnt = isPlaced ? burnt : 0; // Before that, the cells' previous content burns.
    if (std::exchange(burn.burning, burn.burningCells > 0) != (burn.burningCells > 0)) {
        world.report(burn.burning ? Kind::Ignited : Kind::WentOut, index);
        if (entity.isBurningExternally) // Other flames raise their alert from their cells' deltas.
            addAlertOccurrence(world, Alert::Kind::Fire, entity.getAnchorCell(world.cache));
    }
    if (!entity.hasBody() && !std::exchange(entity.demolished, true))
        world.report(Kind::Demolished, index);

    if (isPlant(world.getTemplate(entity).kind)) {
        burn.integrity = computeIntegrity(burn, burnt);
        const std::int64_t next = damagePlant(world, index);
        burn.updateThreshold = isPlaced ? kFullIntegrity - static_cast<int>(next) : kFullIntegrity;
        return;
    }

    const std::int64_t capacity = sumFuelScore(world, entity.goods, &Stack::initial);
    const int waiting = entity.stock.empty() ? 0 : refillCells(world, index);
    if (capacity > 0 && burnt > 0) {
        world.counters.buildingsDamaged += burn.integrity == kFullIntegrity ? 1 : 0;
        burn.integrity = computeIntegrity(burn, burnt, waiting);
    }
    const std::int64_t next = damageStructure(world, index, capacity);
    if (burnt > 0 && !entity.stock.empty())
        burnStock(world, index, burnt, waiting);

    const bool isExplosive = canExplode(world, entity);
    if (isExplosive && burn.hotCells > 0) {
        world.fuses.insert(index);
    } else {
        world.fuses.erase(index);
        entity.heatedTicks = 0;
    }
    const bool canSkipUpdates = isPlaced && !isExplosive && entity.stock.empty();
    burn.updateThreshold =
        canSkipUpdates ? kFullIntegrity - static_cast<int>(next) : kFullIntegrity;
}

} // namespace

int computeRemainingYield(const World& world, int initial, int integrity) {
    const int lethal = getLethalDamage(world);
    return initial - static_cast<int>(std::int64_t{initial} *
                                      std::min(kFullIntegrity - integrity, lethal) / lethal);
}

int computeStage(const Template& type, int integrity) {
    return isPlant(type.kind) ? 0 : integrity * type.stages / kFullIntegrity;
}

void loseGoods(World& world, std::uint32_t index, From from, Stack& stack, int amount) {
    if (amount <= 0)
        return;
    Entity& entity = world.entities.items.edit(index);
    const Good& good = world.goods[stack.good];
    ConsequenceCounters& counters = world.counters;
    stack.amount -= amount;
    world.lostByGood[stack.good] += amount;
    counters.goodsLost += amount;
    counters.yieldLost += from == From::Yield ? amount : 0;
    counters.structureLost += from == From::Structure ? amount : 0;
    counters.stockLost += from == From::Stock ? amount : 0;
    world.events.losses.push_back({from, world.entities.getId(index), good.name, amount});
    if (from != From::Structure)
        addAlertOccurrence(world, Alert::Kind::Loss, entity.getAnchorCell(world.cache));

    // Fire never reduces contamination, so that of a burnt good stays with the cells.
    if (good.contamination > 0) {
        for (FootprintCell& part : entity.parts)
            part.contamination = std::max(part.contamination, good.contamination);
    }
}

void updateDamage(World& world) {
    // Most entities stay above their updateThreshold, and need only their BurnState updated.
    std::erase_if(world.dirty, [&](std::uint32_t index) {
        BurnState& burn = world.burnStates.edit(index);
        burn.dirty = false;
        const int integrity = computeIntegrity(burn, burn.burnt);
        if (integrity <= burn.updateThreshold || burn.burning != (burn.burningCells > 0)) {
            const Entity& entity = world.entities.items[index];
            prefetch(&entity.type);
            prefetch(&entity.parts);
            prefetch(&entity.stage);
            prefetch(&world.entities.generations[index]);
            return false;
        }
        burn.integrity = integrity;
        burn.burnt = 0;
        return true;
    });
    for (const std::uint32_t index : world.dirty) {
        prefetch(world.entities.items[index].goods.data());
        prefetch(world.entities.items[index].parts.data());
    }
    for (const std::uint32_t index : world.dirty) {
        const int burnt = std::exchange(world.burnStates.edit(index).burnt, 0);
        if (world.entities.isUsed(index))
            updateEntityDamage(world, index, burnt);
    }
    world.dirty.clear();
}

} // namespace wildfire::consequences
