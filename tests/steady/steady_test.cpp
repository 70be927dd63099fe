// Once its lists have grown to the size of the work, a tick allocates nothing.
#include "heap.hpp"
#include "world/reservoir.hpp"

#include <wildfire/sand.hpp>
#include <wildfire/sand/bodies.hpp>
#include <wildfire/wildfire.h>

#include <array>
#include <atomic>
#include <memory>
#include <thread>

namespace wildfire::test {
namespace {

/// Runs `step` to warm up, and then half as often again, counting.
testing::AssertionResult isSteadyAfter(int warmUpSteps, const std::function<void()>& step) {
    const auto repeat = [&](int steps) {
        for (int done = 0; done < steps; ++done)
            step();
    };
    repeat(warmUpSteps);
    return allocatesNothing([&] { repeat(warmUpSteps / 2); });
}

/// `queue(when)` queues a few changes. The solver is run with them in each way that a host might.
template <typename Sim>
void expectSteadyTicks(Sim& sim, int warmUpTicks, const std::function<void(Schedule)>& queue) {
    std::uint64_t lastReceivedTick = 0;
    Subscription listener = sim.subscribe([&](const auto& tick) { lastReceivedTick = tick.tick; });
    EXPECT_TRUE(isSteadyAfter(warmUpTicks, [&] {
        queue({.key = 2});
        queue({.key = 1});
        queue({.tick = sim.tickCount() + 3});
        sim.tick();
    })) << "with changes out of order and ahead of time";

    EXPECT_TRUE(isSteadyAfter(warmUpTicks / 3, [&] {
        queue({});
        sim.submit(2);
        sim.submit();
        while (sim.ticksInFlight() > 0) {
            if (!sim.poll())
                sim.wait();
        }
    })) << "with ticks in flight";
    EXPECT_EQ(lastReceivedTick, sim.tickCount());

    listener = {};
    EXPECT_TRUE(allocatesNothing([&] { runTicks(sim, 6); })) << "left alone";
}

/// Sows and lights one row of the meadow after another, so that its fire never ends.
template <typename Queue>
void reigniteRow(std::uint64_t tick, const Queue& queue) {
    const int row = kBank + static_cast<int>(tick % (kPondSize.height - kBank));
    for (int x = kMiddle - 4; x < kMiddle + 4; ++x)
        queue(FireChange{.cell = cellAt({x, row, kTurf}), .setCell = cells::kGrass.withHeat(15)});
}

TEST(Heap, CountsOtherThreadsAndAlignedAllocations) {
    struct alignas(128) Wide {};
    std::unique_ptr<Wide> wide;
    EXPECT_FALSE(allocatesNothing([&] { wide = std::make_unique<Wide>(); }));

    std::atomic<bool> mayStart = false;
    std::vector<int> numbers;
    std::thread other([&] {
        mayStart.wait(false);
        numbers.resize(8);
    });
    EXPECT_FALSE(allocatesNothing([&] {
        mayStart = true;
        mayStart.notify_one();
        other.join();
    }));
}

TEST(Steady, Fire) {
    FireSim fire(device(), requireValue(meadow().fire).map);
    fire.watch(std::array{cellAt(kFirFoot)});
    expectSteadyTicks(fire, 48, [&](Schedule when) {
        reigniteRow(fire.tickCount(), [&](const FireChange& change) { fire.queue(change, when); });
        fire.queueWind({0.25F, 0}, when);
    });
}

TEST(Steady, Forest) {
    ForestSim forest(device(), Forest(growDouglasFir()), {.timeStep = 0.1F, .air = {1, 6, 6, 6}});
    forest.queue(ForestIgnition{});
    expectSteadyTicks(forest, 12, [&](Schedule when) {
        forest.queue(ForestBurner{.seconds = 0.1F}, when);
        forest.queue(ForestWind{1, 0}, when);
    });
}

TEST(Steady, SandBodies) {
    SandSim sand(device(), {.width = 96, .height = 64});
    sand.queue({.material = sand.materials().id("sand"), .from = {48, 50}, .radius = 30});
    SandBodies bodies(sand);
    bodies.configure({.maxPieceCells = 100});
    const SandBodyId id = bodies.add({SandShape::box(kSandWall, 1, 1)});
    EXPECT_TRUE(isSteadyAfter(120, [&] {
        const auto phase = static_cast<float>(sand.tickCount() % 20);
        bodies.update(std::array{SandBodyMotion{id, {3 + (phase / 5), 5}, phase, {}, 0, 500, 80}});
        sand.queue({.material = static_cast<SandId>(sand.tickCount() % 2), .from = {1, 1}});
        sand.tick();
    }));
}

TEST(Steady, Sand) {
    SandSim sand(device(), {.width = 96, .height = 64});
    const SandStroke pour = {.material = sand.materials().id("sand"), .from = {32, 4}, .radius = 3};
    const SandStroke drain = {.from = {0, 40}, .to = SandPoint{95, 40}, .radius = 2};
    expectSteadyTicks(sand, 12, [&](Schedule when) {
        sand.queueAll(std::array{pour, drain}, when);
        sand.queueEffect({.kind = SandEffectKind::Blast, .from = {32, 20}, .radius = 8}, when);
    });
}

TEST(Steady, WaterOnSeveralThreads) {
    WaterContent content = {.bodies = {{.size = {64, 64}, .depth = 4}}};
    std::vector<FloaterMove> moves;
    for (std::uint32_t box = 0; box < 700; ++box) {
        const Vector3 position = {static_cast<float>(box % 28), 0, static_cast<float>(box) / 28};
        content.floaters.push_back({.id = FloaterId{box}, .density = 0.5F});
        moves.push_back({FloaterId{box}, {.position = position, .velocity = {1, 0, 0}}});
    }
    WaterSim sim(device(), {.readback = Readback::Exact, .threads = 3}, content);
    expectSteadyTicks(sim, 36, [&](Schedule when) {
        sim.queueAll(moves, when);
        sim.queue(Splash{}, when);
        sim.queue(WaterEmitter{.id = EmitterId{4'000'000'000}}, when);
        sim.queueCamera(Vector3{0, 9, 0}, when);
        sim.watch(std::array{WaterProbe{}, WaterProbe{{5, 0, 5}}});
    });
}

TEST(Steady, FlowingWater) {
    const FlowingWater river = {.columns = 40,
                                .rows = 8,
                                .settings = {.openBorders = {.maxX = true}},
                                .sources = {{{0, 0, 1, 8}, 20}},
                                .level = {1}};
    WaterSim sim(device(), {.readback = Readback::Exact}, {.floaters = {{}}, .flows = {river}});
    std::vector<FlowRect> tiles;
    std::array<FlowCell, 4> cells = {};
    expectSteadyTicks(sim, 36, [&](Schedule when) {
        sim.queue(FloaterMove{{}, {.position = {9, 1, 4}, .velocity = {-1, 0, 0}}}, when);
        sim.queue(FlowPour{.volume = 0.01F}, when);
        sim.queueRain(river.id, 100, when);
        sim.findFlowChanges(river.id, 0, tiles);
        sim.readFlow(river.id, {31, 0, 2, 2}, cells);
    });
}

TEST(Steady, ConsequencesWithCrewsAFanAndAsh) {
    const FireMap map = requireValue(meadow(MaterialKind::Soil).fire).map;
    FireSettings settings = makeFireSettings(map);
    settings.allTransportDeltas = true;
    FireSim fire(device(), settings, getFireContent(map));
    ConsequenceSettings rules = defaultConsequences();
    rules.rules = {
        .harm = HarmStage::Telemetry, .ashDecayTicks = 10, .sparks = true, .sparkTicks = 1};
    rules.ticksInFlight = 1;
    Consequences village(fire, rules);

    const EntityId hut = village.add({.name = "Building", .place = {2, 20, kTurf + 1}});
    village.add({.name = "Fan", .place = {kMiddle - 6, 15, kTurf + 1}, .quarterTurns = 1});
    std::vector<CreatureId> crew;
    for (const int x : {kMiddle - 5, kMiddle + 4}) {
        crew.push_back(village.addCreature({cellAt({x, kBank, kTurf + 1})}));
        village.enlist(crew.back(), x < kMiddle ? CrewRole::Bucket : CrewRole::Stamper);
    }
    const auto live = [&] {
        reigniteRow(fire.tickCount(), [&](const FireChange& change) { fire.queue(change); });
        if (village.take(hut, "Log", 40) == 0)
            village.store(hut, "Log", 40);
        for (const CreatureId creature : crew) {
            if (const Order order = village.state(creature).order; order.task != Task::None)
                village.move(creature, order.target);
        }
        village.tick(fire.tick());
    };
    for (int tick = 0; tick < 240; ++tick)
        live();
    const ConsequenceCounters before = village.counters();
    EXPECT_TRUE(isSteadyAfter(120, live));

    const ConsequenceCounters after = village.counters();
    EXPECT_GT(after.bucketsThrown, before.bucketsThrown);
    EXPECT_GT(after.stamps, before.stamps);
    EXPECT_GT(after.smokeMoved, before.smokeMoved);
    EXPECT_GT(after.ashDecayed, before.ashDecayed);
}

TEST(Steady, AWorldWhoseWavesPutOutItsShore) {
    WorldPlan plan = withFir(withPond(withStore(meadow())));
    requireValue(plan.water).settings.readback = Readback::Exact;
    const Splash splash = {.position = onPond(plan, kMiddle, kBank - 3), .radius = 2};
    const Vector3 bank = plan.settings.placement.getCellCentre({2, kBank + 1, kTurf});
    World world(device(), plan);
    world.addTreeEntities();
    world.queue(FireConditions{.rain = 1, .humidity = 50});
    const auto live = [&] {
        reigniteRow(world.tickCount() / 2, [&](const FireChange& change) { world.queue(change); });
        world.queue(splash);
        world.queue(WorldIgnition{{bank.x, bank.z}});
        world.queue(WorldDousing{{bank.x, bank.z}}, {.tick = world.tickCount() + 2});
        world.tick();
    };
    for (int tick = 0; tick < 240; ++tick)
        live();
    const WorldCounters before = world.counters();
    EXPECT_TRUE(isSteadyAfter(96, live));
    EXPECT_GT(world.counters().cellsDoused, before.cellsDoused);
    EXPECT_GT(world.counters().ashWashed, before.ashWashed);
}

TEST(Steady, AWorldWhoseRiverPutsOutItsBed) {
    WorldPlan plan = makeReservoirGrid();
    addFlowingWater(plan, {.openBorders = {.maxX = true}}).sources = {{{14, 0, 1, 6}, 6}};
    World world(device(), plan);
    const auto live = [&] {
        const std::uint32_t cell = getReservoirCell({20, 2, kMeadowLayer});
        world.queue(FireChange{.cell = cell, .setWater = 0, .setHeat = 15, .addAsh = 1});
        world.tick();
    };
    for (int tick = 0; tick < 1200; ++tick)
        live();
    const WorldCounters before = world.counters();
    EXPECT_TRUE(isSteadyAfter(96, live));
    EXPECT_GT(world.counters().cellsDoused, before.cellsDoused);
}

class SteadyInC : public testing::Test {
protected:
    static void succeed(WfResult result) { ASSERT_EQ(result, WF_OK) << wfLastError(); }

    void SetUp() override { succeed(wfDeviceCreate(nullptr, &gpu)); }
    void TearDown() override { succeed(wfDeviceDestroy(gpu)); }

    WfDevice gpu = {};
};

TEST_F(SteadyInC, FireAndItsConsequences) {
    WfFireSettings settings;
    succeed(wfDefaultFireSettings(&settings, sizeof(settings)));
    settings.size = {16, 16, 4};
    settings.allTransportDeltas = true;
    WfFire fire = {};
    WfConsequences village = {};
    succeed(wfFireCreate(gpu, &settings, &fire));
    succeed(wfConsequencesCreate(fire, nullptr, &village));

    const std::uint16_t alight = cells::kGrass.withHeat(15).bits();
    const std::array<WfFireChange, 2> changes = {
        {{.cell = 20, .set = WF_SET_CELL, .setCell = alight},
         {.cell = 40, .set = WF_SET_CELL, .setCell = alight}}};
    EXPECT_TRUE(isSteadyAfter(80, [&] {
        succeed(wfFireQueue(fire, changes.data(), changes.size(), nullptr));
        succeed(wfFireTick(fire, nullptr));
        succeed(wfConsequencesTick(village, nullptr));
    }));
    succeed(wfConsequencesDestroy(village));
    succeed(wfFireDestroy(fire));
}

TEST_F(SteadyInC, Forest) {
    WfForest forest = {};
    succeed(wfForestCreateScenario(gpu, "forest-fir", nullptr, nullptr, &forest));
    EXPECT_TRUE(isSteadyAfter(6, [&] {
        succeed(wfForestQueueWind(forest, 1, 0, nullptr));
        succeed(wfForestTick(forest, nullptr));
    }));
    succeed(wfForestDestroy(forest));
}

TEST_F(SteadyInC, Sand) {
    WfSandSettings settings;
    succeed(wfDefaultSandSettings(&settings, sizeof(settings)));
    WfSand sand = {};
    succeed(wfSandCreate(gpu, &settings, &sand));
    const std::array<WfSandStroke, 2> strokes = {
        {{.toX = 9, .percent = 50, .material = 2}, {.toY = 9, .percent = 50, .material = 3}}};
    EXPECT_TRUE(isSteadyAfter(12, [&] {
        succeed(wfSandQueue(sand, strokes.data(), strokes.size(), nullptr));
        succeed(wfSandTick(sand, nullptr));
    }));
    succeed(wfSandDestroy(sand));
}

TEST_F(SteadyInC, Water) {
    WfWater sim = {};
    succeed(wfWaterCreateScenario(gpu, "lake", nullptr, nullptr, &sim));
    const WfMotion drifting = {.rotation = {0, 0, 0, 1}, .velocity = {1, 0, 0}};
    const std::array<WfFloaterMove, 2> moves = {{{0, drifting}, {1, drifting}}};
    const std::array<WfWaterProbe, 2> probes = {};
    const WfWaterTick* tick = nullptr;
    EXPECT_TRUE(isSteadyAfter(24, [&] {
        succeed(wfWaterQueueMoves(sim, moves.data(), moves.size(), nullptr));
        succeed(wfWaterWatch(sim, probes.data(), probes.size()));
        succeed(wfWaterSubmit(sim, 1));
        succeed(wfWaterWait(sim, &tick));
    }));
    EXPECT_GT(tick->forceCount, 0U);
    succeed(wfWaterDestroy(sim));
}

} // namespace
} // namespace wildfire::test
