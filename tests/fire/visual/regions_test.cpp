#include "fire/visual/expected.hpp"
#include "fire/worlds.hpp"
#include "support/expect_error.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace wildfire::test {
namespace {

using testing::ElementsAre;

/// A solver that is never ticked, with fire in just these boxes.
FireSim makeFireInBoxes(const std::vector<Box>& boxes) {
    FireMap map({100, 40, 9});
    for (const Box& box : boxes)
        fill(map, box, cells::kTimber.withHeat(15));
    return {device(), map};
}

Box strip(int x, int length) {
    return {{x, 10, 1}, {length, 2, 1}};
}

/// The ids of the regions of fire in these boxes, from west to east.
std::vector<std::uint64_t> updateIds(RegionTracker& tracker, const std::vector<Box>& boxes) {
    std::vector<Region> regions = tracker.update(makeFireInBoxes(boxes)).fire;
    std::ranges::sort(regions, {}, [](const Region& region) { return region.centre.x; });
    std::vector<std::uint64_t> ids(regions.size());
    std::ranges::transform(regions, ids.begin(), &Region::id);
    return ids;
}

TEST(Regions, AFireAcrossTileBordersIsOneExactRegion) {
    const Box box = {{13, 5, 2}, {22, 6, 5}};
    const FireSim fire = makeFireInBoxes({box});
    const Regions regions = RegionTracker(fire).update(fire);
    const Region expected = {
        .id = 1, .centre = {24, 8, 4.5}, .bounds = box, .cells = 660, .intensity = 1};
    EXPECT_THAT(regions.fire, ElementsAre(expected));
    EXPECT_TRUE(regions.smoke.empty());
}

TEST(Regions, FireThatTouchesInAnyDirectionIsConnected) {
    const Grid directions({3, 3, 3});
    for (std::uint32_t direction = 0; direction < directions.cellCount(); ++direction) {
        const auto [x, y, z] = directions.position(direction);
        const Position from = {x == 2 ? 15 : 16, y == 2 ? 7 : 8, z == 2 ? 3 : 4};
        const Position to = {from.x + x - 1, from.y + y - 1, from.z + z - 1};
        const FireSim fire = makeFireInBoxes({{.origin = from}, {.origin = to}});
        EXPECT_EQ(RegionTracker(fire).update(fire).fire.size(), 1U) << direction;
    }
}

TEST(Regions, SmokeConnectsAcrossGapsThatSeparateFire) {
    FireMap map({64, 8, 4});
    map.transport.resize(map.cells.size());
    for (const int x : {1, 6, 11, 15, 40}) {
        map.cells[x] = cells::kTimber.withHeat(15);
        map.transport[map.grid.index(x, 0, 1)] = Transport({.smoke = 3});
    }
    const FireSim fire(device(), map);
    const Regions regions = RegionTracker(fire).update(fire);
    EXPECT_EQ(regions.fire.size(), 5U);
    EXPECT_EQ(regions.smoke.size(), 2U);
}

TEST(Regions, IdsFollowMovingFires) {
    RegionTracker tracker(makeFireInBoxes({}));
    EXPECT_THAT(updateIds(tracker, {strip(50, 2)}), ElementsAre(1));
    EXPECT_THAT(updateIds(tracker, {strip(4, 2), strip(45, 20)}), ElementsAre(2, 1));
    EXPECT_THAT(updateIds(tracker, {strip(12, 2), strip(60, 20)}), ElementsAre(2, 1));
    EXPECT_THAT(updateIds(tracker, {strip(40, 2), strip(75, 3)}), ElementsAre(3, 1));
    EXPECT_THAT(updateIds(tracker, {}), ElementsAre());
    EXPECT_THAT(updateIds(tracker, {strip(40, 2)}), ElementsAre(4));
}

TEST(Regions, AnIdGoesWithTheLargestSharedPart) {
    RegionTracker tracker(makeFireInBoxes({}));
    EXPECT_THAT(updateIds(tracker, {strip(4, 4), strip(20, 20)}), ElementsAre(1, 2));
    EXPECT_THAT(updateIds(tracker, {strip(4, 36)}), ElementsAre(2));
    EXPECT_THAT(updateIds(tracker, {strip(4, 20), strip(34, 6)}), ElementsAre(2, 3));
    EXPECT_THAT(updateIds(tracker, {strip(4, 2), strip(12, 10), strip(34, 6)}),
                ElementsAre(4, 2, 3));
}

TEST(Regions, TheNearestAreMergedToFitTheBound) {
    const FireSim fire =
        makeFireInBoxes({strip(2, 2), strip(10, 2), strip(50, 2), strip(80, 2), strip(90, 2)});
    std::vector<Box> bounds;
    for (const Region& region : RegionTracker(fire, {.maxFire = 3}).update(fire).fire)
        bounds.push_back(region.bounds);
    EXPECT_THAT(bounds, ElementsAre(strip(2, 10), strip(50, 2), strip(80, 12)));
}

TEST(Regions, AMergeDoesNotFlickerBetweenNearEquals) {
    RegionTracker tracker(makeFireInBoxes({}), {.maxFire = 2});
    for (const int middle : {29, 31, 29, 31}) {
        const FireSim fire = makeFireInBoxes({strip(10, 2), strip(middle, 2), strip(50, 2)});
        EXPECT_EQ(tracker.update(fire).fire.at(1).bounds, strip(50, 2));
    }
}

TEST(Regions, ThousandsOfSparksAreCoveredByExactlyTheLimit) {
    FireMap map({300, 300, 1});
    for (int spark = 0; spark < 2500; ++spark)
        map.cells[map.grid.index(spark % 50 * 6, spark / 50 * 6, 0)] = cells::kGrass.withHeat(12);
    const FireSim fire(device(), map);
    for (const int bound : {1, 32, RegionSettings::kMaxRegions}) {
        const Regions regions = RegionTracker(fire, {.maxFire = bound}).update(fire);
        EXPECT_EQ(std::ssize(regions.fire), bound);
        EXPECT_TRUE(coversState(regions, fire));
    }
}

TEST(Regions, ASpreadingFireKeepsOneIdUntilItIsOut) {
    FireMap map = meadow(40, 40, 6);
    fill(map, {{19, 19, 1}, {2, 2, 1}}, cells::kGrass.withHeat(15));
    FireSim fire(device(), map);
    RegionTracker tracker(fire);
    for (int tick = 0; tick < 25; ++tick) {
        const Regions regions = tracker.update(fire);
        ASSERT_FALSE(regions.fire.empty());
        EXPECT_EQ(std::ranges::max(regions.fire, {}, &Region::cells).id, 1U) << tick;
        fire.tick();
    }
    ASSERT_TRUE(runUntilAsleep(fire, 2000));
    EXPECT_EQ(tracker.update(fire), (Regions{.tick = fire.tickCount()}));
}

/// Calls `observe` with the regions of a fire that random changes disturb.
void trackRandomHistory(const std::function<void(const Regions&, const FireSim&)>& observe) {
    FireSim fire(device(), randomMap({75, 53, 10}, 8, 0.004));
    RegionTracker tracker(fire, {.maxFire = 6, .maxSmoke = 5});
    for (std::uint32_t round = 0; round < 25; ++round) {
        observe(tracker.update(fire), fire);
        fire.queueAll(randomChanges(fire.grid(), round, 10));
        run(fire, 1 + static_cast<int>(round % 3));
    }
}

TEST(Regions, AnyHistoryIsCoveredWithinTheLimits) {
    trackRandomHistory([](const Regions& regions, const FireSim& fire) {
        ASSERT_TRUE(coversState(regions, fire));
        ASSERT_LE(regions.fire.size(), 6U);
        ASSERT_LE(regions.smoke.size(), 5U);
    });
}

TEST(Regions, NoEndedIdIsReused) {
    std::set<std::uint64_t> living;
    std::uint64_t newest = 0;
    trackRandomHistory([&](const Regions& regions, const FireSim&) {
        std::set<std::uint64_t> ids;
        for (const auto* kind : {&regions.fire, &regions.smoke}) {
            EXPECT_TRUE(std::ranges::is_sorted(*kind, {}, &Region::id));
            for (const Region& region : *kind) {
                EXPECT_TRUE(living.contains(region.id) || region.id > newest);
                EXPECT_TRUE(ids.insert(region.id).second);
            }
        }
        ASSERT_FALSE(ids.empty());
        newest = std::max(newest, *ids.rbegin());
        living = ids;
    });
}

TEST(Regions, IncrementalUpdatesEqualFullOnes) {
    FireSim fire(device(), randomMap({90, 60, 9}, 9, 0.002));
    RegionTracker incremental(fire, {.maxFire = 8, .maxSmoke = 8});
    RegionTracker whole(fire, {.maxFire = 8, .maxSmoke = 8});
    for (int round = 0; round < 12; ++round) {
        run(fire, 2);
        const Regions regions = incremental.update(fire);
        ASSERT_FALSE(regions.smoke.empty());
        ASSERT_EQ(regions, whole.update(FireSim(device(), fire.snapshot())));
    }
}

TEST(Regions, ALimitOutOfRangeIsRejected) {
    const FireSim fire = makeFireInBoxes({});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"maxFire", "1024"},
                          [&] { RegionTracker(fire, {.maxFire = 0}); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"maxSmoke", "1025"},
                          [&] { RegionTracker(fire, {.maxSmoke = 1025}); }));
}

} // namespace
} // namespace wildfire::test
