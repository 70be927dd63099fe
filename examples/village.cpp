// A game with entities of its own: a grass fire reaches a barn, a warden fights it, and the barn is
// rebuilt.
#include <wildfire/consequences.hpp>
#include <wildfire/consequences/files.hpp>

#include <algorithm>
#include <iostream>

namespace {

using namespace wildfire;

constexpr Size kSize = {32, 16, 6};

/// The game's own objects. `user` leads from an event back to one of them.
const std::vector<std::string> kNames = {"barn", "oak"};

/// Grass on the lowest layer, with a pond in the north-east corner.
std::vector<Cell> landscape() {
    const Grid grid(kSize);
    std::vector<Cell> land(grid.cellCount());
    std::fill_n(land.begin(), kSize.width * kSize.height, cells::kGrass);
    land[grid.index(31, 15, 0)] = cells::kWater;
    return land;
}

void show(const Consequences& world, const ConsequenceTick& tick) {
    for (const EntityEvent& event : tick.entities) {
        const std::string& name = kNames[world.state(event.entity).user];
        if (event.kind == EntityEvent::Kind::Closed)
            std::cout << "tick " << tick.tick << ": the " << name << " is closed\n";
        if (event.kind == EntityEvent::Kind::Died)
            std::cout << "tick " << tick.tick << ": the " << name << " is dead\n";
        if (event.kind == EntityEvent::Kind::Reopened)
            std::cout << "tick " << tick.tick << ": the " << name << " is open again\n";
    }
}

/// The library says where to go, and the game walks. A real one would find a path, with pathCost().
void walk(Consequences& world, const Grid& grid, CreatureId creature) {
    const CreatureState state = world.state(creature);
    if (state.order.task == Task::None)
        return;
    const Position here = grid.position(state.cell);
    const Position target = grid.position(state.order.target);
    const auto step = [&](int from, int to) {
        const int nearest = std::clamp(from, to - state.order.reach, to + state.order.reach);
        return std::clamp(nearest, from - 1, from + 1);
    };
    world.move(creature, grid.index(step(here.x, target.x), step(here.y, target.y), here.z));
}

} // namespace

int main() {
    const Device device;
    FireSim fire(device, {.size = kSize, .allTransportDeltas = true}, landscape());

    ConsequenceSettings settings = defaultConsequences();
    settings.templates["Barn"] = {.size = {3, 2, 2}, .goods = {{"Log", 40}}};
    Consequences world(fire, settings);

    const EntityId barn =
        world.add({.name = "Barn", .place = {7, 7, 1}, .stored = {{"Wheat", 60}}, .user = 0});
    world.add({.name = "Tree", .place = {3, 9, 1}, .user = 1});
    const CreatureId warden = world.addCreature({.cell = fire.grid().index(20, 8, 1)});
    world.enlist(warden, CrewRole::Warden);

    fire.queue({.cell = fire.grid().index(4, 8, 0), .addHeat = 15});
    for (bool burns = true; burns || world.state(barn).hot;) {
        const FireTick tick = fire.tick();
        burns = tick.burningCells > 0;
        show(world, world.tick(tick));
        walk(world, fire.grid(), warden);
    }

    for (const auto& [good, amount] : world.goodsLost())
        std::cout << "the village lost " << amount << " " << good << "\n";
    for (const auto& [good, amount] : world.goods(barn).missing)
        world.deliver(barn, good, amount);
    show(world, world.tick(fire.tick()));
}
