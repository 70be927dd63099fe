// The host mines, replaces and rebuilds the cells of entities, and replaces the fire itself.
#include "consequences/plot.hpp"

#include <wildfire/fire/replay.hpp>

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using testing::ElementsAre;

ConsequenceSettings makeShedSettings(int ticksInFlight = 0) {
    ConsequenceSettings settings = withRules({}, ticksInFlight);
    settings.templates["Shed"] = {.size = {3, 1, 1}, .goods = {{"Log", 12}}};
    settings.templates["Post"] = {.goods = {{"Log", 2}}};
    return settings;
}

/// A shed in the cells 4 to 6 of row 4, already in the grid.
struct ShedPlot : Plot {
    explicit ShedPlot(int ticksInFlight = 0) : Plot(land(), makeShedSettings(ticksInFlight)) {
        run(1 + ticksInFlight);
    }

    void mineCell(int x) { fire.queue({.cell = at(x, 4), .setCell = cells::kAir}); }

    EntityId shed = world.add({.name = "Shed", .place = {4, 4, 1}});
};

TEST(Demolition, OverwrittenCellIsReleasedForReuse) {
    const std::vector<std::vector<FireChange>> edits = {
        {{.setCell = cells::kAir}},
        {{.setTerrain = false}},
        {{.setCell = cells::kBare}},
        {{.setCell = cells::kWater}},
        {{.setCell = cells::kAir}, {.setCell = cells::kBuilding}}};
    for (const std::vector<FireChange>& changes : edits) {
        ShedPlot plot;
        for (FireChange change : changes) {
            change.cell = plot.at(4, 4);
            plot.fire.queue(change);
        }
        plot.run(1);
        EXPECT_FALSE(plot.world.getOwner(plot.at(4, 4)));
        EXPECT_THAT(plot.world.footprint(plot.shed), ElementsAre(plot.at(5, 4), plot.at(6, 4)));
        EXPECT_EQ(plot.world.state(plot.shed).damage, 0);
        EXPECT_TRUE(plot.losses.empty());

        const EntityId post = plot.world.add({.name = "Post", .place = {4, 4, 1}});
        plot.world.remove(plot.shed);
        plot.run(2);
        EXPECT_EQ(plot.world.getOwner(plot.at(4, 4)), post);
        EXPECT_TRUE(plot.fire.cell(plot.at(4, 4)).canBurn());
    }
}

TEST(Demolition, AChangeOfFuelHeatOrWaterKeepsTheCell) {
    ShedPlot plot;
    const Cell block = plot.fire.cell(plot.at(4, 4));
    plot.fire.queue({.cell = plot.at(4, 4), .setCell = block.withHeat(3).withWater(1)});
    plot.fire.queue({.cell = plot.at(5, 4), .setFuel = 0});
    plot.run(1);
    EXPECT_EQ(plot.world.footprint(plot.shed).size(), 3U);
}

TEST(Demolition, AnEntityThatReplacesARemovedOneKeepsItsCells) {
    for (const int ticksInFlight : {0, 2}) {
        ShedPlot plot(ticksInFlight);
        plot.world.remove(plot.shed);
        const EntityId next = plot.world.add({.name = "Shed", .place = {4, 4, 1}});
        plot.run(4);
        EXPECT_EQ(plot.world.footprint(next).size(), 3U);
    }
}

TEST(Demolition, FireInARebuiltCellDoesNotDamageItsFormerOwner) {
    ShedPlot plot;
    plot.mineCell(4);
    plot.mineCell(5);
    plot.run(1);
    plot.fire.queue({.cell = plot.at(4, 4), .setCell = cells::kTimber.withHeat(15)});
    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.world.state(plot.shed).damage, 0);

    plot.light(plot.at(6, 4));
    ASSERT_TRUE(plot.burnOut());
    EXPECT_EQ(plot.world.state(plot.shed).damage, 100);
    plot.run(20);
    EXPECT_EQ(plot.world.deliver(plot.shed, "Log", 12), 12);
    plot.run(1);
    EXPECT_EQ(plot.fire.cell(plot.at(4, 4)).fuel(), 0);
    EXPECT_EQ(plot.fire.cell(plot.at(5, 4)).fuel(), 0);
}

TEST(Demolition, EntityWithoutCellsIsReportedOnce) {
    ShedPlot plot;
    for (const int x : {4, 5, 6})
        plot.mineCell(x);
    plot.run(1);
    plot.world.store(plot.shed, "Log", 5);
    plot.world.update(plot.shed, {.active = true});
    plot.run(2);
    EXPECT_THAT(plot.listEventKinds(plot.shed), ElementsAre(EntityEvent::Kind::Demolished));
    EXPECT_FALSE(plot.world.state(plot.shed).active);
}

