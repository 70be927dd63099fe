#include <wildfire/collapse.hpp>

#include "base/positions.hpp"
#include "fire/worlds.hpp"
#include "support/expect_error.hpp"
#include "support/require_value.hpp"

#include <wildfire/fire/replay.hpp>

#include <algorithm>
#include <random>
#include <set>

namespace wildfire::test {
namespace {

constexpr MaterialFields kRock = {.kind = MaterialKind::Rock};
constexpr MaterialFields kTrunk = {.kind = MaterialKind::Trunk};
constexpr MaterialFields kFoliage = {.kind = MaterialKind::Foliage};
constexpr Position kTrunkFoot = {8, 8, 2};
constexpr Box kCrown = {{7, 7, 8}, {3, 3, 2}};
constexpr std::size_t kFelledCellCount = 18 + 5;

/// Two layers of rock.
FireMap makeGround(Size size = {20, 20, 14}) {
    FireMap map(size);
    fill(map, {{}, {size.width, size.height, 2}}, cells::kBare, kRock);
    return map;
}

FireMap makeTree() {
    FireMap map = makeGround();
    fill(map, {kTrunkFoot, {1, 1, 6}}, cells::kTimber, kTrunk);
    fill(map, kCrown, cells::kTimber, kFoliage);
    return map;
}

FireSettings makeSettings(const FireMap& map, const FireRules& rules = {},
                          std::optional<Position> worldOrigin = {}) {
    FireSettings settings = makeFireSettings(map);
    settings.rules = rules;
    settings.worldOrigin = worldOrigin;
    return settings;
}

struct CollapseRun {
    explicit CollapseRun(const FireMap& map, const CollapseSettings& settings = {})
        : CollapseRun(map, makeSettings(map), settings) {}

    CollapseRun(const FireMap& map, const FireSettings& fireSettings,
                const CollapseSettings& settings = {})
        : fire(device(), fireSettings, getFireContent(map)), collapse(fire, settings) {}

    CollapseTick tick() { return collapse.tick(fire.tick()); }

    /// Returns the number of clusters.
    std::size_t advance(int tickCount) {
        std::size_t clusterCount = 0;
        for (int index = 0; index < tickCount; ++index)
            clusterCount += tick().clusters.size();
        return clusterCount;
    }

    void dig(Position position, Schedule when = {}) {
        fire.queue({.cell = fire.grid().index(position),
                    .setCell = cells::kAir,
                    .setMaterial = Material()},
                   when);
    }

    std::size_t countSolids(const Box& box) const {
        return std::ranges::count_if(fire.cells(box), &Cell::terrain);
    }

    /// The solids that have no solid directly below them.
    std::size_t countOverhangs() const {
        const std::vector<Cell> all = fire.cells();
        const std::size_t layerSize = all.size() / fire.grid().depth();
        std::size_t count = 0;
        for (std::size_t index = layerSize; index < all.size(); ++index)
            count += all[index].terrain() && !all[index - layerSize].terrain() ? 1 : 0;
        return count;
    }

