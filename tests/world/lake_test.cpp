// Water covers its own cells, and not its bounding box.
#include "pond.hpp"

#include <wildfire/renderer.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace wildfire::test {
namespace {

constexpr int kLakeTop = 3;
constexpr int kDamTop = 5;
constexpr Position kLowMeadow = {18, 18, 1};

/// A lake on layers 1 to kLakeTop in the columns for which `isLake(x, y)` holds, a dam around it,
/// and grass on layer 1 elsewhere.
template <typename Predicate>
WorldPlan makeReservoir(const Predicate& isLake, MaterialKind dam = MaterialKind::Rock) {
    FireMap map(kPondSize);
    for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
        const auto [x, y, z] = map.grid.position(index);
        const bool isDam =
            isLake(x - 1, y) || isLake(x + 1, y) || isLake(x, y - 1) || isLake(x, y + 1);
        if (z == 0)
            map.set({x, y, z}, cells::kBare, {MaterialKind::Soil});
        else if (isLake(x, y) && z <= kLakeTop)
            map.set({x, y, z}, cells::kWater, {MaterialKind::Water});
        else if (!isLake(x, y) && isDam && z <= kDamTop)
            map.set({x, y, z}, cells::kBare, {dam});
        else if (!isLake(x, y) && z == 1)
            map.set({x, y, z}, cells::kGrass, {MaterialKind::Grass});
    }
    return {.settings = {.placement = GridPlacement::centred(kPondSize), .fireRate = 30},
            .fire = WorldFire{std::move(map)}};
}

bool isInLShape(int x, int y) {
    return x < 8 || y < 8;
}

World runWorld(const WorldPlan& plan, int tickCount = 4) {
    World world(device(), plan);
    runTicks(world, tickCount);
    return world;
}

/// Expects water in exactly those open cells that had it before the lake was added, and dry fuel.
void expectSameWater(const WorldPlan& plan) {
    const std::vector<Cell>& expected = requireValue(plan.fire).map.cells;
    const std::vector<Cell> cells = runWorld(withPond(plan)).fire()->cells();
    int mismatchCount = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (!expected[index].terrain() || expected[index].canBurn())
            mismatchCount += cells[index].water() != expected[index].water() ? 1 : 0;
    }
    EXPECT_EQ(mismatchCount, 0);
}

TEST(Lakes, KeepTheirShapeBehindADam) {
    expectSameWater(makeReservoir(isInLShape));
    expectSameWater(makeReservoir(isInLShape, MaterialKind::Building));
    expectSameWater(makeReservoir([](int x, int y) { return std::hypot(x - 12, y - 12) < 9; }));
    expectSameWater(makeReservoir([](int x, int y) { return std::abs(x - y) < 3; }));
    expectSameWater(makeReservoir([](int x, int /*y*/) { return x < 5 || x > 18; }));
}

TEST(Lakes, LeaveDisconnectedSpacesUnchanged) {
    WorldPlan plan = makeReservoir(isInLShape);
    FireMap& map = requireValue(plan.fire).map;
    map.set(kLowMeadow, cells::kWater, {MaterialKind::Water});
    for (int index = 0; index < 18; ++index)
        map.set({2 + index % 3, 2 + index / 3 % 3, 1 + index / 9}, cells::kBare,
                {MaterialKind::Building});
    map.set({3, 3, 1}, cells::kTimber, {MaterialKind::Goods});
    expectSameWater(plan);

    World world = runWorld(withPond(plan));
    world.queue(FireChange{.cell = cellAt({2, 3, 1}), .setCell = cells::kAir});
    runTicks(world, 6);
    EXPECT_EQ(world.fire()->cell(cellAt({3, 3, 1})).water(), 3) << "water enters by the breach";
}

