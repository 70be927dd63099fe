// Scripts of window moves, flowing water and checkpoints. No step makes two mutating calls.
#include "gpu/scripts.hpp"

#include "support/require_value.hpp"

#include <array>

namespace wildfire::test {
namespace {

template <typename Sim>
using SimMember = std::unique_ptr<Sim> ScriptState::*;

template <typename Sim>
using QueueCalls = std::vector<void (*)(Sim&)>;

template <typename Sim>
using CheckpointPair = std::array<Checkpoint<Sim>, 2>;

template <typename Sim>
void addTickSteps(Script& script, SimMember<Sim> sim) {
    script.measure("tick", [=](ScriptState& state) { return Digest{(state.*sim)->tick().tick}; });
    if constexpr (!std::same_as<Sim, World>) {
        script.perform("submit two", [=](ScriptState& state) { (state.*sim)->submit(2); });
        for (const char* name : {"wait", "last wait"})
            script.measure(name,
                           [=](ScriptState& state) { return Digest{(state.*sim)->wait().tick}; });
    }
    script.measure("read", [=](ScriptState& state) { return (state.*sim)->digest(); });
}

/// Applies `queueCalls` between two checkpoints, and then restores each of those, and a save.
template <typename Sim, typename Snapshot>
Script makeRollbackScript(std::string name, SimMember<Sim> sim,
                          std::unique_ptr<Sim> (*start)(const Device&),
                          std::optional<Snapshot> Save::* snapshot,
                          const QueueCalls<Sim>& queueCalls) {
    Script script = {std::move(name), {}};
    const auto addCheckpointStep = [&](std::size_t index) {
        script.perform("create a checkpoint", [=](ScriptState& state) {
            state.getHelper<CheckpointPair<Sim>>().at(index) = (state.*sim)->createCheckpoint();
        });
    };
    script.perform("create", [=](ScriptState& state) {
        state.helper = std::make_shared<CheckpointPair<Sim>>();
        state.*sim = start(state.device);
    });
    addTickSteps(script, sim);
    addCheckpointStep(0);
    for (const auto queueCall : queueCalls)
        script.perform("queue", [=](ScriptState& state) { queueCall(*(state.*sim)); });
    script.measure("save", [=](ScriptState& state) {
        if constexpr (std::same_as<Sim, World>)
            state.save = state.world->save();
        else
            state.save.*snapshot = (state.*sim)->snapshot();
        return hashValues(encodeSave(state.save));
    });
    addTickSteps(script, sim);
    addCheckpointStep(1);
    for (const std::size_t index : {0U, 1U}) {
        script.perform("restore a checkpoint", [=](ScriptState& state) {
            (state.*sim)->restoreCheckpoint(state.getHelper<CheckpointPair<Sim>>().at(index));
        });
        addTickSteps(script, sim);
    }
    script.perform("restore the save", [=](ScriptState& state) {
        if constexpr (std::same_as<Sim, World>)
            state.world->restoreSave(state.save);
        else
            (state.*sim)->restoreSnapshot(requireValue(state.save.*snapshot));
    });
    addTickSteps(script, sim);
    return script;
}

std::unique_ptr<FireSim> startFireWindow(const Device& device) {
    FireSnapshot start = startFire(device)->snapshot();
    start.settings.rules = applyConditions(FireRules::natural(), {.rain = 20});
    start.settings.worldOrigin = Position();
    return std::make_unique<FireSim>(device, start);
}

/// The first move is by whole tiles, and the second is not.
Script makeFireWindowScript() {
    const QueueCalls<FireSim> queueCalls = {
        [](FireSim& fire) { fire.queueWindowMove({16, 8, 0}); },
        [](FireSim& fire) {
            fire.queueBox({{70, 50, 1}, {20, 10, 1}},
                          {std::vector(200, cells::kGrass.withHeat(15))}, {}, BoxDeltas::Report);
        },
        [](FireSim& fire) { fire.queueWindowMove({11, 9, -1}, {fire.tickCount() + 3}); }};
    return makeRollbackScript("FireWindow", &ScriptState::fire, startFireWindow, &Save::fire,
                              queueCalls);
}

std::unique_ptr<SandSim> startSandWindow(const Device& device) {
    auto sand = std::make_unique<SandSim>(
        device, SandSettings{.width = 256, .height = 128, .worldOrigin = SandPoint()});
    for (const char* name : {"water", "lava", "sand"})
        sand->queue({.material = sand->materials().id(name),
                     .from = {128, 64},
                     .radius = 120,
                     .percent = 20});
    return sand;
}

Script makeSandWindowScript() {
    const QueueCalls<SandSim> queueCalls = {
        [](SandSim& sand) { sand.queueWindowMove({32, -32}); },
        [](SandSim& sand) { sand.queueRect({200, 10, 40, 2}, std::vector(80, kSandWall)); },
        [](SandSim& sand) {
            sand.queueEffect({.kind = SandEffectKind::Blast, .from = {90, 90}, .radius = 20});
        },
        [](SandSim& sand) {
            sand.queueMaterials(SandMaterials::standard1(), {sand.tickCount() + 3});
        }};
    return makeRollbackScript("SandWindow", &ScriptState::sand, startSandWindow, &Save::sand,
                              queueCalls);
}

/// A lake, a river with enough tiles for several threads, and a pool. Without digests, a single
/// tick ends with the submission of the last flow's step.
std::unique_ptr<WaterSim> startFlows(const Device& device) {
    WaterContent content = startWater(device)->content();
    content.flows = {{.origin = {20, 0, 0},
                      .columns = 128,
                      .rows = 96,
                      .rain = 1e5F,
                      .sources = {{.rect = {30, 30, 4, 4}, .rate = 50}},
                      .level = {1}},
                     {.id = FlowId{1},
                      .origin = {0, 0, 20},
                      .columns = 8,
                      .rows = 8,
                      .cellSize = 0.5F,
                      .level = {1}}};
    content.floaters.push_back(
        {.id = FloaterId{2}, .density = 0.5F, .motion = {{22, 1, 2}, {}, {1, -1, 0}}});
    auto water =
        std::make_unique<WaterSim>(device, WaterSettings{.readback = Readback::Exact}, content);
    water->queue(Splash{.radius = 2});
    return water;
}

Script makeFlowsScript() {
    const QueueCalls<WaterSim> queueCalls = {
        [](WaterSim& water) { water.queue(FlowPour{.flow = FlowId{1}, .rect = {2, 2}}); },
        [](WaterSim& water) { water.queue(WaterSolid{}); },
        [](WaterSim& water) { water.queueFlowSettings({}, {.openBorders = {.maxX = true}}); },
        [](WaterSim& water) { water.queue(FlowingWater{.id = FlowId{2}, .rain = 1e5F}); },
        [](WaterSim& water) { water.queueRemoval(FlowId{1}, {water.tickCount() + 2}); },
        [](WaterSim& water) {
            water.queue(FlowEdit{.rect = {60, 0, 8, 40}, .ground = {0.5F}},
                        {water.tickCount() + 3});
        }};
    return makeRollbackScript("Flows", &ScriptState::water, startFlows, &Save::water, queueCalls);
}

std::unique_ptr<World> startFlood(const Device& device) {
    WorldPlan plan = {.settings = {.fireRate = 60},
                      .fire = WorldFire{makeMeadowMap({16, 16, 8}), FireRules::natural()}};
    addFlowingWater(plan).sources.push_back({.rect = {8, 4}, .rate = 20});
    auto world = std::make_unique<World>(device, plan);
    world->queue(WorldIgnition{{.x = 8, .z = -12, .radius = 4}});
    return world;
}

Script makeFloodScript() {
    const QueueCalls<World> queueCalls = {
        [](World& world) { world.queue(FlowPour{.rect = {0, 0, 16, 16}, .volume = 100}); },
        [](World& world) { world.queue(FireConditions{.rain = 100}); }};
    return makeRollbackScript("Flood", &ScriptState::world, startFlood, &Save::world, queueCalls);
}

} // namespace

std::vector<Script> makeRollbackScripts() {
    return {makeFireWindowScript(), makeSandWindowScript(), makeFlowsScript(), makeFloodScript()};
}

} // namespace wildfire::test
