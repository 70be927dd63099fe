// The links between a grid and its flowing water.
#include "reservoir.hpp"

#include "support/expect_error.hpp"
#include "support/restore_check.hpp"
#include "support/vulkan_device.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/world/replay.hpp>

namespace wildfire::test {
namespace {

constexpr int kFlowMetre = FlowCell::kUnitsPerMetre;
constexpr int kFlowSecond = kWaterTicksPerSecond;
constexpr Position kDamFoot = {kDamColumn, 2, kMeadowLayer + 1};
constexpr Position kMeadowCell = {24, 2, kMeadowLayer};

Cell readGridCell(const World& world, Position position) {
    return world.fire()->cell(getReservoirCell(position));
}

void removeDam(World& world) {
    for (int y = 0; y < kReservoirSize.height; ++y) {
        for (int z = kDamFoot.z; z < kDamFoot.z + 4; ++z)
            world.queue(makeRemoval({kDamColumn, y, z}));
    }
}

TEST(FlowLinks, AReservoirAtRestSoaksItsCellsAndCostsNothing) {
    World world(device(), makeReservoir());
    runTicks(world, 3 * kFlowSecond);
    EXPECT_NEAR(readFlowColumn(world, 3, 1).depth, 2.7 * kFlowMetre, 2);
    EXPECT_EQ(readFlowColumn(world, kDamColumn, 1).ground, 6 * kFlowMetre);
    EXPECT_EQ(readFlowColumn(world, kDamColumn + 1, 1).depth, 0);
    EXPECT_EQ(readGridCell(world, {3, 1, kMeadowLayer}).water(), 3);
    EXPECT_EQ(readGridCell(world, {3, 1, kMeadowLayer + 3}).water(), 3);
    EXPECT_EQ(readGridCell(world, {3, 1, kMeadowLayer + 4}).water(), 0);
    EXPECT_EQ(readGridCell(world, kDamFoot).water(), 0);

    const WorldTick tick = world.tick();
    EXPECT_TRUE(requireValue(tick.fire).changes.empty());
    EXPECT_EQ(requireValue(tick.water).awakeBodies, 0U);
}

TEST(FlowLinks, ADamThatBurnsThroughReleasesTheWater) {
    World world(device(), makeReservoir());
    world.queue(FireChange{.cell = getReservoirCell(kDamFoot), .setHeat = 15});
    runTicks(world, 4 * kFlowSecond);
    EXPECT_EQ(readFlowColumn(world, kDamColumn + 1, 2).depth, 0) << "the planks are still burning";
    runTicks(world, 8 * kFlowSecond);
    EXPECT_GT(readFlowColumn(world, kMeadowCell.x, 2).depth, kFlowMetre / 10);
}

TEST(FlowLinks, AHoleInADamReleasesTheWaterUntilItIsFilled) {
    World world(device(), makeReservoir({.openBorders = {.maxX = true}}));
    world.queue(makeRemoval(kDamFoot));
    runTicks(world, kFlowSecond);
    EXPECT_EQ(readFlowColumn(world, kDamColumn, 2).ground, kDamFoot.z * kFlowMetre);
    EXPECT_GT(readFlowColumn(world, kDamColumn + 1, 2).depth, kFlowMetre / 10);
    world.queue(FireChange{.cell = getReservoirCell(kDamFoot), .setCell = cells::kBare});
    runTicks(world, 4);
    EXPECT_EQ(readFlowColumn(world, kDamColumn, 2).ground, 6 * kFlowMetre);
}

TEST(FlowLinks, ADamThatCollapsesReleasesTheWater) {
    WorldPlan plan = makeReservoir();
    World world(device(), plan);
    Collapse collapse(*world.fire(), {.mode = CollapseMode::Remove});
    for (int y = 0; y < kReservoirSize.height; ++y)
        world.queue(makeRemoval({kDamColumn, y, kDamFoot.z + 2}));
    for (int tick = 0; tick < 2 * kFlowSecond; ++tick) {
        if (const std::optional<FireTick> fire = world.tick().fire)
            collapse.tick(*fire);
    }
    EXPECT_FALSE(readGridCell(world, {kDamColumn, 2, kDamFoot.z + 3}).terrain());
    EXPECT_GT(readFlowColumn(world, kDamColumn + 1, 2).depth, 0);
}

TEST(FlowLinks, ATunnelUnderWaterDoesNotDrainIt) {
    World world(device(), makeReservoir());
    runTicks(world, 2);
    world.queue(makeRemoval({3, 2, 0}));
    runTicks(world, 6);
    EXPECT_EQ(readFlowColumn(world, 3, 2).ground, 2 * kFlowMetre);
    world.queue(makeRemoval({3, 2, 1}));
    runTicks(world, 6);
    EXPECT_EQ(readFlowColumn(world, 3, 2).ground, 0) << "its roof has been dug away";
}

TEST(FlowLinks, WaterDousesWashesAndLeavesWetGround) {
    const auto run = [](const WorldLinks& links) {
        WorldPlan plan = makeReservoir({.openBorders = {.maxX = true}});
        plan.settings.links = links;
        plan.settings.fireRate = 10;
        World world(device(), plan);
        world.queue(FireChange{.cell = getReservoirCell({20, 2, kMeadowLayer + 1}), .addAsh = 3});
        world.queue(FireChange{.cell = getReservoirCell(kMeadowCell), .setHeat = 15});
        removeDam(world);
        runTicks(world, 8 * kFlowSecond);
        return world;
    };
    const World unlinked = run(WorldLinks::none());
    EXPECT_GT(unlinked.fire()->counts().burningCells, 10U);
    EXPECT_GE(unlinked.fire()->counts().ash, 3U);

    const World linked = run({});
    EXPECT_EQ(linked.fire()->counts().burningCells, 0U);
    EXPECT_EQ(linked.fire()->counts().ash, 0U);
    EXPECT_GT(linked.counters().cellsDoused, 0U);
    EXPECT_GE(linked.counters().ashWashed, 3U);
    EXPECT_EQ(readGridCell(linked, {20, 2, kMeadowLayer}).water(), 3);
    EXPECT_EQ(readGridCell(linked, {3, 1, kMeadowLayer + 3}).water(), 0) << "air that it has left";
}

TEST(FlowLinks, FastWaterDousesAWallAboveItsSurface) {
    const auto countDoused = [](bool wavesDouse) {
        WorldPlan plan = makeReservoirGrid();
        for (int z = kMeadowLayer + 1; z < kMeadowLayer + 4; ++z)
            requireValue(plan.fire).map.set({16, 2, z}, cells::kBuilding, {MaterialKind::Building});
        addFlowingWater(plan);
        plan.settings.links = {.waterWetsCells = false, .wavesDouse = wavesDouse};
        World world(device(), plan);
        world.queue(FireChange{.cell = getReservoirCell({16, 2, kMeadowLayer + 2}), .setHeat = 15});
        removeDam(world);
        runTicks(world, 2 * kFlowSecond);
        return world.counters().cellsDoused;
    };
    EXPECT_EQ(countDoused(false), 0U);
    EXPECT_GT(countDoused(true), 0U);
}

TEST(FlowLinks, TheFiresRainAddsToTheWatersOwn) {
    WorldPlan plan = makeReservoirGrid();
    plan.settings.fullRain = 36'000;
    addFlowingWater(plan).rain = 7;
    World world(device(), plan);
    world.queue(FireConditions{.rain = 50});
    runTicks(world, 2 * kFlowSecond);
    EXPECT_EQ(world.water()->content().flows.front().rain, 18'007);
    EXPECT_NEAR(readFlowColumn(world, 30, 2).depth, 0.01 * kFlowMetre, 0.001 * kFlowMetre);
    world.queue(FireConditions{.rain = 0});
    runTicks(world, 4);
    EXPECT_EQ(world.water()->content().flows.front().rain, 7);
}

TEST(FlowLinks, PlantsOfEntitiesLetWaterThrough) {
    WorldPlan plan = makeReservoirGrid();
    FireMap& map = requireValue(plan.fire).map;
    map.set({20, 1, kMeadowLayer + 1}, cells::kTimber, {.kind = MaterialKind::Trunk, .owner = 1});
    map.set({20, 3, kMeadowLayer + 1}, cells::kTimber, {.kind = MaterialKind::Trunk});
    addFlowingWater(plan);
    const World world(device(), plan);
    EXPECT_EQ(readFlowColumn(world, 20, 1).ground, 2 * kFlowMetre);
    EXPECT_EQ(readFlowColumn(world, 20, 3).ground, 3 * kFlowMetre);
}

TEST(AddFlowingWater, TakesWeirsPoolsAndUncoveredSourcesFromTheHydrology) {
    WorldPlan plan = makeReservoirGrid();
    requireValue(plan.fire).hydrology = {
        .sources = {{{{20, 0, 2}, {2, 1, 1}}, 3, 1}, {{{kDamColumn, 0, 2}, {1, 1, 1}}, 3, 0}},
        .pools = {{{3, 1, 2}, 2.25F, 0.5F}},
        .weirs = {{{kDamColumn, 1, 5}, 0.75F}}};
    EXPECT_EQ(addFlowingWater(plan).sources, (std::vector<FlowSource>{{{20, 5, 2, 1}, 3, 1}}));
    World world(device(), plan);
    EXPECT_EQ(readFlowColumn(world, 3, 1).depth, 2.25 * kFlowMetre);
    EXPECT_EQ(readFlowColumn(world, 3, 1).contamination, FlowCell::kFullContamination / 2);
    world.queue(FireChange{.cell = getReservoirCell({kDamColumn, 1, 6}), .addHeat = 3});
    runTicks(world, 6);
    EXPECT_EQ(readFlowColumn(world, kDamColumn, 1).ground, 5.75 * kFlowMetre);
}

TEST(AddFlowingWater, KeepsTheTimesOfEventsAndRejectsASecondBody) {
    WorldPlan plan = makeReservoirGrid();
    plan.events = {{tickAt(plan, 2), WorldWind{1, 0}}};
    plan.show.ticks = 90;
    addFlowingWater(plan);
    EXPECT_EQ(plan.events.front().tick, tickAt(plan, 2));
    EXPECT_EQ(plan.show.ticks, 180U);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"already"}, [&] { addFlowingWater(plan); }));

