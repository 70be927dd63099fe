// The contracts of box writes, window moves and checkpoints.
#include "fire/gpu/storage.hpp"
#include "fire/view.hpp"
#include "fire/worlds.hpp"
#include "gpu/transfer.hpp"
#include "support/expect_error.hpp"

#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/visual_field.hpp>
#include <wildfire/save.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace wildfire::test {
namespace {

constexpr Position kIgnition = {-1'000'003, 501, 1};

/// Grass at world height 1 over bare ground, lit at kIgnition.
FireSim createMeadowWindow(Position worldOrigin, Size size) {
    FireMap map = meadow(size.width, size.height, size.depth);
    light(map, {kIgnition.x - worldOrigin.x, kIgnition.y - worldOrigin.y, 1});
    return {device(),
            {.size = size, .wind = {0.3F, 0.2F}, .worldOrigin = worldOrigin},
            getFireContent(map)};
}

FireSim createCentredWindow() {
    return createMeadowWindow({kIgnition.x - 48, kIgnition.y - 48, 0}, {96, 96, 8});
}

TEST(BoxWrites, OmitTheirDeltasByDefault) {
    FireSim fire(device(), {.size = {40, 20, 8}});
    const std::vector<Cell> rock(27, cells::kBare);
    fire.queueBox({{15, 7, 3}, {3, 3, 3}}, {.cells = rock});
    EXPECT_TRUE(fire.tick().cells.empty());
    EXPECT_EQ(fire.cells({{15, 7, 3}, {3, 3, 3}}), rock);
}

TEST(BoxWrites, ReportTheirDeltasOnRequest) {
    FireSim fire(device(), {.size = {40, 20, 8}});
    fire.queueBox({{15, 7, 3}, {3, 3, 3}}, {.cells = std::vector(27, cells::kBare)}, {},
                  BoxDeltas::Report);
    EXPECT_EQ(fire.tick().cells.size(), 27U);
}

/// Most of the tiles that these writes wake are at rest, and the CPU back end does not step those.
TEST(BoxWrites, InAQuietWorldEqualAStepOfEveryTile) {
    const FireMap map = randomMap({96, 64, 16}, 4, 0.0001);
    for (const FireRules& rules : {FireRules::wildfire(), FireRules::natural()}) {
        const auto createFire = [&](Dispatch dispatch) {
            return FireSim(device(),
                           {.size = map.grid.size(),
                            .rules = rules,
                            .dispatch = dispatch,
                            .allTransportDeltas = true,
                            .worldOrigin = Position{}},
                           getFireContent(map));
        };
        std::array fires = {createFire(Dispatch::Frontier), createFire(Dispatch::Full)};
        for (int round = 0; round < 12; ++round) {
            const Box box = {{round * 7 % 50, round * 5 % 30, round % 5}, {40, 30, 9}};
            std::vector<Cell> written(std::size_t{40} * 30 * 9,
                                      round % 3 == 0 ? cells::kAir : cells::kGrass);
            written[std::size_t{397} * round] = Cell({.fuel = 9,
                                                      .heat = round % 2 * 15,
                                                      .flammability = 3,
                                                      .water = (round + 1) % 2,
                                                      .terrain = true});
            for (FireSim& fire : fires) {
                fire.queueWindowMove({round / 3 * 16, round / 5 * 3, 0});
                fire.queueBox(box, {.cells = written});
            }
            for (int tick = 0; tick < 3; ++tick) {
                const TickCopy stepped(fires[0].tick());
                const TickCopy expected(fires[1].tick());
                ASSERT_TRUE(stepped.cells == expected.cells &&
                            stepped.transport == expected.transport)
                    << "round " << round;
            }
        }
    }
}

TEST(BoxWrites, OfNoCellsChangeNothing) {
    FireSim fire(device(), {.size = {40, 20, 8}});
    const Digest before = fire.digest();
    fire.queueBox({{40, 7, 3}, {0, 3, 3}}, {});
    EXPECT_EQ(decodeSave(encodeSave({.fire = fire.snapshot()})).fire, fire.snapshot());
    EXPECT_EQ(fire.tick().awakeTiles, 0U);
    EXPECT_EQ(fire.digest(), before);
}

TEST(BoxWrites, DoNotCountAsBurningFuelAway) {
    FireSim fire(device(), meadow(16, 16, 1));
    fire.queueBox({{2, 2, 0}, {2, 1, 1}}, {.cells = std::vector(2, cells::kBare)}, {},
                  BoxDeltas::Report);
    const FireTick tick = fire.tick();
    EXPECT_EQ(tick.cells.size(), 2U);
    EXPECT_TRUE(findBurntOutCells(tick).empty());
}

TEST(BoxWrites, NameTheCauseOfInvalidArguments) {
    FireSim fire(device(), {.size = {40, 20, 8}, .transport = false});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"3x3x3 box at 38,0,0", "40x20x8"},
                          [&] { fire.queueBox({{38, 0, 0}, {3, 3, 3}}, {}); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"cells has 5 values", "27 cells"}, [&] {
        fire.queueBox({{}, {3, 3, 3}}, {.cells = std::vector<Cell>(5)});
    }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"transport is off"},
                          [&] { fire.queueBox({}, {.materials = std::vector<Material>(1)}); }));
    EXPECT_TRUE(fire.snapshot().bulkInputs.empty());
}

