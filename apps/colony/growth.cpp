// Plants that fire killed grow again, faster on clean ash.
#include "colony/systems.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <utility>

namespace wildfire::colony {
namespace {

constexpr int kTicksPerGrowthStep = 16;
constexpr int kBaseGrowthPercent = 100;
constexpr int kReplantingFireRadius = 4;

void addPlanting(Context& context, EntityId plant) {
    std::vector<Planting>& plantings = context.state.regrowth.plantings;
    if (!context.world.contains(plant) || !isPlant(context.world.state(plant).kind) ||
        std::ranges::contains(plantings, plant, &Planting::plant))
        return;
    EntityGoods goods = context.world.goods(plant);
    for (const auto& [name, amount] : goods.missing)
        goods.goods[name] += amount;
    plantings.push_back({.plant = plant,
                         .name = std::string(context.world.state(plant).name),
                         .yield = std::move(goods.goods)});
}

/// The consequences cannot revive a plant that fire killed, so this removes it and keeps its cells.
void removeDeadPlant(Context& context, Planting& planting) {
    planting.cells = context.world.footprint(planting.plant);
    context.world.remove(std::exchange(planting.plant, {}));
    planting.progress = 0;
    for (const std::uint32_t cell : planting.cells) {
        const FireSample sample = context.world.sample(cell);
        context.fire.queue({.cell = cell, .setCell = sample.cell, .setMaterial = sample.material});
    }
}

/// A forest cannot grow, so this fells its dead tree, and writes a plant of the template's height
/// into the grid, without fuel.
void replaceForestTree(Context& context, Planting& planting) {
    const EntityState tree = context.world.state(planting.plant);
    context.world.remove(std::exchange(planting.plant, {}));
    const MaterialKind kind =
        tree.kind == EntityKind::Tree ? MaterialKind::Trunk : MaterialKind::Brush;
    const int height = context.world.settings().templates.at(planting.name).size.depth;
    const Position foot = context.grid().position(tree.cell);
    for (int layer = foot.z; layer < std::min(foot.z + height, context.grid().depth()); ++layer) {
        const std::uint32_t cell = context.grid().index(foot.x, foot.y, layer);
        if (context.world.sample(cell).cell.terrain() || context.world.getOwner(cell))
            break;
        planting.cells.push_back(cell);
        context.fire.queue({.cell = cell,
                            .setCell = getDefaultCell(kind).withFuel(0),
                            .setMaterial = Material({.kind = kind})});
    }
}

/// Returns false if none of its cells is left.
bool addSeedling(Context& context, Planting& planting) {
    std::erase_if(planting.cells, [&](std::uint32_t cell) {
        return context.world.getOwner(cell) || !context.world.sample(cell).cell.terrain();
    });
    if (planting.cells.empty())
        return false;
    planting.plant = context.world.add(
        {.name = planting.name, .cells = std::exchange(planting.cells, {}), .goods = Goods()});
    return true;
}

/// Refills its cells from the lowest up. Returns true once it is mature.
bool growPlant(Context& context, Planting& planting) {
    std::vector<std::uint32_t> cells = context.world.footprint(planting.plant);
    std::ranges::sort(cells);
    const std::int64_t total = std::int64_t{context.state.regrowth.ticks} * kBaseGrowthPercent;
    const auto countGrownCells = [&] {
        return std::min<std::int64_t>(planting.progress, total) * std::ssize(cells) / total;
    };
    const std::int64_t first = countGrownCells();
    planting.progress +=
        kTicksPerGrowthStep * (kBaseGrowthPercent + context.world.growthBonus(cells.front()));
    for (std::int64_t index = first; index < countGrownCells(); ++index) {
        const std::uint32_t cell = cells[index];
        const MaterialKind kind = context.world.sample(cell).material.kind();
        context.fire.queue({.cell = cell, .setFuel = getDefaultCell(kind).fuel()});
    }
    return planting.progress >= total;
}

/// Returns false if the planting has ended.
bool updatePlanting(Context& context, Planting& planting) {
    if (!planting.plant)
        return addSeedling(context, planting);
    if ((context.world.tickCount() + planting.plant.index) % kTicksPerGrowthStep != 0)
        return true;
    if (!context.world.contains(planting.plant))
        return false;
    const bool isForestTree = context.isForestTree(planting.plant);
    if (!isForestTree && context.world.footprint(planting.plant).empty())
        return false;
    const EntityState state = context.world.state(planting.plant);
    if (state.hot ||
        context.terrain.isFireNear(context.grid().position(state.cell), kReplantingFireRadius))
        return true;
    if (isForestTree) {
        replaceForestTree(context, planting);
    } else if (state.dead) {
        removeDeadPlant(context, planting);
    } else if (growPlant(context, planting)) {
        context.world.update(planting.plant, {.yield = planting.yield});
        ++context.state.regrowth.regrownCount;
        return false;
    }
    return true;
}

} // namespace

void setRegrowth(Context& context, int ticks) {
    requireRange("the ticks of regrowth", ticks, 0, SetRegrowth::kMaxTicks);
    if (std::exchange(context.state.regrowth.ticks, ticks) > 0 || ticks == 0)
        return;
    for (const EntityId entity : context.world.entities()) {
        if (context.world.state(entity).charred)
            addPlanting(context, entity);
    }
}

void updateRegrowth(Context& context, const ConsequenceTick& events) {
    Regrowth& regrowth = context.state.regrowth;
    if (regrowth.ticks == 0)
        return;
    for (const EntityEvent& event : events.entities) {
        if (event.kind == EntityEvent::Kind::Charred)
            addPlanting(context, event.entity);
    }
    std::size_t keptCount = 0;
    for (Planting& planting : regrowth.plantings) {
        if (updatePlanting(context, planting))
            std::swap(regrowth.plantings[keptCount++], planting);
    }
    regrowth.plantings.resize(keptCount);
}

} // namespace wildfire::colony
