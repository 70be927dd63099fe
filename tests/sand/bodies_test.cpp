// Rigid bodies: displacement, forces and state.
#include "fixtures.hpp"
#include "sand/bodies/multiply_divide.hpp"
#include "sand/cell.h"
#include "sand/state.hpp"
#include "support/expect_error.hpp"

#include <wildfire/sand/bodies.hpp>
#include <wildfire/sand/replay.hpp>

#include <numbers>

namespace wildfire::test {
namespace {

/// A grid with one body, which a semi-implicit Euler step moves. A cell is 0.1 m.
struct Tank {
    static constexpr float kTimeStep = 1.0F / 60;

    explicit Tank(const Device& device = Device(), const SandMaterials& set = makeInertSet())
        : sim(device, {.width = 100, .height = 90, .materials = set, .digests = true}) {}

    SandId getId(std::string_view name) const { return sim.materials().id(name); }
    std::uint64_t count(std::string_view name) const { return sim.counts()[getId(name)]; }
    std::ptrdiff_t countIn(std::string_view name, const SandRect& rect) const {
        return std::ranges::count(sim.cells(rect), getId(name));
    }

    void fill(std::string_view name, const SandRect& rect) {
        sim.queue(makeBoxStroke(getId(name), rect));
        sim.tick();
    }

    void addBox(SandVector position, SandVector size, float density) {
        const float mass = density * size.x * size.y;
        motion = {.id = bodies.add({SandShape::box(getId("wood"), size.x, size.y)}),
                  .position = position,
                  .mass = mass,
                  .inertia = mass * ((size.x * size.x) + (size.y * size.y)) / 12};
    }

    /// A body without mass stays where `motion` has it.
    void runFrames(int frameCount) {
        for (; frameCount > 0; --frameCount) {
            report = bodies.update({&motion, 1}).bodies.front();
            awakeTileCount = runSand(sim, 4);
            if (motion.mass == 0)
                continue;
            motion.velocity.x += report.force.x / motion.mass * kTimeStep;
            motion.velocity.y += (9.8F + ((report.force.y + load) / motion.mass)) * kTimeStep;
            motion.angularVelocity += report.torque / motion.inertia * kTimeStep;
            motion.position.x += motion.velocity.x * kTimeStep;
            motion.position.y += motion.velocity.y * kTimeStep;
            motion.angle += motion.angularVelocity * kTimeStep;
        }
    }

