#include "fixtures.hpp"

#include "support/expect_error.hpp"

#include <wildfire/forest/files.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace wildfire::test {
namespace {

const Device& getWeatherDevice() {
    static const Device kDevice;
    return kDevice;
}

float readLitterMoisture(const ForestSim& sim) {
    const LitterSample litter = sim.litter(std::array{ForestPoint()}).front();
    return litter.water / litter.load;
}

/// Litter of 8% moisture, in ticks of 0.2 s.
ForestSim makeLitterSim(float temperature = 20) {
    return {getWeatherDevice(),
            makeLitterSlope(20, 20, 0),
            {.timeStep = 0.2F, .air = {10, 4, 4, 4}, .ambientTemperature = temperature}};
}

TEST(Weather, WithoutRainOrHumidityChangesNothing) {
    const auto run = [](std::span<const ForestChange> changes) {
        ForestSim sim(getWeatherDevice(), makeSmallStand(), kSmallStandSettings);
        sim.queue(ForestIgnition());
        sim.queueAll(changes);
        runFor(sim, 1);
        return sim.digest();
    };
    EXPECT_EQ(run(std::array<ForestChange, 1>{ForestWeather{.rain = 0, .timeLag = 1}}), run({}));
}

TEST(Weather, LitterReachesSimardsEquilibriumMoisture) {
    // At 30 C, one humidity in each of the formula's three ranges.
    ForestSim sim = makeLitterSim(30);
    for (const auto& [humidity, expected] :
         {std::pair(5.0F, 0.01189F), {30.0F, 0.05759F}, {90.0F, 0.19940F}}) {
        sim.queue(ForestWeather{.humidity = humidity, .timeLag = 1});
        runFor(sim, 8);
        EXPECT_NEAR(readLitterMoisture(sim), expected, 1e-4) << humidity;
    }
}

TEST(Weather, LitterHasATimeLagOfOneHour) {
    constexpr double kEquilibrium = 0.20507; // At 90% and 20 C.
    ForestSim sim = makeLitterSim();
    sim.queue(ForestWeather{.humidity = 90});
    runFor(sim, 4);
    const double expected = (kEquilibrium - 0.08) * -std::expm1(-4.0 / 3600);
    EXPECT_NEAR(readLitterMoisture(sim) - 0.08, expected, 0.01 * expected);
}

TEST(Weather, RainAddsItsDepthToTheLitterUpToSaturation) {
    ForestSim sim = makeLitterSim();
    const float before = sim.litter(std::array{ForestPoint()}).front().water;
    sim.queue(ForestWeather{.rain = 36});
    runFor(sim, 2);
    EXPECT_NEAR(sim.litter(std::array{ForestPoint()}).front().water - before, 0.02, 1e-4);
    sim.queue(ForestWeather{.rain = ForestWeather::kMaxRain});
    runFor(sim, 2);
    EXPECT_FLOAT_EQ(readLitterMoisture(sim), 2.5F);
}

TEST(Weather, RainWetsTheCrownsAndDryAirDriesThem) {
    ForestSim sim(getWeatherDevice(), makeSmallStand(), kSmallStandSettings);
    const auto readWater = [&] {
        return sim.modules().back().water;
    };
    const float dry = readWater();
    sim.queue(ForestWeather{.rain = 200});
    runFor(sim, 1);
    const float film = readWater() - dry;
    EXPECT_GT(film, 0.1F * dry);
    sim.queue(ForestWeather{.rain = 0, .humidity = 30, .timeLag = 1});
    const double start = sim.totals().time;
    runFor(sim, 1);
    EXPECT_NEAR(readWater() - dry, film * std::exp(start - sim.totals().time), 0.01 * film);
}

// Thick wood that was hot goes on glowing for a while.
TEST(Weather, ADownpourPutsTheFlamesOutAndDrizzleDoesNot) {
    const auto run = [](float rain) {
        ForestSim sim(getWeatherDevice(), makeSmallStand(), kSmallStandSettings);
        sim.queue(ForestIgnition{.area = {.x = -3, .radius = 3}});
        runFor(sim, 1);
        sim.queue(ForestWeather{.rain = rain});
        runFor(sim, 4);
        return sim.totals();
    };
    const ForestTotals drizzle = run(1);
    const ForestTotals downpour = run(500);
    EXPECT_GT(drizzle.burningPatches, 0U);
    EXPECT_GT(drizzle.burningModules, 0U);
    EXPECT_EQ(downpour.burningPatches, 0U);
    EXPECT_LT(downpour.watts, 0.05 * drizzle.watts);
    EXPECT_LT(downpour.burnt, drizzle.burnt);
}

TEST(Weather, AccumulatesItsFieldsAndSurvivesASave) {
    ForestSim sim = makeLitterSim();
    sim.queue(ForestWeather{.rain = 10, .humidity = 20});
    sim.queue(ForestWeather{.humidity = 70});
    sim.tick();
    const ForestWeather expected = {.rain = 10, .humidity = 70};
    EXPECT_EQ(inspect(sim.snapshot()).weather, expected);
    ForestSim loaded(getWeatherDevice(), sim.snapshot());
    EXPECT_EQ(loaded.weather(), expected);
    sim.tick();
    loaded.tick();
    EXPECT_EQ(loaded.digest(), sim.digest());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"weather.humidity", "100"},
                          [&] { sim.queue(ForestWeather{.humidity = 101}); }));
}

TEST(Weather, IsALineOfAScript) {
    const std::string_view line = R"({"tick": 3, "weather": {"rain": 12.5}})";
    const std::vector<ScheduledForestChange> expected = {{ForestWeather{.rain = 12.5F}, {3}}};
    EXPECT_EQ(readForestChanges({std::as_bytes(std::span(line)), "script"}, 0.1F), expected);
}

} // namespace
} // namespace wildfire::test