TEST(Windows, OfAnySizeOrOriginAgreeOnAFireInsideBoth) {
    const Size regionSize = {61, 61, 8};
    FireSim reference = createMeadowWindow({kIgnition.x - 30, kIgnition.y - 30, 0}, regionSize);
    run(reference, 20);
    const FireBox expected = reference.readBoxes(std::array{Box{{}, regionSize}}).front();
    ASSERT_GT(reference.counts().smoke, 0U);
    for (int margin = 1; margin <= 8; ++margin) {
        FireSim other = createMeadowWindow({kIgnition.x - 30 - margin, kIgnition.y - 33, 0},
                                           {70 + margin, 66, 8});
        run(other, 20);
        EXPECT_TRUE(other.cells({{margin, 3, 0}, regionSize}) == expected.cells) << margin;
        EXPECT_TRUE(other.transport({{margin, 3, 0}, regionSize}) == expected.transport) << margin;
    }
}

TEST(Windows, KeepTheIdsOfRegionsAcrossAMove) {
    FireSim fire = createCentredWindow();
    RegionTracker tracker(fire);
    run(fire, 6);
    const Regions before = tracker.update(fire);
    ASSERT_EQ(before.fire.size(), 1U);
    fire.queueWindowMove({kIgnition.x - 16, kIgnition.y - 48, 0});
    fire.tick();
    const Regions after = tracker.update(fire);
    ASSERT_EQ(after.fire.size(), 1U);
    EXPECT_EQ(after.fire[0].id, before.fire[0].id);
    EXPECT_NEAR(after.fire[0].centre.x, before.fire[0].centre.x - 32, 2);
}

/// A burning window that has just moved by a part of a tile along each axis.
FireSim createMovedWindow(const Device& testDevice) {
    const FireMap map = randomMap({70, 37, 10}, 3, 0.002);
    FireSim fire(testDevice,
                 {.size = map.grid.size(), .allTransportDeltas = true, .worldOrigin = Position{}},
                 getFireContent(map));
    fire.queueWindowMove({-21, 3, 1});
    fire.tick();
    return fire;
}

TEST(Windows, ThatMovedByCellsReportAsOneThatStartedThere) {
    FireSim moved = createMovedWindow(device());
    FireSim loaded(device(), moved.snapshot());
    VisualField movedField(moved);
    VisualField loadedField(loaded);
    RegionTracker movedTracker(moved);
    RegionTracker loadedTracker(loaded);
    for (int count = 0; count < 4; ++count) {
        const FireTick expected = loaded.tick();
        const FireTick tick = moved.tick();
        EXPECT_TRUE(std::ranges::equal(tick.cells, expected.cells));
        EXPECT_TRUE(std::ranges::equal(tick.transport, expected.transport));
        movedField.update(moved);
        loadedField.update(loaded);
        EXPECT_TRUE(movedField.read() == loadedField.read());
        EXPECT_TRUE(movedTracker.update(moved) == loadedTracker.update(loaded));
    }
}

