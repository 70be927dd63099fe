#include "plot.hpp"

namespace wildfire::test {
namespace {

FireSettings withAllDeltas(const FireMap& map, std::optional<Position> worldOrigin) {
    FireSettings settings = makeFireSettings(map);
    settings.allTransportDeltas = true;
    settings.worldOrigin = worldOrigin;
    return settings;
}

template <typename Item>
void keep(std::vector<Item>& list, std::span<const Item> more) {
    list.insert(list.end(), more.begin(), more.end());
}

} // namespace

FireMap land(Cell ground, std::uint32_t seed, int width) {
    FireMap map({width, 16, 6});
    map.seed = seed;
    fill(map, {.size = {width, 16, 1}}, ground, {.kind = guessKind(ground)});
    return map;
}

ConsequenceSettings withRules(const ConsequenceRules& rules, int ticksInFlight) {
    ConsequenceSettings settings = defaultConsequences();
    settings.rules = rules;
    settings.ticksInFlight = ticksInFlight;
    return settings;
}

Plot::Plot(const FireMap& map, const ConsequenceSettings& settings,
           std::optional<Position> worldOrigin)
    : fire(device(), withAllDeltas(map, worldOrigin), getFireContent(map)), world(fire, settings) {}

Plot::Plot(const FireSnapshot& savedFire, const ConsequenceSnapshot& saved)
    : fire(device(), savedFire), world(fire, saved) {}

void Plot::light(std::uint32_t cell) {
    fire.queue({.cell = cell, .addHeat = 15},
               {.tick = world.tickCount() + 1 + world.settings().ticksInFlight});
}

void Plot::run(int ticks) {
    for (int left = ticks; left > 0; --left) {
        while (fire.ticksInFlight() < std::min(left, world.settings().ticksInFlight + 1))
            fire.submit();
        const FireTick burnt = fire.wait();
        burningCells = burnt.burningCells;
        changes.assign(burnt.changes.begin(), burnt.changes.end());
        const ConsequenceTick tick = world.tick(burnt);
        keep(entityEvents, tick.entities);
        keep(losses, tick.losses);
        keep(blasts, tick.blasts);
        keep(sparks, tick.sparks);
        keep(creatureEvents, tick.creatures);
        keep(ashEvents, tick.ash);
        keep(alerts, tick.alerts);
    }
}

bool Plot::runUntil(const std::function<bool()>& done) {
    for (int tick = 0; tick < 600; ++tick) {
        run(1);
        if (done())
            return true;
    }
    return false;
}

bool Plot::burnOut() {
    run(1 + world.settings().ticksInFlight);
    return runUntil([&] { return burningCells == 0; });
}

void Plot::walkCrews() {
    for (const CreatureId creature : world.creatures()) {
        const CreatureState state = world.state(creature);
        const Position here = fire.grid().position(state.cell);
        const bool hasOrder = state.order.task != Task::None;
        const Position target = hasOrder ? fire.grid().position(state.order.target) : here;
        const auto getPathCost = [&](int x, int y) {
            const auto beyond = [&](int gap) {
                return std::max(std::abs(gap) - state.order.reach, 0);
            };
            return 100 * (beyond(x - target.x) + beyond(y - target.y)) + world.pathCost(at(x, y));
        };
        Position best = here;
        for (int step = 0; step < 9; ++step) {
            const Position next = {here.x + step % 3 - 1, here.y + step / 3 - 1, here.z};
            if (fire.grid().contains(next.x, next.y, next.z) &&
                getPathCost(next.x, next.y) < getPathCost(best.x, best.y))
                best = next;
        }
        world.move(creature, fire.grid().index(best));
    }
}

std::vector<EntityEvent::Kind> Plot::listEventKinds(EntityId entity) const {
    std::vector<EntityEvent::Kind> eventKinds;
    for (const EntityEvent& event : entityEvents) {
        if (event.entity == entity && event.kind != EntityEvent::Kind::StageChanged)
            eventKinds.push_back(event.kind);
    }
    return eventKinds;
}

std::vector<CreatureEvent::Kind> Plot::listEventKinds(CreatureId creature) const {
    std::vector<CreatureEvent::Kind> eventKinds;
    for (const CreatureEvent& event : creatureEvents) {
        if (event.creature == creature)
            eventKinds.push_back(event.kind);
    }
    return eventKinds;
}

void Plot::expectCacheMatchesFire() const {
    const FireSnapshot snapshot = fire.snapshot();
    for (std::uint32_t cell = 0; cell < fire.grid().cellCount(); ++cell) {
        const FireSample expected = {snapshot.cells[cell], snapshot.transport[cell],
                                     snapshot.materials[cell]};
        ASSERT_TRUE(world.sample(cell) == expected)
            << "cell " << cell << ", tick " << snapshot.tick;
    }
}

int Plot::count(AshEvent::Kind kind) const {
    return static_cast<int>(std::ranges::count(ashEvents, kind, &AshEvent::kind));
}

Goods Plot::lost(EntityId entity, GoodsLoss::From from) const {
    Goods goods;
    for (const GoodsLoss& loss : losses) {
        if (loss.entity == entity && loss.from == from)
            goods[std::string(loss.good)] += loss.amount;
    }
    return goods;
}

} // namespace wildfire::test
