// The queue: what a change does, when it applies, and who may queue it.
#include "fire/worlds.hpp"
#include "support/expect_error.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <thread>

namespace wildfire::test {
namespace {

/// Fuel in air neither burns nor moves, so it shows what the changes alone did.
int getFuel(const FireSim& fire, std::uint32_t index) {
    return fire.cell(index).fuel();
}

TEST(Changes, OnlyATickAppliesThem) {
    FireSim fire(device(), {.size = {4, 4, 1}});
    fire.queue({.cell = 5, .addFuel = 3});
    EXPECT_EQ(getFuel(fire, 5), 0);
    const FireTick tick = fire.tick();
    EXPECT_EQ(tick.tick, 1U);
    ASSERT_EQ(tick.cells.size(), 1U);
    EXPECT_EQ(tick.cells[0], (CellDelta{5, cells::kAir, cells::kAir.withFuel(3)}));
    ASSERT_EQ(tick.changes.size(), 1U);
    EXPECT_EQ(tick.changes[0].addFuel, 3);
}

TEST(Changes, SetCellComesFirstThenTheAddsThenTheSets) {
    FireSim fire(device(), {.size = {4, 1, 1}});
    fire.queue({.cell = 0, .setCell = cells::kGrass, .addFuel = 2});
    fire.queue({.cell = 1, .setCell = cells::kGrass, .addFuel = 200});
    fire.queue({.cell = 2, .setCell = cells::kGrass, .addFuel = 2, .setFuel = 1});
    fire.queue({.cell = 3, .setFuel = 1});
    fire.queue({.cell = 3, .addFuel = 2});
    fire.tick();
    EXPECT_EQ(fire.cells(), (std::vector{cells::kGrass.withFuel(9), cells::kGrass.withFuel(15),
                                         cells::kGrass.withFuel(1), cells::kAir.withFuel(3)}));
}

TEST(Changes, AChangeThatTheTickUndoesMakesNoDelta) {
    FireSim fire(device(), {.size = {3, 3, 3}});
    fire.queue({.cell = 13, .addHeat = 1});
    fire.queue({.cell = 2, .setFuel = 0});
    EXPECT_TRUE(fire.tick().cells.empty());
    EXPECT_EQ(fire.tick().awakeTiles, 0U);
    EXPECT_EQ(fire.counts().hotCells, 0U);
}

TEST(Changes, TargetTicksAndKeysDecideTheOrderAndArrivalDoesNot) {
    std::vector<ScheduledFireChange> changes = {{{.cell = 0, .setFuel = 4}, {.tick = 2, .key = 1}},
                                                {{.cell = 0, .addFuel = 2}, {.tick = 2, .key = 2}},
                                                {{.cell = 0, .addFuel = 5}, {.tick = 3, .key = 0}}};
    const auto byFuelAdded = [](const ScheduledFireChange& scheduled) {
        return scheduled.change.addFuel;
    };
    do {
        FireSim fire(device(), {.size = {1, 1, 1}});
        for (const auto& [change, when] : changes)
            fire.queue(change, when);
        for (const int expected : {0, 6, 11}) {
            fire.tick();
            EXPECT_EQ(getFuel(fire, 0), expected);
        }
    } while (std::ranges::next_permutation(changes, {}, byFuelAdded).found);
}

TEST(Changes, AMillionApplyInOneTick) {
    const FireMap map({100, 100, 100});
    FireSim fire(device(), map);
    for (std::uint32_t index = 0; index < 1'000'000; ++index)
        fire.queue({.cell = 999'999 - index, .setFuel = static_cast<int>(1 + index % 15)});
    Mirror mirror(map);
    mirror.apply(fire.tick());
    EXPECT_EQ(mirror.cells, fire.cells());
    std::uint32_t correctCount = 0;
    for (std::uint32_t index = 0; index < 1'000'000; ++index)
        correctCount +=
            mirror.cells[999'999 - index].fuel() == static_cast<int>(1 + index % 15) ? 1 : 0;
    EXPECT_EQ(correctCount, 1'000'000U);
}

TEST(Changes, ExceedingOneBindingWindowApplyInOneTick) {
    const Grid grid({256, 256, 33});
    FireSim fire(device(), {.size = grid.size(), .transport = false});
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index)
        fire.queue({.cell = index, .addFuel = 2});
    EXPECT_EQ(fire.tick().cells.size(), grid.cellCount());
    EXPECT_EQ(fire.counts().fuel, 2U * grid.cellCount());
}

TEST(Changes, AHundredThousandToOneCellApplyInOrder) {
    FireSim fire(device(), {.size = {9, 9, 9}});
    fire.queue({.cell = 40, .setHeatLoss = 6});
    for (int count = 0; count < 100'000; ++count)
        fire.queue(count % 7 == 0 ? FireChange{.cell = 40, .setFuel = 0}
                                  : FireChange{.cell = 40, .addFuel = 1});
    EXPECT_EQ(fire.tick().cells.size(), 1U);
    EXPECT_EQ(fire.cell(40), Cell({.fuel = 99'999 % 7, .heatLoss = 6}));
}

TEST(Changes, ManyInAscendingOrderEqualTheSameInDescendingOrder) {
    const FireMap map = randomMap({50, 30, 8}, 4, 0.002);
    std::vector<FireChange> changes = randomChanges(map.grid, 5, 12'000);
    for (std::uint32_t index = 0; index < changes.size(); ++index)
        changes[index].cell = index;
    FireSim ascending(device(), map); // Threads share such a batch.
    ascending.queueAll(changes);
    std::ranges::reverse(changes);
    FireSim descending(device(), map);
    descending.queueAll(changes);
    EXPECT_TRUE(TickCopy(ascending.tick()) == TickCopy(descending.tick()));
    EXPECT_EQ(ascending.digest(), descending.digest());
}

TEST(Changes, ALargeBatchIsRejectedForItsFirstInvalidChange) {
    FireSim fire(device(), {.size = {8, 8, 1}});
    std::vector<FireChange> changes(20'000, {.addHeat = 1});
    changes[100].addFuel = 256;
    changes[19'000].cell = 64;
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"addFuel", "256"}, [&] { fire.queueAll(changes); }));
    EXPECT_TRUE(fire.tick().changes.empty());
}

TEST(Changes, ThreadsMayQueueWhileTicksRun) {
    constexpr std::uint32_t kCells = 4096;
    FireSim fire(device(), {.size = {16, 16, 16}});
    std::atomic<int> running = 4;
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int thread = 0; thread < 4; ++thread) {
        threads.emplace_back([&] {
            for (std::uint32_t count = 0; count < 3 * kCells; ++count)
                fire.queue({.cell = count % kCells, .addFuel = 1});
            --running;
        });
    }
    while (running > 0)
        fire.tick();
    fire.tick();
    EXPECT_EQ(fire.cells(), std::vector(kCells, cells::kAir.withFuel(12)));
}

TEST(Changes, WindAndRulesChangeOnTheirTicks) {
    FireSim fire(device(), {.size = {1, 1, 1}});
    fire.queueWind({0.5F, 0}, {.tick = 2, .key = 9});
    fire.queueWind({0, -1}, {.tick = 2, .key = 3});
    fire.queueRules(FireRules::classic(), {.tick = 3});
    EXPECT_EQ(fire.tick().wind, Wind());
    EXPECT_EQ(fire.tick().wind, (Wind{0.5F, 0}));
    EXPECT_EQ(fire.rules(), FireRules());
    EXPECT_EQ(fire.tick().rules, FireRules::classic());
    EXPECT_EQ(fire.wind(), (Wind{0.5F, 0}));
}

TEST(Changes, InvalidInputsAreRejectedByNameAndQueueNothing) {
    constexpr ErrorCode kInvalid = ErrorCode::InvalidArgument;
    FireSim fire(device(), {.size = {4, 4, 1}, .transport = false});
    fire.tick();
    const std::vector<FireChange> partlyInvalid = {{.cell = 1, .addFuel = 1}, {.cell = 16}};
    const float notANumber = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(
        failsWith(kInvalid, {"cell index", "16", "15"}, [&] { fire.queueAll(partlyInvalid); }));
    EXPECT_TRUE(failsWith(kInvalid, {"setWater", "4"}, [&] { fire.queue({.setWater = 4}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"addHeat", "-1"}, [&] { fire.queue({.addHeat = -1}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"transport is off"}, [&] { fire.queue({.addAsh = 1}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"tick 1"}, [&] { fire.queue({.addFuel = 1}, {.tick = 1}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"wind"}, [&] { fire.queueWind({1, 1}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"wind"}, [&] { fire.queueWind({notANumber, 0}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"ignition"}, [&] { fire.queueRules({.ignition = 0}); }));
    EXPECT_TRUE(fire.tick().changes.empty());
}

TEST(Listeners, QueuedChangesApplyOnTheNextTick) {
    FireSim fire(device(), {.size = {8, 1, 1}});
    const Subscription relay = fire.subscribe([&](const FireTick& tick) {
        for (const CellDelta& delta : tick.cells)
            fire.queue({.cell = delta.index + 1, .setFuel = getFuel(fire, delta.index) + 1});
    });
    fire.queue({.cell = 0, .setFuel = 1});
    for (std::uint32_t index = 0; index < 5; ++index) {
        fire.tick();
        EXPECT_EQ(getFuel(fire, index), static_cast<int>(index + 1));
        EXPECT_EQ(getFuel(fire, index + 1), 0);
    }
}

TEST(Listeners, RunInOrderUntilCancelledEvenIfOneThrows) {
    FireSim fire(device(), {.size = {1, 1, 1}});
    std::string callOrder;
    Subscription first = fire.subscribe([&](const FireTick&) {
        callOrder += 'a';
        first.cancel();
        fire.tick();
    });
    const Subscription second = fire.subscribe([&](const FireTick&) { callOrder += 'b'; });
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"listener", "tick"}, [&] { fire.tick(); }));
    EXPECT_EQ(fire.tick().tick, 2U);
    EXPECT_EQ(callOrder, "abb");
}

} // namespace
} // namespace wildfire::test