TEST(Lakes, KeepTheirWaterUnderARoofOrABridge) {
    for (const int roofWidth : {2, kPondSize.width}) {
        WorldPlan plan = makeReservoir(isInLShape);
        for (int index = 0; index < roofWidth * kPondSize.height; ++index)
            requireValue(plan.fire).map.set({index % roofWidth, index / roofWidth, kDamTop + 1},
                                            cells::kBare, {MaterialKind::Rock});
        expectSameWater(plan);
    }
}

TEST(Lakes, SpillOnlyWhenTheyRiseOverTheDamAlsoAfterASave) {
    World world(device(), runWorld(withPond(makeReservoir(isInLShape))).save());
    const auto raiseTo = [&](float level) {
        WaterBody lake = world.water()->content().bodies[0];
        lake.depth += level - lake.transform.position.y;
        lake.transform.position.y = level;
        world.water()->queueBody(0, lake);
        runTicks(world, 4);
        return world.fire()->cell(cellAt(kLowMeadow)).water();
    };
    EXPECT_EQ(raiseTo(kDamTop + 0.8F), 0);
    EXPECT_EQ(raiseTo(kDamTop + 1.8F), 3);
}

TEST(Lakes, LetTheMeadowBehindTheDamBurn) {
    WorldPlan plan = withPond(makeReservoir(isInLShape));
    const Position atDam = {9, 18, 1};
    plan.events = {{1, heatAt(atDam)}};
    const World world = runWorld(plan, 20);
    EXPECT_LT(world.fire()->cell(cellAt(atDam)).fuel(), cells::kGrass.fuel());
    EXPECT_EQ(world.counters().cellsDoused, 0U);
    Vector3 point = plan.settings.placement.getCellCentre(kLowMeadow);
    point.y = kLakeTop;
    EXPECT_FALSE(world.water()->idleSample({point}).body);
}

TEST(Lakes, ARotatedBodyWetsItsOwnOutline) {
    WorldPlan plan = makeReservoir([](int /*x*/, int /*y*/) { return false; });
    const float halfTurn = std::numbers::pi_v<float> / 8;
    const WaterBody canal = {
        .size = {30, 4},
        .depth = 3,
        .transform = {{0, 3.7F, 0}, {0, std::sin(halfTurn), 0, std::cos(halfTurn)}}};
    plan.water = WorldWater{{.content = {.bodies = {canal}}}};
    const World world = runWorld(plan);
    EXPECT_EQ(world.fire()->cell(cellAt(kLowMeadow)).water(), 3);
    EXPECT_EQ(world.fire()->cell(cellAt({5, 18, 1})).water(), 0);
}

TEST(Lakes, AreNeitherDrawnNorPickedBehindTheDam) {
    WorldPlan plan = makeReservoir(isInLShape);
    const Position pond = {14, 20, 1};
    requireValue(plan.fire).map.set(pond, cells::kWater, {MaterialKind::Water});
    const World world = runWorld(withPond(plan));
    const Camera camera = {.target = {0, 0, 2}, .azimuth = 180, .elevation = 89, .distance = 50};
    const RenderOptions options = {
        .resolution = {96, 96}, .camera = camera, .sun = {.elevation = 80}};
    const auto project = [&](Position cell) {
        return requireValue(camera.project(
            toCameraSpace(plan.settings.placement.getCellCentre(cell)), options.resolution));
    };
    Renderer renderer(device());
    const Image image = renderer.draw(world.ensemble(), options);
    const auto isBlue = [&](Position cell) {
        const ScreenPoint point = project(cell);
        const Pixel pixel = image.at(static_cast<int>(point.x), static_cast<int>(point.y));
        return pixel.blue > pixel.red;
    };
    EXPECT_TRUE(isBlue({4, 4, kLakeTop}));
    EXPECT_TRUE(isBlue(pond));
    EXPECT_FALSE(isBlue(kLowMeadow));
    EXPECT_TRUE(
        requireValue(renderer.pick(world.ensemble(), options, project({4, 4, kLakeTop}))).body);
    EXPECT_FALSE(requireValue(renderer.pick(world.ensemble(), options, project(kLowMeadow))).body);
}

} // namespace
} // namespace wildfire::test