TEST(Demolition, EntityWithoutCellsSurvivesASave) {
    ShedPlot plot;
    for (const int x : {4, 5, 6})
        plot.mineCell(x);
    plot.run(1);
    plot.world.store(plot.shed, "Log", 5);
    plot.world.update(plot.shed, {.active = true});
    plot.run(2);

    Plot loaded(plot.fire.snapshot(), plot.world.snapshot());
    EXPECT_EQ(loaded.world.state(plot.shed), plot.world.state(plot.shed));
    EXPECT_EQ(loaded.world.state(plot.shed).cell, plot.at(4, 4));
    const EntityId next = loaded.world.add({.name = "Shed", .place = {4, 4, 1}});
    loaded.world.take(plot.shed, "Log", 5);
    loaded.run(1);
    loaded.world.remove(plot.shed);
    loaded.run(1);
    EXPECT_TRUE(loaded.listEventKinds(plot.shed).empty());
    EXPECT_EQ(loaded.world.footprint(next).size(), 3U);
}

TEST(Demolition, ASaveWithFuelStillQueuedContinuesIdentically) {
    ShedPlot plot(3);
    plot.world.store(plot.shed, "Log", 30);
    plot.mineCell(4);
    plot.run(1);
    Plot loaded(plot.fire.snapshot(), plot.world.snapshot());
    for (Plot* each : std::array<Plot*, 2>{&plot, &loaded}) {
        each->light(plot.at(6, 4));
        each->run(30);
    }
    EXPECT_GT(plot.world.state(plot.shed).damage, 0);
    EXPECT_EQ(loaded.world.digest(), plot.world.digest());
    EXPECT_EQ(loaded.fire.digest(), plot.fire.digest());
}

TEST(Demolition, ALogReplaysIt) {
    ShedPlot plot;
    const FireRecorder recorder(plot.fire, plot.world);
    plot.mineCell(5);
    plot.run(1);
    plot.world.add({.name = "Post", .place = {5, 4, 1}});
    plot.fire.queue({.cell = plot.at(6, 4), .setCell = cells::kBare});
    plot.run(2);
    const ReplayResult result = replayFire(device(), decodeLog(encodeLog(recorder.log())));
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, combine(plot.fire.digest(), plot.world.digest()));
}

// Release 0.1 logged no call for a tick that mined a cell, and left the cell with its entity.
TEST(Demolition, ALogWithoutTheReleaseCallKeepsTheFootprint) {
    ShedPlot plot;
    ShedPlot unmined;
    const FireRecorder recorder(plot.fire, plot.world);
    plot.mineCell(5);
    plot.run(1);
    unmined.run(1);
    ReplayLog log = recorder.log();
    log.consequenceTicks.at(0).calls.clear();
    EXPECT_EQ(replayFire(device(), log).digest,
              combine(plot.fire.digest(), unmined.world.digest()));
}

// Release 0.1 saved such a state: the entity of one run, beside the grid of a run that mined it.
TEST(Demolition, ACellThatASaveStillGivesToItsEntityCanBeBuiltOn) {
    ShedPlot plot;
    FireSnapshot fire = plot.fire.snapshot();
    fire.cells[plot.at(5, 4)] = cells::kAir;
    Plot loaded(fire, plot.world.snapshot());
    const EntityId post = loaded.world.add({.name = "Post", .place = {5, 4, 1}});
    loaded.run(1);
    EXPECT_EQ(loaded.world.getOwner(plot.at(5, 4)), post);
    EXPECT_THAT(loaded.world.footprint(plot.shed), ElementsAre(plot.at(4, 4), plot.at(6, 4)));
}

TEST(FireLifetime, ConsequencesFollowAMovedFire) {
    ShedPlot plot;
    FireSim moved = std::move(plot.fire);
    plot.world.add({.name = "Post", .place = {9, 4, 1}});
    plot.world.tick(moved.tick());
    EXPECT_TRUE(moved.cell(moved.grid().index(9, 4, 1)).canBurn());
}

TEST(FireLifetime, ConsequencesRejectAReplacedFire) {
    ShedPlot plot;
    FireSim moved = std::move(plot.fire);
    moved = FireSim(device(), moved.snapshot());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"destroyed or assigned over"},
                          [&] { plot.world.tick(moved.tick()); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"destroyed or assigned over"},
                          [&] { plot.world.remove(plot.shed); }));
    EXPECT_TRUE(plot.world.contains(plot.shed));
}

} // namespace
} // namespace wildfire::test
