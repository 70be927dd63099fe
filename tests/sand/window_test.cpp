// The world origin and window moves.
#include "fixtures.hpp"

#include "support/expect_error.hpp"
#include "support/require_value.hpp"

#include <wildfire/sand/replay.hpp>

#include <map>

namespace wildfire::test {
namespace {

constexpr int kTile = SandTiles::kSide;

using TileStore = std::map<std::pair<int, int>, std::vector<SandWord>>;

SandSettings makeWindow(int columns, int rows, SandPoint worldOrigin) {
    return {.width = columns * kTile,
            .height = rows * kTile,
            .digests = true,
            .worldOrigin = worldOrigin};
}

std::vector<SandWord> readAllWords(const SandSim& sim) {
    return sim.words({0, 0, sim.width(), sim.height()});
}

void storeDeparted(const SandTick& tick, TileStore& store) {
    for (const auto& [rect, words] : tick.departed)
        store[{rect.x, rect.y}].assign(words.begin(), words.end());
}

/// Queues up to three moves, with strokes and writes before and after each.
void queueRandomInputs(SandSim& sim, std::mt19937& random) {
    const auto draw = [&](int bound) {
        return static_cast<int>(random() % bound);
    };
    const auto drawMaterial = [&] {
        return static_cast<SandId>(draw(static_cast<int>(sim.materials().materials.size())));
    };
    SandPoint origin = requireValue(sim.settings().worldOrigin);
    for (int input = draw(6); input > 0; --input) {
        const SandRect rect = {draw(sim.width() - 40), draw(sim.height() - 40), 40, 1 + draw(40)};
        const std::size_t cellCount = sand::getCellCount(rect);
        const int kind = draw(8);
        const int reach = draw(10) == 0 ? 9 : 1;
        if (kind < 2) {
            origin = {origin.x + (kTile * (draw((2 * reach) + 1) - reach)),
                      origin.y + (kTile * (draw((2 * reach) + 1) - reach))};
            sim.queueWindowMove(origin);
        } else if (kind == 2) {
            sim.queueRect(rect, std::vector(cellCount, drawMaterial()));
        } else if (kind == 3) {
            sim.queueWords(
                rect,
                std::vector(cellCount, sand::packWord(0x2300 | std::max<int>(drawMaterial(), 1),
                                                      static_cast<std::uint32_t>(random()))));
        } else {
            sim.queue({.material = drawMaterial(),
                       .from = {draw(sim.width()), draw(sim.height())},
                       .radius = draw(25),
                       .percent = 70});
        }
    }
}

TEST(SandWindow, WindowsOfAnySizeAndOriginAgreeOnWhatLiesInsideBoth) {
    constexpr int kFar = SandSettings::kMaxWorldCoordinate;
    const auto run = [](int columns, SandPoint origin) {
        SandSim sim(Device(), makeWindow(columns, 4, origin));
        const SandRect jar = {-kFar + 70 - origin.x, kFar - 40 - origin.y, 60, 50};
        sim.queue(makeBoxStroke(kSandWall, jar));
        sim.queueRect({jar.x + 1, jar.y + 1, 58, 48}, makeRandomSand(58, 48, makeInertSet()).cells);
        runSand(sim, 60);
        return sim.words(jar);
    };
    EXPECT_EQ(run(3, {-kFar + 64, kFar - 64}), run(6, {-kFar, kFar - 96}));
}

TEST(SandWindow, AWindowAtZeroHasTheCellsOfAGridWithoutOne) {
    SandMap map = makeRandomSand(96, 64, SandMaterials::standard());
    SandSim plain(Device(), map);
    map.settings.worldOrigin = SandPoint{};
    SandSim window(Device(), map);
    runSand(plain, 20);
    runSand(window, 20);
    EXPECT_EQ(readAllWords(window), readAllWords(plain));
}

/// The oracle is a new solver in the new window, whose cells the test copies.
TEST(SandWindow, AMoveKeepsTheOverlapAndHandsOverTheRest) {
    SandMap map = makeRandomSand(4 * kTile, 3 * kTile, SandMaterials::standard());
    map.settings = makeWindow(4, 3, {-64, 32});
    const Device device;
    SandSim sim(device, map);
    for (const SandPoint step : {SandPoint{1, 0}, {1, -1}, {0, 1}, {-3, -1}, {1, 2}, {40, 0}}) {
        sim.queue({.material = sim.materials().id("water"), .from = {60, 40}, .radius = 45});
        runSand(sim, 5);
        sand::State expected = sand::decodeState(sim.snapshot());
        const SandPoint before = requireValue(expected.settings.worldOrigin);
        const SandPoint after = {before.x + (step.x * kTile), before.y + (step.y * kTile)};
        const std::vector<SandWord> oldWords = readAllWords(sim);
        std::ranges::fill(expected.words, 0);
        std::ranges::fill(expected.states, 0);
        TileStore expectedStore;
        for (int index = 0; index < std::ssize(oldWords); ++index) {
            const SandPoint cell = {index % sim.width(), index / sim.width()};
            const SandPoint moved = {cell.x + before.x - after.x, cell.y + before.y - after.y};
            if (moved.x >= 0 && moved.x < sim.width() && moved.y >= 0 && moved.y < sim.height()) {
                const int target = (moved.y * sim.width()) + moved.x;
                expected.words[target] = sand::getCellWord(oldWords[index]);
                expected.states[target] = sand::getStateWord(oldWords[index]);
            } else {
                expectedStore[{before.x + (cell.x / kTile * kTile),
                               before.y + (cell.y / kTile * kTile)}]
                    .push_back(oldWords[index]);
            }
        }
        expected.settings.worldOrigin = after;
        SandSim oracle(device, sand::encodeState(expected), {.sleep = false});

        sim.queueWindowMove(after);
        const SandTick tick = sim.tick();
        TileStore store;
        storeDeparted(tick, store);
        EXPECT_TRUE(store == expectedStore);
        EXPECT_EQ(tick.previousWorldOrigin, before);
        EXPECT_EQ(tick.worldOrigin, after);
        EXPECT_EQ(tick.digest, oracle.tick().digest);
        runSand(sim, 9);
        runSand(oracle, 9);
        ASSERT_EQ(readAllWords(sim), readAllWords(oracle));
        EXPECT_EQ(sim.counts(), oracle.counts());
        EXPECT_TRUE(sim.computeTileDigests() == oracle.computeTileDigests());
    }
}

/// Stepping does not depend on where tiles are stored.
TEST(SandWindow, AWindowThatWrapsInStorageStepsLikeAGridWithoutOne) {
    SandMap map = makeRandomSand(3 * kTile, 3 * kTile, SandMaterials::classic());
    SandSim plain(Device(), map);
    map.settings.worldOrigin = SandPoint{3 * kTile, -3 * kTile};
    SandSim window(Device(), map);
    runSand(plain, 40);
    runSand(window, 40);
    EXPECT_EQ(window.cells(), plain.cells()); // The classic patterns use no random number.
    EXPECT_EQ(window.cells({40, 50, 40, 30}), plain.cells({40, 50, 40, 30}));
}

TEST(SandWindow, EachInputRefersToTheWindowAtItsPointInTheTick) {
    SandSim sim(Device(), makeWindow(2, 1, {}));
    const auto paintWall = [&](int x) {
        sim.queue({.material = kSandWall, .from = {x, 0}});
    };
    paintWall(1);  // Departs.
    paintWall(34); // Departs in the second move only.
    sim.queueWindowMove({32, 0});
    paintWall(35);
    paintWall(64); // Outside the window at this point.
    sim.queueWindowMove({96, 0});
    paintWall(5);
    TileStore store;
    storeDeparted(sim.tick(), store);

    std::vector<int> departedWalls;
    for (const auto& [corner, words] : store) {
        for (int x = 0; x < kTile; ++x) {
            if (words[x] != 0)
                departedWalls.push_back(corner.first + x);
        }
    }
    EXPECT_EQ(departedWalls, (std::vector{1, 34, 67}));
    EXPECT_EQ(sim.counts()[kSandWall], 1U);
    EXPECT_EQ(sim.cell(5, 0), kSandWall);

    sim.queueWindowMove({0, 0});
    sim.queueWindowMove({96, 0});
    EXPECT_TRUE(sim.tick().departed.empty());
    EXPECT_EQ(sim.cell(5, 0), kSandWall);
}

TEST(SandWindow, StoredTilesReturnWithTheirShadeAndAge) {
    SandSim sim(Device(), makeWindow(1, 1, {}));
    const auto stone = static_cast<SandWord>(sim.materials().id("stone") | 0x5700);
    sim.queueWords({3, 4, 3, 1}, std::array<SandWord, 3>{stone, 0, stone});
    sim.tick();
    const std::vector<SandWord> original = readAllWords(sim);
    EXPECT_EQ(std::ranges::count(original, stone), 2);

    TileStore store;
    sim.queueWindowMove({0, -32});
    storeDeparted(sim.tick(), store);
    sim.queueWindowMove({0, 0});
    sim.queueWords({0, 0, kTile, kTile}, store.at({0, 0}));
    sim.tick();
    EXPECT_EQ(readAllWords(sim), original);
}

TEST(SandWindow, AMoveWakesOnlyTheEdgesAndWhatEnters) {
    SandSim sim(Device(), makeWindow(16, 16, {}));
    ASSERT_EQ(runSand(sim, 6), 0U);
    sim.queueWindowMove({32, 0});
    EXPECT_EQ(sim.tick().changed.count(), 60);
    EXPECT_EQ(runSand(sim, 6), 0U);
}

TEST(SandWindow, RestoresAndSavesCrossMoves) {
    const Device device;
    SandSim sim(device, makeWindow(4, 3, {64, -32}));
    std::mt19937 random(5);
    struct Kept {
        SandCheckpoint checkpoint;
        SandSnapshot snapshot;
    };
    std::vector<Kept> kept;
    for (int round = 0; round < 25; ++round) {
        queueRandomInputs(sim, random);
        kept.push_back({sim.createCheckpoint(), sim.snapshot()});
        runSand(sim, 1 + (round % 3));
        queueRandomInputs(sim, random);
        sim.tick();
        const Kept& target = kept[random() % kept.size()];
        if (round % 5 == 4)
            sim.restoreSnapshot(target.snapshot);
        else
            sim.restoreCheckpoint(target.checkpoint);
        ASSERT_TRUE(sim.snapshot() == target.snapshot) << "round " << round;
        SandSim oracle(device, target.snapshot, {.sleep = false});
        EXPECT_EQ(sim.digest(), oracle.digest());
        EXPECT_EQ(sim.counts(), oracle.counts());
        runSand(sim, 6);
        runSand(oracle, 6);
        ASSERT_EQ(sim.digest(), oracle.digest()) << "round " << round;
    }
}

TEST(SandWindow, ARecordedRunReplays) {
    const Device device;
    SandSim sim(device, makeWindow(3, 2, {-32, 0}));
    const SandRecorder recorder(sim);
    std::mt19937 random(2);
    for (int tick = 0; tick < 30; ++tick) {
        queueRandomInputs(sim, random);
        sim.tick();
    }
    const ReplayResult result = replaySand(device, recorder.log());
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, sim.digest());
}

TEST(SandWindow, RejectsInvalidWindowsAndWords) {
    constexpr auto kInvalid = ErrorCode::InvalidArgument;
    const Device device;
    EXPECT_TRUE(failsWith(kInvalid, {"40x32", "multiples of 32"}, [&] {
        SandSim(device, {.width = 40, .height = 32, .worldOrigin = SandPoint{}});
    }));
    SandSim plain(device, {.width = 32, .height = 32});
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"worldOrigin"},
                          [&] { plain.queueWindowMove({32, 0}); }));
    SandSim sim(device, makeWindow(1, 1, {}));
    EXPECT_TRUE(
        failsWith(kInvalid, {"16,0", "multiples of 32"}, [&] { sim.queueWindowMove({16, 0}); }));
    EXPECT_TRUE(
        failsWith(kInvalid, {"worldOrigin.y"}, [&] { sim.queueWindowMove({0, (1 << 30) + 32}); }));
    EXPECT_TRUE(failsWith(kInvalid, {"1,2", "0x0100"},
                          [&] { sim.queueWords({1, 2, 1, 1}, std::array<SandWord, 1>{0x100}); }));
    EXPECT_TRUE(
        failsWith(kInvalid, {"no world origin"}, [&] { sim.restoreSnapshot(plain.snapshot()); }));

    sand::State state = sand::decodeState(plain.snapshot());
    state.paints.emplace_back(sand::makeMovePaint({}), Schedule{.tick = 1});
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"worldOrigin"}, [&] { inspect(sand::encodeState(state)); }));
}

