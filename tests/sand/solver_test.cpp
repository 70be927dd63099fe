// Strokes, reports, sleep, ticks in flight, saves and replays.
#include "fixtures.hpp"

#include "gpu/context.hpp"
#include "sand/gpu/kernels.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"

#include <wildfire/sand/replay.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace wildfire::test {
namespace {

/// The classic materials without patterns, so that no cell moves.
SandMaterials makeStaticSet() {
    return {.materials = SandMaterials::classic().materials};
}

TEST(SandStrokes, RoundBrushCoversCellsWithinItsRadius) {
    const Device device;
    const SandSettings settings = {.width = 71, .height = 45, .materials = makeStaticSet()};
    for (const SandPoint to : {SandPoint{20, 10}, {90, 37}, {-16000, 9000}}) {
        SandSim sim(device, settings);
        sim.queue({.material = 2, .from = {20, 10}, .to = to, .radius = 4});
        sim.tick();
        const std::vector<SandId> cells = sim.cells();
        const double dx = to.x - 20;
        const double dy = to.y - 10;
        for (int index = 0; index < std::ssize(cells); ++index) {
            const auto [y, x] = std::div(index, 71);
            const double along = std::clamp((((x - 20) * dx) + ((y - 10) * dy)) /
                                                std::max((dx * dx) + (dy * dy), 1.0),
                                            0.0, 1.0);
            const double distance = std::hypot(x - 20 - (along * dx), y - 10 - (along * dy));
            EXPECT_TRUE(cells[index] == 2 ? distance <= 4.5 : distance > 4.4) << x << "," << y;
        }
    }
}

TEST(SandStrokes, ApplyInKeyOrder) {
    SandSim sim(Device(), {.width = 71, .height = 45, .materials = makeStaticSet()});
    SandStroke spray = makeBoxStroke(2, {-5, -5, 99, 99});
    spray.percent = 30;
    spray.onlyEmpty = true;
    sim.queue(spray, {.key = 3});
    sim.queue(makeBoxStroke(kSandEmpty, {0, 0, 40, 45}), {.key = 2});
    sim.queue(makeBoxStroke(kSandWall, {0, 0, 71, 45}), {.key = 1});
    sim.tick();
    EXPECT_EQ(sim.counts()[kSandWall], 31U * 45);
    EXPECT_NEAR(static_cast<double>(sim.counts()[2]), 0.3 * 40 * 45, 60);
    EXPECT_EQ(sim.cells({39, 31, 3, 2}).back(), kSandWall);
}

TEST(SandStrokes, PaintingAndErasingInOneTickChangesNoTile) {
    SandSim sim(Device(), {.width = 71, .height = 45, .materials = makeStaticSet()});
    EXPECT_EQ(runSand(sim, 4), 0U);
    sim.queue(makeBoxStroke(2, {20, 20, 30, 20}));
    sim.queue(makeBoxStroke(kSandEmpty, {0, 0, 71, 45}));
    const SandTick tick = sim.tick();
    EXPECT_EQ(tick.changed.count(), 0);
    EXPECT_EQ(tick.awakeTiles, 0U);
}

TEST(SandStrokes, LargeBatchIsAppliedCompletely) {
    SandSim sim(Device(), {.width = 16, .height = 2, .materials = makeStaticSet()});
    std::vector<SandStroke> strokes(70'000, {.material = kSandWall, .from = {3, 1}});
    strokes.front().from = {9, 0};
    strokes.back().material = 2;
    sim.queueAll(strokes);
    EXPECT_EQ(sim.tick().strokes.size(), strokes.size());
    EXPECT_EQ(sim.cell(9, 0), kSandWall);
    EXPECT_EQ(sim.cell(3, 1), 2);
}

TEST(SandSolver, RejectsInvalidCallsWithoutEffect) {
    const Device device;
    SandSim sim(device, {.width = 8, .height = 8, .materials = makeStaticSet()});
    sim.tick();
    const auto rejects = [](std::string_view fragment, const std::function<void()>& call) {
        return failsWith(ErrorCode::InvalidArgument, {fragment}, call);
    };
    EXPECT_TRUE(rejects("material", [&] { sim.queueAll({{{.material = 1}, {.material = 3}}}); }));
    EXPECT_TRUE(rejects("radius", [&] { sim.queue({.radius = -1}); }));
    EXPECT_TRUE(rejects("percent", [&] { sim.queue({.percent = 101}); }));
    EXPECT_TRUE(rejects("length", [&] { sim.queue({.to = SandPoint{20000, 0}}); }));
    EXPECT_TRUE(rejects("has started", [&] { sim.queue({}, {.tick = 1}); }));
    EXPECT_TRUE(rejects("\"empty\" and \"wall\"", [&] { sim.queueMaterials({}); }));
    EXPECT_TRUE(rejects("sides of 0 or more", [&] { sim.cells({0, 0, -1, 1}); }));
    EXPECT_TRUE(rejects("width", [&] { SandSim(device, {.width = 0}); }));
    EXPECT_TRUE(rejects("64 cells", [&] { SandSim(device, sim.settings(), {{kSandWall}}); }));
    EXPECT_TRUE(rejects("material 9",
                        [&] { SandSim(device, sim.settings(), std::vector<SandId>(64, 9)); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"no tick"}, [&] { sim.wait(); }));
    EXPECT_EQ(sim.tick().changed.count(), 0);
}

TEST(SandSolver, ListenerCannotTick) {
    SandSim sim(Device(), {.width = 8, .height = 8, .materials = makeStaticSet()});
    const Subscription subscription = sim.subscribe([&](const SandTick&) { sim.tick(); });
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"listener"}, [&] { sim.tick(); }));
}

