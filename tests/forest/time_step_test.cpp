// A forest's result does not depend on its time step.
#include "fixtures.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

ForestSim igniteSmallStand(const Device& device, float timeStep) {
    ForestSettings settings = kSmallStandSettings;
    settings.timeStep = timeStep;
    ForestSim sim(device, makeSmallStand(), settings);
    sim.queue(ForestIgnition{.area = {.x = -4}});
    return sim;
}

ForestTotals runUntil(ForestSim& sim, double seconds) {
    while (sim.totals().time < seconds - 1e-3)
        sim.tick();
    return sim.totals();
}

TEST(ForestTimeStep, DoesNotChangeTheMassBurnt) {
    const Device device;
    ForestSim reference = igniteSmallStand(device, 0);
    const ForestTotals expected = runUntil(reference, 10);
    ASSERT_GT(expected.burnt, 1);
    for (const float timeStep : {0.125F, 0.5F, 1.0F, 5.0F, 10.0F}) {
        ForestSim sim = igniteSmallStand(device, timeStep);
        const ForestTotals totals = runUntil(sim, 10);
        EXPECT_NEAR(totals.burnt / expected.burnt, 1, 0.1) << "timeStep " << timeStep;
        EXPECT_NEAR(totals.litterBurnt / expected.litterBurnt, 1, 0.1) << "timeStep " << timeStep;
    }
}

TEST(ForestTimeStep, MultipleOfTheDefaultGivesTheSameResult) {
    const Device device;
    const ForestSettings settings = {.air = {2.5F, 8, 4, 8}, .wind = {.x = 3}};
    ASSERT_EQ(resolve(settings, makeSmallStand()).timeStep, 0.1F);
    const auto run = [&](float timeStep) {
        ForestSettings adjusted = settings;
        adjusted.timeStep = timeStep;
        ForestSim sim(device, makeSmallStand(), adjusted);
        sim.queue(ForestIgnition{.area = {.x = -4}});
        sim.queue(ForestBurner{.watts = 1e6F, .seconds = 0.3F}); // Shorter than the long ticks.
        std::size_t eventCount = 0;
        while (sim.totals().time < 2.999)
            eventCount += sim.tick().events.size();
        return std::pair(sim.digest(), eventCount);
    };
    const auto expected = run(0);
    EXPECT_GT(expected.second, 0U);
    EXPECT_EQ(run(0.5F), expected);
    EXPECT_EQ(run(1), expected);
}

TEST(ForestTimeStep, SnapshotResumesWithEitherSubstepParity) {
    const Device device;
    for (const float timeStep : {0.18F, 0.27F}) {
        ForestSim sim = igniteSmallStand(device, timeStep);
        sim.queue(ForestBurner{.watts = 1e6F, .seconds = 0.6F});
        sim.tick();
        ForestSim resumed(device, sim.snapshot());
        EXPECT_EQ(resumed.modules(), sim.modules());
        runUntil(sim, 1);
        runUntil(resumed, 1);
        EXPECT_EQ(resumed.digest(), sim.digest()) << "timeStep " << timeStep;
    }
}

} // namespace
} // namespace wildfire::test
