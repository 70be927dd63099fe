// Changes, events, ticks in flight, saves and replays.
#include "fixtures.hpp"

#include "forest/solver.hpp"
#include "support/expect_error.hpp"

#include <wildfire/forest/replay.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <set>

namespace wildfire::test {
namespace {

// A constant that is missing from the table would be neither validated nor saved.
static_assert(sizeof(ForestPhysics) == kPhysicsFields.size() * sizeof(float));

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
constexpr ErrorCode kInvalid = ErrorCode::InvalidArgument;

/// One of each kind of change, over the first 30 ticks.
void queueEveryChangeKind(ForestSim& sim) {
    sim.queue(ForestIgnition{.area = {.x = -3, .radius = 3}});
    sim.queue(ForestBurner{.position = {.x = 3}, .watts = 5e5F, .seconds = 2}, {.tick = 3});
    sim.queue(ForestWind{-2, 4}, {.tick = 9});
    sim.queue(ForestWeather{.rain = 5, .humidity = 40}, {.tick = 10});
    sim.queue(ForestWater{.area = {.x = -4}}, {.tick = 20});
    sim.queue(ForestFelling{.area = {.x = 1}}, {.tick = 30});
}

TEST(ForestEvents, FormACanonicalLogOfTheState) {
    const Forest forest = makeSmallStand();
    ForestSettings settings = kSmallStandSettings;
    settings.physics.burnRate = 0.2F;
    ForestSim sim(Device(), forest, settings);
    sim.queue(ForestIgnition{.area = {.x = -3, .radius = 4}});

    const auto getSortKey = [](const ForestEvent& event) {
        return std::pair(event.module, event.kind);
    };
    std::set<std::pair<std::uint32_t, ForestEventKind>> received;
    std::uint32_t deadTrees = 0;
    for (int tick = 0; tick < 100; ++tick) {
        const std::span<const ForestEvent> events = sim.tick().events;
        EXPECT_TRUE(std::ranges::is_sorted(events, {}, getSortKey));
        for (const ForestEvent& event : events) {
            EXPECT_TRUE(received.insert(getSortKey(event)).second);
            EXPECT_EQ(event.tree, forest.modules()[event.module].tree);
            deadTrees += event.kind == ForestEventKind::TreeDead ? 1 : 0;
        }
    }

    const std::vector<ModuleState> states = sim.modules();
    for (std::uint32_t module = 0; module < states.size(); ++module) {
        EXPECT_NE(states[module].standing, received.contains({module, ForestEventKind::BurntOut}) ||
                                               received.contains({module, ForestEventKind::Fell}));
        EXPECT_TRUE(!states[module].burning || received.contains({module, ForestEventKind::Lit}));
    }
    EXPECT_GT(deadTrees, 0U);
    EXPECT_EQ(sim.totals().deadTrees, deadTrees);
    EXPECT_LT(sim.totals().standingModules, states.size());
    EXPECT_EQ(sim.totals().standingModules, std::ranges::count_if(states, &ModuleState::standing));
    EXPECT_EQ(sim.totals().burningModules, std::ranges::count_if(states, &ModuleState::burning));
}

TEST(ForestEvents, BurntOutModuleRemovesItsDescendants) {
    ForestPlan plan = makeBarePlot();
    addPole(plan, 0, 0.001F, 4, {.moisture = 0});
    for (NodePlan& node : plan.nodes)
        node.radius = node.module == 1 ? 0.001F : 0.05F;
    ForestSim sim(Device(), Forest(plan),
                  {.air = {1, 4, 4, 4}, .ambientTemperature = 600, .physics = {.burnRate = 0.5F}});
    runFor(sim, 2);
    EXPECT_EQ(sim.totals().standingModules, 1U);
    EXPECT_TRUE(sim.modules()[0].standing);
    EXPECT_GT(sim.totals().fallen, sim.forest().mass() / 2);
}

TEST(ForestChanges, WaterExtinguishesFire) {
    ForestSim sim(Device(), makeSmallStand(), kSmallStandSettings);
    sim.queue(ForestIgnition{});
    runFor(sim, 1);
    EXPECT_GT(sim.totals().burningModules, 0U);
    EXPECT_GT(sim.totals().burningPatches, 0U);
    sim.queue(ForestWater{.area = {.radius = 20}, .litres = 20});
    runFor(sim, 3);
    EXPECT_EQ(sim.totals().burningModules + sim.totals().burningPatches, 0U);
    EXPECT_NO_THROW(inspect(sim.snapshot()));
}

TEST(ForestChanges, FellingRemovesFuelOnlyInItsArea) {
    const Forest forest = makeSmallStand();
    ForestSim sim(Device(), forest, kSmallStandSettings);
    ASSERT_GT(sim.litter(std::array{ForestPoint{}}).front().load, 0);
    sim.queue(ForestFelling{.area = {.radius = 0.01F}});
    sim.tick();
    const std::vector<ModuleState> states = sim.modules();
    for (std::size_t module = 0; module < states.size(); ++module)
        EXPECT_EQ(states[module].standing, forest.modules()[module].tree != 0);
    EXPECT_EQ(sim.litter(std::array{ForestPoint{}}).front().load, 0);
    EXPECT_NO_THROW(inspect(sim.snapshot()));
}

TEST(ForestChanges, InvalidChangesAreRejectedWithoutEffect) {
    const Device device;
    ForestSim sim(device, makeSmallStand(), kSmallStandSettings);
    const std::array<ForestChange, 2> changes = {ForestIgnition{}, ForestWater{.litres = kNaN}};
    EXPECT_TRUE(failsWith(kInvalid, {"litres", "nan"}, [&] { sim.queueAll(changes); }));
    EXPECT_TRUE(failsWith(kInvalid, {"wind", "60"}, [&] { sim.queue(ForestWind{.x = 61}); }));
    EXPECT_TRUE(sim.tick().changes.empty());
    EXPECT_EQ(sim.totals().mass, sim.forest().mass());
}

TEST(ForestSettingsValidation, NamesTheInvalidField) {
    for (const auto& field : kPhysicsFields) {
        ForestSettings settings;
        settings.physics.*field.member = kNaN;
        EXPECT_TRUE(failsWith(kInvalid, {field.name}, [&] { resolve(settings, Forest()); }));
    }
    EXPECT_TRUE(failsWith(kInvalid, {"timeStep"}, [&] { resolve({.timeStep = -1}, Forest()); }));
}

ReplayLog recordInBatches(const Device& device, int batchSize) {
    ForestSettings settings = kSmallStandSettings;
    settings.digests = true;
    ForestSim sim(device, makeSmallStand(), settings);
    queueEveryChangeKind(sim);
    const ForestRecorder recorder(sim);
    while (sim.tickCount() < 40) {
        sim.submit(batchSize);
        sim.submit(batchSize);
        while (sim.ticksInFlight() > 0)
            sim.wait();
    }
    return recorder.log();
}

TEST(ForestTicks, ResultsDoNotDependOnBatchSize) {
    const Device device;
    EXPECT_TRUE(recordInBatches(device, 10) == recordInBatches(device, 1));
}

TEST(ForestReplay, MatchesUpToTheFirstAlteredTick) {
    const Device device;
    ReplayLog log = recordInBatches(device, 1);
    EXPECT_FALSE(replayForest(device, decodeLog(encodeLog(log))).difference);

    log.forestTicks[19].calls = log.forestTicks[18].calls; // The water is never poured.
    const ReplayResult dry = replayForest(device, log);
    EXPECT_TRUE(dry.difference);
    EXPECT_EQ(dry.tick, 20U);
}

/// The default stages, with a count of the substeps that it records.
struct CountingStages final : forest::SubstepStages {
    void projectVelocity(forest::Passes& passes) const override {
        ++recordings;
        SubstepStages::projectVelocity(passes);
    }