    SandSim sim;
    SandBodies bodies = SandBodies(sim);
    SandBodyMotion motion;
    float load = 0; ///< A downward force of which the solver is not told.
    SandBodyReport report;
    std::uint32_t awakeTileCount = 0;
};

TEST(SandBodies, StirringConservesEveryMaterial) {
    Tank tank;
    tank.fill("sand", {0, 70, 100, 20});
    tank.fill("water", {0, 45, 100, 25});
    tank.fill("oil", {0, 35, 100, 10});
    tank.fill("smoke", {0, 0, 100, 5});
    std::vector<std::uint64_t> expected = tank.sim.counts();
    expected[tank.getId("wood")] += std::uint64_t{20} * 12;
    expected[kSandEmpty] -= std::uint64_t{20} * 12;
    tank.addBox({5, 6}, {2, 1.2F}, 0);
    for (int frame = 0; frame < 120; ++frame) {
        const float phase = static_cast<float>(frame) / 10;
        tank.motion.position = {5 + (3 * std::sin(phase)), 4.5F + (3 * std::cos(phase * 0.7F))};
        tank.motion.angle = -phase;
        tank.runFrames(1);
        std::vector<std::uint64_t> counts = tank.sim.counts();
        // Cells of the body wait outside the grid while there is no room within their reach.
        const std::uint64_t waitingCount = expected[tank.getId("wood")] - tank.count("wood");
        counts[tank.getId("wood")] += waitingCount;
        counts[kSandEmpty] -= waitingCount;
        ASSERT_EQ(counts, expected) << "in frame " << frame;
        ASSERT_EQ(tank.report.cellCount, 20 * 12);
    }
    tank.runFrames(2);
    EXPECT_EQ(tank.sim.counts(), expected);
}

TEST(SandBodies, CellsFollowThePoseAtEveryAngle) {
    Tank tank;
    tank.addBox({5, 4.5F}, {4, 1}, 0);
    for (int degrees = -200; degrees < 400; degrees += 7) {
        tank.motion.angle = static_cast<float>(degrees) * std::numbers::pi_v<float> / 180;
        tank.runFrames(1);
        ASSERT_EQ(tank.count("wood"), 400U);
        const auto getCellAt = [&](float along, float across) {
            const float cosine = std::cos(tank.motion.angle);
            const float sine = std::sin(tank.motion.angle);
            return tank.sim.cell(static_cast<int>(50 + (along * cosine) - (across * sine)),
                                 static_cast<int>(45 + (along * sine) + (across * cosine)));
        };
        ASSERT_EQ(getCellAt(17, 2), tank.getId("wood")) << degrees;
        ASSERT_EQ(getCellAt(17, 8), kSandEmpty) << degrees;
    }
}

TEST(SandBodies, ShapesCombineInOrder) {
    Tank tank;
    const SandId metal = tank.getId("metal");
    tank.motion = {.id = tank.bodies.add({{metal, {{-1, 0}, {1, 0}}, 1}, {kSandEmpty, {{}}, 0.5F}}),
                   .position = {5, 4}};
    tank.runFrames(1);
    EXPECT_NEAR(tank.report.cellCount, 400 + (75 * std::numbers::pi), 4);
    EXPECT_EQ(tank.sim.cell(50, 40), kSandEmpty);
    int coveredCount = 0;
    for (const auto [x, y, width, height] : tank.report.boxes) {
        EXPECT_EQ(tank.countIn("metal", {50 + x, 40 + y, width, height}), width * height);
        coveredCount += width * height;
    }
    EXPECT_EQ(coveredCount, tank.report.cellCount);
}

TEST(SandBodies, NothingIsPushedThroughAWall) {
    Tank tank;
    tank.fill("wall", {20, 20, 42, 42});
    tank.fill("water", {21, 21, 40, 40});
    tank.fill("empty", {21, 21, 40, 1});
    tank.addBox({4, 4}, {1.6F, 1.6F}, 0);
    for (int frame = 0; frame < 40; ++frame) {
        tank.motion.position.x += 0.1F;
        tank.motion.angle += 0.05F;
        tank.runFrames(1);
        ASSERT_EQ(tank.countIn("water", {21, 21, 40, 40}), 40 * 39);
        ASSERT_EQ(tank.count("wall"), 4U * 41);
    }
    EXPECT_EQ(tank.count("wood"), 256U);
}

TEST(SandBodies, BodyAppearsDeepInALiquid) {
    SandSim sim(Device(), {.width = 40, .height = 400, .materials = makeInertSet()});
    const SandId water = sim.materials().id("water");
    sim.queue(makeBoxStroke(water, {0, 20, 40, 380}));
    SandBodies bodies(sim);
    const SandBodyMotion motion = {bodies.add({SandShape::box(kSandWall, 1, 1)}), {2, 38}};
    for (int frame = 0; frame < 2; ++frame) {
        sim.tick();
        bodies.update({&motion, 1});
    }
    sim.tick();
    EXPECT_EQ(sim.counts()[kSandWall], 100U);
    EXPECT_EQ(sim.counts()[water], 40U * 380);
}

TEST(SandBodies, DisplacedLiquidHasThePressureOfItsNewDepth) {
    Tank tank;
    tank.fill("water", {0, 50, 100, 40});
    runSand(tank.sim, 200);
    tank.addBox({5, 8}, {1, 1}, 0);
    tank.bodies.update({&tank.motion, 1});
    tank.sim.tick();
    int sampleCount = 0;
    for (const SandWord word : tank.sim.words({0, 0, 100, 50})) {
        const std::uint32_t state = sand::getStateWord(word);
        if (!sand::hasPressure(state))
            continue;
        ++sampleCount;
        // The sample is a signed 15-bit number. At the body's depth it is at least 25 cells.
        const int pressure = static_cast<std::int16_t>(state << 1U) / 2;
        ASSERT_LT(pressure, static_cast<int>(4 * sand::kPressurePerCell));
    }
    EXPECT_GT(sampleCount, 50);
}

TEST(SandBodies, BoxComesToRestAtTheDraughtOfItsDensity) {
    for (const float density : {250.0F, 500.0F, 750.0F}) {
        Tank tank;
        tank.fill("water", {0, 50, 100, 40});
        tank.addBox({5, 3.5F}, {3, 1.2F}, density);
        tank.motion.angle = 0.4F;
        tank.runFrames(300);
        for (int frame = 0; frame < 3000 && tank.awakeTileCount > 0; ++frame)
            tank.runFrames(1);
        EXPECT_EQ(tank.awakeTileCount, 0U) << density;
        const float draught = 1.2F * density / 1000;
        const float surface = 5 - (draught * 3 / 10);
        EXPECT_NEAR(tank.motion.position.y + 0.6F, surface + draught, 0.15F) << density;
        EXPECT_NEAR(tank.motion.angle, 0, 0.1F) << density;
        EXPECT_GT(tank.report.liquidContacts, 0);
    }
}

TEST(SandBodies, DenseBodySinksSlowerInHoney) {
    const auto getFinalSpeed = [](const char* liquid) {
        Tank tank;
        tank.fill(liquid, {0, 10, 100, 80});
        tank.addBox({5, 2}, {1, 1}, 2500);
        tank.runFrames(90);
        return tank.motion.velocity.y;
    };
    const float inWater = getFinalSpeed("water");
    const float inHoney = getFinalSpeed("honey");
    EXPECT_LT(inWater, 9.8F * 1.5F * 0.6F / 2);
    EXPECT_GT(inHoney, 0);
    EXPECT_LT(inHoney, inWater / 3);
}

TEST(SandBodies, HollowHullFloatsUntilItIsFlooded) {
    Tank tank;
    tank.fill("water", {0, 40, 100, 50});
    const SandShape hold = {kSandEmpty, {{-1.7F, -1}, {1.7F, -1}, {1.7F, 0.7F}, {-1.7F, 0.7F}}};
    tank.motion = {.id = tank.bodies.add({SandShape::box(tank.getId("metal"), 4, 2), hold}),
                   .position = {5, 3},
                   .mass = 1600 * 2.22F,
                   .inertia = 9000};
    tank.runFrames(200);
    EXPECT_LT(tank.motion.position.y, 4);
    for (int frame = 0; frame < 100; ++frame) {
        tank.sim.queue({tank.getId("water"), {50, 22}, {}, 2, SandBrush::Round, 100, true});
        tank.runFrames(1);
    }
    tank.runFrames(400);
    EXPECT_GT(tank.motion.position.y, 6);
}

TEST(SandBodies, PowderBearsALightBodyAndYieldsToAHeavyOne) {
    const auto getRestingDepth = [](float density, float loadInWeights) {
        Tank tank;
        tank.fill("sand", {0, 40, 100, 50});
        tank.addBox({5, 3.1F}, {1.6F, 1.6F}, density);
        tank.load = loadInWeights * tank.motion.mass * 9.8F;
        tank.runFrames(200);
        const float restingY = tank.motion.position.y;
        tank.runFrames(60);
        EXPECT_NEAR(tank.motion.position.y, restingY, 0.005F);
        EXPECT_GT(tank.report.powderContacts, 0);
        EXPECT_EQ(tank.awakeTileCount, 0U);
        return restingY + 0.8F - 4;
    };
    EXPECT_LT(getRestingDepth(500, 0), 0.15F);
    EXPECT_LT(getRestingDepth(300, 2), 0.25F);
    EXPECT_GT(getRestingDepth(7800, 0), 1);
}

TEST(SandBodies, BurningShrinksTheShape) {
    Tank tank(Device(), SandMaterials::standard());
    tank.addBox({5, 8}, {1.2F, 1.2F}, 0);
    tank.runFrames(2);
    EXPECT_FALSE(tank.report.hasNewShape);
    tank.sim.queue({.material = tank.getId("torch"), .from = {50, 87}, .radius = 1});
    int changeCount = 0;
    for (int frame = 0; frame < 500; ++frame) {
        const int previousCount = tank.report.cellCount;
        tank.motion.angle = frame < 20 ? 0 : static_cast<float>(frame) / 100;
        tank.runFrames(1);
        ASSERT_EQ(tank.report.hasNewShape, tank.report.cellCount < previousCount);
        changeCount += int{tank.report.hasNewShape};
    }
    EXPECT_GT(changeCount, 10);
    EXPECT_LT(tank.report.cellCount, 30);
}

TEST(SandBodies, CellsKeepTheirTemperatureAsTheyMove) {
    Tank tank(Device(), SandMaterials::standard());
    tank.fill("sand", {40, 89, 1, 1});
    tank.addBox({2, 4}, {1, 1}, 0);
    tank.sim.queueEffect({.to = SandPoint{99, 89}, .brush = SandBrush::Box, .temperature = 200});
    tank.runFrames(1);
    tank.motion.position = {4.5F, 8.5F};
    tank.runFrames(1);
    const std::vector<SandId> cells = tank.sim.cells();
    const std::vector<float> temperatures = tank.sim.temperatures({0, 0, 100, 90});
    EXPECT_EQ(tank.countIn("wood", {40, 80, 10, 10}), 100);
    EXPECT_EQ(tank.count("sand"), 1U);
    for (std::size_t index = 0; index < cells.size(); ++index)
        ASSERT_EQ(temperatures[index] > 150, cells[index] != kSandEmpty) << index;
}

TEST(SandBodies, RemovalErasesOrKeepsTheCells) {
    for (const bool keepsCells : {false, true}) {
        Tank tank;
        tank.addBox({5, 4}, {1, 1}, 0);
        tank.runFrames(1);
        tank.bodies.remove(tank.motion.id, keepsCells);
        const SandBodyUpdate update = tank.bodies.update({});
        EXPECT_TRUE(update.bodies.empty());
        EXPECT_EQ(update.outlines.size(), keepsCells ? 1U : 0U);
        tank.sim.tick();
        EXPECT_EQ(tank.count("wood"), keepsCells ? 100U : 0U);
    }
}

TEST(SandBodies, WritesSurviveAChangeOfSet) {
    Tank tank;
    tank.fill("water", {0, 50, 100, 40});
    tank.addBox({5, 5}, {1, 1}, 0);
    SandMaterials set = tank.sim.materials();
    std::swap(set.materials[tank.getId("water")], set.materials[tank.getId("wood")]);
    tank.sim.queueMaterials(set);
    tank.runFrames(2);
    EXPECT_EQ(tank.countIn("wood", {45, 45, 10, 10}), 100);
    EXPECT_EQ(tank.count("water"), 4000U);
}

/// A crate falls into a burning pool, past a ledge that is cut off in frame 10.
void startScene(Tank& tank) {
    tank.bodies.configure({.maxPieceCells = 500});
    tank.fill("sand", {0, 75, 100, 15});
    tank.fill("oil", {0, 50, 100, 25});
    tank.fill("stone", {0, 20, 25, 4});
    tank.addBox({5, 4}, {1.5F, 1.1F}, 900);
    tank.motion.angularVelocity = 2;
    tank.sim.queue({.material = tank.getId("fire"), .from = {60, 48}, .radius = 3});
    tank.sim.queue({.from = {9, 22}, .radius = 4}, {.tick = tank.sim.tickCount() + 39});
}

TEST(SandBodies, BackEndsAgree) {
    std::optional<std::pair<Digest, SandVector>> expected;
    for (const Device& device : createAllBackends()) {
        Tank tank(device, SandMaterials::standard());
        startScene(tank);
        tank.runFrames(40);
        const std::pair result(tank.sim.digest(), tank.motion.position);
        EXPECT_TRUE(result == expected.value_or(result)) << device.info().name;
        expected = result;
    }
}

TEST(SandBodies, SavesCheckpointsAndReplaysContinueExactly) {
    Tank tank(Device(), SandMaterials::standard());
    startScene(tank);
    const SandRecorder recorder(tank.sim);
    tank.runFrames(9);
    // The ledge is cut by a tick in flight, and no update has seen that.
    tank.bodies.update({&tank.motion, 1});
    tank.sim.submit(4);
    const SandCheckpoint checkpoint = tank.sim.createCheckpoint();
    const SandSnapshot snapshot = tank.sim.snapshot();
    const SandBodyMotion motion = tank.motion;
    while (tank.sim.ticksInFlight() > 0)
        tank.sim.wait();

    const auto finishScene = [&] {
        tank.motion = motion;
        EXPECT_EQ(tank.bodies.update({&motion, 1}).pieces.size(), 1U);
        tank.sim.tick();
        tank.runFrames(30);
        tank.bodies.update({&tank.motion, 1});
        return tank.sim.snapshot();
    };
    const SandSnapshot expected = finishScene();
    tank.sim.restoreCheckpoint(checkpoint);
    EXPECT_TRUE(finishScene() == expected);
    tank.sim.restoreSnapshot(snapshot);
    EXPECT_TRUE(finishScene() == expected);

    // `expected` holds writes that wait for their tick.
    SandSim loaded(Device(), expected);
    EXPECT_TRUE(loaded.snapshot() == expected);
    EXPECT_EQ(loaded.tick().digest, tank.sim.tick().digest);
    const ReplayResult replay = replaySand(Device(), recorder.log());
    EXPECT_FALSE(replay.difference);
    EXPECT_EQ(replay.digest, tank.sim.digest());
}

TEST(SandBodies, InvalidArgumentsAreRejected) {
    Tank tank;
    const auto isRejected = [](std::string_view fragment, const std::function<void()>& call) {
        return failsWith(ErrorCode::InvalidArgument, {fragment}, call);
    };
    const auto add = [&](const SandShape& shape) {
        return [&tank, shape] {
            tank.bodies.add({shape});
        };
    };
    EXPECT_TRUE(isRejected("solid", add(SandShape::box(tank.getId("sand"), 1, 1))));
    EXPECT_TRUE(isRejected("point", add(SandShape::box(kSandWall, 60, 1))));
    EXPECT_TRUE(isRejected("no cell", add({})));
    EXPECT_TRUE(isRejected("cellSize", [&] { tank.bodies.configure({.cellSize = 0}); }));
    EXPECT_TRUE(isRejected("id 7", [&] { tank.bodies.remove(7); }));
    tank.addBox({5, 4}, {1, 1}, 500);
    const SandBodyMotion valid = tank.motion;
    EXPECT_TRUE(isRejected("two motions", [&] { tank.bodies.update(std::array{valid, valid}); }));
    tank.motion.position.x = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(isRejected("motion.position.x", [&] { tank.runFrames(1); }));
    tank.bodies.update({&valid, 1});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"tick()"}, [&] { tank.bodies.update({}); }));
}

