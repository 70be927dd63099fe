// A world's clock, queue, saves and replays.
#include "pond.hpp"

#include "base/format.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"
#include "support/test_files.hpp"
#include "world/state.hpp"

#include <wildfire/world/replay.hpp>

#include <cmath>

namespace wildfire::test {
namespace {

/// Every link gets work within a second, and changes wait in every queue.
WorldPlan busyPond() {
    WorldPlan plan = withStore(withFir(withPond(meadow())), {{"Explosives", 10}});
    plan.settings.fireRate = 25;
    plan.settings.tuning.debrisChance = 1;
    requireValue(plan.water).scene.content.floaters = {
        {.density = 0.5F, .motion = {onPond(plan, kMiddle, kBank - 3)}}};
    WorldLinks fewer;
    fewer.treesDropAsh = false;
    plan.events.insert(plan.events.end(), {{1, heatAt(kFirFoot)},
                                           {30, WorldWind{4, -3}},
                                           {35, WorldIgnition{{6, 7, 2}}},
                                           {40, Splash{onPond(plan, 18, kBank - 3), 3, 0.5F}},
                                           {45, fewer},
                                           {50, WorldDousing{{-3, 0, 2, 6, 0}}}});
    return plan;
}

TEST(WorldConditions, AccumulateBetweenFireTicksAndAcrossASave) {
    WorldPlan plan = withPond(meadow());
    plan.settings.fireRate = 10;
    requireValue(plan.fire).rules = FireRules::natural();
    plan.events = {{2, FireConditions{.rain = 50, .humidity = 10}},
                   {5, FireConditions{.humidity = 30}}};
    World world(device(), plan);
    runTicks(world, 3);
    World loaded(device(), world.save());
    for (World* each : {&world, &loaded}) {
        runTicks(*each, 4);
        EXPECT_EQ(each->fire()->rules(),
                  applyConditions(FireRules::natural(), {.rain = 50, .humidity = 30}));
    }
    EXPECT_EQ(loaded.digest(), world.digest());
    EXPECT_THROW(world.queue(FireConditions{.rain = 101}), Error);
}

TEST(WorldClock, EachSolverKeepsItsOwnCadence) {
    WorldPlan plan = withFir(withPond(meadow()));
    plan.settings.fireRate = 7;
    plan.settings.forestSpeed = 0.5F;
    World world(device(), plan);
    int fireTicks = 0;
    int forestTicks = 0;
    for (int done = 0; done < 120; ++done) {
        const WorldTick tick = world.tick();
        fireTicks += tick.fire ? 1 : 0;
        forestTicks += tick.forestTicks;
        const double shown = fireTicks - 1 + double{world.ensemble().fireBlend};
        EXPECT_NEAR(shown, 7 * world.seconds(), 1e-5);
    }
    EXPECT_EQ(fireTicks, 14);
    EXPECT_EQ(forestTicks, 10);
    EXPECT_EQ(world.water()->tickCount(), 120U);
    EXPECT_EQ(tickAt(plan, 2), 121U);

    plan.water.reset();
    plan.settings.forestSpeed = 2.1F;
    World dry(device(), plan);
    EXPECT_EQ(dry.tickRate(), 7);
    EXPECT_EQ(dry.tick().forestTicks, 3);
    EXPECT_EQ(dry.fire()->tickCount(), 1U);
}

TEST(WorldClock, AChangeAppliesWithItsSolversFirstTickFromThenOn) {
    WorldPlan plan = withPond(meadow());
    plan.settings.fireRate = 10;
    for (const auto& [due, seen] : {std::pair(1U, 1U), {2, 7}, {7, 7}, {8, 13}}) {
        World world(device(), plan);
        world.queue(heatAt(kFirFoot), {.tick = due});
        while (world.fire()->cell(cellAt(kFirFoot)).heat() == 0 && world.tickCount() < 20)
            world.tick();
        EXPECT_EQ(world.tickCount(), seen);
    }
}

TEST(WorldQueue, AreaEventsApplyToEverySolver) {
    WorldPlan plan = withFir(meadow());
    plan.settings.links = WorldLinks::none();
    World world(device(), plan);
    world.queue(WorldIgnition{{.radius = 1.1F}});
    EXPECT_EQ(requireValue(world.tick().fire).changes.size(), 5U);
    runTicks(world, 5);
    EXPECT_GT(world.forest()->totals().burningModules, 0U);
    world.queue(WorldDousing{{.radius = 12}});
    runTicks(world, 9);
    EXPECT_EQ(world.fire()->counts().burningCells, 0U);
    EXPECT_EQ(world.forest()->totals().burningModules, 0U);
}

constexpr ErrorCode kBad = ErrorCode::InvalidArgument;

TEST(WorldErrors, APlanThatLacksANeededSolverIsRejected) {
    EXPECT_TRUE(failsWith(kBad, {"needs a fire grid"}, [] { validate(WorldPlan()); }));
    WorldPlan plan = meadow();
    plan.events = {{9, Splash()}};
    EXPECT_TRUE(failsWith(kBad, {"tick 9", "needs water"}, [&] { validate(plan); }));
}

TEST(WorldErrors, ATuningConstantOutOfRangeIsNamed) {
    for (const WorldTuningField& field : worldTuningFields()) {
        WorldSettings settings;
        settings.tuning.*field.member = std::nanf("");
        EXPECT_TRUE(failsWith(kBad, {field.name}, [&] { validate(settings); }));
    }
}

TEST(WorldErrors, ANegativeTimeIsRejected) {
    EXPECT_TRUE(failsWith(kBad, {"-1"}, [] { tickAt(meadow(), -1); }));
}

TEST(WorldErrors, AnInvalidChangeIsRejectedWithItsCause) {
    World world(device(), meadow());
    runTicks(world, 2);
    EXPECT_TRUE(failsWith(kBad, {"wind", "60"}, [&] { world.queue(WorldWind{50, 50}); }));
    EXPECT_TRUE(failsWith(kBad, {"forest"}, [&] { world.queue(ForestChange()); }));
    EXPECT_TRUE(failsWith(kBad, {"started"}, [&] { world.queue(FireChange(), {.tick = 2}); }));
}

TEST(WorldErrors, TickingASolverDirectlyFailsTheNextTick) {
    World world(device(), meadow());
    world.fire()->tick();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"out of step"}, [&] { world.tick(); }));
}

