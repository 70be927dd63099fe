// Checkpoints and restores in place.
#include "fixtures.hpp"

#include "support/restore_check.hpp"

#include <wildfire/error.hpp>
#include <wildfire/sand/replay.hpp>

namespace wildfire::test {
namespace {

/// The tiles whose cell words differ, row by row.
std::vector<SandRect> findDifferingTiles(const SandSim& sim, std::span<const SandWord> before) {
    const std::vector<SandWord> after = readCellWords(sim);
    SandTiles tiles = {sim.width(), sim.height()};
    std::vector<std::uint32_t> bits((tiles.columns() * tiles.rows() / 32) + 1);
    for (int index = 0; index < std::ssize(after); ++index) {
        const int tile = (index / sim.width() / SandTiles::kSide * tiles.columns()) +
                         (index % sim.width() / SandTiles::kSide);
        bits[tile / 32] |= (before[index] != after[index] ? 1U : 0U) << (tile % 32);
    }
    tiles.bits = bits;
    return tiles.rects();
}

/// The Subject of checkRandomRestores. Most of its grid sleeps.
class RandomlyPaintedSand {
public:
    explicit RandomlyPaintedSand(const Device& device, bool sleep = true)
        : sim(device, {.width = 290, .height = 139, .sleep = sleep}) {}

    std::uint64_t tickCount() const { return sim.tickCount(); }
    SandCheckpoint createCheckpoint() { return sim.createCheckpoint(); }

    void restoreCheckpoint(const SandCheckpoint& checkpoint) {
        const sand::State before = sand::decodeState(sim.snapshot());
        const std::vector<SandWord> wordsBefore = readCellWords(sim);
        std::vector<SandRect> changedTiles;
        sim.restoreCheckpoint(checkpoint, changedTiles);
        // A change of set reports all tiles, also where the two sets are equal.
        if (changedTiles.size() != kTileCount) {
            EXPECT_TRUE(before.settings.materials == sim.materials());
            EXPECT_EQ(changedTiles, findDifferingTiles(sim, wordsBefore));
        }
    }

    /// Covers the cells, the tick, the material set and the queue.
    std::pair<std::uint64_t, std::size_t> getState() const {
        const std::vector<std::byte> bytes = sim.snapshot().bytes;
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        return {sim.digest().value, std::hash<std::string_view>()(text)};
    }

    void step(std::uint32_t seed) {
        std::mt19937 random(seed);
        const auto draw = [&](int bound) {
            return static_cast<int>(random() % bound);
        };
        const auto drawSchedule = [&] {
            return Schedule{.tick = tickCount() + 1 + draw(3), .key = random() % 2};
        };
        const SandRect rect = {draw(250), draw(130), 1 + draw(40), 1 + draw(9)};
        const SandStroke stroke = {.material = static_cast<SandId>(draw(kQueuedIdCount)),
                                   .from = {rect.x, rect.y},
                                   .radius = draw(6)};
        if (draw(3) == 0)
            sim.queue(stroke, drawSchedule());
        if (draw(6) == 0) {
            std::vector<SandId> cells(sand::getCellCount(rect));
            std::ranges::generate(cells, [&] { return static_cast<SandId>(draw(kQueuedIdCount)); });
            sim.queueRect(rect, cells, drawSchedule());
        }
        if (draw(50) == 0) {
            SandMaterials set =
                draw(2) == 0 ? makeInertSet(SandMaterials::standard1()) : SandMaterials::standard();
            set.materials.push_back({.name = "clay", .symbol = U'é'});
            std::swap(set.materials[2], set.materials[2 + draw(9)]);
            sim.queueMaterials(set, drawSchedule());
        }
        awakeTileCounts.push_back(sim.tick().awakeTiles);
    }