TEST(SandBodies, ExtremeMotionsGiveFiniteForces) {
    Tank tank;
    tank.fill("mercury", {0, 30, 100, 30});
    tank.fill("gravel", {0, 60, 100, 30});
    tank.addBox({5, 6}, {3, 3}, 0);
    for (const float mass : {1e-20F, 1.0F, 1e12F}) {
        for (const SandVector position : {SandVector{5, 6}, {-1e12F, 1e12F}, {0, 9}}) {
            const SandBodyMotion motion = {1,    position, 1e8F,   {1e9F, -1e9F},
                                           1e9F, mass,     1e-20F, {1e6F, 0}};
            const SandBodyReport report = tank.bodies.update({&motion, 1}).bodies.front();
            EXPECT_TRUE(std::isfinite(report.force.x + report.force.y + report.torque));
            tank.sim.tick();
        }
    }
    EXPECT_EQ(tank.count("mercury"), 3000U);
}

TEST(SandBodyForces, MultiplyDivideIsExactBeyond64Bits) {
    constexpr std::int64_t kMax = 1 << 28;
    constexpr std::int64_t kLarge = (std::int64_t{1} << 61) - 1;
    EXPECT_EQ(sand::multiplyDivide(-7, 3, 2, kMax), -10);
    EXPECT_EQ(sand::multiplyDivide(kLarge, 12345, kLarge, kMax), 12345);
    EXPECT_EQ(sand::multiplyDivide(12345, 1 - kLarge, kLarge, kMax), -12344);
    EXPECT_EQ(sand::multiplyDivide(-kLarge, -1000, 3 * (std::int64_t{1} << 50), kMax), 682666);
    EXPECT_EQ(sand::multiplyDivide(kLarge, -kLarge, 1, kMax), -kMax);
    EXPECT_EQ(sand::multiplyDivide(0, kLarge, 1, kMax), 0);
}

} // namespace
} // namespace wildfire::test
