// The ash services, checked against the fire's transport field.
#include "plot.hpp"

namespace wildfire::test::ash {
namespace {

using enum AshEvent::Kind;

void drop(Plot& plot, std::uint32_t cell, int ash, int contamination = 0) {
    plot.fire.queue({.cell = cell, .addAsh = ash, .ashContamination = contamination});
    plot.run(1);
}

TEST(Harvest, ABurntMeadowGivesOneGoodAUnitHoweverManyGather) {
    for (const int ticksInFlight : {0, 3}) {
        Plot plot(land(cells::kGrass), withRules({}, ticksInFlight));
        plot.light(plot.at(16, 8, kGround));
        ASSERT_TRUE(plot.burnOut());
        plot.run(30);
        const EntityId store = plot.world.add({.name = "Building", .place = {0, 0, 3}});
        const std::uint64_t ash = plot.fire.counts().ash;
        ASSERT_GT(ash, 200U);
        for (int round = 0; round < 2; ++round) {
            for (std::uint32_t gatherer = 0; gatherer < 2 * plot.fire.grid().cellCount();
                 ++gatherer)
                plot.world.harvest(gatherer / 2, store);
            plot.run(1);
        }
        plot.run(ticksInFlight);
        EXPECT_EQ(plot.fire.counts().ash, 0U);
        EXPECT_EQ(plot.world.goods(store).stored, (Goods{{"FertileAsh", static_cast<int>(ash)}}));
        EXPECT_EQ(plot.count(HarvestMissed), 0);
    }
}

TEST(Harvest, GivesNothingIfTheUnitIsTakenTaintedOrWashedBeforeItApplies) {
    Plot plot(land(), withRules({.ashDecayTicks = 6}, 2));
    for (const int x : {2, 4, 6, 8, 10})
        plot.fire.queue({.cell = plot.at(x, 2), .addAsh = 1});
    plot.run(1);
    plot.fire.queue({.cell = plot.at(6, 2), .setWater = 3});
    plot.run(1);
    EXPECT_FALSE(plot.world.harvest(plot.at(6, 2)));
    for (const int x : {2, 4, 8})
        EXPECT_TRUE(plot.world.harvest(plot.at(x, 2)));
    EXPECT_FALSE(plot.world.harvest(plot.at(2, 2)));
    plot.fire.queue({.cell = plot.at(2, 2), .removeAsh = 1}, {.tick = 5, .key = 9});
    plot.fire.queue({.cell = plot.at(4, 2), .ashContamination = 3});
    plot.run(5);
    EXPECT_FALSE(plot.world.harvest(plot.at(10, 2))); // It is fading.
    plot.run(5);
    EXPECT_EQ(plot.count(HarvestMissed), 2);
    EXPECT_EQ(plot.count(Harvested), 1);
    EXPECT_EQ(plot.world.counters().ashDecayed, 1U);
    EXPECT_EQ(plot.fire.counts().ash, 0U);
}

TEST(Fertilizing, GoodsAreConsumedOnlyWhereTheyHelp) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId store =
        world.add({.name = "Building", .place = {20, 8, 1}, .stored = {{"FertileAsh", 3}}});
    for (const int x : {2, 3})
        world.add({.name = "Crop", .place = {x, 2, 1}});
    for (const int y : {2, 3})
        world.add({.name = "Tree", .place = {4, y, 1}});
    drop(plot, plot.at(3, 2), 3, 4);
    world.designate({{2, 2, -5}, {4, 1, 99}}, Designation::Crops);
    world.designate({{4, 3, 0}, {1, 1, 6}}, Designation::Forestry);
    world.designate({{5, 2, 0}, {1, 1, 6}}, Designation::None);
    EXPECT_EQ(world.counters().pendingCells, 2U);

    using enum FieldStatus;
    std::vector<FieldStatus> results;
    for (const auto& [x, y] :
         {std::pair(3, 2), {4, 2}, {5, 2}, {2, 2}, {2, 2}, {2, 2}, {4, 3}, {4, 3}})
        results.push_back(world.fertilize(plot.at(x, y), store));
    EXPECT_EQ(results, (std::vector{Blocked, NoGrowable, Undesignated, Pending, Pending, Applied,
                                    Pending, NoGoods}));
    plot.run(1);
    EXPECT_EQ(plot.fire.transport()[plot.at(2, 2)].ash(), 2);
    const ConsequenceCounters counters = world.counters();
    EXPECT_EQ((std::vector{counters.cropDesignations, counters.forestryDesignations,
                           counters.pendingCells, counters.appliedCells, counters.consumedGoods,
                           counters.skippedNoGoods, counters.skippedNoGrowable,
                           counters.contaminatedAshBlocked}),
              (std::vector<std::uint64_t>{3, 1, 1, 1, 3, 1, 1, 1}));