TEST(WindowsOnTheCpu, ThatMovedByCellsAreMirroredForTheRenderer) {
    const auto downloadPlanes = [](const FireSim& sim) {
        const fire::View view = fire::view(sim);
        const auto& state = *static_cast<const fire::GpuState*>(view.storage.get());
        gpu::Transfer transfer(*view.context);
        return std::array{transfer.download<std::uint16_t>(state.getCellPlane(view.params.step)),
                          transfer.download<std::uint16_t>(state.materialHigh)};
    };
    const Device cpu({.backend = Backend::Cpu});
    FireSim moved = createMovedWindow(cpu);
    for (int count = 0; count < 4; ++count) {
        moved.tick();
        EXPECT_TRUE(downloadPlanes(moved) == downloadPlanes(FireSim(cpu, moved.snapshot())));
    }
}

TEST(Windows, MayJumpBetweenTheWorldsCorners) {
    FireSim fire(
        device(),
        {.size = {20, 9, 2}, .worldOrigin = Position{-kMaxWorldCoordinate, kMaxWorldCoordinate, 0}},
        std::vector(360, cells::kBare));
    fire.queueWindowMove({kMaxWorldCoordinate, -kMaxWorldCoordinate, 0});
    const FireTick tick = fire.tick();
    ASSERT_EQ(tick.departed.size(), 1U);
    EXPECT_EQ(tick.departed[0].box,
              (Box{{-kMaxWorldCoordinate, kMaxWorldCoordinate, 0}, {20, 9, 2}}));
    EXPECT_EQ(fire.cells(), std::vector<Cell>(360));
}

TEST(Windows, HandBackWhatWasWrittenBetweenTwoMovesOfATick) {
    FireSim fire(device(), {.size = {16, 8, 1}, .worldOrigin = Position()});
    const std::vector<Cell> grass(6, cells::kGrass);
    fire.queueWindowMove({-32, 0, 0});
    fire.queueBox({{1, 2, 0}, {3, 2, 1}}, {.cells = grass});
    fire.queueWindowMove({});
    const FireTick tick = fire.tick();
    ASSERT_EQ(tick.departed.size(), 1U);
    EXPECT_EQ(tick.departed[0].box, (Box{{-31, 2, 0}, {3, 2, 1}}));
    EXPECT_EQ(tick.departed[0].cells, grass);
}

TEST(Windows, NameTheCauseOfAnInvalidMove) {
    FireSim fixed(device(), {.size = {8, 8, 1}});
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidState, {"worldOrigin"}, [&] { fixed.queueWindowMove({}); }));
    FireSim movable = createCentredWindow();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"worldOrigin.y", "1073741825"},
                          [&] { movable.queueWindowMove({0, kMaxWorldCoordinate + 1, 0}); }));
}

TEST(Checkpoints, RepeatTheSameTicksAfterEachRestore) {
    FireSim fire = createCentredWindow();
    run(fire, 10);
    const FireCheckpoint checkpoint = fire.createCheckpoint();
    const auto recordTicks = [&] {
        std::vector<TickCopy> ticks;
        run(fire, 7, [&](const FireTick& tick) { ticks.emplace_back(tick); });
        return ticks;
    };
    const std::vector<TickCopy> expected = recordTicks();
    for (int repeat = 0; repeat < 3; ++repeat) {
        fire.restoreCheckpoint(checkpoint);
        EXPECT_TRUE(recordTicks() == expected);
    }
}

TEST(Checkpoints, SurviveTicksWhoseDeltasOverflow) {
    FireSim fire = createCentredWindow();
    std::vector<std::pair<FireCheckpoint, Digest>> checkpoints;
    FireSim reference = createCentredWindow();
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        checkpoints.emplace_back(fire.createCheckpoint(), reference.digest());
        for (FireSim* solver : {&fire, &reference}) {
            solver->queueAll(randomChanges(solver->grid(), seed, 10'000 * static_cast<int>(seed)),
                             {.tick = solver->tickCount() + 2});
            solver->queueWindowMove(
                {kIgnition.x + 16 * static_cast<int>(seed) - 48, kIgnition.y - 48, 0},
                {.tick = solver->tickCount() + 3});
            solver->submit(3);
        }
    }
    while (fire.ticksInFlight() > 0)
        fire.wait();
    EXPECT_EQ(fire.digest(), reference.digest());
    for (const auto& [checkpoint, digest] : checkpoints) {
        fire.restoreCheckpoint(checkpoint);
        EXPECT_EQ(fire.digest(), digest) << checkpoint.tick();
    }
}

