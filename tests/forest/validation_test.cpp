// The checks of docs/performance.md, on plots small enough for any machine.
#include "fixtures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace wildfire::test {
namespace {

TEST(ForestFirs, FittedFirsMatchNistMeasurements) {
    const Device device;
    const FirOutcome dry = burnFir(device, {});
    EXPECT_NEAR(dry.peakRate / 0.41, 1, 0.1);
    EXPECT_NEAR(dry.peakTime, 7, 2);
    EXPECT_NEAR(dry.lost / 4.2, 1, 0.1);

    const FirOutcome moist =
        burnFir(device, {.fir = {.mass = 13.5F, .moisture = 0.49F}, .burner = {.seconds = 30}});
    EXPECT_NEAR(moist.peakRate / 0.20, 1, 0.1);
    EXPECT_NEAR(moist.peakTime, 19, 4);
    EXPECT_NEAR(moist.lost / 3.7, 1, 0.1);
    EXPECT_GT(dry.lost, moist.lost);
}

// The mean of three trees in Mell et al. (2009). No constant was fitted to it.
TEST(ForestFirs, TallFirPredictsNistMeasurements) {
    const FirOutcome tall = burnFir(Device(), {.fir = {.height = 4.5F,
                                                       .crownHeight = 4.2F,
                                                       .crownWidth = 2.9F,
                                                       .mass = 57.9F,
                                                       .moisture = 0.26F},
                                               .burner = {.watts = 130'000, .seconds = 30}});
    EXPECT_NEAR(tall.peakRate / 2.01, 1, 0.1);
    EXPECT_NEAR(tall.peakTime, 9, 2);
    EXPECT_NEAR(tall.lost / 24.5, 1, 0.1);
}

TEST(ForestFirs, MassLossIsSimilarAtHalfTheTimeStep) {
    constexpr int kSeconds = 14;
    const Device device;
    const FirOutcome fir = burnFir(device, {.seconds = kSeconds});
    const float step = resolve({}, Forest(growDouglasFir())).timeStep;
    const FirOutcome finer = burnFir(device, {.settings = {step / 2}, .seconds = kSeconds});
    EXPECT_NEAR(finer.peakRate / fir.peakRate, 1, 0.15);
    EXPECT_NEAR(finer.lost / std::reduce(fir.lossRates.begin(), fir.lossRates.end()), 1, 0.15);
}

double measureLitterSpeed(const Device& device, float slopeDegrees) {
    const ForestSettings settings = {.timeStep = 0.5F, .air = {2.5F, 8, 4, 4}};
    return runFront(device, makeLitterSlope(18, 8, slopeDegrees), {.settings = settings}).speed;
}

/// The slope multiplier of Rothermel's (1972) model, which was fitted to laboratory fires and which
/// the solver does not use. The fuel bed is the trial's 0.8 kg/m2, 6 cm deep, of 510 kg/m3
/// particles.
double computeRothermelSlopeFactor(double slopeDegrees) {
    constexpr double kPackingRatio = 0.8 / (0.06 * 510);
    const double gradient = std::tan(slopeDegrees * std::numbers::pi / 180);
    return 1 + 5.275 * std::pow(kPackingRatio, -0.3) * gradient * gradient;
}

// Rothermel's multipliers are 1.5 and 3.1. The solver's are about 40% higher.
TEST(ForestFronts, UphillSpreadInLitterIsWithinAFactorOf1Point5OfRothermel) {
    const Device device;
    const double flatSpeed = measureLitterSpeed(device, 0);
    for (const float slopeDegrees : {10.0F, 20.0F}) {
        const double factor = measureLitterSpeed(device, slopeDegrees) / flatSpeed;
        const double expected = computeRothermelSlopeFactor(slopeDegrees);
        EXPECT_LT(factor, expected * 1.5) << slopeDegrees << " degrees";
        EXPECT_GT(factor, expected / 1.5) << slopeDegrees << " degrees";
    }
}

// This verifies the front's discretisation, and not the law itself.
TEST(ForestFronts, LitterFrontReproducesTheBuiltInSlopeLaw) {
    const Device device;
    const double speedAt10Degrees = measureLitterSpeed(device, 10);
    EXPECT_NEAR(speedAt10Degrees / measureLitterSpeed(device, 0), 2, 0.2);
    EXPECT_NEAR(measureLitterSpeed(device, 20) / speedAt10Degrees, 2, 0.2);
}

// One constant, `surfacePlume`, is fitted to this.
TEST(ForestCrowning, FittedOnsetFollowsVanWagnersCriterion) {
    constexpr float kIgnitionEnergy = 460 + 25.9F * 100; // kJ/kg, at 100% moisture.
    const auto getCriticalIntensity = [](double baseHeight) {
        return std::pow(0.01 * baseHeight * kIgnitionEnergy, 1.5);
    };
    const Device device;
    for (const double baseHeight : {2, 4, 6}) {
        const double intensity = getCriticalIntensity(baseHeight);
        const double height = measureCrowningHeight(device, static_cast<float>(intensity), 1);
        EXPECT_NEAR(intensity / getCriticalIntensity(height), 1, 0.3) << baseHeight << " m";
    }
}

TEST(ForestSpotting, FarthestFirebrandIsWithinAFactorOf2OfAlbini) {
    const auto [farthest, albini] = measureSpotting(Device(), 11, {.wind = {.x = 8}});
    EXPECT_LT(farthest, 2 * albini);
    EXPECT_GT(farthest, albini / 2);
}

constexpr ForestArea kBarrier = {.x = -2, .z = -20, .radius = 10, .sweepZ = 40};

class ForestStands : public testing::Test {
protected:
    FrontOutcome burn(float wind) {
        trial.settings.wind.x = wind;
        return runFront(device, Forest(growStand(stand)), trial);
    }

    const Device device;
    StandSettings stand = {
        .width = 60, .length = 20, .counts = ForestCounts{130, 4000, 20'000}, .seed = 1};
    FrontTrial trial = {.settings = {.air = {.cellSize = 2.5F}}, .seconds = 100};
};

TEST_F(ForestStands, FittedCrownFireSpeedFollowsTheWindAtAnyTimeStep) {
    trial.settings.physics.firebrands = 0; // A spot fire would make the front jump.
    const FrontOutcome strong = burn(12);
    EXPECT_GT(strong.reached, 25);
    EXPECT_GT(strong.litFraction, 0.5);
    EXPECT_NEAR(strong.speed, 1.2, 0.6);
    trial.settings.timeStep = 0.05F;
    EXPECT_NEAR(burn(12).speed / strong.speed, 1, 0.1);

    trial.settings.timeStep = 0;
    trial.seconds = 50;
    EXPECT_LT(burn(4).speed, 0.7 * strong.speed);
}

TEST_F(ForestStands, MeanFrontSpeedConvergesWithTheCellSize) {
    trial.settings.physics.firebrands = 0;
    const auto sumSpeeds = [&] {
        double sum = 0;
        for (stand.seed = 1; stand.seed <= 4; ++stand.seed)
            sum += burn(8).speed;
        return sum;
    };
    const double coarse = sumSpeeds();
    trial.settings.air.cellSize /= 2;
    EXPECT_NEAR(sumSpeeds() / coarse, 1, 0.1);
}

// Without them the same band stops the front: see FelledBandStopsTheFront.
TEST_F(ForestStands, FirebrandsCarryTheFireAcrossAClearingInMostSeeds) {
    trial.seconds = 60;
    trial.barriers = {ForestFelling{.area = kBarrier}};
    int crossingCount = 0;
    for (trial.settings.seed = 1; trial.settings.seed <= 3; ++trial.settings.seed)
        crossingCount += burn(8).reached > kBarrier.x + kBarrier.radius ? 1 : 0;
    EXPECT_GE(crossingCount, 2);
}

TEST_F(ForestStands, LiveFoliageCrownsAboveDryLitterOnlyInWind) {
    stand.width = 30;
    stand.counts = ForestCounts{65, 2000, 10'000};
    stand.moisture = 1;
    stand.litterMoisture = 0.05F;
    trial.ignitionHeight = 0;
    trial.seconds = 60;
    EXPECT_GT(burn(8).canopyFraction, 0.5);
    EXPECT_LT(burn(0).canopyFraction, 0.1);
}

TEST_F(ForestStands, WetBandStopsTheFront) {
    trial.settings.physics.firebrands = 0;
    trial.seconds = 60;
    trial.barriers = {ForestWater{.area = kBarrier}};
    EXPECT_LT(burn(8).reached, kBarrier.x + kBarrier.radius);
}

TEST_F(ForestStands, FelledBandStopsTheFront) {
    trial.settings.physics.firebrands = 0;
    trial.seconds = 60;
    trial.barriers = {ForestFelling{.area = kBarrier}};
    EXPECT_LT(burn(8).reached, kBarrier.x);
}

TEST_F(ForestStands, MoistStandDoesNotCarryFire) {
    trial.seconds = 60;
    stand.moisture = 1.5F;
    EXPECT_LT(burn(4).reached, -15);
}

TEST_F(ForestStands, SparseStandDoesNotCarryFire) {
    trial.seconds = 60;
    stand = {.width = 60, .length = 20, .cover = 0.25F};
    EXPECT_LT(burn(4).reached, -15);
}

} // namespace
} // namespace wildfire::test
