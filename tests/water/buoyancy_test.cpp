// The forces on floaters.
#include "fixtures.hpp"

#include <cmath>

namespace wildfire::test {
namespace {

void simulateTicks(WaterSim& water, int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
        tickAndMove(water);
}

const Motion& getMotion(const WaterSim& water, std::size_t index = 0) {
    return water.content().floaters[index].motion;
}

TEST(Buoyancy, LiftIsTheDisplacedWeightScaledByMass) {
    WaterBody body = makePool(32, 8);
    body.buoyancy = 1.5F;
    body.drag = 0;
    Floater light = makeCrate(2, {4, 0.25F, 0});
    light.mass = 5;
    WaterSim water = makeFloatingSim(body, {makeCrate(1, {0, 0.25F, 0}), light,
                                            makeCrate(3, {8, -3, 0}, 4), makeCrate(4, {0, 0.6F, 0}),
                                            makeCrate(5, {0, -9, 0}), makeCrate(6, {17, 0, 0})});
    const std::span<const FloaterForce> forces = water.tick().forces;
    ASSERT_EQ(forces.size(), 3U);
    EXPECT_TRUE(isNear(forces[0].force, {0, 1.5F * 250 * kGravity, 0}, 0.1F));
    EXPECT_NEAR(forces[0].submerged, 0.25, 1e-5);
    EXPECT_TRUE(isNear(forces[1].force, forces[0].force * 0.01F, 0.01F));
    EXPECT_TRUE(isNear(forces[2].force, {0, 1.5F * 1000 * kGravity, 0}, 0.1F));
}

TEST(Buoyancy, UndampedBoxReturnsAfterWholePeriods) {
    WaterBody body = makePool(32, 8);
    body.drag = 0;
    WaterSim water = makeFloatingSim(body, {makeCrate(1, {0, 0.1F, 0})});
    const float period = 2 * kPi * std::sqrt(0.5F / kGravity);
    simulateTicks(water, static_cast<int>(std::lround(5 * period / kTickSeconds)));
    EXPECT_NEAR(getMotion(water).position.y, 0.1, 0.002);
}

TEST(Buoyancy, EveryHullComesToRestAtSixtyHertz) {
    std::vector<Floater> floaters;
    for (const float size : {0.01F, 0.1F, 1.0F}) {
        for (const float density : {0.002F, 0.05F, 0.6F}) {
            std::vector<Hull> hulls = makeAllHulls(size);
            hulls.push_back(makeHull(HullShape::Box, Vector3{3, 0.05F, 2} * size));
            hulls.push_back(makeHull(HullShape::Cylinder, Vector3{0.1F, 3, 0.1F} * size));
            for (const Hull& hull : hulls) {
                Floater floater =
                    makeCrate(static_cast<std::uint32_t>(floaters.size()), {0, 2, 0}, density);
                floater.hulls = {hull};
                floater.motion.rotation =
                    makeRotation({isPlanar(hull.shape) ? 0.0F : 1.0F, 0, 1}, 40);
                floaters.push_back(floater);
            }
        }
    }
    WaterSim water(getSharedDevice(), kExact,
                   {.bodies = {makePool(64, 8), makePond(64, 8)}, .floaters = floaters});
    simulateTicks(water, 60);
    for (int tick = 0; tick < 1100; ++tick) {
        tickAndMove(water);
        for (const Floater& floater : water.content().floaters)
            ASSERT_LT(floater.motion.position.y, 2) << static_cast<int>(floater.id);
    }
    const WaterTick last = tickAndMove(water);
    EXPECT_EQ(last.forces.size(), floaters.size());
    for (const FloaterForce& force : last.forces) {
        const Floater& floater = water.content().floaters[static_cast<std::size_t>(force.floater)];
        SCOPED_TRACE(static_cast<int>(floater.id));
        EXPECT_NEAR(force.submerged, floater.density, 0.01 * floater.density);
        EXPECT_LT(length(floater.motion.velocity), 0.01);
        EXPECT_LT(length(floater.motion.angularVelocity), 0.1);
    }
}

TEST(Buoyancy, CrowdedTankFallsAsleepAtAnyReadbackRate) {
    for (const float rate : {10.0F, 60.0F}) {
        const WaterBody tank = {.size = {10, 10},
                                .depth = 1.5F,
                                .readbackRate = rate,
                                .idleMode = IdleMode::Calm,
                                .flow = {}};
        std::vector<Floater> floaters;
        for (const float x : {-3.0F, -1.5F, 0.0F, 1.5F, 3.0F}) {
            for (const float z : {-1.5F, 0.0F, 1.5F}) {
                Floater floater = makeCrate(static_cast<std::uint32_t>(floaters.size()), {x, 1, z},
                                            0.2F + z / 10);
                floater.hulls[0].size = Vector3{1, 0.5F, 1} * (0.8F + x / 5);
                floaters.push_back(floater);
            }
        }
        WaterSim water = makeFloatingSim(tank, floaters);
        simulateTicks(water, 40);
        EXPECT_GT(getMaxAmplitude(water.field(0)), 0.02);
        while (tickAndMove(water).awakeBodies > 0)
            ASSERT_LT(water.tickCount(), 1500U) << rate;
    }
}

TEST(Buoyancy, WakesDoNotSustainOscillationWithWeakDrag) {
    struct Parameters {
        float buoyancy;
        float drag;
        float wakeStrength;
        float depth;
    };
    for (const Parameters parameters :
         {Parameters{4, 0.35F, 1.35F, 4}, Parameters{2, 0.2F, 2, 0.5F}, Parameters{1, 0, 1.35F, 4},
          Parameters{1, 0.75F, 10, 4}}) {
        for (const float rate : {10.0F, 60.0F}) {
            WaterBody body = WaterBody::planar();
            body.size = {20, 6};
            body.transform.position.y = -3;
            body.depth = parameters.depth;
            body.readbackRate = rate;
            body.buoyancy = parameters.buoyancy;
            body.drag = parameters.drag;
            body.wakeStrength = parameters.wakeStrength;
            std::vector<Floater> floaters;
            for (std::uint32_t id = 0; id < 5; ++id) {
                const auto position = static_cast<float>(id);
                floaters.push_back(makeCrate(id, {2.5F * position - 5, 1 + position / 3, 0}, 0.4F));
                floaters.back().hulls = {makeHull(HullShape::Rectangle, {1.5F, 1, 1})};
            }
            WaterSim water = makeFloatingSim(body, floaters);
            while (water.tickCount() < 1800 &&
                   (tickAndMove(water).awakeBodies > 0 || water.tickCount() < 60))
                continue;
            EXPECT_LT(water.tickCount(), 1800U) << parameters.buoyancy << " " << parameters.drag
                                                << " " << parameters.wakeStrength << " " << rate;
        }
    }
}

TEST(Buoyancy, StableHullsEndUprightAtTheFlowVelocity) {
    WaterBody body = makePool(200, 8);
    body.flow = {1, -0.5F};
    Floater raft = makeCrate(1, {});
    raft.hulls[0].size = {3, 0.3F, 3};
    Floater buoy = makeCrate(2, {});
    buoy.hulls = {makeHull(HullShape::Sphere, {1, 1, 1})};
    buoy.centreOfMass = Vector3{0, -0.2F, 0};
    raft.motion.rotation = buoy.motion.rotation = makeRotation({1, 0, 2}, 50);
    WaterSim water = makeFloatingSim(body, {raft, buoy});
    simulateTicks(water, 600);
    for (const std::size_t index : {0, 1}) {
        EXPECT_GT(water::toMatrix(getMotion(water, index).rotation).y.y, 0.9999);
        EXPECT_TRUE(isNear(getMotion(water, index).velocity, {1, 0, -0.5F}, 0.01F));
    }
}

TEST(Buoyancy, FloaterFollowsTheSampledSurface) {
    WaterBody body = makePool(64, 8);
    body.idleMode = IdleMode::Sine;
    Floater cork = makeCrate(1, {}, 0.5F);
    cork.hulls[0].size = {0.4F, 0.1F, 0.4F};
    WaterSim water = makeFloatingSim(body, {cork});
    simulateTicks(water, 120);
    water.queue(Splash{{-22, 0, 0}, 16, 0.5F});
    float max = 0;
    for (int tick = 0; tick < 240; ++tick) {
        // A watched probe has the same readback latency as the floater.
        water.watch(std::array{WaterProbe{getMotion(water).position}});
        const WaterSample sample = tickAndMove(water).watched[0];
        ASSERT_NEAR(getMotion(water).position.y, sample.height, cork.hulls[0].size.y / 2);
        max = std::max(max, std::abs(sample.ripple));
    }
    EXPECT_GT(max, 0.06);
}

TEST(Buoyancy, PontoonKeepsOnlyTheFloaterAboveItDry) {
    WaterBody sea = makePool(32, 8);
    sea.idleMode = IdleMode::Storm;
    sea.waveSpeed = 3;
    const WaterSolid pontoon = {SolidId{1}, makeHull(HullShape::Box, {10, 1, 10}, {0, -0.45F, 0})};
    WaterSim water(
        getSharedDevice(), kExact,
        {{sea},
         {pontoon},
         {makeCrate(1, {0, 0.55F, 0}), makeCrate(2, {0, -3, 0}), makeCrate(3, {10, 0.55F, 0})}});
    std::array<int, 4> wetTicks = {};
    for (int tick = 0; tick < 120; ++tick) {
        for (const FloaterForce& force : water.tick().forces)
            ++wetTicks.at(static_cast<std::size_t>(force.floater));
    }
    EXPECT_EQ(wetTicks[1], 0);
    EXPECT_EQ(wetTicks[2], 120);
    EXPECT_GT(wetTicks[3], 20);
}

TEST(Buoyancy, ImmersionIsContinuousInPosition) {
    WaterContent content = makeHarbour();
    content.camera = {};
    content.floaters.clear();
    for (std::uint32_t id = 0; id < 2000; ++id)
        content.floaters.push_back(makeCrate(id, {2 + static_cast<float>(id) / 100, 0, 1}));
    for (WaterBody& body : content.bodies)
        body.wakeStrength = 0;
    content.emitters.clear();
    WaterSim water(getSharedDevice(), kExact, content);
    const float calm = water.tick().forces[500].submerged;
    water.queue(Splash{{10, 0, 1}, 4, 0.3F});
    runTicks(water, 15);
    const std::span<const FloaterForce> forces = water.tick().forces;
    ASSERT_EQ(forces.size(), 2000U);
    EXPECT_GT(std::abs(forces[500].submerged - calm), 0.02);
    for (std::size_t index = 1; index < forces.size(); ++index)
        ASSERT_NEAR(forces[index].submerged, forces[index - 1].submerged, 0.005) << index;
}

TEST(Buoyancy, CrateDroppedOnACellCentreOrEdgeDoesNotDrift) {
    WaterBody body = makePool(32, 4);
    body.wakeStrength = 1;
    for (const float x : {0.0F, 0.25F}) {
        WaterSim water = makeFloatingSim(body, {makeCrate(1, {x, 1.5F, x})});
        simulateTicks(water, 100);
        EXPECT_GT(getMaxAmplitude(water.field(0)), 0.005);
        EXPECT_NEAR(getMotion(water).position.x, x, 1e-3);
        EXPECT_NEAR(getMotion(water).position.z, x, 1e-3);
    }
}

Vector3 measureForce(std::optional<float> distance, float flow, IdleMode mode) {
    WaterBody body = makePool(32, 8);
    body.flow = {flow, 0};
    body.idleMode = mode;
    body.waveSpeed = 0;
    body.waveScale = 1;
    body.drag = flow == 0 ? 0 : body.drag;
    WaterSim water = makeFloatingSim(body, {makeCrate(1, {})});
    if (distance)
        water.queueCamera(Vector3{0, *distance, 0});
    return water.tick().forces[0].force * (1.0F / 500) - Vector3{0, kGravity, 0};
}

TEST(DistanceLod, ScalesOnlyTheForcesOfMovingWater) {
    const float flow = measureForce({}, 1, IdleMode::Calm).x;
    const float wave = measureForce({}, 0, IdleMode::Sine).y;
    for (const auto& [distance, scale] : std::vector<std::pair<float, float>>{
             {128, 1}, {256, 0.875F}, {384, 0.75F}, {896, 0.4F}, {900, 0.25F}}) {
        EXPECT_NEAR(measureForce(distance, 1, IdleMode::Calm).x / flow, scale, 0.02);
        EXPECT_NEAR(measureForce(distance, 1, IdleMode::Calm).y, 0, 1e-4);
        EXPECT_NEAR(measureForce(distance, 0, IdleMode::Sine).y / wave, scale, 0.02);
    }
}

TEST(DistanceLod, IgnoresWeakFlowAtADistance) {
    EXPECT_GT(measureForce(128, 0.01F, IdleMode::Calm).x, 0);
    EXPECT_EQ(measureForce(384, 0.01F, IdleMode::Calm).x, 0);
    EXPECT_GT(measureForce(896, 0.3F, IdleMode::Calm).x, 0);
    EXPECT_EQ(measureForce(900, 0.3F, IdleMode::Calm).x, 0);
}

} // namespace
} // namespace wildfire::test