TEST(Checkpoints, MayFillSeveralPagesOfSlots) {
    FireSim fire(device(), randomMap({128, 64, 16}, 1, 0.05));
    std::vector<std::pair<FireCheckpoint, Digest>> checkpoints;
    for (int tick = 0; tick < 10; ++tick) {
        checkpoints.emplace_back(fire.createCheckpoint(), fire.digest());
        ASSERT_EQ(fire.tick().awakeTiles, 256U);
    }
    for (const std::size_t index : {3, 9, 0, 6}) {
        fire.restoreCheckpoint(checkpoints[index].first);
        EXPECT_EQ(fire.digest(), checkpoints[index].second);
    }
}

TEST(Checkpoints, InARingUseConstantMemory) {
    FireSim fire(device(), {.size = {64, 64, 8}});
    std::array<FireCheckpoint, 8> ring;
    std::uint64_t warmBytes = 0;
    for (std::size_t tick = 0; tick < 300; ++tick) {
        ring[tick % ring.size()] = fire.createCheckpoint();
        fire.queue({.cell = 99, .setHeat = 15});
        fire.tick();
        warmBytes = tick == 50 ? fire.memory().checkpoints : warmBytes;
    }
    EXPECT_GT(warmBytes, 0U);
    EXPECT_EQ(fire.memory().checkpoints, warmBytes);
}

TEST(Checkpoints, ReleaseTheirMemoryAfterTheLastHandle) {
    FireSim fire = createCentredWindow();
    FireCheckpoint checkpoint = fire.createCheckpoint();
    fire.tick();
    ASSERT_GT(fire.memory().checkpoints, 0U);
    checkpoint = {};
    for (int batch = 0; batch < 4; ++batch)
        run(fire, 50);
    EXPECT_EQ(fire.memory().checkpoints, 0U);
}

TEST(Checkpoints, TellListenersWhetherARestoreIsARewind) {
    FireSim fire = createCentredWindow();
    std::vector<std::pair<std::uint64_t, bool>> events;
    const Subscription subscription = fire.subscribeToRestores(
        [&](const RestoreEvent& event) { events.emplace_back(event.tick, event.isRewind); });
    const FireCheckpoint early = fire.createCheckpoint();
    run(fire, 3);
    const FireCheckpoint late = fire.createCheckpoint();
    fire.restoreCheckpoint(early);
    fire.restoreCheckpoint(late);
    EXPECT_EQ(events, (decltype(events){{0, true}, {3, false}}));
}

TEST(Checkpoints, NameTheCauseOfAnInvalidRestore) {
    FireSim fire = createCentredWindow();
    FireSim other(device(), {.size = {8, 8, 1}});
    const FireCheckpoint own = fire.createCheckpoint();
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"is empty"}, [&] { fire.restoreCheckpoint({}); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"another"},
                          [&] { fire.restoreCheckpoint(other.createCheckpoint()); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"8x8x1", "96x96x8"},
                          [&] { fire.restoreSnapshot(other.snapshot()); }));
    fire.submit(2);
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidState, {"2 in flight"}, [&] { fire.restoreCheckpoint(own); }));
}

TEST(TileDigests, DifferOnlyWhereTheGridsDo) {
    FireSim one = createCentredWindow();
    FireSim other = createCentredWindow();
    other.queue({.cell = other.grid().index(70, 9, 6), .setCell = cells::kBare});
    run(one, 2);
    run(other, 2);
    const std::vector<TileDigest> digests = one.computeTileDigests();
    std::vector<TileDigest> unequal = other.computeTileDigests();
    std::erase_if(unequal,
                  [&](const TileDigest& tile) { return std::ranges::count(digests, tile) > 0; });
    ASSERT_EQ(unequal.size(), 1U);
    EXPECT_EQ(unequal[0].box, (Box{{64, 8, 4}, {16, 8, 4}}));
}

} // namespace
} // namespace wildfire::test
