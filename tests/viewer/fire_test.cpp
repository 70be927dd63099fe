// The fire's tools and panels, without a window.
#include "adapter_fixture.hpp"
#include "headless_ui.hpp"
#include "meadow.hpp"

#include "viewer/fire/brushes.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/import.hpp>

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using namespace viewer;

class FireViewer : public AdapterTest {
protected:
    void openColony(Position home) {
        open(WorldFire{.map = makeMeadow(),
                       .consequences = defaultConsequences(),
                       .settlement = Settlement{.creatures = {{"BeaverAdult", home}}}});
    }

    void drag(std::string_view tool, const std::vector<Position>& cells, int radius = 0) const {
        for (const Position& cell : cells)
            applyTool(tool, {.radius = radius, .continues = &cell != cells.data(), .cell = cell});
    }

    void importRules(const FireRules& rules) const {
        ASSERT_TRUE(adapter->importFile(directory.write("rules.toml", writeRules(rules))));
    }

    const FireSim& sim() const { return *adapter->session().fire(); }
    const colony::Colony& getColony() const { return *adapter->session().colony(); }
    Cell getCell(Position position) const { return sim().cell(sim().grid().index(position)); }

    HeadlessUi ui;
};

TEST_F(FireViewer, ThinnestDiagonalFirebreakHoldsUntilFuelBridgesIt) {
    constexpr Position kWest = {5, 30, 0};
    constexpr Position kEast = {35, 10, 0};
    open(WorldFire{makeMeadow()});
    drag("Firebreak", {{8, 0, 0}, {31, kMeadowSide - 1, 0}});
    drag("Fire", {kWest}, 2);
    advance(300);
    EXPECT_EQ(getCell({20, 30, 0}).fuel(), 0);
    EXPECT_EQ(getCell(kEast), cells::kGrass);

    drag("Fuel", {kWest, kEast}, 3);
    advance(1);
    drag("Fire", {kWest}, 2);
    advance(300);
    EXPECT_EQ(getCell(kEast).fuel(), 0);
}

TEST_F(FireViewer, FirebreakRemovesOnlyFuel) {
    FireMap map = makeMeadow();
    map.set({0, 0, 1}, cells::kTimber, {MaterialKind::Trunk});
    map.set({1, 0, 0}, cells::kWater, {MaterialKind::Water});
    open(WorldFire{map});
    drag("Firebreak", {{0, 0, 1}}, 2);
    advance(1);
    EXPECT_EQ(getCell({0, 0, 1}), cells::kAir);
    EXPECT_EQ(getCell({0, 0, 0}), cells::kBare);
    EXPECT_EQ(getCell({1, 0, 0}), cells::kWater);
}

TEST_F(FireViewer, BuildStaysInItsFirstLayerAndDigRemovesCells) {
    open(WorldFire{makeMeadow()});
    drag("Build", {{5, 5, 0}, {5, 5, 1}, {9, 5, 0}}, 3);
    applyTool("Build", {.cell = {9, 5, 1}, .face = {0, 1, 0}});
    applyTool("Build", {.cell = {0, 0, 0}, .face = {-1, 0, 0}});
    advance(1);
    const Cell planks = FireMaterials().getCell("planks");
    EXPECT_EQ(std::ranges::count(sim().cells(), planks), 6);
    EXPECT_EQ(getCell({7, 5, 1}), planks);
    EXPECT_EQ(getCell({9, 6, 1}), planks);

    drag("Dig", {{7, 5, 1}}, 1);
    advance(1);
    EXPECT_EQ(std::ranges::count(sim().cells(), planks), 3);
    EXPECT_EQ(getCell({7, 5, 0}), cells::kGrass);
    expectLogToReplay();
}

TEST_F(FireViewer, WeatherAndPaletteAreListed) {
    open(WorldFire{makeMeadow(), FireRules::natural()});
    EXPECT_THAT(ui.readTab(*adapter, "Fire"), testing::HasSubstr("Humidity"));
    EXPECT_THAT(ui.readTab(*adapter, "Build"), testing::HasSubstr("gunpowder"));
}

TEST_F(FireViewer, BrushAffectsOnlyTheDisplayedLayer) {
    FireMap map = makeMeadow();
    map.set({5, 5, 3}, cells::kTimber, {MaterialKind::Foliage});
    Session session(device, WorldFire{map});
    EXPECT_EQ(paintStroke(session, {Brush::Fire, {5, 5, 3}, {5, 5, 3}, 4, 3}), 1);
}

TEST_F(FireViewer, BrushesWorkWithoutMaterials) {
    const FireMap map = makeMeadow();
    const FireSim bare(device, {.size = map.grid.size(), .transport = false}, map.cells);
    open(Save{.fire = bare.snapshot()});
    ASSERT_FALSE(sim().settings().transport);
    drag("Firebreak", {{5, 5, 0}}, 1);
    advance(1);
    EXPECT_EQ(getCell({5, 5, 0}), cells::kBare);
}

TEST_F(FireViewer, EveryEditReplays) {
    open(WorldFire{makeMeadow()});
    drag("Fire", {{20, 20, 0}}, 3);
    advance(5);
    ui.dragWindDial(*adapter, "Fire", 0.8F, -0.6F);
    drag("Water", {{22, 20, 0}}, 2);
    advance(5);
    importRules({.sideChance = 200});
    drag("Firebreak", {{10, 20, 0}}, 2);
    drag("Fuel", {{20, 20, 0}}, 1);
    advance(5);
    EXPECT_NEAR(sim().wind().x, 0.8, 0.01);
    EXPECT_NEAR(sim().wind().y, -0.6, 0.01);
    EXPECT_EQ(sim().rules().sideChance, 200);
    expectLogToReplay();
}

