// Buoyancy as the real engines integrate it, against the textbook; and the host's saves and logs.
#include "session/replay.hpp"
#include "session/save_file.hpp"
#include "session/session.hpp"
#include "support/expect_error.hpp"
#include "support/require_value.hpp"
#include "support/test_files.hpp"
#include "water/io/parse_scn.hpp"

#include <wildfire/water/scenarios.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::test {
namespace {

constexpr double kGravity = 9.81;
constexpr double kPi = std::numbers::pi;
constexpr int kSecond = kWaterTicksPerSecond;

/// Calm water with its surface at y = 0. The parameter is whether it is 2D.
class Floating : public testing::TestWithParam<bool> {
protected:
    Floating() {
        WaterBody& body =
            scene.content.bodies.emplace_back(planar ? WaterBody::planar() : WaterBody());
        body.size = {200, planar ? 30.0F : 200.0F};
        body.depth = planar ? 4 : 30;
        body.transform.position.y = planar ? -15 : 0;
        body.idleMode = IdleMode::Calm;
        body.flow = {};
    }

    WaterBody& water() { return scene.content.bodies.front(); }
    Hull makeBox(Vector3 size) const {
        return {planar ? HullShape::Rectangle : HullShape::Box, size};
    }

    /// Adds a floater 15 m from the previous one, rotated by `degrees` about z.
    Floater& addFloater(Hull hull, float density, float y = 0, double degrees = 0) {
        const auto index = static_cast<std::uint32_t>(scene.content.floaters.size());
        const auto half = static_cast<float>(degrees * kPi / 360);
        return scene.content.floaters.emplace_back(
            Floater{.id = FloaterId{index},
                    .hulls = {std::move(hull)},
                    .density = density,
                    .motion = {{15.0F * static_cast<float>(index) - 60, y, 0},
                               {0, 0, std::sin(half), std::cos(half)}}});
    }

    std::vector<Motion> simulate(int ticks) const {
        Session session(device, {scene});
        for (int tick = 0; tick < ticks; ++tick)
            session.tick();
        return session.rigidState().motions;
    }

    /// The angle of its x axis from the horizontal, 0 to 90 degrees.
    static double getTiltDegrees(const Motion& motion) {
        const auto [x, y, z, w] = motion.rotation;
        return std::asin(std::min(std::abs(2.0 * (x * y + w * z)), 1.0)) * 180 / kPi;
    }