TEST(WorldErrors, ATickThatCouldNotStartIsTriedAgainWithNoChangeMoved) {
    const FaultyDevice faulty;
    World world(faulty.device(), meadow());
    world.queue(WorldIgnition{{.radius = 5}});
    world.queue(WorldWind{4, -3}, {.tick = 2});
    faulty.faults().allocationsLeft = 0;
    EXPECT_TRUE(failsWith(ErrorCode::OutOfMemory, {}, [&] { world.tick(); }));

    faulty.faults() = {};
    EXPECT_FALSE(requireValue(world.tick().fire).changes.empty());
    EXPECT_EQ(world.settings().wind, WorldWind());
    world.tick();
    EXPECT_EQ(world.settings().wind, (WorldWind{4, -3}));
}

TEST(WorldSaves, ALoadedWorldContinuesIdentically) {
    Session original(device(), {busyPond()});
    std::vector<std::vector<std::byte>> files;
    for (const int ticks : {0, 9, 33}) {
        runTicks(original, ticks);
        files.push_back(encodeSave(original.save()));
    }
    runTicks(original, 75 - 42);
    for (const WorldCounterField& field : worldCounterFields())
        EXPECT_GT(original.world().counters().*field.member, 0U) << field.name;

    for (const std::vector<std::byte>& file : files) {
        Session loaded(device(), {decodeSave(file)});
        runTicks(loaded, 75 - static_cast<int>(loaded.world().tickCount()));
        EXPECT_EQ(loaded.world().digest(), original.world().digest());
        EXPECT_EQ(loaded.world().counters(), original.world().counters());
        EXPECT_EQ(loaded.world().settings(), original.world().settings());
        EXPECT_TRUE(loaded.save().host == original.save().host);
    }
}

TEST(WorldSaves, OneOfTheFirstVersionStillLoadsWithItsQueue) {
    const std::filesystem::path directory = WILDFIRE_SOURCE;
    World world(device(), readSave(directory / "tests/world/version1/pond.wfs"));
    EXPECT_EQ(world.tickCount(), 9U);
    EXPECT_EQ(world.settings().placement, meadow().settings.placement);
    EXPECT_EQ(world.settings().tuning.runUp, 2.5F);
    EXPECT_GT(world.counters().cellsWetted, 0U);
    runTicks(world, 12);
    EXPECT_EQ(world.settings().wind, (WorldWind{4, -3}));
    EXPECT_FALSE(world.settings().links.debris);
    EXPECT_GT(world.fire()->cell(cellAt(kFirFoot)).heat(), 8);
    EXPECT_EQ(world.fire()->cell(cellAt({2, kFirFoot.y, kTurf})).water(), 3);
}