    world.store(store, "FertileAsh", 1);
    EXPECT_EQ(world.fertilize(plot.at(4, 3), store), Pending);
    drop(plot, plot.at(4, 3), 0, 2);
    EXPECT_EQ(plot.count(Refunded), 1);
    EXPECT_EQ(world.goods(store).stored, (Goods{{"FertileAsh", 1}}));
}

TEST(Fertilizing, AGoodWhoseStoreHasGoneIsLeftToTheHost) {
    Plot plot;
    Consequences& world = plot.world;
    const EntityId store =
        world.add({.name = "Building", .place = {2, 2, 1}, .stored = {{"FertileAsh", 1}}});
    world.add({.name = "Crop", .place = {8, 8, 1}});
    plot.fire.queue({.cell = plot.at(20, 8), .addAsh = 1});
    plot.run(1);
    world.designate({.origin = {8, 8, 1}}, Designation::Crops);
    ASSERT_EQ(world.fertilize(plot.at(8, 8), store), FieldStatus::Pending);
    ASSERT_TRUE(world.harvest(plot.at(20, 8), store));
    plot.fire.queue({.cell = plot.at(8, 8), .addAsh = 3});
    world.remove(store);
    plot.run(1);
    EXPECT_EQ(plot.count(AshEvent::Kind::Refunded), 1);
    EXPECT_EQ(plot.count(AshEvent::Kind::Harvested), 1);
    for (const AshEvent& event : plot.ashEvents)
        EXPECT_FALSE(event.store);
}

TEST(Fertilizing, GrowthBonusDecaysFromItsCap) {
    Plot plot(land(), withRules({.ashDecayTicks = 10}));
    drop(plot, plot.at(2, 2, kGround), 3);
    std::vector<int> bonuses;
    for (int step = 0; step < 4; ++step) {
        bonuses.push_back(plot.world.growthBonus(plot.at(2, 2)));
        plot.run(11);
    }
    EXPECT_EQ(bonuses, (std::vector{25, 20, 10, 0}));
}

TEST(TaintedAsh, EffectsScaleWithContamination) {
    Plot plot;
    drop(plot, plot.at(2, 2, 4), 3, 2);
    drop(plot, plot.at(6, 2, 4), 3, 7);
    plot.run(6);
    const std::vector<Material> soil = plot.fire.materials();
    EXPECT_EQ(soil[plot.at(2, 2, kGround)].soilContamination(), 1);
    EXPECT_EQ(soil[plot.at(6, 2, kGround)].soilContamination(), 4);
    EXPECT_EQ(plot.count(SoilPoisoned), 2);
    EXPECT_EQ(plot.world.pathCost(plot.at(2, 2)), 2);
    EXPECT_EQ(plot.world.pathCost(plot.at(6, 2)), 7);
    EXPECT_EQ(plot.world.growthBonus(plot.at(2, 2)), 0);
    EXPECT_FALSE(plot.world.harvest(plot.at(2, 2)));
}

TEST(Washout, ContaminationRisesOnlyToItsCap) {
    FireMap map = land();
    for (const int x : {2, 4, 6})
        map.set({x, 2, 1}, cells::kWater,
                {.kind = MaterialKind::Water, .sourceContamination = x == 6 ? 6 : 0});
    map.set({8, 2, kGround}, cells::kBare, {.kind = MaterialKind::Soil, .soilContamination = 5});
    Plot plot(map);
    for (int round = 0; round < 3; ++round) {
        for (const int x : {2, 4, 6})
            plot.fire.queue(
                {.cell = plot.at(x, 2), .addAsh = 2, .ashContamination = x == 2 ? 0 : 7});
        plot.run(1);
        EXPECT_EQ(plot.fire.counts().ash, 6U);
        plot.run(2);
        EXPECT_EQ(plot.fire.counts().ash, 0U);
    }
    drop(plot, plot.at(8, 2), 1);
    plot.fire.queue({.cell = plot.at(8, 2, kGround), .setWater = 3});
    plot.run(3);

    const std::vector<Material> materials = plot.fire.materials();
    EXPECT_EQ(materials[plot.at(2, 2)].sourceContamination(), 0);
    EXPECT_EQ(materials[plot.at(4, 2)].sourceContamination(), 2);
    EXPECT_EQ(materials[plot.at(6, 2)].sourceContamination(), 6);
    EXPECT_EQ(materials[plot.at(8, 2, kGround)].soilContamination(), 5);
    const ConsequenceCounters counters = plot.world.counters();
    EXPECT_EQ((std::vector{counters.ashWaterWashoutClean, counters.ashWaterWashoutTainted,
                           counters.waterTaintAttempts, counters.waterTaintSkipped}),
              (std::vector<std::uint64_t>{6, 13, 7, 5}));
}

} // namespace
} // namespace wildfire::test::ash
