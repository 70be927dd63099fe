// The accelerations and wakes of emitters.
#include "fixtures.hpp"

namespace wildfire::test {
namespace {

/// The accelerations over some ticks of a floater in the air, a quarter of the way out along x.
std::vector<Vector3> measureAccelerations(const WaterEmitter& emitter, int ticks = 1) {
    Floater floater = makeCrate(1, {2, 0, 0});
    floater.hulls[0].shape = emitter.planar ? HullShape::Circle : HullShape::Box;
    floater.mass = 2;
    WaterSim water(getSharedDevice(), kExact, {.floaters = {floater}, .emitters = {emitter}});
    std::vector<Vector3> accelerations;
    for (int tick = 0; tick < ticks; ++tick) {
        const std::span<const FloaterForce> forces = water.tick().forces;
        accelerations.push_back(forces.empty() ? Vector3{} : forces[0].force * 0.5F);
    }
    return accelerations;
}

TEST(Emitters, AccelerationFollowsTheProfile) {
    using enum EmitterProfile;
    WaterEmitter emitter = {
        .strength = 16, .falloff = 2, .vectors = {{0, 0, 1}, {0, 2, 1}, {5, 5, 5}}};
    const auto measureProfile = [&](EmitterProfile profile) {
        emitter.profile = profile;
        return measureAccelerations(emitter)[0];
    };
    EXPECT_TRUE(isNear(measureProfile(Lift), {0, 9, 0}, 1e-3F));
    EXPECT_TRUE(isNear(measureProfile(Explosion), {9 / kTickSeconds, 0, 0}, 1e-2F));
    EXPECT_TRUE(isNear(measureProfile(Current), {0, 0, 9}, 1e-3F));
    EXPECT_TRUE(isNear(measureProfile(Vortex), {-2.183F, 0, -8.731F}, 1e-2F));
    EXPECT_TRUE(isNear(measureProfile(Custom), {0, 9, 9}, 1e-3F));
    emitter.planar = true;
    EXPECT_TRUE(isNear(measureProfile(Vortex), {-2.183F, 8.731F, 0}, 1e-2F));
}

std::string formatActiveTicks(const WaterEmitter& emitter) {
    std::string ticks;
    for (const Vector3 force : measureAccelerations(emitter, 8))
        ticks += length(force) > 0 ? 'x' : '.';
    return ticks;
}

TEST(Emitters, TimingSelectsTheActiveTicks) {
    EXPECT_EQ(formatActiveTicks({}), "xxxxxxxx");
    EXPECT_EQ(formatActiveTicks({.duration = 3 * kTickSeconds}), "xxx.....");
    EXPECT_EQ(formatActiveTicks({.profile = EmitterProfile::Explosion}), "x.......");
    EXPECT_EQ(formatActiveTicks({.pulse = true}), "x.......");
    EXPECT_EQ(formatActiveTicks(
                  {.duration = 5 * kTickSeconds, .pulse = true, .interval = 3 * kTickSeconds}),
              "x..x....");
}

TEST(Emitters, ExcludedFloaterGetsNoForce) {
    for (const WaterEmitter& idle : {WaterEmitter{.radius = 1.9F},
                                     {.affectBodies = false},
                                     {.enabled = false},
                                     {.collision = {.mask = 1}}})
        EXPECT_EQ(formatActiveTicks(idle), "........");
}

TEST(Emitters, EveryProfileLeavesAWakeWhereItIs) {
    WaterBody body = makePool(64, 4);
    body.wakeStrength = 1;
    for (int profile = 0; profile <= static_cast<int>(EmitterProfile::Custom); ++profile) {
        WaterEmitter emitter = {.profile = static_cast<EmitterProfile>(profile),
                                .position = {15, -1, -10},
                                .strength = 12,
                                .vectors = {{1, 0, 0}},
                                .affectWater = false};
        WaterSim water(getSharedDevice(), kExact, {.bodies = {body}, .emitters = {emitter}});
        EXPECT_EQ(water.tick().awakeBodies, 0U);
        emitter.affectWater = true;
        water.queue(emitter);
        runTicks(water, 15);
        const WaterSample near = water.sample({{16.5F, 0, -10}});
        const bool digs = emitter.profile == EmitterProfile::Explosion ||
                          emitter.profile == EmitterProfile::Vortex;
        EXPECT_GT(near.ripple * (digs ? -1 : 1), 0.02) << profile;
        EXPECT_GT(near.cavitation, 0) << profile;
        EXPECT_EQ(water.sample({{-15, 0, 10}}).ripple, 0);
        EXPECT_EQ(sumHeights(water.field(0)), 0);
    }
}

} // namespace
} // namespace wildfire::test