TEST(SandSolver, ReadsBackAnyRectangleOfALargeGrid) {
    // It goes to the device and back in several bands.
    const SandMap map = makeRandomSand(4231, 1100, SandMaterials::standard());
    const SandSim sim(Device(), map);
    EXPECT_TRUE(sim.cells() == map.cells);
    for (const SandRect rect : {SandRect{0, 0, 1, 1100}, SandRect{223, 31, 290, 70},
                                SandRect{4230, 1099, 1, 1}, SandRect{4000, 900, 231, 200}}) {
        std::vector<SandId> expected;
        for (std::ptrdiff_t y = rect.y; y < rect.y + rect.height; ++y) {
            const auto first = map.cells.begin() + (y * map.settings.width) + rect.x;
            expected.insert(expected.end(), first, first + rect.width);
        }
        EXPECT_TRUE(sim.cells(rect) == expected) << "at " << rect.x << ", " << rect.y;
    }
}

TEST(SandSolver, SleepChangesNoResultAndChangedTilesAreExact) {
    const Device device;
    for (const SandMaterials& set : {SandMaterials::standard(), SandMaterials::classic()}) {
        SandSettings settings = {.width = 161, .height = 96, .materials = set, .digests = true};
        SandSim sleeping(device, settings);
        settings.sleep = false;
        SandSim alwaysAwake(device, settings);
        // Small strokes at tile corners, far enough apart in time for the tiles to sleep.
        for (int strokeIndex = 0; strokeIndex < 12; ++strokeIndex) {
            const auto material = static_cast<SandId>((strokeIndex * 7 + 2) % set.materials.size());
            const SandStroke stroke = {
                .material = material,
                .from = {(32 * (strokeIndex % 6)) - (strokeIndex / 6), 31 + (strokeIndex % 2)},
                .radius = strokeIndex % 4};
            for (SandSim* sim : {&sleeping, &alwaysAwake})
                sim->queue(stroke, {.tick = 10 + (std::uint64_t{25} * strokeIndex)});
        }

        std::vector<SandWord> before = readCellWords(sleeping);
        std::uint32_t awake = 0;
        for (int tick = 1; tick <= 400; ++tick) {
            const SandTick report = sleeping.tick();
            ASSERT_EQ(report.digest, alwaysAwake.tick().digest) << "tick " << tick;
            awake += report.awakeTiles;
            if (tick % 10 > 1)
                continue;
            const std::vector<SandWord> after = readCellWords(sleeping);
            std::set<std::pair<int, int>> changed;
            for (int index = 0; index < std::ssize(after); ++index) {
                if (after[index] != before[index])
                    changed.emplace(index % 161 / 32, index / 161 / 32);
            }
            before = after;
            if (tick % 10 == 0)
                continue;
            ASSERT_EQ(report.changed.rects().size(), changed.size()) << "tick " << tick;
            for (const auto& [column, row] : changed)
                ASSERT_TRUE(report.changed.contains(column, row));
        }
        EXPECT_LT(awake, 400U * 7 * 4 * 4 / 5) << "too little slept for the test to tell";
    }
}