    long version() const override { return currentVersion; }

    mutable int recordings = 0;
    long currentVersion = 0;
};

TEST(ForestTicks, CachedCommandBuffersMatchRerecordedOnes) {
    const Device device;
    CountingStages cached;
    CountingStages rerecorded;
    ForestSim reusing(device, makeSmallStand(), kSmallStandSettings);
    ForestSim recording(device, makeSmallStand(), kSmallStandSettings);
    getImpl(reusing).setStages(cached);
    getImpl(recording).setStages(rerecorded);
    queueEveryChangeKind(reusing);
    queueEveryChangeKind(recording);
    const auto runUntil = [&](std::uint64_t tick) {
        cached.recordings = 0;
        rerecorded.recordings = 0;
        while (reusing.tickCount() < tick) {
            ++rerecorded.currentVersion;
            reusing.tick();
            recording.tick();
        }
    };
    runUntil(34);
    runUntil(44);
    EXPECT_EQ(cached.recordings, 0);
    EXPECT_EQ(rerecorded.recordings, 10);
    EXPECT_EQ(reusing.digest(), recording.digest());
}

TEST(ForestSnapshots, ResumeExactlyFromEitherTickParity) {
    const Device device;
    ForestSim original(device, makeSmallStand(), kSmallStandSettings);
    queueEveryChangeKind(original);
    std::vector<ForestSnapshot> snapshots;
    while (original.tick().tick < 50) {
        if (original.tickCount() == 11 || original.tickCount() == 12)
            snapshots.push_back(original.snapshot());
    }
    for (const ForestSnapshot& snapshot : snapshots) {
        EXPECT_EQ(inspect(snapshot).queued.size(), 2U);
        ForestSim resumed(device, snapshot);
        while (resumed.tick().tick < 50) {
        }
        EXPECT_EQ(resumed.digest(), original.digest());
        EXPECT_TRUE(resumed.totals() == original.totals());
        EXPECT_TRUE(resumed.snapshot() == original.snapshot());
    }
}

TEST(ForestSnapshots, TruncatedSnapshotIsBadFile) {
    const Device device;
    ForestSnapshot truncated = ForestSim(device, makeSmallStand(), kSmallStandSettings).snapshot();
    truncated.bytes.resize(truncated.bytes.size() / 2);
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {}, [&] { ForestSim(device, truncated); }));
}

} // namespace
} // namespace wildfire::test