    FireSim fire;
    Collapse collapse;
};

TEST(Collapse, FelledCrownIsOneEventAndLandsOnTheGround) {
    CollapseRun run(makeTree());
    run.dig(kTrunkFoot);
    const CollapseTick first = run.tick();
    ASSERT_EQ(first.clusters.size(), 1U);
    EXPECT_EQ(first.clusters[0].bounds, (Box{{7, 7, 3}, {3, 3, 7}}));
    ASSERT_EQ(first.clusters[0].cells.size(), kFelledCellCount);
    EXPECT_EQ(first.clusters[0].cells[0],
              (ClusterCell{run.fire.grid().index(8, 8, 3), cells::kTimber, Material(kTrunk)}));
    EXPECT_EQ(first.fallingCells.size(), kFelledCellCount);

    std::size_t landedCount = 0;
    for (int index = 0; index < 10; ++index) {
        const CollapseTick tick = run.tick();
        EXPECT_TRUE(tick.clusters.empty());
        landedCount += tick.landedCells.size();
    }
    EXPECT_EQ(landedCount, kFelledCellCount);
    EXPECT_EQ(run.countOverhangs(), 0U);
    EXPECT_EQ(run.countSolids({{0, 0, 2}, {20, 20, 12}}), kFelledCellCount);
    EXPECT_EQ(run.fire.materials({{7, 7, 2}}).front(), Material(kFoliage));
    EXPECT_EQ(run.fire.materials({{7, 7, 8}}).front(), Material());
}

TEST(Collapse, RemoveModeHandsTheClusterToTheHost) {
    CollapseRun run(makeTree(), {.mode = CollapseMode::Remove});
    run.dig(kTrunkFoot);
    const CollapseTick first = run.tick();
    ASSERT_EQ(first.clusters.size(), 1U);
    EXPECT_EQ(first.clusters[0].cells.size(), kFelledCellCount);
    EXPECT_TRUE(first.fallingCells.empty());
    EXPECT_EQ(run.advance(3), 0U);
    EXPECT_EQ(run.countSolids({{0, 0, 2}, {20, 20, 12}}), 0U);
}

TEST(Collapse, FallingCellsKeepBurning) {
    FireMap map = makeTree();
    fill(map, kCrown, cells::kBuilding.withHeat(15), kFoliage);
    CollapseRun run(map);
    run.dig(kTrunkFoot);
    run.advance(8);
    EXPECT_TRUE(run.fire.rules().isBurning(run.fire.cell(map.grid.index(7, 7, 2))));
}

TEST(Collapse, StoneOnTimberPostsFallsWithTheLastPost) {
    FireMap map = makeGround();
    fill(map, {{4, 4, 2}, {1, 1, 3}}, cells::kTimber, kTrunk);
    fill(map, {{10, 6, 2}, {1, 1, 3}}, cells::kTimber, kTrunk); // It touches only a corner.
    fill(map, {{4, 4, 5}, {6, 2, 1}}, cells::kBare, kRock);
    CollapseRun run(map);
    run.dig({4, 4, 4});
    EXPECT_EQ(run.advance(2), 0U);
    run.dig({10, 6, 4});
    EXPECT_EQ(run.advance(6), 1U);
    EXPECT_EQ(run.countOverhangs(), 0U);
}

TEST(Collapse, FloatingBodyKeepsItsLargestPart) {
    FireMap map = makeGround();
    fill(map, {{2, 5, 8}, {12, 1, 1}}, cells::kTimber, kTrunk);
    fill(map, {{2, 9, 8}, {3, 1, 1}}, cells::kTimber, kTrunk);
    CollapseRun run(map);
    run.dig({2, 5, 8});
    EXPECT_EQ(run.advance(3), 0U);
    run.dig({5, 5, 8});
    EXPECT_EQ(run.advance(9), 1U);
    EXPECT_EQ(run.countSolids({{6, 5, 8}, {8, 1, 1}}), 8U);
    EXPECT_EQ(run.countSolids({{3, 5, 2}, {2, 1, 1}}), 2U);
    EXPECT_EQ(run.countSolids({{2, 9, 8}, {3, 1, 1}}), 3U);
}

TEST(Collapse, FloatingBodyStaysWhenItShrinksBelowTheLimit) {
    FireMap map = makeGround();
    fill(map, {{2, 5, 8}, {12, 1, 1}}, cells::kTimber, kTrunk);
    CollapseRun run(map, {.maxClusterCells = 11});
    run.dig({2, 5, 8});
    EXPECT_EQ(run.advance(3), 0U);
}

TEST(Collapse, PieceThatPassesAFloatingBodyLeavesItAlone) {
    FireMap map = makeTree();
    fill(map, {{10, 8, 5}, {2, 1, 1}}, cells::kBare, kRock);
    CollapseRun run(map);
    run.dig(kTrunkFoot);
    EXPECT_EQ(run.advance(12), 1U);
    EXPECT_EQ(run.countSolids({{10, 8, 5}, {2, 1, 1}}), 2U);
}

TEST(Collapse, ClusterOverTheLimitStands) {
    for (const std::size_t limit : {kFelledCellCount - 1, kFelledCellCount}) {
        CollapseRun run(makeTree(), {.maxClusterCells = static_cast<int>(limit)});
        run.dig(kTrunkFoot);
        EXPECT_EQ(run.advance(2), limit == kFelledCellCount ? 1U : 0U);
    }
}

TEST(Collapse, EntityFallsOnlyIfItHasAFireMaterial) {
    for (const std::optional<int> fireMaterial : {std::optional<int>(), std::optional(3)}) {
        FireMap map = makeTree();
        fill(map, kCrown, cells::kTimber,
             {.kind = MaterialKind::Foliage, .owner = 7, .fireMaterial = fireMaterial});
        CollapseRun run(map);
        run.dig(kTrunkFoot);
        run.advance(10);
        EXPECT_EQ(run.countSolids({{7, 7, 9}, {3, 3, 1}}), fireMaterial ? 0U : 9U);
        EXPECT_EQ(run.fire.materials({{7, 7, 2}}).front().owner(), 0);
    }
}

TEST(Collapse, PieceSinksAndLeavesTheWaterAbove) {
    FireMap map = makeGround();
    const Box pond = {{4, 4, 2}, {4, 4, 4}};
    fill(map, pond, cells::kWater, {.kind = MaterialKind::Water});
    fill(map, {{3, 5, 2}, {1, 1, 7}}, cells::kBare, kRock);
    fill(map, {{4, 5, 8}, {3, 1, 2}}, cells::kBare, kRock);
    CollapseRun run(map);
    run.dig({3, 5, 7});
    run.dig({3, 5, 8});
    run.advance(10);
    EXPECT_EQ(run.countSolids({{4, 5, 2}, {3, 1, 2}}), 6U);
    EXPECT_EQ(std::ranges::count(run.fire.cells(), cells::kWater), 64 - 6);
    EXPECT_EQ(std::ranges::count(run.fire.cells(pond), cells::kWater), 64 - 6);
}

TEST(Collapse, HostChangeThatWasQueuedEarlierIsNotOverwritten) {
    CollapseRun run(makeTree());
    run.dig(kTrunkFoot);
    const std::uint32_t belowCrown = run.fire.grid().index(7, 7, 7);
    run.fire.queue({.cell = belowCrown, .setCell = cells::kBare, .setMaterial = Material(kRock)},
                   {.tick = 2});
    run.advance(2);
    EXPECT_EQ(run.fire.cell(belowCrown), cells::kBare);
}

TEST(Collapse, BoxWriteRemovesSupportAndAddsFloatingCells) {
    for (const BoxDeltas deltas : {BoxDeltas::Omit, BoxDeltas::Report}) {
        CollapseRun run(makeTree());
        const std::vector<Cell> timber(2, cells::kTimber);
        run.fire.queueBox({{2, 2, 9}, {2, 1, 1}}, {timber}, {}, deltas);
        EXPECT_EQ(run.advance(2), 0U);
        const std::vector<Cell> air(9);
        run.fire.queueBox({{7, 7, 2}, {3, 3, 1}}, {air}, {}, deltas);
        EXPECT_EQ(run.advance(10), 1U);
        EXPECT_EQ(run.countOverhangs(), 2U);
    }
}

TEST(Collapse, BoxWritesDetachNothingIfDisabled) {
    CollapseRun run(makeTree(), {.boxWritesDetach = false});
    const Box trunkFoot = {kTrunkFoot, {1, 1, 1}};
    const std::vector<Cell> air(1);
    run.fire.queueBox(trunkFoot, {air});
    EXPECT_EQ(run.advance(10), 0U);

    const std::vector<Cell> timber(1, cells::kTimber);
    run.fire.queueBox(trunkFoot, {timber});
    EXPECT_EQ(run.advance(1), 0U);
    run.dig(kTrunkFoot);
    EXPECT_EQ(run.advance(10), 1U);
}

TEST(Collapse, WindowMovesDuringAFallChangeNothing) {
    const FireMap map = makeTree();
    CollapseRun fixed(map, makeSettings(map, {}, Position{100, -40, 0}));
    CollapseRun moving(map, makeSettings(map, {}, Position{100, -40, 0}));
    moving.fire.queueWindowMove({103, -42, 0}, {.tick = 2});
    moving.fire.queueWindowMove({98, -39, 1}, {.tick = 4});
    for (CollapseRun* run : {&fixed, &moving}) {
        run->dig(kTrunkFoot);
        EXPECT_EQ(run->advance(10), 1U);
    }
    EXPECT_EQ(moving.fire.cells({{7, 4, 1}, {8, 8, 10}}),
              fixed.fire.cells({{5, 5, 2}, {8, 8, 10}}));
    EXPECT_EQ(fixed.countOverhangs(), 0U);
}

TEST(Collapse, BoundaryOfAWindowSupports) {
    FireMap map = makeTree();
    fill(map, {{0, 8, 8}, {8, 1, 1}}, cells::kTimber, kTrunk);
    CollapseRun run(map, makeSettings(map, {}, Position()));
    run.dig(kTrunkFoot);
    EXPECT_EQ(run.advance(3), 0U);
}

TEST(Collapse, WorksWithoutTransport) {
    const FireMap map = makeTree();
    FireSim fire(device(), {.size = map.grid.size(), .transport = false}, map.cells);
    Collapse collapse(fire);
    fire.queue({.cell = map.grid.index(kTrunkFoot), .setCell = cells::kAir});
    for (int index = 0; index < 10; ++index)
        collapse.tick(fire.tick());
    EXPECT_EQ(fire.cell(map.grid.index(7, 7, 2)), cells::kTimber);
}

/// A house of planks with a pitched roof and a stone chimney, lit along one wall.
FireMap makeBurningHouse(std::uint32_t seed, bool isTurned) {
    FireMap map = makeGround();
    map.seed = seed;
    const FireMaterials materials;
    const auto build = [&](Box box, Cell cell, const MaterialFields& material) {
        if (isTurned)
            box = {{box.origin.y, box.origin.x, box.origin.z},
                   {box.size.height, box.size.width, box.size.depth}};
        fill(map, box, cell, material);
    };
    const Cell planks = materials.getCell("planks");
    const MaterialFields wood = materials.getMaterial("planks").fields();
    build({{4, 5, 2}, {11, 9, 4}}, planks, wood);
    for (int step = 0; step < 5; ++step)
        build({{4, 5 + step, 6 + step}, {11, 9 - 2 * step, 1}}, planks, wood);
    build({{5, 6, 2}, {9, 7, 4}}, cells::kAir, {});
    for (int step = 0; step < 4; ++step)
        build({{5, 6 + step, 6 + step}, {9, 7 - 2 * step, 1}}, cells::kAir, {});
    build({{4, 5, 2}, {11, 1, 1}}, planks.withHeat(15), wood);
    build({{9, 9, 2}, {1, 1, 11}}, cells::kBare, kRock);
    return map;
}

TEST(Collapse, WoodenHouseEndsAsAHeapAroundItsChimney) {
    for (const bool isTurned : {false, true}) {
        const FireMap map = makeBurningHouse(isTurned ? 2 : 1, isTurned);
        CollapseRun run(map, makeSettings(map, FireRules::natural()));
        FireTick tick;
        do {
            tick = run.fire.tick();
            run.collapse.tick(tick);
        } while (tick.awakeTiles > 0 && tick.tick < 5000);
        ASSERT_EQ(tick.awakeTiles, 0U);
        EXPECT_EQ(run.countOverhangs(), 0U);
        EXPECT_EQ(run.countSolids({{9, 9, 2}, {1, 1, 11}}), 11U);
        EXPECT_EQ(run.countSolids({{0, 0, 9}, {20, 20, 5}}), 4U);
        EXPECT_GT(run.countSolids({{0, 0, 2}, {20, 20, 1}}), 25U);
    }
}

TEST(Collapse, SavesCheckpointsAndLogsContinueExactly) {
    const FireMap map = makeBurningHouse(3, false);
    CollapseRun run(map, makeSettings(map, FireRules::natural()));
    const FireRecorder recorder(run.fire);
    while (run.tick().fallingCells.size() < 3)
        ASSERT_LT(run.fire.tickCount(), 2000U);
    const Save save =
        decodeSave(encodeSave({.fire = run.fire.snapshot(), .collapse = run.collapse.snapshot()}));
    const FireCheckpoint fireCheckpoint = run.fire.createCheckpoint();
    const CollapseCheckpoint checkpoint = run.collapse.createCheckpoint();
    const std::size_t clusterCount = run.advance(60);
    const Digest expected = run.fire.digest();
    EXPECT_EQ(replayFire(device(), recorder.log()).digest, expected);

    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"first restore the fire"},
                          [&] { run.collapse.restoreCheckpoint(checkpoint); }));
    run.fire.restoreCheckpoint(fireCheckpoint);
    run.collapse.restoreCheckpoint(checkpoint);
    EXPECT_EQ(run.advance(60), clusterCount);
    EXPECT_EQ(run.fire.digest(), expected);

    run.fire.restoreSnapshot(requireValue(save.fire));
    run.collapse.restoreSnapshot(requireValue(save.collapse));
    EXPECT_EQ(run.advance(60), clusterCount);
    EXPECT_EQ(run.fire.digest(), expected);

    FireSim loaded(device(), requireValue(save.fire));
    Collapse resumed(loaded, requireValue(save.collapse));
    for (int index = 0; index < 60; ++index)
        resumed.tick(loaded.tick());
    EXPECT_EQ(loaded.digest(), expected);
}