    plan = makeReservoirGrid();
    plan.settings.placement.cellSize = 300;
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"height in metres", "2000"},
                          [&] { addFlowingWater(plan); }));
    EXPECT_FALSE(plan.water);
}

/// A reservoir under random digging, building, fire, ash, pours and rain.
struct RandomReservoir : World {
    explicit RandomReservoir(const Device& backend = device()) : World(backend, makePlan()) {}
    explicit RandomReservoir(const Save& save) : World(device(), save) {}

    static WorldPlan makePlan() {
        WorldPlan plan = makeReservoir({.openBorders = {.maxX = true}});
        plan.settings.fireRate = 12;
        plan.settings.fullRain = 100'000;
        return plan;
    }

    auto getState() const { return std::pair(digest().value, requireValue(save().world).bytes); }

    void step(std::uint32_t seed) {
        std::mt19937 random(seed);
        const auto draw = [&](std::uint32_t count) {
            return static_cast<int>(random() % count);
        };
        const Position position = {kDamColumn + draw(2) * draw(12), draw(6), 1 + draw(4)};
        const std::uint32_t cell = getReservoirCell(position);
        if (const int action = draw(4); action == 0)
            queue(makeRemoval(position));
        else if (action == 1)
            queue(FireChange{.cell = cell, .setCell = cells::kTimber});
        else
            queue(FireChange{.cell = cell, .addHeat = 15, .addAsh = 1});
        if (draw(8) == 0)
            queue(FlowPour{.rect = {position.x, position.y}, .volume = 2, .contamination = 1},
                  {tickCount() + 1 + draw(5)});
        if (draw(20) == 0)
            queue(FireConditions{.rain = 50 * draw(3)});
        tick();
    }

