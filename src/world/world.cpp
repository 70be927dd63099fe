// Makes a world from a plan or a save, and forwards the public calls.
#include <wildfire/world.hpp>

#include "runtime/bytes.hpp"
#include "world/grid_flow.hpp"
#include "world/scheduler.hpp"

#include <algorithm>

namespace wildfire {
namespace world {
namespace {

std::unique_ptr<FireSim> startFire(const Device& device, const WorldFire& fire,
                                   const WorldSettings& world) {
    FireSettings settings = makeFireSettings(fire.map);
    settings.rules = fire.rules;
    settings.dispatch = fire.dispatch;
    settings.digests = fire.digests;
    settings.allTransportDeltas = fire.consequences.has_value();
    if (world.links.wind)
        settings.wind = getGridWind(world);
    return std::make_unique<FireSim>(device, settings, getFireContent(fire.map));
}

std::unique_ptr<ForestSim> startForest(const Device& device, const WorldForest& forest,
                                       const WorldSettings& world) {
    ForestSettings settings = resolveInWorld(forest);
    if (world.links.wind)
        settings.wind = getForestWind(world);
    return std::make_unique<ForestSim>(device, forest.forest, settings);
}

std::unique_ptr<WaterSim> startWater(const Device& device, const WorldWater& water,
                                     const WorldSettings& world) {
    WaterContent content = water.scene.content;
    if (world.links.wind) {
        for (WaterBody& body : content.bodies)
            body = applyWind(body, world);
    }
    auto sim = std::make_unique<WaterSim>(device, water.settings, content);
    for (const DelayedEmitter& delayed : water.scene.delayedEmitters)
        sim->queue(delayed.emitter, {.tick = delayed.tick});
    return sim;
}

std::unique_ptr<World::Impl> createWorld(const Device& device, const WorldPlan& plan) {
    validate(plan);
    State state = {.settings = plan.settings, .hasWater = plan.water.has_value()};
    Solvers solvers;
    FireContent content;
    if (const std::optional<WorldFire>& fire = plan.fire) {
        solvers.fire = startFire(device, *fire, plan.settings);
        if (fire->consequences)
            solvers.consequences =
                std::make_unique<Consequences>(*solvers.fire, *fire->consequences);
        state.ground = findGroundLayers(fire->map);
        content = getFireContent(fire->map);
    }
    if (plan.forest) {
        solvers.forest = startForest(device, *plan.forest, plan.settings);
        state.forestStep = solvers.forest->settings().timeStep;
    }
    if (plan.water)
        solvers.water = startWater(device, *plan.water, plan.settings);
    if (plan.fire && plan.water) {
        const Size size = plan.fire->map.grid.size();
        if (const FlowingWater* flow =
                findGridFlow(plan.water->scene.content.flows, size, plan.settings.placement))
            state.flow = makeFlowState(*flow, size);
    }

    auto scheduler =
        std::make_unique<World::Impl>(plan.name, std::move(solvers), std::move(state), content);
    scheduler->begin();
    for (const WorldEvent& event : plan.events)
        scheduler->queue(event.change, {.tick = event.tick});
    return scheduler;
}

bool matchesSolvers(const FlowState& flow, const Save& save) {
    if (!save.fire || !save.water)
        return false;
    const Size size = save.fire->settings.size;
    const auto isOnGrid = [&](const FlowColumn& column) {
        const auto [begin, submergedEnd, wetEnd, sprayEnd] = column.layers;
        return std::max({column.floor, begin, submergedEnd, wetEnd, sprayEnd}) <= size.depth;
    };
    return std::ssize(flow.columns) == std::ptrdiff_t{size.width} * size.height &&
           flow.rain <= kFullRain && std::ranges::all_of(flow.columns, isOnGrid);
}

bool matchesSolvers(const State& state, const Save& save) {
    if (state.hasWater != save.water.has_value() || (state.hasForestLinks && !save.forest) ||
        (!state.treeEntities.empty() && !save.consequences) ||
        (state.flow && !matchesSolvers(*state.flow, save)))
        return false;
    if (!save.fire)
        return state.ground.empty() && !save.consequences && (save.forest || save.water);
    const FireSettings& fire = save.fire->settings;
    return std::ssize(state.ground) == std::ptrdiff_t{fire.size.width} * fire.size.height &&
           !state.ground.empty() && std::ranges::max(state.ground) < fire.size.depth &&
           fire.transport && fire.cellDeltas;
}

std::unique_ptr<World::Impl> restoreWorld(const Device& device, const Save& save) {
    if (!save.world)
        fail(ErrorCode::BadFile, "the save holds no world");
    if (save.fire && save.fire->settings.worldOrigin)
        fail(ErrorCode::BadFile,
             "the save's fire has a worldOrigin, but a world's grid cannot move");
    State state = decodeState(*save.world);
    if (!matchesSolvers(state, save))
        binary::failDamaged("its world section does not match its solvers");

    Solvers solvers;
    FireContent content;
    if (const std::optional<FireSnapshot>& fire = save.fire) {
        solvers.fire = std::make_unique<FireSim>(device, *fire);
        content = {fire->cells, fire->materials, fire->transport};
    }
    if (save.consequences)
        solvers.consequences = std::make_unique<Consequences>(*solvers.fire, *save.consequences);
    if (save.forest)
        solvers.forest = std::make_unique<ForestSim>(device, *save.forest);
    if (save.water)
        solvers.water = std::make_unique<WaterSim>(device, *save.water);
    if (const std::size_t count = state.treeEntities.size();
        count > 0 && count != solvers.forest->forest().trees().size())
        binary::failDamaged(formatText("it lists the entities of {} trees, but its forest has {}",
                                       count, solvers.forest->forest().trees().size()));

    auto scheduler =
        std::make_unique<World::Impl>(save.name, std::move(solvers), std::move(state), content);
    if (!scheduler->isInStep())
        binary::failDamaged("its solvers are not at the ticks that its world's clock gives");
    return scheduler;
}

} // namespace
} // namespace world

SavedWorld inspect(const WorldSnapshot& snapshot) {
    const world::State state = world::decodeState(snapshot);
    return {state.settings, state.counters, state.tick, state.clock().rate};
}

World::World(const Device& device, const WorldPlan& plan)
    : scheduler_(world::createWorld(device, plan)) {}
World::World(const Device& device, const Save& save)
    : scheduler_(world::restoreWorld(device, save)) {}

World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

void World::queue(const WorldChange& change, Schedule when) {
    scheduler_->queue(change, when);
}

WorldTick World::tick() {
    return scheduler_->tick();
}

void World::addTreeEntities(std::string_view treeTemplate, std::string_view shrubTemplate) {
    scheduler_->addTreeEntities({std::string(treeTemplate), std::string(shrubTemplate)});
}

std::span<const EntityId> World::treeEntities() const {
    return scheduler_->state().treeEntities;
}

WorldCheckpoint World::createCheckpoint() {
    return scheduler_->createCheckpoint();
}

void World::restoreCheckpoint(const WorldCheckpoint& checkpoint) {
    scheduler_->restoreCheckpoint(checkpoint);
}

void World::restoreSave(const Save& save) {
    if (forest() != nullptr || save.forest)
        fail(ErrorCode::InvalidState,
             "a world with a forest cannot be restored in place; create a new World from the save");
    // Loading it validates all of the save, and computes the state of the links.
    const Device cpu({.backend = Backend::Cpu, .threadCount = 1});
    scheduler_->restoreSave(save, *world::restoreWorld(cpu, save));
}

Subscription World::subscribeToRestores(RestoreListener listener) {
    if (!listener)
        fail(ErrorCode::InvalidArgument, "the listener is an empty function");
    return scheduler_->subscribeToRestores(std::move(listener));
}

FireSim* World::fire() {
    return scheduler_->solvers().fire.get();
}

Consequences* World::consequences() {
    return scheduler_->solvers().consequences.get();
}

ForestSim* World::forest() {
    return scheduler_->solvers().forest.get();
}

WaterSim* World::water() {
    return scheduler_->solvers().water.get();
}

const FireSim* World::fire() const {
    return scheduler_->solvers().fire.get();
}

const Consequences* World::consequences() const {
    return scheduler_->solvers().consequences.get();
}

const ForestSim* World::forest() const {
    return scheduler_->solvers().forest.get();
}

const WaterSim* World::water() const {
    return scheduler_->solvers().water.get();
}

const std::string& World::name() const {
    return scheduler_->name();
}

const WorldSettings& World::settings() const {
    return scheduler_->state().settings;
}

const WorldCounters& World::counters() const {
    return scheduler_->state().counters;
}

std::uint64_t World::tickCount() const {
    return scheduler_->state().tick;
}

int World::tickRate() const {
    return scheduler_->clock().rate;
}

double World::seconds() const {
    return static_cast<double>(tickCount()) / tickRate();
}

Ensemble World::ensemble(float blend) const {
    requireRange("the blend", blend, 0, 1);
    const world::Clock& clock = scheduler_->clock();
    return {.fire = fire(),
            .forest = forest(),
            .water = water(),
            .placement = settings().placement,
            .fireBlend = clock.fire.getBlend(tickCount(), blend),
            .forestBlend = clock.forest.getBlend(tickCount(), blend),
            .waterBlend = blend};
}

Digest World::digest() const {
    std::optional<Digest> combined;
    const auto add = [&](const auto* solver) {
        if (solver != nullptr)
            combined = combined ? combine(*combined, solver->digest()) : solver->digest();
    };
    add(fire());
    add(consequences());
    add(forest());
    add(water());
    return combined.value_or(Digest());
}

Save World::save() const {
    Save save = {.name = name(), .world = scheduler_->snapshot()};
    const auto add = [](auto& slot, const auto* solver) {
        if (solver != nullptr)
            slot = solver->snapshot();
    };
    add(save.fire, fire());
    add(save.consequences, consequences());
    add(save.forest, forest());
    add(save.water, water());
    return save;
}

} // namespace wildfire
