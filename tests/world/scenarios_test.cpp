// The sequence of events in each scenario that has only a grid, at its default size and seed.
#include "pond.hpp"

#include <wildfire/world/scenarios.hpp>

#include <gtest/gtest.h>

#include <functional>

namespace wildfire::test {
namespace {

class ScenarioRun {
public:
    explicit ScenarioRun(const WorldPlan& plan) : session_(device(), plan) {}
    explicit ScenarioRun(const char* name) : ScenarioRun(makeWorldScenario(name)) {}

    const FireSim& fire() const { return *session_.fire(); }
    const FireMap& map() const { return session_.scene().fire().map; }

    void advanceTo(int tick) { session_.advance(tick - static_cast<int>(session_.tickCount())); }
    void advanceToEnd() {
        advanceTo(static_cast<int>(session_.scene().plan.show.ticks.value_or(0)));
    }

    /// Counts the cells for which `predicate(position, cell)` is true.
    int countCells(const std::function<bool(Position, Cell)>& predicate) const {
        const std::vector<Cell> cells = fire().cells();
        int count = 0;
        for (std::uint32_t index = 0; index < cells.size(); ++index)
            count += predicate(map().grid.position(index), cells[index]) ? 1 : 0;
        return count;
    }

    /// Counts the cells of a built-in material that are still as the scenario made them.
    int countIntactCells(const char* materialName) const {
        const Material material = FireMaterials().getMaterial(materialName);
        return countCells([&](Position position, Cell cell) {
            const std::uint32_t index = map().grid.index(position);
            return map().materials[index] == material && cell.fuel() == map().cells[index].fuel();
        });
    }

private:
    Session session_;
};

TEST(WorldScenarios, HouseFireRevivesWhenTheDoorOpens) {
    ScenarioRun run("house-fire");
    const int thatchCount = run.countIntactCells("thatch");
    run.advanceTo(30);
    EXPECT_GT(run.fire().counts().burningCells, 15U);
    run.advanceTo(79);
    EXPECT_LT(run.fire().counts().burningCells, 5U) << "smoke has filled the closed room";
    EXPECT_EQ(run.countIntactCells("thatch"), thatchCount);
    run.advanceTo(330);
    EXPECT_GT(run.fire().counts().burningCells, 300U);
}

TEST(WorldScenarios, HouseFireLeavesAHeapAndTheChimney) {
    ScenarioRun run("house-fire");
    run.advanceTo(1000);
    EXPECT_EQ(run.fire().counts().burningCells, 0U);
    EXPECT_EQ(run.countIntactCells("thatch"), 0);
    const Grid& grid = run.map().grid;
    int heapCount = 0;
    int elevatedCount = 0;
    const std::vector<Cell> cells = run.fire().cells();
    for (std::uint32_t index = grid.index(0, 0, 2); index < cells.size(); ++index) {
        const Position position = grid.position(index);
        if (run.map().materials[index].kind() == MaterialKind::Rock)
            ASSERT_TRUE(cells[index].terrain());
        else if (cells[index].terrain() && position.x > 25) // Clear of the chimney's support.
            ++(position.z < 8 ? heapCount : elevatedCount);
    }
    EXPECT_GT(heapCount, 100);
    EXPECT_LT(elevatedCount, 5);
}

TEST(WorldScenarios, HouseFireGoesOutIfTheDoorStaysClosed) {
    WorldPlan plan = makeWorldScenario("house-fire");
    std::erase_if(plan.events, [](const WorldEvent& event) { return event.tick > 1; });
    World world(device(), plan);
    const std::uint64_t fuel = world.fire()->counts().fuel;
    runTicks(world, 330);
    EXPECT_EQ(world.fire()->counts().burningCells, 0U);
    EXPECT_GT(world.fire()->counts().fuel, fuel * 98 / 100);
}

TEST(WorldScenarios, FirestormCrossesTheRiverByEmbersAndEndsInTheRain) {
    constexpr int kFarBankX = 112;
    const auto isBurntOnFarBank = [](Position position, Cell cell) {
        return position.x >= kFarBankX && cell.terrain() && cell.flammability() > 0 &&
               cell.fuel() == 0;
    };
    WorldPlan emberless = makeWorldScenario("firestorm");
    requireValue(emberless.fire).rules.emberRate = 0;
    ScenarioRun control(emberless);
    control.advanceTo(340);
    EXPECT_EQ(control.countCells(isBurntOnFarBank), 0);

    ScenarioRun run("firestorm");
    run.advanceTo(340);
    EXPECT_GT(run.countCells(isBurntOnFarBank), 50);
    run.advanceTo(1200);
    EXPECT_EQ(run.fire().counts().burningCells, 0U);
    EXPECT_GT(run.countCells([](Position position, Cell cell) {
        return position.x >= kFarBankX && cell.canBurn();
    }),
              3000);
}

TEST(WorldScenarios, FloodPutsOutTheVillageOnlyIfTheDamBurnsThrough) {
    const auto countVillagePlanks = [](const ScenarioRun& run) {
        const Material planks = FireMaterials().getMaterial("planks");
        return run.countCells([&](Position position, Cell cell) {
            return position.x > 48 && cell.canBurn() &&
                   run.map().materials[run.map().grid.index(position)] == planks;
        });
    };
    // The control's dam burns as well, in front of a layer of rock.
    WorldPlan held = makeWorldScenario("flood");
    FireMap& map = requireValue(held.fire).map;
    FlowingWater& flow = requireValue(held.water).scene.content.flows.front();
    for (int y = 0; y < flow.rows; ++y) {
        for (int z = 0; z < 15; ++z)
            map.set({39, y, z}, cells::kBare, {MaterialKind::Rock});
        flow.ground[39 + y * flow.columns] = 15;
    }
    ScenarioRun control(held);
    const int plankCount = countVillagePlanks(control);
    control.advanceToEnd();
    EXPECT_LT(countVillagePlanks(control), plankCount / 10);

    ScenarioRun run("flood");
    run.advanceTo(15 * kWaterTicksPerSecond);
    EXPECT_GT(run.countCells([&](Position position, Cell cell) {
        return position.x > 48 && position.z > 3 && run.fire().rules().isBurning(cell);
    }),
              20)
        << "the village is alight before the dam gives way";
    run.advanceToEnd();
    EXPECT_EQ(run.fire().counts().burningCells, 0U);
    EXPECT_GT(countVillagePlanks(run), plankCount * 8 / 10);
}

TEST(WorldScenarios, RejectAGridThatIsTooSmall) {
    for (const char* name : {"house-fire", "firestorm", "powder-trail", "flood"})
        EXPECT_THROW(makeWorldScenario(name, {.depth = 8}), Error) << name;
}

TEST(WorldScenarios, PowderTrailSparesOnlyTheStoreBehindThePuddle) {
    ScenarioRun run("powder-trail");
    const int powderCount = run.countIntactCells("gunpowder");
    run.advanceTo(30);
    EXPECT_EQ(run.countIntactCells("gunpowder"), powderCount) << "the fuse is still burning";

    run.advanceToEnd();
    EXPECT_EQ(run.countIntactCells("fuse"), 0);
    EXPECT_EQ(run.countIntactCells("oil"), 0);
    constexpr int kKegCount = 70;
    constexpr int kTrailBehindPuddle = 15;
    EXPECT_EQ(run.countIntactCells("gunpowder"), kKegCount + kTrailBehindPuddle);
}

} // namespace
} // namespace wildfire::test
