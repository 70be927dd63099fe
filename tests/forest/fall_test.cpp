// Limbs and trees that burn through, fall and go on burning.
#include "fixtures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::test {
namespace {

constexpr ForestSettings kFastBurning = {.air = {2, 8, 4, 8}, .physics = {.burnRate = 0.05F}};

/// A pole of 6 m in which only module `thinModule` burns through.
Forest makeWeakPole(std::uint32_t thinModule, float litterLoad) {
    ForestPlan plan = makeBarePlot(16);
    plan.ground.litter.values = {litterLoad};
    plan.ground.litterMoisture.values = {0.05F};
    addPole(plan, 0, 0.009F, 6, {.moisture = 0});
    for (NodePlan& node : plan.nodes)
        node.radius = node.module == thinModule ? 0.002F : node.radius;
    return Forest(plan);
}

/// Keeps the pole alight until the first module falls.
void burnUntilBreak(ForestSim& sim) {
    const std::size_t moduleCount = sim.forest().modules().size();
    while (sim.totals().standingModules == moduleCount && sim.totals().time < 30) {
        sim.queue(ForestIgnition{.area = {.radius = 0.1F}});
        sim.tick();
    }
}

TEST(ForestFalls, TreeTopplesWholeAndComesToRestAlongTheGround) {
    ForestSim sim(Device(), makeWeakPole(0, 0), kFastBurning);
    burnUntilBreak(sim);
    runFor(sim, 1);
    const FallenModule leaning = sim.fallenModules().back();
    EXPECT_EQ(leaning.module, 5U);
    EXPECT_GT(leaning.angle, 0.1F);
    EXPECT_GT(leaning.centre.y, 4);
    // The pose is a rotation of the upright pole about its foot.
    const float reach = 5.5F * std::sin(leaning.angle);
    EXPECT_NEAR(leaning.centre.x, -leaning.axis.z * reach, 0.01);
    EXPECT_NEAR(leaning.centre.z, leaning.axis.x * reach, 0.01);

    runFor(sim, 2);
    const FallenModule lying = sim.fallenModules().back();
    EXPECT_NEAR(lying.angle, std::numbers::pi / 2, 0.1);
    EXPECT_LT(lying.centre.y, 0.2F);
    EXPECT_NEAR(std::hypot(lying.centre.x, lying.centre.z), 5.5, 0.1);
    EXPECT_EQ(sim.totals().standingModules, 0U);
    EXPECT_EQ(sim.totals().deadTrees, 1U);
}

TEST(ForestFalls, BurningTreeIgnitesTheLitterWhereItLands) {
    ForestSettings settings = kFastBurning;
    settings.physics.litterSpread = 0;
    settings.physics.firebrands = 0;
    settings.physics.ownFlame = 0.1F; // The pole burns without other flames around it.
    ForestSim sim(Device(), makeWeakPole(0, 0.8F), settings);
    burnUntilBreak(sim);
    runFor(sim, 8);
    const FallenModule top = sim.fallenModules().back();
    EXPECT_TRUE(sim.modules()[top.module].burning);
    const std::array positions = {top.centre, ForestPoint{-top.centre.x, 0, -top.centre.z}};
    const std::vector<LitterSample> litter = sim.litter(positions);
    EXPECT_TRUE(litter[0].burning);
    EXPECT_FALSE(litter[1].burning);
}

TEST(ForestFalls, BrokenTopFallsAloneAndItsMassIsConserved) {
    ForestSim sim(Device(), makeWeakPole(3, 0), kFastBurning);
    burnUntilBreak(sim);
    runFor(sim, 3);
    double standingMass = 0;
    double fallenMass = 0;
    for (const ModuleState& state : sim.modules())
        (state.standing ? standingMass : fallenMass) += state.mass;
    EXPECT_EQ(sim.totals().standingModules, 3U);
    EXPECT_GT(fallenMass, 0.1);
    EXPECT_NEAR(sim.totals().fallen, fallenMass, 1e-4);
    EXPECT_NEAR(sim.totals().mass, standingMass, 1e-4);
}

/// Poles of 4 m, which are too thick to burn through, in a row along x.
Forest makeThickPoles(int poleCount) {
    ForestPlan plan = makeBarePlot(16);
    for (int pole = 0; pole < poleCount; ++pole)
        addPole(plan, 0.1F * static_cast<float>(pole), 0.08F, 4, {.moisture = 0.15F});
    return Forest(plan);
}

TEST(ForestFalls, OnlyADecayedTrunkTopplesAfterProlongedHeating) {
    const Device device;
    for (const float decayedTrunks : {0.0F, 1.0F}) {
        ForestSim sim(device, makeThickPoles(1),
                      {.air = {2, 4, 4, 4}, .physics = {.decayedTrunks = decayedTrunks}});
        sim.queue(ForestBurner{.watts = 2e7F, .seconds = 40});
        runFor(sim, 3);
        EXPECT_EQ(sim.totals().standingModules, 4U);
        runFor(sim, 37);
        EXPECT_EQ(sim.totals().standingModules, decayedTrunks > 0 ? 0U : 4U);
    }
}

TEST(ForestFalls, DecayedTrunksIsTheFractionOfTreesThatTopple) {
    ForestSim sim(Device(), makeThickPoles(40),
                  {.air = {2, 8, 4, 8}, .physics = {.decayedTrunks = 0.25F}});
    sim.queue(ForestIgnition{.area = {.radius = 8}});
    runFor(sim, 1);
    EXPECT_NEAR(sim.totals().standingModules / 4.0, 30, 1);
}

TEST(ForestFalls, SnapshotResumesInMidFall) {
    const Device device;
    ForestSim original(device, makeWeakPole(0, 0.8F), kFastBurning);
    burnUntilBreak(original);
    runFor(original, 0.3);
    ForestSim resumed(device, original.snapshot());
    runFor(original, 3);
    runFor(resumed, 3);
    EXPECT_FALSE(resumed.fallenModules().empty());
    EXPECT_EQ(resumed.snapshot().bytes, original.snapshot().bytes);
}

} // namespace
} // namespace wildfire::test