TEST(SandSolver, LowChancePatternKeepsItsTileAwake) {
    SandMaterials set = makeStaticSet();
    set.patterns = {{"s./.. > ../s.", 0.02}};
    SandSim sim(Device(), {.width = 70, .height = 8, .materials = set});
    sim.queue({.material = 2, .from = {32, 0}});
    EXPECT_EQ(runSand(sim, 2000), 0U);
    EXPECT_EQ(sim.cell(32, 7), 2);
}

TEST(SandSolver, NewSetRemapsCellsByName) {
    SandMaterials set = makeStaticSet();
    set.materials.push_back({.name = "clay", .symbol = U'c'});
    SandSim sim(Device(), {.width = 3, .height = 2, .materials = set}, {{1, 2, 3, 0, 0, 0}});
    EXPECT_EQ(runSand(sim, 8), 0U);
    set.materials.erase(set.materials.begin() + 2);
    set.materials[2].phase = SandPhase::Powder;
    sim.queueMaterials(set);
    const SandTick tick = sim.tick();
    ASSERT_NE(tick.newMaterials, nullptr);
    EXPECT_EQ(*tick.newMaterials, sim.materials());
    runSand(sim, 20);
    EXPECT_EQ(sim.cells(), (std::vector<SandId>{1, 0, 0, 0, 0, 2}));
}

// The kernel cache evicts kernels that have no other owner.
TEST(SandVulkan, HoldsTheKernelOfANewSetWhileItsTickIsInFlight) {
    const Device device = createVulkanDevice();
    SandSim sim(device, makeRandomSand(8, 8, makeStaticSet()));
    const sand::KernelPointer renumber = sand::getRenumberKernel(*gpu::getContext(device));
    const long otherHolders = renumber.use_count();
    sim.queueMaterials(makeStaticSet());
    sim.submit();
    EXPECT_GT(renumber.use_count(), otherHolders);
}

TEST(SandVulkan, BatchedAndPolledTicksMatchSingleTicks) {
    const FaultyDevice faulty;
    const SandMap map = makeRandomSand(70, 50, SandMaterials::standard());
    const auto recordInBatches = [&](int batchSize) {
        SandSim sim(faulty.device(), map.settings, map.cells);
        queueMixedChanges(sim);
        const SandRecorder recorder(sim);
        while (sim.tickCount() < 240) {
            sim.submit(batchSize);
            sim.submit(batchSize);
            faulty.faults().stallsFences = true;
            const int waits = faulty.faults().waits;
            EXPECT_FALSE(sim.poll());
            EXPECT_EQ(faulty.faults().waits, waits);
            faulty.faults().stallsFences = false;
            while (sim.ticksInFlight() > 0)
                sim.wait();
        }
        return std::pair(recorder.log(), sim.digest());
    };
    const auto expected = recordInBatches(1);
    EXPECT_TRUE(recordInBatches(3) == expected);
    EXPECT_TRUE(recordInBatches(60) == expected);
}

