// Drag that follows the hull, open hulls, and sensors.
#include "fixtures.hpp"

#include "support/expect_error.hpp"

#include <wildfire/water/replay.hpp>

namespace wildfire::test {
namespace {

Floater makeBoat(Vector3 size) {
    return {.hulls = {{.size = size}}, .density = 0.5F};
}

Vector3 measureDrag(Floater floater, Vector3 velocity) {
    floater.motion.velocity = velocity;
    Vector3 force = makeFloatingSim(makePool(64, 8), {floater}).tick().forces[0].force;
    force.y = 0;
    return force;
}

const Floater& simulateSeconds(WaterSim& water, int seconds) {
    for (int tick = 0; tick < seconds * kWaterTicksPerSecond; ++tick)
        tickAndMove(water);
    return water.content().floaters[0];
}

TEST(HullDrag, CanoeMeetsUnderAQuarterBowFirstHoweverItIsModelled) {
    const Quaternion turn = makeRotation({0, 1, 0}, 35);
    const water::Matrix axes = water::toMatrix(turn);
    Floater turnedBody = makeBoat({8, 0.5F, 1});
    Floater turnedHull = turnedBody;
    turnedBody.motion.rotation = turnedHull.hulls[0].transform.rotation = turn;
    for (const Floater& canoe : {turnedBody, turnedHull}) {
        const Vector3 bowFirst = measureDrag(canoe, axes.x * 2);
        const Vector3 broadside = measureDrag(canoe, axes.z * 2);
        EXPECT_LT(length(bowFirst), length(broadside) / 20);
        EXPECT_TRUE(isNear(bowFirst, axes.x * -length(bowFirst), 1));
        EXPECT_TRUE(isNear(broadside, axes.z * -length(broadside), 1));
    }
}

TEST(HullDrag, CoefficientsScaleEachAxis) {
    Floater canoe = makeBoat({8, 0.5F, 1});
    canoe.drag = Vector3{1, 1, 1};
    const float isotropic = measureDrag(canoe, {2, 0, 0}).x;
    EXPECT_EQ(measureDrag(canoe, {0, 0, 2}).z, isotropic);
    canoe.drag = Vector3{0.5F, 1, 0.1F};
    EXPECT_NEAR(measureDrag(canoe, {2, 0, 0}).x / isotropic, 0.5, 0.03);
    EXPECT_NEAR(measureDrag(canoe, {0, 0, 2}).z / isotropic, 0.1, 0.01);
}

TEST(HullDrag, AngularDragScalesTheBrakingTorque) {
    Floater boat = makeBoat({5, 1, 2});
    boat.motion.angularVelocity = {0, 1, 0};
    const float torque = makeFloatingSim(makePool(64, 8), {boat}).tick().forces[0].torque.y;
    boat.angularDrag = 0.25F;
    EXPECT_NEAR(makeFloatingSim(makePool(64, 8), {boat}).tick().forces[0].torque.y / torque, 0.25,
                0.01);
}

TEST(HullDrag, DefaultOfACubeOrASphereIsExactlyOne) {
    for (const HullShape shape : {HullShape::Box, HullShape::Sphere}) {
        Floater floater = makeCrate(0, {});
        floater.hulls = {makeHull(shape, {0.7F, 0.7F, 0.7F}, {}, makeRotation({1, 2, 3}, 40))};
        const Vector3 byDefault = measureDrag(floater, {1, 0.3F, -2});
        floater.drag = Vector3{1, 1, 1};
        EXPECT_EQ(byDefault, measureDrag(floater, {1, 0.3F, -2}));
    }
}

TEST(HullDrag, BoatCoastsAlongItsKeel) {
    Floater boat = makeBoat({5, 1, 2});
    boat.motion.velocity = {2, 0, 2};
    WaterSim water = makeFloatingSim(makePool(64, 8), {boat});
    const Motion motion = simulateSeconds(water, 20).motion;
    EXPECT_GT(motion.position.x, 10);
    EXPECT_LT(motion.position.z, 1);
    EXPECT_LT(length(motion.velocity), 0.2);
}

TEST(HullDrag, NeverReversesOrSpeedsUpAVeryLightHull) {
    for (const Vector3 drag : {Vector3{1e-3F, 1, 100}, Vector3{1e-3F, 1e-3F, 1e-3F}}) {
        Floater chip = makeBoat({0.08F, 0.005F, 0.01F});
        chip.density = 1e-4F;
        chip.drag = drag;
        chip.motion.rotation = makeRotation({0, 1, 0}, 20);
        const Vector3 velocity = {30, 0, 5};
        const Vector3 next =
            velocity + measureDrag(chip, velocity) * (kTickSeconds / massProperties(chip).mass);
        EXPECT_LT(length(next), length(velocity));
        EXPECT_GT(water::dot(next, velocity), -0.01);
    }
}

/// 3,120 kg of iron around 8 m^3.
Floater makeTub(Vector3 position = {}) {
    return {.hulls = {{.size = {4, 1, 2}, .wallThickness = 0.02F}},
            .density = 7.9F,
            .motion = {.position = position}};
}

TEST(OpenHulls, MassIsThatOfTheWalls) {
    const MassProperties tub = massProperties(makeTub());
    const double innerVolume = 3.96 * 0.98 * 1.96;
    EXPECT_EQ(tub.volume, 8);
    EXPECT_NEAR(tub.mass, 7900 * (8 - innerVolume), 0.5);
    EXPECT_NEAR(tub.mass, 3120, 15);
    EXPECT_NEAR(tub.centre.y, -0.01 * innerVolume / (8 - innerVolume), 1e-4);
    EXPECT_NEAR(tub.inertia[1].y, 7900 * (8 * 20 - innerVolume * (3.96 * 3.96 + 1.96 * 1.96)) / 12,
                2);
}

TEST(OpenHulls, IronTubFloatsWithTheDraftOfItsWeight) {
    WaterSim water = makeFloatingSim(makePool(32, 50), {makeTub({0, 0.5F, 0})});
    const Floater& tub = simulateSeconds(water, 8);
    EXPECT_EQ(tub.flooded, 0);
    EXPECT_NEAR(0.5 - tub.motion.position.y, massProperties(tub).mass / 8000, 0.004);
}

TEST(OpenHulls, EveryShapeFloatsUprightAndSinksOnceCapsized) {
    const std::vector<Vector3> vee = {
        {-2, 0.5F, -1},        {-2, 0.5F, 1},        {2, 0.5F, -1},        {2, 0.5F, 1},
        {-1.6F, -0.5F, -0.8F}, {-1.6F, -0.5F, 0.8F}, {1.6F, -0.5F, -0.8F}, {1.6F, -0.5F, 0.8F}};
    for (const HullShape shape : {HullShape::Box, HullShape::Cylinder, HullShape::Convex,
                                  HullShape::Rectangle, HullShape::Polygon}) {
        for (const float roll : {10.0F, 170.0F}) {
            Floater tub = makeTub({0, 0.3F, 0});
            tub.hulls[0].shape = shape;
            tub.hulls[0].points = vee;
            tub.motion.rotation = makeRotation({0, 0, 1}, roll);
            WaterSim water = makeSim({{makePool(32, 99), makePond(32, 99)}, {}, {tub}});
            const Floater& result = simulateSeconds(water, 8);
            SCOPED_TRACE(static_cast<int>(shape));
            EXPECT_NEAR(result.flooded, roll < 90 ? 0 : 1, 1e-3);
            EXPECT_EQ(result.motion.position.y < -3, roll > 90);
        }
    }
}

TEST(OpenHulls, TubThatIsHeldUnderFillsGraduallyAndThenSinks) {
    WaterSim water = makeFloatingSim(makePool(32, 99), {makeTub({0, -0.7F, 0})});
    runTicks(water, 30);
    EXPECT_NEAR(water.content().floaters[0].flooded, 0.18, 0.05);
    runTicks(water, 180);
    EXPECT_LT(simulateSeconds(water, 3).motion.position.y, -3);
}

TEST(OpenHulls, SwampedWoodenBoatFloatsOnItsWalls) {
    Floater boat = makeTub({0, -2, 0});
    boat.hulls[0].wallThickness = 0.1F;
    boat.density = 0.6F;
    boat.flooded = 1;
    boat.centreOfMass = Vector3{0, -0.4F, 0};
    WaterSim water = makeFloatingSim(makePool(32, 99), {boat});
    const Floater& result = simulateSeconds(water, 25);
    EXPECT_GT(result.flooded, 0.6);
    EXPECT_NEAR(result.motion.position.y, -0.3, 0.2);
}

TEST(OpenHulls, WaterAboardLowersTheHull) {
    Floater tub = makeTub();
    tub.flooded = 0.25F;
    WaterSim water = makeFloatingSim(makePool(32, 50), {tub});
    const double load = massProperties(tub).mass + 250 * 3.96 * 0.98 * 1.96;
    EXPECT_NEAR(0.5 - simulateSeconds(water, 8).motion.position.y, load / 8000, 0.004);
}

TEST(OpenHulls, LiftedHullDrainsOnlyWhenItIsTipped) {
    Floater tub = makeTub({0, 20, 0});
    tub.flooded = 0.9F;
    WaterSim water = makeFloatingSim(makePool(32, 50), {tub});
    runTicks(water, 30);
    EXPECT_EQ(water.content().floaters[0].flooded, 0.9F);
    water.queue(FloaterMove{tub.id, {tub.motion.position, makeRotation({1, 0, 0}, 130)}});
    runTicks(water, 300);
    EXPECT_LT(water.content().floaters[0].flooded, 0.01);
}

TEST(OpenHulls, FloodingSurvivesSavesCheckpointsAndReplay) {
    Floater tub = makeTub({0, -0.2F, 0});
    tub.motion.rotation = makeRotation({1, 0, 0}, 80);
    tub.drag = Vector3{0.2F, 1, 2};
    WaterSim water =
        makeFloatingSim({.size = {32, 32}}, {tub, {.id = FloaterId{1}, .sensor = true}});
    const WaterRecorder recorder(water);
    for (int tick = 0; tick < 10; ++tick)
        tickAndMove(water);
    const float flooded = water.content().floaters[0].flooded;
    const WaterCheckpoint checkpoint = water.createCheckpoint();
    WaterSim loaded(getSharedDevice(), water.snapshot());
    const Floater expected = simulateSeconds(water, 1);
    EXPECT_GT(flooded, 0);
    EXPECT_NE(expected.flooded, flooded);
    EXPECT_TRUE(simulateSeconds(loaded, 1) == expected);
    water.restoreCheckpoint(checkpoint);
    EXPECT_TRUE(simulateSeconds(water, 1) == expected);
    EXPECT_FALSE(replayWater(getSharedDevice(), decodeLog(encodeLog(recorder.log()))).difference);
}

TEST(OpenHulls, InvalidWallsAreRejected) {
    const auto isRejected = [](const Hull& hull, const char* cause) {
        return failsWith(ErrorCode::InvalidArgument, {cause},
                         [&] { validate(Floater{.hulls = {hull}}); });
    };
    EXPECT_TRUE(isRejected({.wallThickness = 0.5F}, "wallThickness is 0.5"));
    EXPECT_TRUE(isRejected({.wallThickness = -1}, "wallThickness is -1"));
    EXPECT_TRUE(isRejected({.shape = HullShape::Sphere, .wallThickness = 0.1F}, "no rim"));
    EXPECT_TRUE(isRejected({.shape = HullShape::Polygon,
                            .points = {{-1, 0, 0}, {1, 0, 0}, {0, 5, 0}},
                            .wallThickness = 0.1F},
                           "+y"));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"only a floater"},
                          [] { validate(WaterSolid{.hull = {.wallThickness = 0.1F}}); }));
}