/// The solids that no path through faces, edges and corners links to the lowest layer.
std::set<std::uint32_t> findUnsupportedCells(const Grid& grid, const std::vector<Cell>& values) {
    std::set<std::uint32_t> unsupported;
    std::vector<Position> pending;
    for (std::uint32_t index = 0; index < values.size(); ++index) {
        if (values[index].terrain() && grid.position(index).z == 0)
            pending.push_back(grid.position(index));
        else if (values[index].terrain())
            unsupported.insert(index);
    }
    while (!pending.empty()) {
        const Position from = pending.back();
        pending.pop_back();
        forEachPosition(makeCube(from, 1), [&](Position to) {
            if (grid.contains(to.x, to.y, to.z) && unsupported.erase(grid.index(to)) > 0)
                pending.push_back(to);
        });
    }
    return unsupported;
}

TEST(Collapse, ClustersMatchAFloodFillOfTheWholeGrid) {
    std::mt19937 random(5);
    FireMap map({13, 11, 12});
    for (Cell& cell : map.cells)
        cell = random() % 100 < 22 ? cells::kBare : cells::kAir;
    for (const std::uint32_t index : findUnsupportedCells(map.grid, map.cells))
        map.cells[index] = cells::kAir;
    CollapseRun run(map, {.mode = CollapseMode::Remove});
    std::size_t detachedCount = 0;
    for (int round = 0; round < 60; ++round) {
        for (int dig = 0; dig < 30; ++dig)
            run.dig(map.grid.position(static_cast<std::uint32_t>(random() % map.grid.cellCount())));
        std::set<std::uint32_t> detached;
        for (const DetachedCluster& cluster : run.tick().clusters) {
            for (const ClusterCell& cell : cluster.cells)
                detached.insert(cell.index);
        }
        ASSERT_EQ(detached, findUnsupportedCells(map.grid, run.fire.cells())) << round;
        detachedCount += detached.size();
    }
    EXPECT_GT(detachedCount, 50U);
}

TEST(Collapse, RejectsAFireThatWasRestoredAlone) {
    CollapseRun run(makeTree());
    const FireCheckpoint start = run.fire.createCheckpoint();
    run.tick();
    run.fire.restoreCheckpoint(start);
    run.fire.tick();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"restore them together"}, [&] { run.tick(); }));
}

TEST(Collapse, RejectsMisuse) {
    CollapseRun run(makeTree());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"maxClusterCells"},
                          [&] { const Collapse other(run.fire, {.maxClusterCells = 0}); }));
    CollapseSnapshot snapshot = run.collapse.snapshot();
    run.fire.submit(2);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"before the next is submitted"},
                          [&] { run.collapse.tick(run.fire.wait()); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"expects tick 1"},
                          [&] { run.collapse.tick(run.fire.wait()); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"is of tick 0"},
                          [&] { run.collapse.restoreSnapshot(snapshot); }));
    snapshot.bytes.pop_back();
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {}, [&] { run.collapse.restoreSnapshot(snapshot); }));
    FireSim silent(device(), {.size = {4, 4, 4}, .cellDeltas = false});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"cellDeltas"},
                          [&] { const Collapse other(silent); }));
}

} // namespace
} // namespace wildfire::test
