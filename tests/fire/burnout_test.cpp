// findBurntOutCells distinguishes fuel that the fire consumed from fuel that a change removed.
#include "fire/worlds.hpp"

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Every burning cell loses one fuel in each tick.
constexpr FireRules kBurnsEveryTick = {.burnRate = {256, 256, 256, 256}};
constexpr Cell kLastEmber = cells::kTimber.withFuel(1).withHeat(15);

/// Applies the changes to a grid of one cell, and returns the result for that tick.
std::vector<std::uint32_t> findAfterChanges(Cell cell, const std::vector<FireChange>& changes) {
    FireSim fire(device(), {.size = {1, 1, 1}, .rules = kBurnsEveryTick}, std::vector{cell});
    fire.queueAll(changes);
    return findBurntOutCells(fire.tick());
}

TEST(BurntOutCells, ExcludeCellsThatAChangeEmptied) {
    for (const Cell cell : {cells::kTimber, cells::kTimber.withHeat(15), kLastEmber}) {
        EXPECT_THAT(findAfterChanges(cell, {{.setCell = cells::kAir}}), IsEmpty());
        EXPECT_THAT(findAfterChanges(cell, {{.setCell = cells::kBare}}), IsEmpty());
        EXPECT_THAT(findAfterChanges(cell, {{.setCell = cell.withFuel(0)}}), IsEmpty());
        EXPECT_THAT(findAfterChanges(cell, {{.setFuel = 0}}), IsEmpty());
        EXPECT_THAT(findAfterChanges(cell, {{.setTerrain = false}}), IsEmpty());
        EXPECT_THAT(findAfterChanges(cell, {{.addFuel = 3}, {.setFuel = 0}}), IsEmpty());
    }
}

TEST(BurntOutCells, IncludeCellsWhoseLastFuelBurntAfterAChange) {
    EXPECT_THAT(findAfterChanges(kLastEmber, {}), ElementsAre(0));
    EXPECT_THAT(findAfterChanges(kLastEmber.withHeat(0), {{.addHeat = 15}}), ElementsAre(0));
    EXPECT_THAT(findAfterChanges(cells::kTimber.withHeat(15), {{.setFuel = 1}}), ElementsAre(0));
    EXPECT_THAT(findAfterChanges(cells::kAir, {{.setCell = kLastEmber}}), ElementsAre(0));
    EXPECT_THAT(findAfterChanges(kLastEmber, {{.setFuel = 0}, {.addFuel = 1}}), ElementsAre(0));
}

TEST(BurntOutCells, ListEachCellOfAMeadowOnceAndNoneThatWasMined) {
    FireMap map = meadow(24, 12, 1);
    light(map, {4, 6, 0});
    FireSim fire(device(), map);
    std::vector<int> reportCounts(map.cells.size());
    std::vector<bool> isMined(map.cells.size());
    for (std::uint32_t tick = 0; tick < 100; ++tick) {
        const std::uint32_t mined = tick * 37 % map.grid.cellCount();
        if (fire.cell(mined).fuel() > 0) {
            isMined[mined] = true;
            fire.queue({.cell = mined, .setFuel = 0});
        }
        const std::vector<std::uint32_t> indices = findBurntOutCells(fire.tick());
        EXPECT_TRUE(std::ranges::is_sorted(indices));
        for (const std::uint32_t index : indices)
            ++reportCounts[index];
    }
    const std::vector<Cell> after = fire.cells();
    for (std::size_t index = 0; index < after.size(); ++index)
        EXPECT_EQ(reportCounts[index], after[index].fuel() == 0 && !isMined[index] ? 1 : 0);
    EXPECT_GT(std::ranges::count(reportCounts, 1), 100);
}

} // namespace
} // namespace wildfire::test
