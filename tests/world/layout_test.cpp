// Fitting trees and water to a grid, slicing it into sand, and the scenario.
#include "pond.hpp"

#include "support/expect_error.hpp"

#include <wildfire/sand/files.hpp>
#include <wildfire/sand/slice.hpp>
#include <wildfire/world/scenarios.hpp>

namespace wildfire::test {
namespace {

TEST(WorldLayout, PlacementMapsNorthToMinusZReversibly) {
    const GridPlacement placement = GridPlacement::centred({10, 6, 4}, 0.5F);
    EXPECT_EQ(placement.getCellCentre({9, 5, 3}), (Vector3{2.25F, 1.75F, -1.25F}));
    EXPECT_EQ(placement.cellAt({2.25F, 1.75F, -1.25F}), (Position{9, 5, 3}));
    EXPECT_EQ(placement.cellAt({-2.6F, -0.1F, 1.6F}), (Position{-1, -1, -1}));
}

TEST(WorldLayout, LakeReplacesWaterCellsUpToItsShore) {
    WorldPlan plan = meadow();
    for (int z = 1; z <= kTurf; ++z) {
        for (int x = 4; x < 8; ++x)
            requireValue(plan.fire).map.set({x, 5, z}, cells::kBare, {MaterialKind::Rock});
    }
    requireValue(plan.fire).map.set({3, 20, kTurf + 1}, cells::kWater, {MaterialKind::Water});
    plan = withPond(plan);
    EXPECT_EQ(requireValue(plan.fire).map.cells[cellAt({1, 1, 1})], cells::kAir);
    EXPECT_EQ(requireValue(plan.fire).map.cells[cellAt({3, 20, kTurf + 1})], cells::kWater)
        << "another level";
    EXPECT_LT(requireValue(plan.water).scene.content.solids.size(), 10U);

    const World world(device(), plan);
    const auto sample = [&](int x, int y) {
        return world.water()->idleSample({onPond(plan, x, y)});
    };
    EXPECT_NEAR(sample(1, 1).height, kTurf + 0.7F, 1e-4F);
    EXPECT_TRUE(sample(5, 7).body && sample(22, kBank - 1).body);
    EXPECT_FALSE(sample(5, 5).body || sample(22, kBank).body);
}

TEST(WorldLayout, GridWithoutWaterGetsNoLake) {
    WorldPlan desert = {.fire = WorldFire{FireMap(kPondSize)}};
    EXPECT_FALSE(addLake(desert));
    EXPECT_FALSE(desert.water);
}

TEST(WorldLayout, TreesStandOnlyOnOpenGround) {
    WorldPlan plan = meadow();
    for (int y = kBank; y < kPondSize.height; ++y) {
        for (int x = 0; x < 6; ++x) {
            requireValue(plan.fire).map.set({x, y, kTurf + 1}, cells::kGrass,
                                            {MaterialKind::Grass});
            requireValue(plan.fire).map.set({x + 18, y, kTurf}, cells::kBare, {MaterialKind::Path});
        }
    }
    plan = withPond(plan);
    const ForestPlan stand = growStand({.width = 30, .length = 30, .height = 3, .undergrowth = 0});
    const Forest stood(standOnGrid(stand, plan));
    int onTheStep = 0;
    for (const ForestTree& tree : stood.trees()) {
        const Position foot = plan.settings.placement.cellAt({tree.foot.x, 0, tree.foot.z});
        EXPECT_TRUE(foot.x >= 0 && foot.x < 18 && foot.y >= kBank && foot.y < kPondSize.height);
        EXPECT_NEAR(tree.foot.y, foot.x < 6 ? kTurf + 2 : kTurf + 1, 1e-3F);
        onTheStep += foot.x < 6 ? 1 : 0;
    }
    EXPECT_GT(onTheStep, 0);
    EXPECT_GT(std::ssize(stood.trees()), onTheStep);
    EXPECT_NEAR(stood.ground().heightAt(-10, 0), kTurf + 2, 1e-3F);
}

TEST(SandSlices, KeepTheOrientationOfTheGrid) {
    FireMap map({3, 2, 2});
    map.set({0, 0, 0}, cells::kBare, {MaterialKind::Soil});
    map.set({1, 0, 0}, cells::kWater, {MaterialKind::Water});
    map.set({2, 0, 0}, cells::kBare, {MaterialKind::Rock});
    map.set({0, 0, 1}, cells::kGrass, {MaterialKind::Grass});
    map.set({2, 0, 1}, cells::kBuilding, {});
    map.set({0, 1, 0}, cells::kTimber.withHeat(15), {MaterialKind::Trunk});
    map.set({1, 1, 0}, cells::kTimber.withFuel(0), {MaterialKind::Trunk});
    map.set({2, 1, 0}, cells::kGrass.withFuel(0), {MaterialKind::Grass});
    map.transport.resize(map.cells.size());
    map.transport[map.grid.index(0, 1, 1)] = Transport({.smoke = 5});

    EXPECT_EQ(writeSand(sliceToSand(map, {Axis::Y, 0})), "p.W\ndwS\n");
    EXPECT_EQ(writeSand(sliceToSand(map, {Axis::X, 0})), "p~\ndE\n");
    EXPECT_EQ(writeSand(sliceToSand(map, {Axis::Z, 0})), "EcA\ndwS\n");
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"slice's y", "0 to 1"},
                          [&] { sliceToSand(map, {Axis::Y, 2}); }));
}

TEST(Lakeside, ShowsEveryLink) {
    const WorldPlan plan = makeWorldScenario("lakeside", {64, 48, 16});
    Session session(device(), {plan});
    const auto idleLink = [&]() -> const char* {
        for (const WorldCounterField& field : worldCounterFields()) {
            if (session.world().counters().*field.member == 0)
                return field.name;
        }
        return nullptr;
    };
    while (idleLink() != nullptr && session.world().tickCount() < plan.show.ticks.value_or(0))
        session.tick();
    EXPECT_STREQ(idleLink(), nullptr);
    EXPECT_NE(session.world().fire()->wind(), Wind());
}

} // namespace
} // namespace wildfire::test
