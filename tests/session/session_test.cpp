// The contract of Session, for every kind of scene.
#include "session/session.hpp"

#include "scene/fire_source.hpp"
#include "session/replay.hpp"

#include <wildfire/forest/growth.hpp>
#include <wildfire/sand/scenarios.hpp>
#include <wildfire/water/scenarios.hpp>
#include <wildfire/world/scenarios.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace wildfire::test {
namespace {

constexpr int kTickCount = 7;

SceneDescription makeScene(SolverKind kind) {
    switch (kind) {
    case SolverKind::Fire: // Has a colony.
        return scenefile::loadFireScenario("valley", {64, 64, 16});
    case SolverKind::Forest: {
        const ForestScenario scenario = makeForestScenario("forest-fir");
        SceneDescription scene = WorldForest{scenario.forest, scenario.settings};
        for (const ForestChange& change : scenario.ignition)
            scene.forestChanges.push_back({change, {.tick = 1}});
        return scene;
    }
    case SolverKind::Sand:
        return makeSandScenario("volcano", {96, 64}, SandMaterials::standard());
    case SolverKind::Water: {
        WaterScene scene = makeWaterScenario("lake");
        scene.content.bodies.front().quality = WaterQuality::Low;
        return scene;
    }
    default:
        return makeWorldScenario("lakeside", {64, 48, 16});
    }
}

class SessionTest : public testing::TestWithParam<SolverKind> {
protected:
    Device device;
    Session session{device, makeScene(GetParam()), {.isRecording = true}};
};

TEST_P(SessionTest, PollingMatchesAdvance) {
    session.advance(kTickCount);
    Session polled(device, session.scene());
    polled.submit(kTickCount);
    while (!polled.poll())
        std::this_thread::yield();
    EXPECT_EQ(polled.tickCount(), std::uint64_t{kTickCount});
    EXPECT_EQ(polled.digest(), session.digest());
}

TEST_P(SessionTest, ResetRestoresTheInitialState) {
    const Digest initial = session.digest();
    session.advance(kTickCount);
    ASSERT_NE(session.digest(), initial);
    session.reset();
    EXPECT_EQ(session.tickCount(), 0U);
    EXPECT_EQ(session.digest(), initial);
}

TEST_P(SessionTest, ListenersSurviveReset) {
    int callCount = 0;
    const auto countCall = [&](const auto& /*tick*/) {
        ++callCount;
    };
    session.setListeners(
        {.fire = countCall, .forest = countCall, .sand = countCall, .water = countCall});
    session.advance(kTickCount);
    const int firstRunCount = callCount;
    ASSERT_GE(firstRunCount, kTickCount);
    session.reset();
    session.advance(kTickCount);
    EXPECT_EQ(callCount, 2 * firstRunCount);
}

TEST_P(SessionTest, ResumedSaveMatchesAnUninterruptedRun) {
    session.advance(3);
    Session resumed(device, decodeSave(encodeSave(session.save())));
    session.advance(kTickCount);
    resumed.advance(kTickCount);
    EXPECT_EQ(resumed.tickCount(), session.tickCount());
    EXPECT_EQ(resumed.digest(), session.digest());
}

TEST_P(SessionTest, ReplayEndsWithTheSessionDigest) {
    session.advance(kTickCount);
    const SessionReplay replay(session.log().value_or(ReplayLog()), "the log");
    std::uint64_t progressCount = 0;
    const ReplayResult result = replay.run(device, {}, [&] { ++progressCount; });
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, session.digest());
    EXPECT_EQ(progressCount, session.tickCount());
}

/// The valley's colony, with a pillar of timber that loses its foot in tick 2.
SceneDescription makeCollapsingScene(const FireRules& rules) {
    SceneDescription scene = makeScene(SolverKind::Fire);
    scene.fire().rules = rules;
    FireMap& map = scene.fire().map;
    for (int z = 0; z < map.grid.depth(); ++z)
        map.set({1, 1, z}, cells::kTimber, {.kind = MaterialKind::Trunk});
    for (int z = 11; z < 15; ++z)
        scene.fireChanges.push_back(
            {{.cell = map.grid.index(1, 1, z), .setCell = cells::kAir}, {.tick = 2}});
    return scene;
}

TEST(SessionCollapse, IsOnWithNaturalRulesAndSurvivesSavesAndReplays) {
    const Device device;
    Session plain(device, makeCollapsingScene({}));
    Session natural(device, makeCollapsingScene(FireRules::natural()), {.isRecording = true});
    natural.advance(3);
    Session resumed(device, decodeSave(encodeSave(natural.save())));
    for (Session* session : {&plain, &natural, &resumed})
        session->advance(kTickCount);
    const Grid& grid = plain.fire()->grid();
    EXPECT_TRUE(plain.fire()->cell(grid.index(1, 1, 15)).terrain());
    EXPECT_TRUE(natural.fire()->cell(grid.index(1, 1, 11)).terrain());
    EXPECT_EQ(resumed.digest(), natural.digest());
    const SessionReplay replay(natural.log().value_or(ReplayLog()), "the log");
    EXPECT_EQ(replay.run(device, {}, [] {}).digest, natural.digest());
}

INSTANTIATE_TEST_SUITE_P(Solvers, SessionTest,
                         testing::Values(SolverKind::Fire, SolverKind::Forest, SolverKind::Sand,
                                         SolverKind::Water, SolverKind::World),
                         [](const auto& entry) { return std::string(toString(entry.param)); });

} // namespace
} // namespace wildfire::test