    SandSim sim;
    std::vector<std::uint32_t> awakeTileCounts;

private:
    static constexpr std::size_t kTileCount = 50;
    static constexpr int kQueuedIdCount = 30;
};

TEST(SandCheckpointsProperty, RandomRestoresMatchAnUninterruptedRunOnBothBackends) {
    const Device cpu({.backend = Backend::Cpu, .threadCount = 2});
    const Device vulkan = createVulkanDevice();
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        std::vector<std::vector<std::uint32_t>> awakeTileCounts;
        for (const Device& device : {cpu, vulkan}) {
            SCOPED_TRACE(device.info().name + ", seed " + std::to_string(seed));
            RandomlyPaintedSand uninterrupted(cpu, seed != 3);
            RandomlyPaintedSand restored(device, seed != 3);
            const SandRecorder recorder(restored.sim);
            ASSERT_NO_FATAL_FAILURE(checkRandomRestores(uninterrupted, restored, seed, 50));
            awakeTileCounts.push_back(restored.awakeTileCounts);

            const ReplayResult replayed = replaySand(cpu, recorder.log());
            EXPECT_FALSE(replayed.difference);
            EXPECT_EQ(replayed.digest, uninterrupted.sim.digest());
        }
        EXPECT_EQ(awakeTileCounts[0], awakeTileCounts[1]);
    }
}

TEST(SandCheckpoints, AreCreatedBetweenSubmissionsInFlight) {
    // Its checkpoints fill several pages of slots.
    const SandMap map = makeRandomSand(520, 390, SandMaterials::standard());
    SandSim sim(Device(), map);
    SandSim reference(Device({.backend = Backend::Cpu}), map);
    std::vector<std::pair<SandCheckpoint, Digest>> checkpoints;
    for (int count = 0; count < 7; ++count) {
        checkpoints.emplace_back(sim.createCheckpoint(), reference.digest());
        sim.submit(3);
        runSand(reference, 3);
    }
    EXPECT_THROW(sim.restoreCheckpoint(checkpoints[0].first), Error);
    while (sim.ticksInFlight() > 0)
        sim.wait();
    for (const int index : {3, 6, 0, 5, 1, 2, 4}) {
        sim.restoreCheckpoint(checkpoints[index].first);
        EXPECT_EQ(sim.digest(), checkpoints[index].second);
        runSand(sim, 21 - (3 * index));
        EXPECT_EQ(sim.digest(), reference.digest());
    }
}

TEST(SandCheckpoints, CoverALongSubmissionFromRest) {
    SandSim sim(Device(), {.width = 400, .height = 400});
    ASSERT_EQ(runSand(sim, 5), 0U);
    const SandCheckpoint checkpoint = sim.createCheckpoint();
    const Digest expected = sim.digest();
    sim.tick();
    EXPECT_EQ(sim.memory().checkpoints, 0U);
    sim.queue({.material = sim.materials().id("sand"), .from = {32, 31}});
    runSand(sim, 5);
    runSand(sim, 200);
    sim.restoreCheckpoint(checkpoint);
    EXPECT_EQ(sim.digest(), expected);
    EXPECT_EQ(runSand(sim, 4), 0U);
}

TEST(SandCheckpoints, SnapshotIsRestoredInPlaceAndUndone) {
    const Device device;
    SandMap map = makeRandomSand(70, 50, makeInertSet());
    map.settings.seed = 9;
    SandSim source(device, map);
    runSand(source, 7);
    queueMixedChanges(source);
    SandSim sim(device, makeRandomSand(70, 50, SandMaterials::classic()));
    std::vector<std::pair<std::uint64_t, bool>> events;
    const Subscription subscription = sim.subscribeToRestores(
        [&](const RestoreEvent& event) { events.emplace_back(event.tick, event.isRewind); });
    runSand(sim, 2);
    const SandCheckpoint checkpoint = sim.createCheckpoint();
    const SandSnapshot original = sim.snapshot();

    sim.restoreSnapshot(source.snapshot());
    runSand(sim, 110);
    runSand(source, 110);
    EXPECT_TRUE(sim.snapshot() == source.snapshot());

    sim.restoreCheckpoint(checkpoint);
    SandSim expected(device, original);
    runSand(sim, 9);
    runSand(expected, 9);
    EXPECT_TRUE(sim.snapshot() == expected.snapshot());
    sim.restoreCheckpoint(checkpoint);
    EXPECT_EQ(events, (decltype(events){{7, false}, {2, false}, {2, true}}));
}

TEST(SandCheckpoints, InvalidRestoresAreRejected) {
    const Device device;
    SandSim sim(device, {.width = 8, .height = 8});
    SandSim other(device, {.width = 9, .height = 8});
    EXPECT_THROW(sim.restoreCheckpoint({}), Error);
    EXPECT_THROW(sim.restoreCheckpoint(other.createCheckpoint()), Error);
    EXPECT_THROW(sim.restoreSnapshot(other.snapshot()), Error);
    EXPECT_THROW(sim.restoreSnapshot({}), Error);
}

TEST(SandCheckpoints, MemoryIsFlatAndThenReleased) {
    SandSim sim(Device(), makeRandomSand(64, 64, SandMaterials::standard()));
    std::uint64_t steadyBytes = 0;
    std::array<SandCheckpoint, 4> checkpoints;
    for (std::size_t tick = 0; tick < 200; ++tick) {
        checkpoints.at(tick % checkpoints.size()) = sim.createCheckpoint();
        sim.tick();
        if (tick == 10)
            steadyBytes = sim.memory().checkpoints;
    }
    EXPECT_GT(steadyBytes, 0U);
    EXPECT_LE(sim.memory().checkpoints, steadyBytes * 3 / 2);
    checkpoints = {};
    runSand(sim, 130);
    sim.tick();
    EXPECT_EQ(sim.memory().checkpoints, 0U);
}

} // namespace
} // namespace wildfire::test