    const bool planar = GetParam();
    Device device;
    WaterScene scene;
};

INSTANTIATE_TEST_SUITE_P(, Floating, testing::Bool(),
                         [](const auto& test) { return test.param ? "Box2D" : "Bullet"; });

TEST_P(Floating, DraftsAreThoseOfArchimedesWhateverTheMass) {
    constexpr std::array kDensities = {0.2F, 0.5F, 0.8F};
    for (const float density : kDensities) {
        addFloater(makeBox({4, 1, 4}), density, 0.6F);
        addFloater(makeBox({4, 1, 4}), density, 0.6F).mass = 0.5F;
        addFloater({planar ? HullShape::Circle : HullShape::Sphere, {2, 2, 2}}, density, 1.1F);
    }
    const std::vector<Motion> rest = simulate(25 * kSecond);
    for (std::size_t i = 0; i < kDensities.size(); ++i) {
        const double density = kDensities[i];
        EXPECT_NEAR(0.5 - rest[3 * i].position.y, density, 0.01 * density);
        EXPECT_NEAR(0.5 - rest[3 * i + 1].position.y, density, 0.01 * density);
        const double x = 1 - rest[3 * i + 2].position.y;
        const double segment = std::acos(1 - x) - (1 - x) * std::sqrt(x * (2 - x));
        EXPECT_NEAR(planar ? segment / kPi : x * x * (3 - x) / 4, density, 0.01 * density);
    }
}

TEST_P(Floating, DenseBodyInitiallyAcceleratesByItsApparentWeight) {
    constexpr std::array kDensities = {1.25F, 2.0F, 7.8F};
    for (const float density : kDensities)
        addFloater(makeBox({1, 1, 1}), density, -3);
    const std::vector<Motion> first = simulate(1);
    const std::vector<Motion> later = simulate(3 * kSecond);
    for (std::size_t i = 0; i < kDensities.size(); ++i) {
        const double expected = kGravity * (1 - 1 / kDensities[i]);
        EXPECT_NEAR(-first[i].velocity.y * kSecond, expected, 0.01 * expected);
        EXPECT_LT(later[i].position.y, -5);
    }
}

TEST_P(Floating, ABoxHeavesWithThePeriodOfItsDraft) {
    water().drag = 0;
    water().wakeStrength = 0;
    constexpr std::array kDensities = {0.2F, 0.7F};
    for (const float density : kDensities)
        addFloater(makeBox({4, 1, 4}), density, 0.6F - density);
    Session session(device, {scene});
    std::array<std::vector<int>, 2> crossings;
    std::array<bool, 2> wasAbove = {true, true};
    for (int tick = 0; tick < 10 * kSecond; ++tick) {
        session.tick();
        for (std::size_t i = 0; i < 2; ++i) {
            const bool isAbove = session.rigidState().motions[i].position.y > 0.5F - kDensities[i];
            if (std::exchange(wasAbove[i], isAbove) && !isAbove)
                crossings[i].push_back(tick);
        }
    }
    for (std::size_t i = 0; i < 2; ++i) {
        ASSERT_GE(crossings[i].size(), 5U);
        const double period = static_cast<double>(crossings[i].back() - crossings[i].front()) /
                              static_cast<double>(crossings[i].size() - 1) / kSecond;
        const double expected = 2 * kPi * std::sqrt(kDensities[i] / kGravity);
        EXPECT_NEAR(period, expected, 0.05 * expected);
    }
}

TEST_P(Floating, HullsSettleInTheirStableOrientation) {
    addFloater(makeBox({1, 1, 6}), 0.1F, 0.4F, 20);
    addFloater(makeBox({1, 1, 6}), 0.5F, 0, 5);
    addFloater(makeBox({4, 0.4F, 4}), 0.5F, 0, 50);
    const std::vector<Motion> rest = simulate(30 * kSecond);
    EXPECT_NEAR(getTiltDegrees(rest[0]), 0, 1);
    EXPECT_NEAR(getTiltDegrees(rest[1]), 45, 1);
    EXPECT_NEAR(getTiltDegrees(rest[2]), 0, 1);
}

TEST_P(Floating, DriftTendsToTheFlow) {
    water().flow = {0.8F, planar ? 0 : -0.5F};
    addFloater(makeBox({2, 0.5F, 2}), 0.5F);
    const Vector3 velocity = simulate(20 * kSecond).front().velocity;
    EXPECT_NEAR(velocity.x, 0.8, 0.02);
    EXPECT_NEAR(velocity.z, water().flow.y, 0.02);
}

TEST_P(Floating, SolidsStopSinkingBodiesUnlessMasked) {
    Hull bed = makeBox({200, 1, 200});
    bed.transform.position.y = -3.5F;
    scene.content.solids = {{.hull = bed, .collision = {.layers = 2}}};
    addFloater(makeBox({1, 1, 1}), 3, -1);
    addFloater(makeBox({1, 1, 1}), 3, -1).collision.mask = 2;
    // Its origin is far from its centre of mass, and its outline has more corners than Box2D takes.
    Hull wheel = {.shape = planar ? HullShape::Polygon : HullShape::Convex,
                  .transform = {{2, 1, 0}}};
    for (int corner = 0; corner < 24; ++corner) {
        const auto angle = static_cast<float>(kPi * (corner % 12 + 0.5) / 6);
        wheel.points.push_back(
            {std::cos(angle), 0.5F * std::sin(angle), corner < 12 ? 1.0F : -1.0F});
    }
    addFloater(wheel, 3, -2);
    const std::vector<Motion> rest = simulate(4 * kSecond);
    EXPECT_NEAR(rest[0].position.y, -2.5, 0.03);
    EXPECT_LT(rest[1].position.y, -6);
    EXPECT_NEAR(rest[2].position.y, -3 + 0.483 - 1, 0.04);
}

/// A heap on a shoal: its contacts are what a save could most easily lose.
TEST_P(Floating, RecordedSessionIsReproducedExactly) {
    water().size = {24, planar ? 30.0F : 24.0F};
    water().idleMode = IdleMode::Chop;
    Hull shoal = makeBox({8, 1, 8});
    shoal.transform.position.y = -1;
    scene.content.solids = {{.hull = shoal}};
    for (int i = 0; i < 6; ++i)
        addFloater(makeBox({1, 0.8F, 1}), 0.9F, 0, 7 * i).motion.position = {
            0.1F * static_cast<float>(i), static_cast<float>(i), 0};
    scene.delayedEmitters = {{{.profile = EmitterProfile::Explosion, .planar = planar}, 130}};
    const auto runUntil = [&](Session& session, std::uint64_t last) {
        while (session.water()->tickCount() < last) {
            session.tick();
            if (session.water()->tickCount() == 97)
                session.addRigidBody({makeBox({}).shape, {1, 1, 1}, {{0, 3, 0}}});
        }
    };

    Session whole(device, {scene}, {.isRecording = true});
    std::vector<Save> saves;
    for (const std::uint64_t tick : {0, 60, 83, 97}) {
        runUntil(whole, tick);
        saves.push_back(decodeSave(encodeSave(whole.save())));
    }
    runUntil(whole, 170);
    ASSERT_EQ(whole.rigidState().bodies.size(), 7U);
    for (const Save& save : saves) {
        Session loaded(device, {save, "save"});
        runUntil(loaded, 170);
        EXPECT_TRUE(loaded.rigidState() == whole.rigidState());
        EXPECT_EQ(loaded.digest().hex(), whole.digest().hex());
    }

    const ReplayLog log = decodeLog(encodeLog(requireValue(whole.log())));
    const ReplayResult result = SessionReplay(log, "log").run(device);
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest.hex(), whole.digest().hex());

