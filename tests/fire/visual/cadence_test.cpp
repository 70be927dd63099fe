#include "fire/worlds.hpp"
#include "support/expect_error.hpp"

#include <wildfire/cadence.hpp>

#include <limits>

namespace wildfire::test {
namespace {

TEST(Cadence, TicksOnceASecondByDefault) {
    Cadence cadence;
    EXPECT_EQ(cadence.advance(0.75), 0);
    EXPECT_DOUBLE_EQ(cadence.fraction(), 0.75);
    EXPECT_EQ(cadence.advance(0), 0);
    EXPECT_EQ(cadence.advance(1.5), 2);
    EXPECT_DOUBLE_EQ(cadence.fraction(), 0.25);
}

TEST(Cadence, TheSimulationIsIndependentOfTheFrameRate) {
    FireMap map = meadow(40, 40, 5);
    light(map, {20, 20, 1});
    FireSim reference(device(), map);
    run(reference, 30);
    ASSERT_GT(reference.counts().burningCells, 0U);

    for (const int framesPerSecond : {20, 60, 240}) {
        FireSim fire(device(), map);
        Cadence cadence({.ticksPerSecond = 3});
        for (int frame = 0; frame < 10 * framesPerSecond; ++frame) {
            if (const int ticks = cadence.advance(1.0 / framesPerSecond); ticks > 0)
                fire.submit(ticks);
            fire.poll();
        }
        EXPECT_EQ(fire.tickCount(), 30U) << framesPerSecond;
        EXPECT_EQ(fire.digest(), reference.digest()) << framesPerSecond;
    }
}

TEST(Cadence, RoundedFrameTimesDoNotDriftInAnHour) {
    for (const int framesPerSecond : {20, 30, 60, 144, 240}) {
        Cadence cadence;
        int ticks = 0;
        for (int frame = 1; frame <= 3600 * framesPerSecond; ++frame) {
            ticks += cadence.advance(1.0F / static_cast<float>(framesPerSecond));
            ASSERT_EQ(ticks, frame / framesPerSecond);
            ASSERT_TRUE(cadence.fraction() >= 0 && cadence.fraction() < 1);
        }
    }
}

TEST(Cadence, CatchingUpIsBounded) {
    Cadence cadence({.maxCatchUp = 3});
    EXPECT_EQ(cadence.advance(10.5), 3);
    EXPECT_EQ(cadence.droppedTicks(), 7U);
    EXPECT_EQ(cadence.advance(0.25), 0);
    EXPECT_EQ(cadence.advance(std::numeric_limits<double>::max()), 3);
    EXPECT_LT(cadence.fraction(), 1);
}

TEST(Cadence, ANewRateKeepsTheFraction) {
    Cadence cadence;
    EXPECT_EQ(cadence.advance(0.5), 0);
    cadence.setSettings({.ticksPerSecond = 4});
    EXPECT_DOUBLE_EQ(cadence.fraction(), 0.5);
    EXPECT_EQ(cadence.advance(0.125), 1);
}

TEST(Cadence, RejectsInvalidValuesWithoutChangingState) {
    using Limits = std::numeric_limits<double>;
    constexpr ErrorCode kBadArgument = ErrorCode::InvalidArgument;
    Cadence cadence;
    for (const double bad : {-1.0, Limits::infinity(), Limits::quiet_NaN()}) {
        EXPECT_TRUE(failsWith(kBadArgument, {"seconds"}, [&] { (void)cadence.advance(bad); }));
        EXPECT_TRUE(
            failsWith(kBadArgument, {"ticksPerSecond"}, [&] { cadence.setSettings({bad}); }));
    }
    EXPECT_TRUE(
        failsWith(kBadArgument, {"ticksPerSecond"}, [] { Cadence({.ticksPerSecond = 0}); }));
    EXPECT_TRUE(failsWith(kBadArgument, {"maxCatchUp"}, [] { Cadence({.maxCatchUp = 0}); }));
    EXPECT_EQ(cadence.advance(1), 1);
}

} // namespace
} // namespace wildfire::test
