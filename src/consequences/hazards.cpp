// Ignition sources: explosives, volatile goods and rare sparks.
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

using Kind = EntityEvent::Kind;

constexpr std::uint32_t kSparkCountSalt = 1;
constexpr std::uint32_t kSparkPickSalt = 2;

bool isInfrastructure(EntityKind kind) {
    return kind == EntityKind::Dynamite || kind == EntityKind::Detonator ||
           kind == EntityKind::Tunnel;
}

int getStockBlastRadius(const World& world, const Entity& entity) {
    int radius = 0;
    for (const Stack& stack : entity.stock) {
        if (stack.amount > 0)
            radius = std::max(radius, world.goods[stack.good].blastRadius);
    }
    return radius;
}

/// Heats the footprint and one shell around it, each cell once, however large the blast.
void emitHeatPulse(World& world, const Entity& entity) {
    if (world.rules.pulseHeat == 0)
        return;
    std::pmr::set<std::uint32_t> cells(&world.nodes);
    for (const FootprintCell& part : entity.parts)
        world.cache.forEachAround(world.getCell(part), 1,
                                  [&](std::uint32_t cell) { cells.insert(cell); });
    for (const std::uint32_t cell : cells)
        world.queue({.cell = cell, .addHeat = world.rules.pulseHeat});
    ++world.counters.heatPulses;
}

void blast(World& world, std::uint32_t index, int radius) {
    const Entity& entity = world.entities.items[index];
    world.events.blasts.push_back(
        {world.entities.getId(index), entity.getAnchorCell(world.cache), radius});
    addAlertOccurrence(world, Alert::Kind::Fire, entity.getAnchorCell(world.cache));
    emitHeatPulse(world, entity);
}

void heatTunnel(World& world, std::uint32_t index) {
    const Entity& tunnel = world.entities.items[index];
    ++world.counters.tunnelsUnstable;
    world.report(Kind::TunnelUnstable, index);
    if (!world.rules.destroyTunnels) {
        ++world.counters.tunnelDestructionDeferred;
        emitHeatPulse(world, tunnel);
        return;
    }
    ++world.counters.tunnelsDestroyed;
    world.report(Kind::TunnelCollapsed, index);
    blast(world, index, world.getTemplate(tunnel).blastRadius);
}

void triggerExplosive(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    const Template& type = world.getTemplate(entity);
    ConsequenceCounters& counters = world.counters;
    const bool isSkipped = type.kind == EntityKind::Dynamite && !world.rules.triggerDynamite;
    if (isSkipped && !passesReportCooldown(world, entity))
        return;
    ++counters.explosiveInfrastructureConsidered;
    if (isSkipped) {
        ++counters.explosiveInfrastructureSkippedSettingDisabled;
        world.report(Kind::DynamiteSkipped, index);
        return;
    }

    entity.spent = true;
    if (type.kind == EntityKind::Tunnel) {
        heatTunnel(world, index);
    } else if (type.kind == EntityKind::Detonator) {
        const bool arms = world.rules.armDetonators;
        ++(arms ? counters.detonatorsArmed : counters.detonatorsDisabled);
        world.report(arms ? Kind::DetonatorArmed : Kind::DetonatorDisabled, index);
    } else {
        ++counters.explosiveInfrastructureTriggered;
        world.report(Kind::DynamiteTriggered, index);
        blast(world, index, type.blastRadius);
    }
}

/// A fuse that has run out stays so until the entity has cooled, so it is considered only once.
void burnFuse(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    const bool isHeated = std::ranges::any_of(entity.parts, [&](const FootprintCell& part) {
        return world.cache.cells[world.getCell(part)].cell.heat() >= world.rules.explosiveHeat;
    });
    if (entity.heatedTicks < world.rules.explosiveTicks) {
        entity.heatedTicks = isHeated ? entity.heatedTicks + 1 : 0;
        if (entity.heatedTicks < world.rules.explosiveTicks)
            return;
        if (isInfrastructure(world.getTemplate(entity).kind) && !entity.spent)
            triggerExplosive(world, index);
    }
    if (isHeated && getStockBlastRadius(world, entity) > 0)
        explodeStock(world, index);
}

std::optional<Spark::Cause> getSparkCause(const World& world, const Entity& entity) {
    const Template& type = world.getTemplate(entity);
    if (!isPlant(type.kind) && type.usesHeat && entity.active && !entity.closed)
        return Spark::Cause::HeatUse;
    if (entity.dead && !entity.consumed)
        return Spark::Cause::DeadPlant;
    if (entity.dry && !entity.consumed)
        return Spark::Cause::DryPlant;
    return std::nullopt;
}

/// An external plant's is its anchor cell.
std::optional<std::uint32_t> findSparkCell(const World& world, const Entity& entity) {
    if (entity.isExternal)
        return entity.lastCell;
    for (const FootprintCell& part : entity.parts) {
        const Cell cell = world.cache.cells[world.getCell(part)].cell;
        if (cell.canBurn() && cell.water() == 0)
            return world.getCell(part);
    }
    return std::nullopt;
}

void trySpark(World& world, std::uint32_t index) {
    if (!world.entities.isUsed(index) || world.burnStates[index].burning)
        return;
    const Entity& entity = world.entities.items[index];
    const std::optional<Spark::Cause> cause = getSparkCause(world, entity);
    const std::optional<std::uint32_t> cell = cause ? findSparkCell(world, entity) : std::nullopt;
    if (!cause || !cell)
        return;
    if (!entity.isExternal) // The owner of an external plant ignites it.
        world.queue({.cell = *cell, .addHeat = shared::kHeatMax});
    world.events.sparks.push_back({*cause, world.entities.getId(index), *cell});
    ++world.counters.sparks;
}

} // namespace

bool canExplode(const World& world, const Entity& entity) {
    return (isInfrastructure(world.getTemplate(entity).kind) && !entity.spent) ||
           getStockBlastRadius(world, entity) > 0;
}

void explodeStock(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    const int radius = getStockBlastRadius(world, entity);
    for (Stack& stack : entity.stock) {
        if (world.goods[stack.good].blastRadius > 0)
            loseGoods(world, index, GoodsLoss::From::Stock, stack, stack.amount);
    }
    ++world.counters.volatileBlasts;
    blast(world, index, radius);
}

void burnFuses(World& world) {
    std::erase_if(world.fuses, [&](std::uint32_t index) {
        Entity& entity = world.entities.items.edit(index);
        if (entity.parts.empty() && !entity.departedParts.empty())
            return false;
        burnFuse(world, index);
        if (canExplode(world, entity))
            return false;
        entity.heatedTicks = 0;
        return true;
    });
}

/// Samples only as many entities as would spark if all were eligible, so the rest cost nothing.
void emitSparks(World& world) {
    if (!world.rules.sparks)
        return;
    const std::uint32_t slots = world.entities.size();
    const auto period = static_cast<std::uint32_t>(world.rules.sparkTicks);
    const bool oneMore = world.getRandom(0, kSparkCountSalt) % period < slots % period;
    const std::uint32_t draws = slots / period + (oneMore ? 1 : 0);
    std::pmr::set<std::uint32_t> drawn(&world.nodes);
    for (std::uint32_t draw = 0; draw < draws; ++draw)
        drawn.insert(world.getRandom(draw, kSparkPickSalt) % slots);
    for (const std::uint32_t index : drawn)
        trySpark(world, index);
}

} // namespace wildfire::consequences