TEST_F(FireViewer, PlotShowsTheBurningCellCount) {
    open(WorldFire{makeMeadow()});
    drag("Fire", {{20, 20, 0}}, 3);
    advance(5);
    EXPECT_THAT(ui.readTab(*adapter, "Fire"),
                testing::ContainsRegex("Burning cells\\s+" +
                                       formatWithCommas(sim().counts().burningCells) + "\\s"));
}

TEST_F(FireViewer, SaveIncludesEditsMadeWhilePaused) {
    open(WorldFire{makeMeadow()});
    drag("Fire", {{20, 20, 0}}, 3);
    ui.dragWindDial(*adapter, "Fire", 1, 0);
    FireSim loaded(device, saveAndRead().fire.value_or(FireSnapshot()));
    for (int tick = 0; tick < 10; ++tick)
        loaded.tick();
    advance(10);
    EXPECT_GT(loaded.counts().burningCells, 0);
    EXPECT_NEAR(loaded.wind().x, 1, 0.01);
    EXPECT_EQ(loaded.digest(), sim().digest());
}

TEST_F(FireViewer, ResetRestoresTheCells) {
    open(WorldFire{makeMeadow()});
    const Digest unburnt = sim().digest();
    drag("Fire", {{20, 20, 0}}, 3);
    advance(5);
    adapter->reset();
    EXPECT_EQ(sim().digest(), unburnt);
}

TEST_F(FireViewer, ResetKeepsEditedRules) {
    open(WorldFire{makeMeadow()});
    importRules(FireRules::classic());
    advance(5);
    adapter->reset();
    advance(1);
    EXPECT_EQ(sim().rules(), FireRules::classic());
}

TEST_F(FireViewer, ResetRestartsTheLog) {
    open(WorldFire{makeMeadow()});
    drag("Fire", {{20, 20, 0}}, 3);
    advance(5);
    adapter->reset();
    advance(1);
    EXPECT_EQ(adapter->session().log().value_or(ReplayLog()).fireTicks.size(), 1);
}

TEST_F(FireViewer, ColonyStaysInStepWithItsLog) {
    openColony({26, 20, 1});
    const Digest initial = getColony().digest();
    drag("Fire", {{20, 20, 0}}, 2);
    advance(12);
    EXPECT_EQ(getColony().world().tickCount(), 12);
    drag("Crew", {{26, 20, 0}});
    drag("Fuel", {{22, 20, 0}}, 3);
    advance(5);
    expectLogToReplay();
    EXPECT_TRUE(saveAndRead().consequences);
    adapter->reset();
    EXPECT_EQ(getColony().digest(), initial);
}

TEST_F(FireViewer, CrewCommandDeferredDuringATickReplays) {
    Session session(
        device,
        WorldFire{.map = makeMeadow(),
                  .consequences = defaultConsequences(),
                  .settlement = Settlement{.creatures = {{"BeaverAdult", {26, 20, 1}}}}},
        {.isRecording = true});
    paintStroke(session, {Brush::Fire, {20, 20, 0}, {20, 20, 0}, 2});
    session.submit(12);
    session.queueCommand(colony::SetCrews{.stampers = 1});
    ASSERT_TRUE(waitUntil([&] { return session.poll(); }));
    EXPECT_GT(session.colony()->world().counters().stamps, 0);
    EXPECT_EQ(SessionReplay(session.log().value_or(ReplayLog()), "log").run(device).digest,
              session.digest());
}

TEST_F(FireViewer, UnlitMapIsFramedAtItsColony) {
    openColony({2, 3, 1});
    EXPECT_EQ(adapter->getFocusBounds().minCorner.x, 0);
    EXPECT_LT(adapter->getFocusBounds().maxCorner.x, adapter->extent().maxCorner.x);
}

TEST_F(FireViewer, BermToolBuildsAlongTheDrag) {
    openColony({26, 20, 1});
    drag("Berm", {{2, 2, 0}, {2, 6, 0}, {5, 6, 0}});
    EXPECT_EQ(getColony().state().statistics.berms, 8);
}

TEST_F(FireViewer, FanToolBuildsOneFanFacingTheDrag) {
    openColony({26, 20, 1});
    drag("Fan", {{10, 10, 0}, {10, 11, 0}, {6, 11, 0}, {6, 20, 0}});
    EXPECT_EQ(getColony().state().statistics.fans, 1);
    const Consequences& world = getColony().world();
    EXPECT_EQ(world.state(world.getOwner(sim().grid().index(10, 10, 1))).quarterTurns, 3);
}

TEST_F(FireViewer, CrewToolEnlistsABucketCrew) {
    openColony({26, 20, 1});
    drag("Crew", {{30, 30, 0}});
    EXPECT_EQ(getColony().crews(), colony::SetCrews{.buckets = 1});
}

TEST_F(FireViewer, DesignationToolsEditTheDesignatedCells) {
    openColony({26, 20, 1});
    drag("Crops", {{20, 2, 0}, {24, 2, 0}});
    drag("Forestry", {{20, 8, 0}, {22, 8, 0}});
    drag("Unmark", {{20, 2, 0}});
    EXPECT_EQ(getColony().world().counters().cropDesignations, 4);
    EXPECT_EQ(getColony().world().counters().forestryDesignations, 3);
}

} // namespace
} // namespace wildfire::test
