// The consequences under FireRules::natural().
#include "plot.hpp"

namespace wildfire::test {
namespace {

void useNaturalRules(Plot& plot) {
    plot.fire.queueRules(FireRules::natural());
    plot.run(1);
}

/// A wall of six cells, adopted by an entity of 12 logs.
EntityId adoptWall(Plot& plot, const Goods& stored = {}) {
    std::vector<std::uint32_t> wall;
    for (int x = 8; x < 14; ++x)
        wall.push_back(plot.at(x, 8));
    return plot.world.add(
        {.name = "Building", .cells = wall, .goods = Goods{{"Log", 12}}, .stored = stored});
}

FireMap makeWallMap(const MaterialFields& material) {
    FireMap map = land();
    fill(map, {{8, 8, 1}, {6, 1, 1}}, cells::kBuilding, material);
    return map;
}

TEST(NaturalConsequences, EntityKeepsItsCellsAndIsRepaired) {
    for (const bool isAdoptedFirst : {false, true}) {
        Plot plot(makeWallMap({.kind = MaterialKind::Building}));
        if (!isAdoptedFirst)
            useNaturalRules(plot);
        const EntityId wall = adoptWall(plot);
        useNaturalRules(plot);
        plot.light(plot.at(8, 8));
        plot.run(450);
        EXPECT_EQ(plot.world.state(wall).damage, 100);
        EXPECT_EQ(plot.world.footprint(wall).size(), 6U);
        EXPECT_EQ(plot.world.deliver(wall, "Log", 12), 12);
        plot.run(2);
        EXPECT_FALSE(plot.world.state(wall).closed);
        plot.expectCacheMatchesFire();
    }
}

TEST(NaturalConsequences, EntityWithAFireMaterialBurnsAway) {
    Plot plot(makeWallMap(FireMaterials().getMaterial("thatch").fields()));
    useNaturalRules(plot);
    const EntityId wall = adoptWall(plot, {{"Extract", 4}}); // Its contamination cannot be stored.
    plot.light(plot.at(8, 8));
    plot.run(300);
    EXPECT_EQ(plot.world.state(wall).damage, 100);
    EXPECT_TRUE(plot.world.footprint(wall).empty());
    EXPECT_EQ(std::ranges::count(plot.listEventKinds(wall), EntityEvent::Kind::Demolished), 1);
    plot.expectCacheMatchesFire();
}

TEST(NaturalConsequences, CacheFollowsMaterialsThatBurnThrough) {
    FireMap map = makeWallMap({});
    map.fireMaterials = FireMaterials(std::vector<FireMaterial>{
        {.name = "wax", .spreadSpeed = 500, .burnTicks = 10, .becomes = "cloth"}});
    fill(map, {{8, 8, 1}, {6, 1, 1}}, map.fireMaterials.getCell("wax"),
         map.fireMaterials.getMaterial("wax").fields());
    Plot plot(map);
    useNaturalRules(plot);
    plot.light(plot.at(8, 8));
    for (int tick = 0; tick < 90; ++tick) {
        plot.run(1);
        ASSERT_EQ(plot.world.sample(plot.at(10, 8)).material,
                  plot.fire.materials({{10, 8, 1}}).front());
    }
    EXPECT_EQ(plot.world.sample(plot.at(10, 8)).material, Material());
}

/// The ticks that fire takes along a strip of grass of four cells east of a fan, or 150.
int timeFrontInFanLane(bool isFanActive, bool isDownwind) {
    constexpr int kMaxTicks = 150;
    FireMap map = land();
    fill(map, {{6, 7, 0}, {7, 3, 1}}, cells::kGrass, {.kind = MaterialKind::Grass});
    Plot plot(map);
    useNaturalRules(plot);
    const EntityId fan = plot.world.add({.name = "Fan", .place = {4, 8, 1}, .quarterTurns = 1});
    plot.world.update(fan, {.active = isFanActive});
    plot.light(plot.at(isDownwind ? 6 : 12, 8, 0));
    int tick = 0;
    for (; tick < kMaxTicks; ++tick) {
        plot.run(1);
        if (plot.fire.rules().isBurning(plot.world.sample(plot.at(isDownwind ? 10 : 8, 8, 0)).cell))
            break;
    }
    return tick;
}

TEST(NaturalConsequences, FanDrivesAFireAwayAndHoldsOneThatApproaches) {
    EXPECT_LT(2 * timeFrontInFanLane(true, true), timeFrontInFanLane(false, true));
    EXPECT_LT(timeFrontInFanLane(false, false), 70);
    EXPECT_EQ(timeFrontInFanLane(true, false), 150);
}

} // namespace
} // namespace wildfire::test
