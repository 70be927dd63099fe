// The renderer updates its textures incrementally, which must give the image of a full rebuild.
#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/renderer.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

/// A burning grid that ends in partial tiles, bricks and blocks.
class FireCacheUpdate : public testing::Test {
protected:
    static FireSim makeSim(const Device& device, const FireRules& rules) {
        const FireMap map =
            makeFireScenario("mixed-terrain", {.width = 53, .height = 29, .depth = 11});
        return {
            device, {.size = map.grid.size(), .rules = rules, .wind = {1, 0}}, getFireContent(map)};
    }

    void advanceAndCompare(FireSim& sim, int tickCount) {
        for (int tick = 0; tick < tickCount; ++tick)
            sim.tick();
        reference.reserve({4, 4, 4}, options.resolution); // Discards its textures.
        EXPECT_TRUE(incremental.draw(sim, options) == reference.draw(sim, options))
            << "at tick " << sim.tickCount();
    }

    /// Fills the plane `x` from the ground to the top of the grid.
    static void queueWall(FireSim& sim, int x, Cell cell, MaterialKind kind) {
        const Grid& grid = sim.grid();
        for (int z = 1; z < grid.depth(); ++z) {
            for (int y = 0; y < grid.height(); ++y)
                sim.queue({.cell = grid.index(x, y, z),
                           .setCell = cell,
                           .setMaterial = Material({kind})});
        }
    }

    Device device;
    Renderer incremental{device};
    Renderer reference{device};
    RenderOptions options = {.resolution = {96, 64},
                             .camera = frame({{}, {53, 29, 20}}, {96, 64}),
                             .sun = {.elevation = 8},
                             .blend = 0.5F};
};

TEST_F(FireCacheUpdate, MatchesAFullRebuildAsAFireGrowsAndDies) {
    FireSim sim = makeSim(device, {});
    advanceAndCompare(sim, 10);
    ASSERT_GT(sim.counts().burningCells, 0U);
    for (const int tickCount : {1, 2, 20})
        advanceAndCompare(sim, tickCount);
    sim.queueWind({-1, 0});
    for (const int tickCount : {1, 60, 600})
        advanceAndCompare(sim, tickCount);
    EXPECT_EQ(sim.counts().burningCells, 0U);
}

TEST_F(FireCacheUpdate, AmortizedLagsAndThenMatchesAFullRebuild) {
    FireSim sim = makeSim(device, {});
    options.blend = 1;
    advanceAndCompare(sim, 10);
    RenderOptions amortized = options;
    amortized.amortizesUpdate = true;
    for (int frame = 0; frame < 6; ++frame) {
        sim.tick();
        EXPECT_FALSE(incremental.draw(sim, amortized) == reference.draw(sim, options));
    }
    advanceAndCompare(sim, 0); // It interrupts an update.

    sim.tick();
    for (int frame = 0; frame < 3; ++frame)
        incremental.draw(sim, amortized);
    EXPECT_TRUE(incremental.draw(sim, amortized) == reference.draw(sim, options));
}

TEST_F(FireCacheUpdate, PickDoesNotAdvanceAnAmortizedUpdate) {
    FireSim sim = makeSim(device, {});
    options.blend = 1;
    advanceAndCompare(sim, 10);
    RenderOptions amortized = options;
    amortized.amortizesUpdate = true;
    sim.tick();
    for (int index = 0; index < 3; ++index)
        ASSERT_TRUE(incremental.pick(sim, amortized, {48, 32}));
    EXPECT_FALSE(incremental.draw(sim, amortized) == reference.draw(sim, options));
}

TEST_F(FireCacheUpdate, MatchesAFullRebuildAsWallsRiseAndFall) {
    FireSim sim = makeSim(device, FireRules::natural());
    advanceAndCompare(sim, 15);
    ASSERT_GT(sim.counts().burningCells, 0U);
    // Tiles meet between these columns.
    for (const int x : {15, 16, 47}) {
        queueWall(sim, x, cells::kBare, MaterialKind::Rock);
        advanceAndCompare(sim, 3);
    }
    for (const int x : {16, 47}) {
        queueWall(sim, x, cells::kAir, MaterialKind::Air);
        advanceAndCompare(sim, 3);
    }
    advanceAndCompare(sim, 40);
}

} // namespace
} // namespace wildfire::test