TEST(SandBackends, AgreeWhileTheWindowMovesAndRollsBack) {
    const auto observe = [](const Device& device) {
        SandSim sim(device, makeWindow(6, 5, {-96, 64}));
        std::mt19937 random(1);
        std::vector<std::uint64_t> observed;
        TileStore store;
        SandCheckpoint checkpoint;
        for (int round = 0; round < 40; ++round) {
            if (round % 7 == 0)
                checkpoint = sim.createCheckpoint();
            if (round % 7 == 5)
                sim.restoreCheckpoint(checkpoint);
            if (round == 17)
                sim.queueMaterials(makeInertSet());
            if (round == 29 || round == 36)
                sim.queueMaterials(round == 29 ? SandMaterials::classic() : makeInertSet());
            queueRandomInputs(sim, random);
            sim.submit(1 + (round % 6));
            while (sim.ticksInFlight() > 0) {
                const SandTick tick = sim.wait();
                storeDeparted(tick, store);
                observed.insert(observed.end(), {requireValue(tick.digest).value, tick.awakeTiles,
                                                 tick.changed.bits.front()});
            }
            std::ranges::copy(sim.counts(), std::back_inserter(observed));
        }
        return std::pair(observed, store);
    };
    const auto expected = observe(createVulkanDevice());
    for (const Device& device : createCpuVariants()) {
        const auto [observed, store] = observe(device);
        EXPECT_EQ(std::ranges::mismatch(observed, expected.first).in1 - observed.begin(),
                  std::ssize(observed));
        EXPECT_TRUE(store == expected.second) << device.info().name;
    }
}

} // namespace
} // namespace wildfire::test