TEST(Sensors, GetEventsButNoForceOrWake) {
    using enum WaterEventKind;
    const auto id = FloaterId{7};
    WaterSim water = makeSim({.bodies = {{.size = {32, 32}, .idleMode = IdleMode::Calm}},
                              .floaters = {{.id = id, .sensor = true}},
                              .emitters = {{.affectWater = false}}});
    std::vector<WaterEvent> events;
    for (const float height : {2.0F, 0.2F, -1.0F, 2.0F}) {
        water.queue(FloaterMove{id, {.position = {0, height, 0}, .velocity = {3, -3, 0}}});
        const WaterTick tick = water.tick();
        EXPECT_TRUE(tick.forces.empty());
        EXPECT_EQ(tick.awakeBodies, 0U);
        events.insert(events.end(), tick.events.begin(), tick.events.end());
    }
    const std::vector<WaterEvent> expected = {
        {Entered, 0, id}, {Occupied, 0, id}, {Occupied, 0, id}, {Exited, 0, id}};
    EXPECT_EQ(events, expected);
}

TEST(Sensors, EnterFlowingWaterAndExitWhenItIsRemoved) {
    const FlowingWater flow = {.columns = 8, .rows = 8, .level = {2}};
    const Floater sensor = {.motion = {.position = {4, 2, 4}, .velocity = {3, 0, 0}},
                            .sensor = true};
    WaterSim water = makeSim({.floaters = {sensor}, .flows = {flow}});
    const WaterTick tick = water.tick();
    EXPECT_TRUE(tick.forces.empty());
    ASSERT_EQ(tick.events.size(), 2U);
    EXPECT_EQ(tick.events[0], WaterEvent(WaterEventKind::Entered, toBodyIndex(flow.id), sensor.id));
    water.queueRemoval(flow.id);
    water.tick(); // It is removed after this tick's forces.
    const std::span<const WaterEvent> events = water.tick().events;
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, WaterEventKind::Exited);
}

} // namespace
} // namespace wildfire::test
