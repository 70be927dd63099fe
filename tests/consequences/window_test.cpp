// Box writes and window moves.
#include "plot.hpp"

#include "consequences/coordinator.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

using EntityKinds = std::vector<EntityEvent::Kind>;

/// A plot whose host stores what departs, and writes it back when the window returns.
struct StreamedPlot : Plot {
    explicit StreamedPlot(int ticksInFlight = 0)
        : Plot(land(), getBarnSettings(ticksInFlight), Position{}) {}

    static ConsequenceSettings getBarnSettings(int ticksInFlight) {
        ConsequenceSettings settings = withRules({}, ticksInFlight);
        settings.templates["Barn"] = {.size = {4, 1, 1}, .goods = {{"Log", 8}}};
        return settings;
    }

    void moveAway(Position worldOrigin) {
        fire.queueWindowMove(worldOrigin);
        run(1);
    }

    void moveBack() {
        fire.queueWindowMove({});
        for (const FireBox& box : std::exchange(departed, {}))
            fire.queueBox(box.box, box.content());
        run(1);
    }

    std::vector<FireBox> departed;
    Subscription subscription = fire.subscribe([this](const FireTick& tick) {
        if (tick.previousWorldOrigin == Position())
            departed.insert(departed.end(), tick.departed.begin(), tick.departed.end());
    });
};

TEST(BoxWrites, ReplacedCellsLeaveTheirEntityWithoutDamage) {
    for (const BoxDeltas deltas : {BoxDeltas::Omit, BoxDeltas::Report}) {
        Plot plot(land(), StreamedPlot::getBarnSettings(0));
        const EntityId barn = plot.world.add({.name = "Barn", .place = {4, 4, 1}});
        plot.run(2);
        const Cell wall = plot.fire.cell(plot.at(4, 4));
        const std::array written = {cells::kAir, wall.withFuel(1), cells::kBare};
        plot.fire.queueBox({{4, 4, 1}, {3, 1, 1}}, {written}, {}, deltas);
        plot.run(1);
        EXPECT_EQ(plot.world.footprint(barn), (std::vector{plot.at(5, 4), plot.at(7, 4)}));
        EXPECT_EQ(plot.world.state(barn).damage, 0);
        plot.expectCacheMatchesFire();

        const std::array burning = {wall.withHeat(15)};
        plot.fire.queueBox({{7, 4, 1}, {}}, {burning}, {}, deltas);
        plot.run(1);
        EXPECT_TRUE(plot.world.state(barn).burning);
    }
}

TEST(BoxWrites, HarvestMissesAshThatABoxRemoved) {
    Plot plot;
    plot.fire.queue({.cell = plot.at(3, 3, kGround), .addAsh = 1});
    plot.run(1);
    ASSERT_TRUE(plot.world.harvest(plot.at(3, 3, kGround)));
    const std::array<Transport, 1> noAsh = {};
    plot.fire.queueBox({{3, 3, kGround}, {}}, {.transport = noAsh});
    plot.run(1);
    EXPECT_EQ(plot.count(AshEvent::Kind::HarvestMissed), 1);
}

TEST(WindowMoves, ObjectsKeepTheirWorldPositions) {
    StreamedPlot plot;
    const EntityId barn = plot.world.add({.name = "Barn", .place = {20, 9, 1}});
    const CreatureId warden = plot.world.addCreature({plot.at(8, 5)});
    plot.world.enlist(warden, CrewRole::Stamper);
    plot.world.designate({{10, 10, 1}, {}}, Designation::Crops);
    plot.light(plot.at(20, 9));
    plot.run(2);
    ASSERT_EQ(plot.world.state(warden).order.target, plot.at(20, 9));

    plot.moveAway({5, 3, -1});
    EXPECT_EQ(plot.world.state(barn).cell, plot.at(15, 6, 2));
    EXPECT_EQ(plot.world.getOwner(plot.at(18, 6, 2)), barn);
    EXPECT_EQ(plot.world.state(warden).cell, plot.at(3, 2, 2));
    EXPECT_EQ(plot.world.state(warden).order.target, plot.at(15, 6, 2));
    EXPECT_EQ(plot.world.designations().at(0).cell, plot.at(5, 7, 2));
    EXPECT_EQ(plot.world.alerts().front().area, (Box{{11, 0, 0}, {16, 13, 6}}));
    plot.expectCacheMatchesFire();

    plot.world.giveUp(warden);
    const CreatureId other = plot.world.addCreature({plot.at(2, 2, 2)});
    plot.world.enlist(other, CrewRole::Stamper);
    plot.run(1);
    EXPECT_EQ(plot.world.state(other).order.task, Task::Fight);
}

