// Deltas, and the frontier that makes them cheap.
#include "fire/worlds.hpp"
#include "support/expect_error.hpp"

#include <algorithm>

namespace wildfire::test {
namespace {

template <typename Delta>
std::vector<Delta> toVector(std::span<const Delta> deltas) {
    return {deltas.begin(), deltas.end()};
}

/// Hot air cools, so every cell changes in the first tick.
void expectEveryCellChanges(Size size) {
    const Grid grid(size);
    const Cell hot = cells::kAir.withHeat(9);
    FireSim fire(device(), {.size = size, .transport = false}, std::vector(grid.cellCount(), hot));
    const FireTick tick = fire.tick();
    ASSERT_EQ(tick.cells.size(), grid.cellCount());
    std::vector<bool> seen(grid.cellCount());
    for (const CellDelta& delta : tick.cells)
        seen.at(delta.index) = delta.before == hot && delta.after.heat() < 9;
    EXPECT_EQ(std::ranges::count(seen, false), 0);
}

TEST(Deltas, EveryCellMayChangeAtOnce) {
    expectEveryCellChanges({131, 67, 29});
}

TEST(Deltas, MayExceedOneBindingWindowAndOneRowOfWorkgroups) {
    expectEveryCellChanges({512, 512, 65});
}

TEST(VulkanDeltas, MayFillTheirBufferExactlyOrPassItByOne) {
    const Grid grid({100, 90, 1});
    FireSim idle(getVulkanDevice(), {.size = grid.size()});
    run(idle, 2);
    const auto capacity = static_cast<std::uint32_t>(idle.memory().deltas / sizeof(CellDelta));

    for (const std::uint32_t count : {capacity - 1, capacity, capacity + 1}) {
        // The second tick's deltas follow the first's in one buffer.
        FireSim fire(getVulkanDevice(), {.size = grid.size()});
        for (std::uint32_t cell = 0; cell < count; ++cell)
            fire.queue({.cell = cell, .addFuel = 1}, {.tick = cell < 1000 ? 1U : 2U});
        Mirror mirror(FireMap(grid.size()));
        run(fire, 2, [&](const FireTick& tick) { mirror.apply(tick); });
        EXPECT_EQ(mirror.cells, fire.cells()) << count;
        EXPECT_EQ(fire.memory().deltas > idle.memory().deltas, count > capacity) << count;
    }
}

TEST(Deltas, AreOrderedByTileThenByCell) {
    const FireMap map = randomMap({150, 70, 30}, 3, 0.2);
    FireSim fire(device(), map);
    const auto order = [&](const CellDelta& delta) {
        const auto [x, y, z] = map.grid.position(delta.index);
        return std::tuple(z / 4, y / 8, x / 16, delta.index);
    };
    run(fire, 4, [&](const FireTick& tick) {
        EXPECT_GT(tick.cells.size(), 1000U);
        EXPECT_TRUE(std::ranges::is_sorted(tick.cells, {}, order));
    });
}

/// Runs a map in both dispatch modes, and checks each tick's bytes and a mirror of both grids.
void expectFrontierEqualsFull(const FireMap& map, int ticks, const FireRules& rules = {}) {
    FireSettings settings = makeFireSettings(map);
    settings.rules = rules;
    settings.allTransportDeltas = true;
    FireSim frontier(device(), settings, getFireContent(map));
    settings.dispatch = Dispatch::Full;
    FireSim full(device(), settings, getFireContent(map));
    Mirror mirror(map);
    run(frontier, ticks, [&](const FireTick& actual) {
        const FireTick expected = full.tick();
        ASSERT_EQ(toVector(actual.cells), toVector(expected.cells)) << actual.tick;
        ASSERT_EQ(toVector(actual.transport), toVector(expected.transport)) << actual.tick;
        ASSERT_EQ(actual.awakeTiles, expected.awakeTiles) << actual.tick;
        mirror.apply(actual);
    });
    EXPECT_EQ(frontier.digest(), full.digest());
    EXPECT_EQ(mirror.cells, frontier.cells());
    EXPECT_EQ(mirror.transport, frontier.transport());
}

TEST(Frontier, EqualsFullForFiresLitAtTileCorners) {
    for (const int step : {0, 1}) {
        // A floor of grass over a drop, so that ash has tiles to fall through.
        FireMap map({51, 27, 19});
        map.wind = step == 0 ? Wind{0.6F, -0.7F} : Wind{-0.7F, 0.6F};
        fill(map, {{6, 4, 7 + step}, {22, 14, 1}}, cells::kGrass, {.sourceContamination = step});
        light(map, {15 + step, 7 + step, 7 + step});
        expectFrontierEqualsFull(map, 90);
    }
}

/// Makes a change in a sleeping grid, and follows it in both modes until the grid sleeps again.
void followLoneChange(FireSim& frontier, FireSim& full, const FireChange& change) {
    constexpr int kMaxTicks = 40;
    frontier.queue(change);
    full.queue(change);
    for (int ticks = 0; ticks < kMaxTicks; ++ticks) {
        const FireTick actual = frontier.tick();
        const FireTick expected = full.tick();
        ASSERT_EQ(toVector(actual.cells), toVector(expected.cells)) << "from cell " << change.cell;
        ASSERT_EQ(toVector(actual.transport), toVector(expected.transport))
            << "from cell " << change.cell;
        if (actual.awakeTiles == 0)
            return;
    }
    FAIL() << "the grid is still awake after a change to cell " << change.cell;
}

// Beside a fire, a tile is mostly awake for several reasons, which hides a missing one.
TEST(Frontier, LoneHeatSmokeAndAshWakeEveryTileThatTheyReach) {
    const Grid grid({32, 16, 8});
    FireSettings settings = {.size = grid.size(), .allTransportDeltas = true};
    settings.rules.radiant = 15;
    settings.rules.smokeFade = 256;
    settings.rules.gasSpread = 48;
    settings.rules.ashDrift = 256;
    FireSim frontier(device(), settings);
    settings.dispatch = Dispatch::Full;
    FireSim full(device(), settings);

    const Grid nearCorner({4, 4, 4});
    for (const Wind wind : {Wind{1, 0}, Wind{-1, 0}, Wind{0, 1}, Wind{0, -1}}) {
        frontier.queueWind(wind);
        full.queueWind(wind);
        for (std::uint32_t offset = 0; offset < nearCorner.cellCount(); ++offset) {
            const auto [x, y, z] = nearCorner.position(offset);
            const std::uint32_t cell = grid.index(14 + x, 6 + y, 2 + z);
            followLoneChange(frontier, full, {.cell = cell, .addAsh = 1});
            followLoneChange(frontier, full, {.cell = cell, .addSmoke = 4});
            if (wind.x > 0) {
                const Cell flame = cells::kGrass.withHeat(15);
                followLoneChange(frontier, full, {.cell = cell, .setCell = flame, .setFuel = 2});
                followLoneChange(frontier, full, {.cell = cell, .setCell = cells::kAir});
            }
            ASSERT_FALSE(HasFailure());
        }
    }
}

TEST(Frontier, ATileWithRepeatedIdenticalInflowStaysAwake) {
    const FireRules rules = {
        .smokeFade = 256, .gasSpread = 0, .gasDrift = 256, .smokeAsh = 4096, .ashDrift = 256};
    FireMap map({32, 16, 8});
    map.wind = {1, 0};
    map.transport.resize(map.cells.size());
    // Two flakes drift through the bottom corner of the tile to the east.
    map.transport[map.grid.index(15, 12, 5)] = Transport({.ash = 1});
    map.transport[map.grid.index(14, 12, 6)] = Transport({.ash = 1});
    // Two puffs end over a full heap, which only marks it as a source.
    map.transport[map.grid.index(16, 3, 0)] = Transport({.ash = 3});
    map.transport[map.grid.index(15, 3, 0)] = Transport({.smoke = 1});
    map.transport[map.grid.index(14, 3, 0)] = Transport({.smoke = 2});
    expectFrontierEqualsFull(map, 6, rules);
}

TEST(Frontier, HoldsOnlyTheTilesNearTheFire) {
    FireMap map = meadow(256, 256, 32);
    light(map, {100, 100, 1});
    FireSim fire(device(), map);
    run(fire, 6, [](const FireTick& tick) {
        EXPECT_GE(tick.awakeTiles, 1U);
        EXPECT_LE(tick.awakeTiles, 8U);
    });
}

TEST(Frontier, ABurningCellThatDoesNotChangeStaysAwake) {
    // Under these rules a burning cell is steady, and burns its fuel only now and then.
    const FireRules rules = {.burnRate = {3, 3, 3, 3}};
    const std::vector cell = {cells::kGrass.withHeat(9)};
    FireSim fire(device(), {.size = {1, 1, 1}, .rules = rules, .transport = false}, cell);
    int quietTicks = 0;
    run(fire, 700, [&](const FireTick& tick) {
        quietTicks += tick.cells.empty() && tick.burningCells == 1 ? 1 : 0;
    });
    EXPECT_GT(quietTicks, 400);
    EXPECT_EQ(fire.cell(0).fuel(), 0);
}

TEST(Deltas, MayBeTurnedOffWithoutChangingTheFire) {
    const FireMap map = randomMap({37, 19, 5}, 8, 0.5);
    FireSettings settings = makeFireSettings(map);
    settings.transport = false;
    FireSim withDeltas(device(), settings, map.cells);
    settings.cellDeltas = false;
    FireSim withoutDeltas(device(), settings, map.cells);
    withoutDeltas.queue({.cell = 9, .addFuel = 3});
    withDeltas.queue({.cell = 9, .addFuel = 3});
    run(withoutDeltas, 10, [&](const FireTick& tick) {
        EXPECT_TRUE(tick.cells.empty());
        EXPECT_EQ(tick.burningCells, withDeltas.tick().burningCells);
    });
    EXPECT_EQ(withoutDeltas.digest(), withDeltas.digest());
}

TEST(Reads, CellsBoxesAndQueriesReturnTheInitialContent) {
    const FireMap map = randomMap({37, 19, 5}, 4, 1);
    const FireSim fire(device(), map);
    const Box box = {{5, 3, 1}, {30, 7, 3}};
    const Grid boxGrid(box.size);
    const std::vector<Cell> cells = fire.cells(box);
    const std::vector<Transport> transport = fire.transport(box);
    const std::vector<Material> materials = fire.materials(box);
    std::vector<std::uint32_t> indices;
    std::vector<FireSample> expected;
    for (std::uint32_t offset = 0; offset < boxGrid.cellCount(); ++offset) {
        const auto [x, y, z] = boxGrid.position(offset);
        const std::uint32_t index = indices.emplace_back(map.grid.index(x + 5, y + 3, z + 1));
        expected.push_back({map.cells[index], map.transport[index], map.materials[index]});
        ASSERT_EQ((FireSample{cells[offset], transport[offset], materials[offset]}),
                  expected.back());
    }
    EXPECT_EQ(fire.query(indices), expected);
    EXPECT_EQ(fire.cell(3514), map.cells.back());
    EXPECT_TRUE(fire.query({}).empty());
}

TEST(Reads, InvalidArgumentsAreNamed) {
    constexpr ErrorCode kInvalid = ErrorCode::InvalidArgument;
    const FireSim fire(device(), {.size = {4, 4, 2}});
    const std::vector<Cell> three(3);
    const std::vector stray = {Transport({.ashContamination = 2})};
    EXPECT_TRUE(failsWith(kInvalid, {"32"}, [&] { fire.cell(32); }));
    EXPECT_TRUE(failsWith(kInvalid, {"32"}, [&] { fire.query(std::array{1U, 32U}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"4x4x2"}, [&] { fire.cells({{2, 0, 0}, {3, 1, 1}}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"8 cells", "3"},
                          [&] { const FireSim wrong(device(), {.size = {2, 2, 2}}, three); }));
    EXPECT_TRUE(failsWith(kInvalid, {"cell 0", "no ash"}, [&] {
        const FireSim wrong(device(), {}, FireContent{.transport = stray});
    }));
}

TEST(Memory, IsAtMostEightBytesACellOrSixteenWithTransport) {
    const Grid grid({256, 256, 32});
    const FireSim alone(device(), {.size = grid.size(), .transport = false});
    const FireSim whole(device(), {.size = grid.size()});
    EXPECT_LE(alone.memory().state, 8U * grid.cellCount());
    EXPECT_LE(whole.memory().state, 16U * grid.cellCount());
    EXPECT_GE(whole.memory().state, 12U * grid.cellCount());
}

} // namespace
} // namespace wildfire::test