    Save cut = saves.back();
    cut.host.pop_back();
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"cut.wfs"},
                          [&] { session::decodeRigidState({cut, "cut.wfs"}); }));
}

TEST(FlowGround, HoldsABodyAndDropsItWhenDug) {
    const FlowingWater flow = {.origin = {-4, 1, -4}, .columns = 8, .rows = 8, .ground = {2}};
    Session session(Device(), WaterScene{.content = {.flows = {flow}}});
    session.addRigidBody({.motion = {{0, 4, 0}}});
    session.advance(kSecond);
    EXPECT_NEAR(session.rigidState().motions.at(0).position.y, 3.5F, 0.06F);
    session.water()->queue(FlowEdit{.rect = flow.getBounds(), .ground = {1}});
    session.advance(2 * kSecond);
    EXPECT_NEAR(session.rigidState().motions.at(0).position.y, 2.5F, 0.06F);
}

TEST(WaterScenarios, EachKeepsItsBodiesInTheWater) {
    const Device device;
    for (const ScenarioInfo& info : listWaterScenarios()) {
        WaterScene scene = makeWaterScenario(info.name);
        EXPECT_FALSE(scene == makeWaterScenario(info.name, {.seed = 2})) << info.name;
        for (WaterBody& body : scene.content.bodies)
            body.quality = WaterQuality::Low;
        Session session(device, scene);
        for (int tick = 0; tick < 3 * kSecond; ++tick)
            session.tick();
        const std::span<const FloaterForce> forces =
            session.tick().water.value_or(WaterTick()).forces;
        const auto wet = std::ranges::count_if(forces, &FloaterForce::submerged);
        EXPECT_GE(4 * wet, 3 * std::ssize(scene.rigidBodies)) << info.name;
        // Flowing water has a cell for each square metre.
        for (const int side : {1, scene.content.flows.empty() ? 10'000 : 100})
            WaterSim(device, {}, makeWaterScenario(info.name, {side, side, side}).content);
    }
}

/// Each run of lines from an unindented `[` to the last unindented `[/` before other text.
std::vector<std::string> extractScenes(const std::string& page) {
    std::vector<std::string> scenes;
    bool isInside = false;
    for (std::size_t start = 0; start < page.size();) {
        const std::size_t end = std::min(page.find('\n', start), page.size());
        const std::string line = page.substr(start, end - start);
        start = end + 1;
        if (!isInside && line.starts_with('['))
            scenes.emplace_back();
        if (!line.empty())
            isInside = line.starts_with('[') ||
                       (isInside && (line.starts_with(' ') || line.starts_with("parent =")));
        if (isInside)
            scenes.back() += line + '\n';
    }
    return scenes;
}

/// Each body's mean height over the last two seconds.
std::vector<double> measureMeanHeights(const Device& device, const std::string& text, int seconds) {
    const ScnFile file = parseScn(text);
    EXPECT_TRUE(file.warnings.empty() && file.removedFields.empty()) << text;
    Session session(device, {file.scene});
    std::vector<double> heights(file.scene.rigidBodies.size());
    for (int remaining = seconds * kSecond; remaining > 0; --remaining) {
        session.tick();
        for (std::size_t i = 0; remaining <= 2 * kSecond && i < heights.size(); ++i)
            heights[i] += session.rigidState().motions[i].position.y / (2.0 * kSecond);
    }
    return heights;
}

TEST(RealScenes, SpecificationScenesBehaveAsSpecified) {
    DATA_FILE_OR_SKIP(page, "../spec/water.txt");
    const std::vector<std::string> scenes = extractScenes(readText(page));
    ASSERT_EQ(scenes.size(), 3U);
    const Device device;
    EXPECT_NEAR(measureMeanHeights(device, scenes[0], 10).at(0), 0.1, 0.35);
    std::string dense = scenes[0];
    dense.replace(dense.find("density = 0.6"), 13, "density = 2");
    EXPECT_LT(measureMeanHeights(device, dense, 8).at(0), -8);
    for (const std::string& scene : {scenes[1], scenes[2]}) {
        EXPECT_EQ(parseScn(scene).scene.content.bodies.size(), 1U);
        EXPECT_TRUE(measureMeanHeights(device, scene, 1).empty());
    }
}

TEST(RealScenes, DemoBodiesFloatAtTheirDraftInAStorm) {
    DATA_FILE_OR_SKIP(path, "scn/water.scn");
    const WaterScene scene = parseScn(readText(path)).scene;
    const std::vector<Floater>& floaters = scene.content.floaters;
    ASSERT_EQ(floaters.size(), 15U);
    Session session(Device(), {scene});
    for (int tick = 0; tick < 6 * kSecond; ++tick)
        session.tick();

    // Averaged over time, lift equals weight, so about a tenth of each hull is below the local
    // surface.
    constexpr int kMeasuredTicks = 10 * kSecond;
    std::vector<double> submerged(floaters.size());
    std::vector<double> clearance(floaters.size());
    for (int tick = 0; tick < kMeasuredTicks; ++tick) {
        for (const FloaterForce& force : session.tick().water.value_or(WaterTick()).forces)
            submerged.at(static_cast<std::size_t>(force.floater)) +=
                force.submerged / kMeasuredTicks;
        for (std::size_t index = 0; index < floaters.size(); ++index) {
            const Vector3 position = session.rigidState().motions[index].position;
            clearance[index] +=
                (position.y - session.water()->idleSample({position}).height) / kMeasuredTicks;
        }
    }
    for (std::size_t index = 0; index < floaters.size(); ++index) {
        SCOPED_TRACE(scene.rigidBodies[index].name);
        const double expected = floaters[index].density / scene.content.bodies[0].buoyancy;
        EXPECT_NEAR(submerged[index], expected, 0.03 * expected);
        const Vector3 size = floaters[index].hulls[0].size;
        EXPECT_GT(clearance[index], 0.25 * std::min(size.x, size.y));
        EXPECT_LT(clearance[index], 0.5 * std::max(size.x, size.y));
    }
}

} // namespace
} // namespace wildfire::test
