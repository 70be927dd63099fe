#include "scene/description.hpp"

#include "support/expect_error.hpp"

namespace wildfire::test {
namespace {

FireSnapshot makeFireSnapshot() {
    return {
        .settings = {.size = {2, 1, 1}, .seed = 9}, .tick = 12, .cells = {cells::kGrass, Cell()}};
}

TEST(SceneDescription, FireSaveProvidesItsStartState) {
    const SceneDescription scene(Save{.name = "noon", .fire = makeFireSnapshot()});
    EXPECT_EQ(scene.kind, SolverKind::Fire);
    EXPECT_EQ(scene.name(), "noon");
    EXPECT_EQ(scene.seed(), 9U);
    EXPECT_EQ(scene.startTick, 12U);
    EXPECT_EQ(scene.fire().map.cells, makeFireSnapshot().cells);
}

TEST(SceneDescription, SaveWithoutASolverIsRejected) {
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"empty.wfs", "no fire"},
                          [] { findSolverKind({}, "empty.wfs"); }));
}

TEST(SceneDescription, SaveWithTwoSolversNeedsAWorld) {
    Save save = {.fire = makeFireSnapshot(), .forest = ForestSnapshot()};
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"fire, forest"}, [&] { findSolverKind(save, "two.wfs"); }));
    save.world.emplace();
    EXPECT_EQ(findSolverKind(save, "two.wfs"), SolverKind::World);
}

TEST(SceneDescription, AccessingAnAbsentSolverThrows) {
    const SceneDescription scene(WorldFire{});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"water"}, [&] { scene.water(); }));
}

} // namespace
} // namespace wildfire::test