    void runTo(std::uint32_t lastTick) {
        while (tickCount() < lastTick)
            step(static_cast<std::uint32_t>(tickCount()));
    }
};

TEST(FlowLinks, DigestIsPinnedOnBothBackends) {
    for (const Device& backend : {Device({.backend = Backend::Cpu}), createVulkanDevice()}) {
        RandomReservoir world(backend);
        world.runTo(180);
        EXPECT_GT(world.counters().cellsDoused, 0U);
        EXPECT_GT(world.counters().ashWashed, 0U);
        EXPECT_EQ(world.digest().hex(), "1da05b256dc065fd");
    }
}

TEST(FlowLinks, RestoredRunMatchesUninterruptedRunAndReplays) {
    RandomReservoir uninterrupted;
    RandomReservoir restored;
    const WorldRecorder recorder(restored);
    checkRandomRestores(uninterrupted, restored, 1, 150);
    const WorldReplayResult result = replayWorld(device(), recorder.log());
    EXPECT_FALSE(result.difference) << result.solver << " at tick " << result.tick;
    EXPECT_EQ(result.digest, uninterrupted.digest());
}

TEST(FlowLinks, ASaveBetweenTwoFireTicksContinuesExactly) {
    RandomReservoir original;
    original.runTo(104);
    const Save save = decodeSave(encodeSave(original.save()));
    original.runTo(170);

    RandomReservoir loaded(save);
    loaded.runTo(170);
    EXPECT_EQ(loaded.getState(), original.getState());
    loaded.restoreSave(save);
    loaded.runTo(170);
    EXPECT_EQ(loaded.getState(), original.getState());
}

} // namespace
} // namespace wildfire::test