TEST(SandVulkan, FailedSubmitKeepsChangesQueued) {
    const FaultyDevice faulty;
    SandSim sim(faulty.device(), makeRandomSand(70, 50, SandMaterials::standard()));
    sim.queue({.material = kSandWall});
    faulty.faults().allocationsLeft = 0;
    EXPECT_TRUE(failsWith(ErrorCode::OutOfMemory, {}, [&] { sim.submit(2); }));
    faulty.faults() = {};
    EXPECT_EQ(sim.tickCount(), 0U);
    EXPECT_EQ(sim.tick().strokes.size(), 1U);
}

TEST(SandSaves, ContinueExactlyFromOddAndEvenTicksWithChangesQueued) {
    const Device device;
    for (const int ticks : {13, 14}) {
        SandSim original(device, makeRandomSand(45, 38, SandMaterials::standard()));
        runSand(original, ticks);
        queueMixedChanges(original);
        const Save save = decodeSave(encodeSave({.sand = original.snapshot()}));
        SandSim loaded(device, save.sand.value_or(SandSnapshot()));
        EXPECT_EQ(inspect(loaded.snapshot()).map.cells, original.cells());
        runSand(original, 500);
        runSand(loaded, 500);
        EXPECT_EQ(loaded.snapshot(), original.snapshot());
    }
}

TEST(SandSaves, DamageIsABadFile) {
    SandSim sim(Device(), makeRandomSand(5, 4, SandMaterials::classic()));
    sim.queue({.material = 2});
    const SandSnapshot intact = sim.snapshot();
    for (std::size_t index = 0; index < intact.bytes.size(); ++index) {
        SandSnapshot damaged = intact;
        damaged.bytes[index] ^= std::byte{0x85};
        try {
            EXPECT_EQ(inspect(damaged).map.cells.size(), 20U);
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::BadFile) << error.what();
        }
        damaged.bytes.resize(index);
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {}, [&] { inspect(damaged); }));
    }
}

TEST(SandSaves, NewerVersionIsReported) {
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"newer"}, [] { inspect(SandSnapshot{{std::byte{5}}}); }));
}

TEST(SandSaves, ReplayMatchesUpToTheFirstAlteredTick) {
    const Device device;
    SandMap map = makeRandomSand(45, 38, SandMaterials::standard());
    map.settings.digests = true;
    SandSim sim(device, map);
    queueMixedChanges(sim);
    sim.submit(5);
    const SandRecorder recorder(sim);
    runSand(sim, 120);

    ReplayLog log = decodeLog(encodeLog(recorder.log()));
    const ReplayResult same = replaySand(device, log, {.sleep = false});
    EXPECT_FALSE(same.difference);
    EXPECT_EQ(same.tick, 125U);
    EXPECT_EQ(same.digest, sim.digest());

    log.sandTicks.at(19 - 6).calls.clear();
    const ReplayResult different = replaySand(device, log);
    EXPECT_TRUE(different.difference);
    EXPECT_EQ(different.tick, 19U);
}

TEST(SandPinned, FilesOfVersion1StillOpen) {
    const std::filesystem::path directory = std::filesystem::path(SAND_TEST_DIRECTORY) / "version1";
    for (const Device& device : createAllBackends()) {
        SCOPED_TRACE(device.info().name);
        const ReplayResult result = replaySand(device, readLog(directory / "play.wfr"));
        EXPECT_FALSE(result.difference);
        EXPECT_EQ(result.tick, 125U);

        SandSim sim(device, readSave(directory / "play.wfs").sand.value_or(SandSnapshot()));
        EXPECT_EQ(sim.digest(), result.digest);
        runSand(sim, 100);
        EXPECT_EQ(sim.digest().hex(), "cc55b51eb7b4b421");
    }
}

} // namespace
} // namespace wildfire::test