TEST(WindowMoves, QueuedChangesApplyToTheirWorldPositions) {
    StreamedPlot plot(2);
    plot.fire.queue({.cell = plot.at(22, 3, kGround), .addAsh = 1});
    plot.run(1);
    const EntityId barn = plot.world.add({.name = "Barn", .place = {20, 9, 1}});
    ASSERT_TRUE(plot.world.harvest(plot.at(22, 3, kGround)));
    plot.fire.queueWindowMove({16, 0, 0});
    plot.run(4);
    EXPECT_EQ(plot.world.footprint(barn).size(), 4U);
    EXPECT_TRUE(plot.fire.cell(plot.at(4, 9)).canBurn());
    EXPECT_EQ(plot.fire.cell(plot.at(20, 9)), cells::kAir);
    EXPECT_EQ(plot.count(AshEvent::Kind::Harvested), 1);
    EXPECT_EQ(plot.fire.counts().ash, 0U);
}

TEST(WindowMoves, DepartedObjectsReturnUnchanged) {
    for (const int distance : {6, 16, 1 << 30}) {
        StreamedPlot plot;
        const EntityId barn =
            plot.world.add({.name = "Barn", .place = {4, 4, 1}, .stored = {{"Log", 30}}});
        const CreatureId creature = plot.world.addCreature({plot.at(2, 2)});
        plot.world.designate({{3, 3, 1}, {}}, Designation::Crops);
        plot.run(2);
        const EntityState state = plot.world.state(barn);
        const EntityGoods goods = plot.world.goods(barn);
        const std::vector<std::uint32_t> footprint = plot.world.footprint(barn);
        const Digest grid = plot.fire.digest();

        plot.moveAway({distance, 0, 0});
        plot.run(3);
        EXPECT_EQ(plot.world.state(barn).cell, distance == 6 ? plot.at(0, 4) : kOutsideWindow);
        EXPECT_EQ(plot.world.state(creature).cell, kOutsideWindow);
        EXPECT_TRUE(plot.world.designations().empty());

        plot.moveBack();
        plot.run(2);
        EXPECT_EQ(plot.world.state(barn), state);
        EXPECT_EQ(plot.world.goods(barn), goods);
        EXPECT_EQ(plot.world.footprint(barn), footprint);
        EXPECT_EQ(plot.world.state(creature).cell, plot.at(2, 2));
        EXPECT_EQ(plot.world.designations().size(), 1U);
        EXPECT_EQ(plot.listEventKinds(barn), EntityKinds());
        EXPECT_EQ(plot.fire.digest(), grid);
    }
}

TEST(WindowMoves, BurningEntityIsSuspendedWhileOutside) {
    StreamedPlot plot;
    const EntityId barn = plot.world.add({.name = "Barn", .place = {4, 4, 1}});
    plot.light(plot.at(4, 4));
    plot.run(3);
    const int damage = plot.world.state(barn).damage;
    const EntityKinds events = plot.listEventKinds(barn);
    plot.moveAway({16, 0, 0});
    plot.run(20);
    EXPECT_EQ(plot.world.state(barn).damage, damage);
    EXPECT_TRUE(plot.world.alerts().empty());
    plot.moveBack();
    EXPECT_EQ(plot.listEventKinds(barn), events);
    ASSERT_TRUE(plot.burnOut());
    EXPECT_GT(plot.world.state(barn).damage, damage);
}

