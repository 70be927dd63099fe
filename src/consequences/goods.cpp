// Stock and repair: goods that a host moves, and the fuel that they stand for.
#include "consequences/services.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

Entity& getStructure(World& world, EntityId id) {
    Entity& entity = world.entities.edit(id);
    if (isPlant(world.getTemplate(entity).kind))
        fail(ErrorCode::InvalidArgument, "a {} is a plant: it has no stock, and takes no repair",
             world.getTemplate(entity).name);
    return entity;
}

int computeCellFuel(const FootprintCell& part, int integrity, const FuelLoad& load) {
    const std::int64_t own =
        divideRoundingUp(std::int64_t{part.base.fuel()} * integrity, kFullIntegrity);
    return static_cast<int>(own) + load.fuel;
}

/// The mean of the structure's and the stock's, by their shares of the fuel.
int computeFlammability(const FootprintCell& part, const FuelLoad& load) {
    const int fuel = part.base.fuel() + load.fuel;
    if (fuel == 0)
        return part.base.flammability();
    const int sum = part.base.fuel() * part.base.flammability() + load.fuel * load.flammability;
    return (sum + fuel / 2) / fuel;
}

} // namespace

Stacks makeStacks(const World& world, const Goods& goods) {
    Stacks stacks;
    for (const auto& [name, amount] : goods) {
        const std::uint32_t good = world.getGoodIndex(name);
        requireRange(name.c_str(), amount, 0, kMaxGoods);
        if (amount > 0)
            stacks.insert(std::ranges::lower_bound(stacks, good, {}, &Stack::good),
                          {good, amount, amount});
    }
    return stacks;
}

std::int64_t sumFuelScore(const World& world, const Stacks& stacks, int Stack::* count) {
    std::int64_t value = 0;
    for (const Stack& stack : stacks)
        value += std::int64_t{stack.*count} * world.goods[stack.good].fuel;
    return value;
}

FuelLoad computeLoad(const World& world, const Stacks& stacks, std::size_t cells, int scorePerFuel,
                     int cap) {
    FuelLoad load;
    std::int64_t weighted = 0;
    for (const Stack& stack : stacks) {
        const Good& good = world.goods[stack.good];
        weighted += std::int64_t{stack.amount} * good.fuel * good.flammability;
        if (stack.amount > 0)
            load.contamination = std::max(load.contamination, good.contamination);
    }
    if (const std::int64_t value = sumFuelScore(world, stacks); value > 0 && cells > 0) {
        const std::int64_t fuel =
            divideRoundingUp(value, static_cast<std::int64_t>(cells) * scorePerFuel);
        load.fuel = static_cast<int>(std::min<std::int64_t>(fuel, cap));
        load.flammability = static_cast<int>((weighted + value / 2) / value);
    }
    return load;
}

int getStock(const Entity& entity, std::uint32_t good) {
    const auto stack = std::ranges::find(entity.stock, good, &Stack::good);
    return stack == entity.stock.end() ? 0 : stack->amount;
}

void syncStockToCells(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    if (!entity.departedParts.empty())
        return;
    const FuelLoad load = computeLoad(world, entity.stock, entity.parts.size(),
                                      world.rules.stockPerFuel, world.rules.stockFuelCap);
    const FuelLoad old = std::exchange(entity.load, load);
    if (load == old)
        return;
    for (FootprintCell& part : entity.parts) {
        setFuel(world, index, part, getFuel(world, entity, part) + load.fuel - old.fuel);
        FireChange change = {.cell = world.getCell(part),
                             .setFlammability = computeFlammability(part, load)};
        if (load.contamination != old.contamination) {
            MaterialFields material = world.getPendingMaterial(world.getCell(part));
            material.sourceContamination = std::max(part.contamination, load.contamination);
            if (!material.fireMaterial) // Which leaves no bits for contamination.
                change.setMaterial = Material(material);
        }
        world.queue(change);
    }
}

void addWaterStore(World& world, std::uint32_t index) {
    if (!world.waterStores->contains(index))
        world.waterStores.edit().insert(index);
}

void changeStock(World& world, std::uint32_t index, std::uint32_t good, int change) {
    Stacks& stock = world.entities.items.edit(index).stock;
    auto stack = std::ranges::lower_bound(stock, good, {}, &Stack::good);
    if (stack == stock.end() || stack->good != good)
        stack = stock.insert(stack, {good});
    stack->amount += change;
    if (good == world.waterGood && stack->amount > 0)
        addWaterStore(world, index);
    if (stack->amount == 0)
        stock.erase(stack);
    syncStockToCells(world, index);
    world.markDirty(index);
}

void storeGoods(World& world, EntityId id, const std::string& good, int amount) {
    const Entity& entity = getStructure(world, id);
    const std::uint32_t number = world.getGoodIndex(good);
    requireRange("the amount", amount, 0, std::max(kMaxGoods - getStock(entity, number), 0));
    changeStock(world, id.index, number, amount);
}

int takeGoods(World& world, EntityId id, const std::string& good, int amount) {
    const Entity& entity = getStructure(world, id);
    const std::uint32_t number = world.getGoodIndex(good);
    requireRange("the amount", amount, 0, kMaxGoods);
    const int taken = std::min(amount, getStock(entity, number));
    changeStock(world, id.index, number, -taken);
    return taken;
}

int deliverGoods(World& world, EntityId id, const std::string& good, int amount) {
    Entity& entity = getStructure(world, id);
    const auto stack = std::ranges::find(entity.goods, world.getGoodIndex(good), &Stack::good);
    requireRange("the amount", amount, 0, kMaxGoods);
    BurnState& burn = world.burnStates.edit(id.index);
    if (burn.hotCells > 0 || !entity.departedParts.empty()) {
        ++world.counters.repairsRefused;
        return 0;
    }
    if (stack == entity.goods.end() || amount == 0 || stack->amount == stack->initial)
        return 0;

    const int used = std::min(amount, stack->initial - stack->amount);
    stack->amount += used;
    const std::int64_t capacity = sumFuelScore(world, entity.goods, &Stack::initial);
    const std::int64_t missing = capacity - sumFuelScore(world, entity.goods);
    const std::int64_t damage = missing == 0 ? 0 : missing * kFullIntegrity / capacity;
    burn.integrity = std::max(burn.integrity, kFullIntegrity - static_cast<int>(damage));
    for (FootprintCell& part : entity.parts) {
        const int repaired = computeCellFuel(part, burn.integrity, entity.load);
        setFuel(world, id.index, part, std::max(repaired, getFuel(world, entity, part)));
    }
    world.counters.goodsDelivered += used;
    world.counters.buildingsRepaired += missing == 0 ? 1 : 0;
    world.markDirty(id.index);
    return used;
}

EntityGoods getEntityGoods(const World& world, EntityId id) {
    const Entity& entity = world.entities.at(id);
    const auto put = [&](Goods& list, std::uint32_t good, int amount) {
        if (amount > 0)
            list.emplace(world.goods[good].name, amount);
    };
    EntityGoods lists;
    for (const Stack& stack : entity.goods) {
        put(lists.goods, stack.good, stack.amount);
        put(lists.missing, stack.good, stack.initial - stack.amount);
    }
    for (const Stack& stack : entity.stock)
        put(lists.stored, stack.good, stack.amount);
    return lists;
}

} // namespace wildfire::consequences
