// Files of format version 1, which every later release must open and continue to the same state.
// They hold their own rules. If a test here fails, fix the code: players have such files too.
#include <wildfire/fire/replay.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

constexpr const char* kOldSave = WILDFIRE_VERSION_1_FILES "/woods.wfs";
constexpr const char* kOldLog = WILDFIRE_VERSION_1_FILES "/woods.wfr";

/// The save is of tick 15, and the log is the next 45 ticks of it.
constexpr std::uint64_t kLastLoggedTick = 60;
constexpr const char* kLastDigest = "7323bb230ec0fac1";

TEST(Version1, TheSaveHoldsWhatWasSaved) {
    EXPECT_EQ(readSave(kOldSave).name, "woods");
    const FireSnapshot fire = readFireSave(kOldSave);
    EXPECT_EQ(fire.tick, 15U);
    EXPECT_EQ(fire.settings.size, (Size{23, 13, 8}));
    EXPECT_EQ(fire.settings.seed, 77U);
    EXPECT_EQ(fire.settings.wind, (Wind{0.5F, -0.25F}));

    const Material goods({MaterialKind::Goods, 5, 2, 0, 0xffffff});
    const FireChange whole = {2000, Cell::fromBits(13068), 9, 1, 0, 13, 14, 2, 1, true, 3, 1, 6,
                              goods};
    const std::vector<ScheduledFireChange> changes = {{whole, {18, 1ULL << 40U}},
                                                      {{.cell = 2000, .setWater = 3}, {18, 2}}};
    EXPECT_TRUE(fire.changes == changes);
    EXPECT_TRUE(fire.winds == (std::vector<ScheduledWind>{{{-0.75F, 0.125F}, {21}}}));
    ASSERT_EQ(fire.rules.size(), 1U);
    EXPECT_EQ(fire.rules[0].when.tick, 27U);
    EXPECT_EQ(fire.rules[0].rules.sideChance, 70);
    EXPECT_EQ(fire.rules[0].rules.burnRate, (std::array{10, 30, 90, 100}));
}

TEST(Version1, TheSaveContinuesToItsPinnedDigest) {
    FireSim fire(Device(), readFireSave(kOldSave));
    while (fire.tickCount() < kLastLoggedTick)
        fire.tick();
    EXPECT_EQ(fire.digest().hex(), kLastDigest);
}

TEST(Version1, TheLogReplays) {
    const ReplayResult result = replayFire(Device(), readLog(kOldLog));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.tick, kLastLoggedTick);
    EXPECT_EQ(result.digest.hex(), kLastDigest);
}

} // namespace
} // namespace wildfire::test