TEST(WindowMoves, CallsOnDepartedEntitiesApplyWhenTheyReturn) {
    StreamedPlot plot;
    Plot stationary(land(), StreamedPlot::getBarnSettings(0));
    for (Plot* each : std::array<Plot*, 2>{&plot, &stationary}) {
        const EntityId removed = each->world.add({.name = "Barn", .place = {4, 4, 1}});
        const EntityId stocked = each->world.add({.name = "Barn", .place = {4, 6, 1}});
        each->world.add({.name = "Crop", .place = {4, 8, 1}});
        each->run(1);
        each->world.add({.name = "Barn", .place = {4, 10, 1}});
        if (each == &plot)
            plot.moveAway({16, 0, 0});
        each->world.remove(removed);
        each->world.store(stocked, "Log", 10);
        each->world.setDrought(true);
        if (each == &plot)
            plot.moveBack();
        each->run(2);
    }
    EXPECT_EQ(plot.fire.cells(), stationary.fire.cells());
    EXPECT_EQ(plot.fire.materials(), stationary.fire.materials());
}

TEST(WindowMoves, RemovalsLeftBehindStopAccumulating) {
    ConsequenceSettings settings = withRules({});
    settings.templates["Block"] = {.size = {16, 16, 4}};
    Plot plot(land(), settings, Position{});
    int worldX = 0;
    const auto leaveBlocksBehind = [&](int count) {
        for (int done = 0; done < count; ++done) {
            const EntityId block = plot.world.add({.name = "Block", .place = {0, 0, 1}});
            plot.run(1);
            plot.fire.queueWindowMove({worldX += 16, 0, 0});
            plot.run(1);
            plot.world.remove(block);
        }
        return plot.world.snapshot().bytes.size();
    };
    const std::size_t limitSize = leaveBlocksBehind(34);
    EXPECT_LT(leaveBlocksBehind(20), limitSize * 11 / 10);
    EXPECT_LT(getImpl(plot.world).world().departedIndex.entries.size(), 8U);

    plot.fire.queueWindowMove({worldX - 16 * 30, 0, 0});
    plot.fire.queueBox({{0, 0, 1}, {}}, {std::array{cells::kBuilding}});
    plot.run(2);
    EXPECT_EQ(plot.fire.cell(plot.at(0, 0)), cells::kAir);
}

TEST(WindowMoves, RestoredEntityReturnsAfterItsIndexEntryWasDropped) {
    StreamedPlot plot;
    const EntityId barn = plot.world.add({.name = "Barn", .place = {4, 4, 1}});
    plot.run(1);
    plot.moveAway({16, 0, 0});
    const FireCheckpoint fireCheckpoint = plot.fire.createCheckpoint();
    const ConsequenceCheckpoint checkpoint = plot.world.createCheckpoint();
    plot.world.remove(barn);
    for (int step = 2; step < 8; ++step) {
        const EntityId other = plot.world.add({.name = "Barn", .place = {4, 4, 1}});
        plot.moveAway({16 * step, 0, 0});
        plot.world.remove(other);
    }
    plot.fire.restoreCheckpoint(fireCheckpoint);
    plot.world.restoreCheckpoint(checkpoint);
    plot.moveBack();
    EXPECT_EQ(plot.world.footprint(barn).size(), 4U);
}

TEST(WindowMoves, EntityIsDemolishedIfOtherBlocksAreWrittenBack) {
    StreamedPlot plot;
    const EntityId barn = plot.world.add({.name = "Barn", .place = {4, 4, 1}});
    plot.run(1);
    plot.moveAway({16, 0, 0});
    std::ranges::fill(plot.departed.at(0).cells, cells::kAir);
    plot.moveBack();
    EXPECT_EQ(plot.listEventKinds(barn), EntityKinds{EntityEvent::Kind::Demolished});
    EXPECT_EQ(plot.world.state(barn).damage, 0);
}

} // namespace
} // namespace wildfire::test
