// The fuel of a structure's cells. A cell holds 15 at most, so the rest waits in reserve.
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

constexpr int kFullCell = shared::kFuelMax;

int getPendingCellFuel(const World& world, const Entity& entity, const FootprintCell& part) {
    const Cell cell =
        world.tick < entity.placedTick ? part.base : world.cache.cells[world.getCell(part)].cell;
    return std::clamp(cell.fuel() + part.arriving, 0, kFullCell);
}

} // namespace

int getFuel(const World& world, const Entity& entity, const FootprintCell& part) {
    return getPendingCellFuel(world, entity, part) + part.reserve;
}

void setFuel(World& world, std::uint32_t index, FootprintCell& part, int fuel) {
    const Entity& entity = world.entities.items[index];
    const int before = getPendingCellFuel(world, entity, part);
    const int after = std::clamp(fuel, 0, kFullCell);
    part.reserve = std::clamp(fuel - after, 0, entity.load.fuel);
    if (after == before)
        return;
    // addFuel, unlike setFuel, preserves the loss of fuel that burns before the change applies.
    if (after > before)
        world.queue({.cell = world.getCell(part), .addFuel = after - before});
    else
        world.queue({.cell = world.getCell(part), .setFuel = after});
    part.arriving += after - before;
    const auto number = static_cast<std::uint32_t>(&part - entity.parts.data());
    world.fuelEdits.push_back(
        {world.entities.getId(index), number, before, after, world.getApplyTick()});
}

int refillCells(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    int waiting = 0;
    for (FootprintCell& part : entity.parts) {
        // A cell that burnt out, or that the host emptied, is not filled again.
        if (getPendingCellFuel(world, entity, part) == 0)
            part.reserve = 0;
        if (part.reserve > 0)
            setFuel(world, index, part, getFuel(world, entity, part));
        waiting += part.reserve + std::max(part.arriving, 0);
    }
    for (const DepartedPart& departed : entity.departedParts)
        waiting += departed.part.reserve;
    return waiting;
}

void retireFuelEdits(World& world) {
    while (!world.fuelEdits.empty() && world.fuelEdits.front().tick <= world.tick) {
        const FuelEdit& edit = world.fuelEdits.front();
        if (world.entities.contains(edit.entity))
            world.entities.edit(edit.entity).parts[edit.part].arriving -= edit.after - edit.before;
        world.fuelEdits.pop_front();
    }
}

} // namespace wildfire::consequences
