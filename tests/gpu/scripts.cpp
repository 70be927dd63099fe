#include "gpu/scripts.hpp"

#include "forest/fixtures.hpp"
#include "runtime/checksum.hpp"
#include "support/require_value.hpp"

#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/visual_field.hpp>
#include <wildfire/water/height_field.hpp>

#include <array>
#include <utility>

namespace wildfire::test {
namespace {

constexpr Size kMeadow = {96, 64, 4};
constexpr int kGrassLayer = 1;

/// Enough to outgrow any buffer that the first ticks took.
constexpr int kManyChanges = 300;

Forest poles() {
    ForestPlan plan = makeBarePlot();
    addPole(plan, -0.5F, 0.01F, 4, {.foliageMass = 1});
    addPole(plan, 0.5F, 0.01F, 5, {.foliageMass = 1});
    return Forest(plan);
}

constexpr ForestSettings kPoleAir = {.timeStep = 0.1F, .air = {1, 6, 6, 6}};

Floater raft(std::uint32_t id) {
    const float x = static_cast<float>(id % 16) - 8;
    return {.id = FloaterId{id}, .density = 0.5F, .motion = {{x, 0.1F, 0}}};
}

template <typename Tick>
Digest getTickDigest(const Tick& tick) {
    return combine({tick.tick}, requireValue(tick.digest));
}

/// The solver-specific parts of a life cycle script.
template <typename Sim, typename Snapshot>
struct SolverTraits {
    std::unique_ptr<Sim> ScriptState::* sim;
    std::optional<Snapshot> Save::* snapshot;
    std::unique_ptr<Sim> (*start)(const Device&);
    void (*queueMany)(Sim&);
    Digest (*read)(const Sim&);
};

template <typename Sim, typename Snapshot>
Script makeLifeCycleScript(std::string name, const SolverTraits<Sim, Snapshot>& life) {
    const auto sim = life.sim;
    const auto tick = [=](ScriptState& state) {
        return getTickDigest((state.*sim)->tick());
    };
    const auto wait = [=](ScriptState& state) {
        return getTickDigest((state.*sim)->wait());
    };
    const auto read = [=](ScriptState& state) {
        return combine(life.read(*(state.*sim)), (state.*sim)->digest());
    };
    const auto queueMany = [=](ScriptState& state) {
        life.queueMany(*(state.*sim));
    };

    Script script = {std::move(name), {}};
    script.perform("create", [=](ScriptState& state) { state.*sim = life.start(state.device); });
    script.measure("first tick", tick);
    script.measure("second tick", tick);
    script.perform("queue", queueMany);
    script.measure("tick that grows", tick);
    script.measure("read", read);
    script.measure("save", [=](ScriptState& state) {
        state.save.*life.snapshot = (state.*sim)->snapshot();
        return hashValues(encodeSave(state.save));
    });
    script.perform(kLoadStep, [=](ScriptState& state) {
        state.*sim = std::make_unique<Sim>(state.device, requireValue(state.save.*life.snapshot));
    });
    script.perform("queue again", queueMany);
    script.perform("submit two", [=](ScriptState& state) { (state.*sim)->submit(2); });
    script.perform("submit one more", [=](ScriptState& state) { (state.*sim)->submit(); });
    script.measure("read with ticks in flight", read);
    script.measure("wait", wait);
    script.measure("poll", [=](ScriptState& state) {
        auto polled = (state.*sim)->poll();
        while (!polled)
            polled = (state.*sim)->poll();
        return getTickDigest(*polled);
    });
    script.measure("last wait", wait);
    script.measure("last read", read);
    return script;
}

/// Changes every cell, so that the deltas overflow.
void heatAll(FireSim& fire) {
    std::vector<FireChange> changes;
    changes.reserve(fire.grid().cellCount());
    for (std::uint32_t cell = 0; cell < fire.grid().cellCount(); ++cell)
        changes.push_back({.cell = cell, .addHeat = 15, .addFuel = 2, .addAsh = 1});
    fire.queueAll(changes);
    fire.watch(std::array{0U, 7000U});
}

Digest readFire(const FireSim& fire) {
    const Digest sampled = {fire.cell(7000).bits() + fire.counts().fuel};
    return combine(sampled, combine(hashValues(fire.cells()), hashValues(fire.transport())));
}

void queueManyStrokes(SandSim& sand) {
    sand.queueMaterials(SandMaterials::standard());
    for (int stroke = 0; stroke < kManyChanges; ++stroke)
        sand.queue({.material = sand.materials().id("water"), .from = {stroke % 90, stroke / 9}});
}

Digest readSand(const SandSim& sand) {
    return combine(hashValues(sand.cells()), hashValues(sand.counts()));
}

void queueManyWaterings(ForestSim& forest) {
    for (int change = 0; change < kManyChanges; ++change)
        forest.queue(ForestWater{.area = {.x = 1, .radius = 0.6F}, .litres = 0.001F});
    forest.queue(ForestBurner{.position = {-0.5F, 0.5F, 0}});
}

Digest readForest(const ForestSim& forest) {
    const std::array positions = {ForestPoint{0, 1, 0}};
    return hashValues(std::array{forest.modules().back().foliageTemperature,
                                 forest.air(positions).front().temperature,
                                 forest.litter(positions).front().water});
}

void queueManyFloaters(WaterSim& water) {
    const auto first = static_cast<std::uint32_t>(water.content().floaters.size());
    for (std::uint32_t id = first; id < first + kManyChanges / 8; ++id)
        water.queue(raft(id + 1));
    water.queue(WaterSolid{.id = SolidId{first}});
    water.queue(Splash{.radius = 3});
}

Digest readWater(const WaterSim& water) {
    return combine(hashValues(water.field(0).heights),
                   hashValues(std::array{water.sample({}).height}));
}

Script worldScript() {
    const auto tick = [](ScriptState& state) {
        return Digest{state.world->tick().tick};
    };
    const auto read = [](ScriptState& state) {
        return state.world->digest();
    };
    Script script = {"World", {}};
    script.perform("create", [](ScriptState& state) { state.world = startWorld(state.device); });
    script.measure("first tick", tick);
    script.measure("read", read);
    script.measure("save", [](ScriptState& state) {
        state.save = state.world->save();
        return hashValues(encodeSave(state.save));
    });
    script.perform(kLoadStep, [](ScriptState& state) {
        state.world = std::make_unique<World>(state.device, state.save);
    });
    script.perform("queue",
                   [](ScriptState& state) { state.world->queue(WorldDousing{{.radius = 20}}); });
    script.measure("tick with changes", tick);
    script.measure("last read", read);
    return script;
}

/// `Field` follows the solver `sim`, and `show` gives the digest of an update.
template <typename Field, typename Sim, typename Show, typename... Settings>
Script fieldScript(std::string name, std::unique_ptr<Sim> ScriptState::* sim,
                   std::unique_ptr<Sim> (*start)(const Device&), Show show, Settings... settings) {
    const auto tick = [=](ScriptState& state) {
        return getTickDigest((state.*sim)->tick());
    };
    const auto update = [=](ScriptState& state) {
        return show(state.getHelper<Field>(), *(state.*sim));
    };
    Script script = {std::move(name), {}};
    script.perform("create the solver",
                   [=](ScriptState& state) { state.*sim = start(state.device); });
    script.perform("create", [=](ScriptState& state) {
        state.helper = std::make_shared<Field>(*(state.*sim), settings...);
    });
    script.measure("first tick", tick);
    script.measure("first update", update);
    script.measure("second tick", tick);
    script.perform("request",
                   [=](ScriptState& state) { state.getHelper<Field>().request(*(state.*sim)); });
    script.perform("poll", [=](ScriptState& state) {
        while (state.getHelper<Field>().pending())
            state.getHelper<Field>().poll(*(state.*sim));
    });
    script.measure("last update", update);
    return script;
}

template <typename Field, typename Sim>
Digest showField(Field& field, const Sim& sim) {
    field.update(sim);
    return hashValues(field.read());
}

Digest showRegions(RegionTracker& tracker, const FireSim& fire) {
    const wildfire::Region region = tracker.update(fire).fire.at(0);
    return combine({region.id}, {region.cells});
}

} // namespace

void Script::perform(std::string stepName, std::function<void(ScriptState&)> work) {
    measure(std::move(stepName), [work = std::move(work)](ScriptState& state) {
        work(state);
        return Digest{};
    });
}

void Script::measure(std::string stepName, std::function<Digest(ScriptState&)> work) {
    steps.push_back({std::move(stepName), std::move(work)});
}

std::vector<Digest> Script::play(const Device& device) const {
    ScriptState state = {device};
    std::vector<Digest> results;
    results.reserve(steps.size());
    for (const Step& step : steps)
        results.push_back(step.run(state));
    return results;
}

Digest hashBytes(std::span<const std::byte> bytes) {
    return {binary::checksum(bytes)};
}

FireMap makeMeadowMap(Size size) {
    FireMap map(size);
    for (std::uint32_t index = 0; index < map.grid.index(0, 0, kGrassLayer + 1); ++index) {
        const Position position = map.grid.position(index);
        MaterialKind kind = MaterialKind::Soil;
        if (position.z == kGrassLayer)
            kind = position.y < size.height / 4 ? MaterialKind::Water : MaterialKind::Grass;
        map.set(position, getDefaultCell(kind), {kind});
    }
    return map;
}

std::unique_ptr<FireSim> startFire(const Device& device) {
    const FireMap map = makeMeadowMap(kMeadow);
    const FireSettings settings = {.size = kMeadow, .digests = true, .timing = true};
    auto fire = std::make_unique<FireSim>(device, settings, getFireContent(map));
    fire->queue({.cell = map.grid.index(40, 40, kGrassLayer), .addHeat = 15});
    return fire;
}

std::unique_ptr<SandSim> startSand(const Device& device) {
    auto sand =
        std::make_unique<SandSim>(device, SandSettings{.width = 96, .height = 64, .digests = true});
    sand->queue({.material = sand->materials().id("sand"), .from = {40, 20}, .radius = 9});
    return sand;
}

std::unique_ptr<ForestSim> startForest(const Device& device) {
    ForestSettings settings = kPoleAir;
    settings.digests = true;
    auto forest = std::make_unique<ForestSim>(device, poles(), settings);
    forest->queue(ForestIgnition{});
    return forest;
}

std::unique_ptr<WaterSim> startWater(const Device& device) {
    const WaterSettings settings = {.readback = Readback::Exact, .digests = true, .timing = true};
    const WaterBody lake = {.size = {20, 20}, .depth = 3, .quality = WaterQuality::Low};
    auto water = std::make_unique<WaterSim>(device, settings,
                                            WaterContent{.bodies = {lake}, .floaters = {raft(1)}});
    water->queue(Splash{.radius = 2});
    return water;
}

std::unique_ptr<World> startWorld(const Device& device) {
    WorldPlan plan = {
        .settings = {.placement = {.origin = {-8, -2, 8}}, .fireRate = 60, .forestSpeed = 6},
        .fire = WorldFire{makeMeadowMap({16, 16, 8})},
        .forest = WorldForest{poles(), kPoleAir}};
    addLake(plan, {.quality = WaterQuality::Low});
    requireValue(plan.water).settings.readback = Readback::Exact;
    auto world = std::make_unique<World>(device, plan);
    world->queue(WorldIgnition{});
    world->queue(Splash{.position = {0, 0, 6}, .radius = 2});
    return world;
}

std::vector<Script> solverScripts() {
    const auto showFire = showField<VisualField, FireSim>;
    const auto showWater = showField<HeightField, WaterSim>;
    return {
        makeLifeCycleScript<FireSim, FireSnapshot>(
            "Fire", {&ScriptState::fire, &Save::fire, startFire, heatAll, readFire}),
        makeLifeCycleScript<SandSim, SandSnapshot>(
            "Sand", {&ScriptState::sand, &Save::sand, startSand, queueManyStrokes, readSand}),
        makeLifeCycleScript<ForestSim, ForestSnapshot>(
            "Forest",
            {&ScriptState::forest, &Save::forest, startForest, queueManyWaterings, readForest}),
        makeLifeCycleScript<WaterSim, WaterSnapshot>(
            "Water", {&ScriptState::water, &Save::water, startWater, queueManyFloaters, readWater}),
        worldScript(),
        fieldScript<VisualField>("VisualField", &ScriptState::fire, startFire, showFire),
        fieldScript<VisualField>("VisualFieldForHost", &ScriptState::fire, startFire, showFire,
                                 VisualFieldSettings{VisualForm::Host}),
        fieldScript<RegionTracker>("Regions", &ScriptState::fire, startFire, showRegions),
        fieldScript<HeightField>("HeightField", &ScriptState::water, startWater, showWater),
    };
}

} // namespace wildfire::test