TEST(WorldSaves, AVersion1WorldSectionEncodesToTheSameBytes) {
    const std::filesystem::path directory = WILDFIRE_SOURCE;
    const Save save = readSave(directory / "tests/world/version1/pond.wfs");
    const WorldSnapshot& stored = requireValue(save.world);
    EXPECT_EQ(world::encodeState(world::decodeState(stored)).bytes, stored.bytes);
}

TEST(WorldSaves, OneThatIsDamagedOrMismatchedIsRejected) {
    World world(device(), withPond(meadow()));
    const Save early = world.save();
    world.queue(WorldIgnition(), {.tick = 99});
    runTicks(world, 5);
    const Save save = world.save();
    const auto isRejectedFile = [&](const std::function<void(Save&)>& corrupt) {
        Save corrupted = save;
        corrupt(corrupted);
        return failsWith(ErrorCode::BadFile, {}, [&] { World(device(), corrupted); });
    };
    EXPECT_TRUE(isRejectedFile([](Save& corrupted) { corrupted.world.reset(); }));
    EXPECT_TRUE(isRejectedFile([](Save& corrupted) { corrupted.water.reset(); }));
    EXPECT_TRUE(isRejectedFile([](Save& corrupted) { corrupted.fire.reset(); }));
    EXPECT_TRUE(isRejectedFile([&](Save& corrupted) { corrupted.fire = early.fire; }));

    WorldSnapshot cut = requireValue(save.world);
    while (!cut.bytes.empty()) {
        cut.bytes.pop_back();
        ASSERT_TRUE(failsWith(ErrorCode::BadFile, {}, [&] { inspect(cut); }));
    }
}

TEST(WorldReplay, VerifiesEverySolverOnEveryTick) {
    Session session(device(), {busyPond()}, {.isRecording = true});
    runTicks(session, 60);
    session.world().consequences()->addCreature({.cell = cellAt({1, 20, kTurf + 1})});
    ReplayLog log = decodeLog(encodeLog(requireValue(session.log())));
    const WorldReplayResult agreed = replayWorld(device(), log);
    EXPECT_FALSE(agreed.difference);
    EXPECT_EQ(agreed.tick, 60U);
    EXPECT_EQ(agreed.digest, session.world().digest());

    // The grid's 11th tick starts at 0.4 s, and the forest's 4th at 0.3 s.
    ++log.waterTicks.at(40).outcome.deltas.value;
    ++log.fireTicks.at(10).deltas.value;
    const WorldReplayResult inFire = replayWorld(device(), log);
    EXPECT_EQ(inFire.solver, "fire");
    EXPECT_EQ(inFire.tick, 25U);
    ++log.forestTicks.at(3).outcome.deltas.value;
    const WorldReplayResult inForest = replayWorld(device(), log);
    EXPECT_EQ(inForest.solver, "forest");
    EXPECT_EQ(inForest.tick, 19U);
}

TEST(WorldDocs, ListEveryLink) {
    const std::string page = readText(std::filesystem::path(WILDFIRE_SOURCE) / "docs/scenes.md");
    for (const WorldLinkField& field : worldLinkFields())
        EXPECT_NE(page.find(formatText("| `{}` |", field.name)), std::string::npos) << field.name;
}

TEST(WorldDocs, DocumentEveryTuningConstant) {
    const std::string page = readText(std::filesystem::path(WILDFIRE_SOURCE) / "docs/scenes.md");
    for (const WorldTuningField& field : worldTuningFields()) {
        const std::string row = formatText("| `{}` | {:g} to {:g} | {:g} |", field.name, field.min,
                                           field.max, WorldTuning().*field.member);
        EXPECT_NE(page.find(row), std::string::npos) << row;
    }
}

TEST(WorldRecording, FollowsAMovedWorld) {
    World world(device(), meadow());
    const WorldRecorder recorder(world);
    World moved = std::move(world);
    moved.tick();
    EXPECT_EQ(recorder.log().worldTicks, 1U);
}

TEST(WorldRecording, RejectsAReplacedWorld) {
    World world(device(), meadow());
    const WorldRecorder recorder(world);
    World moved = std::move(world);
    moved = World(device(), moved.save());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"destroyed or assigned over"},
                          [&] { recorder.log(); }));
}

} // namespace
} // namespace wildfire::test
