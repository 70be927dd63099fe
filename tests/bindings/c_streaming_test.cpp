// Box writes, window moves and checkpoints through C.
#include <wildfire/fire.hpp>
#include <wildfire/wildfire.h>

#include <gmock/gmock.h>

#include <vector>

namespace wildfire::test {
namespace {

class CStreaming : public testing::Test {
protected:
    static constexpr WfSize kSize = {32, 8, 4};
    static constexpr WfPosition kOrigin = {-16, 8, 0};
    static constexpr std::uint16_t kGrassBits = cells::kGrass.bits();
    static constexpr std::uint16_t kTimberBits = cells::kTimber.bits();

    void SetUp() override {
        expectSuccess(wfDeviceCreate(nullptr, &device));
        fire = createLawn(makeWindowSettings());
    }

    void TearDown() override {
        wfFireDestroy(fire);
        expectSuccess(wfDeviceDestroy(device));
    }

    static void expectSuccess(WfResult result) { EXPECT_EQ(result, WF_OK) << wfLastError(); }

    static void expectError(WfResult result, WfResult expected, const char* fragment) {
        EXPECT_EQ(result, expected);
        EXPECT_THAT(wfLastError(), testing::HasSubstr(fragment));
    }

    static WfFireSettings makeWindowSettings() {
        WfFireSettings settings = {};
        expectSuccess(wfDefaultFireSettings(&settings, sizeof settings));
        settings.worldOrigin = kOrigin;
        settings.hasWorldOrigin = true;
        return settings;
    }

    static std::uint64_t getFireDigest(WfFire handle) {
        std::uint64_t digest = 0;
        expectSuccess(wfFireDigest(handle, &digest));
        return digest;
    }

    static Position toPosition(WfPosition position) { return {position.x, position.y, position.z}; }

    /// One layer of grass under three of air.
    WfFire createLawn(WfFireSettings settings) const {
        std::vector<std::uint16_t> lawn(1024);
        std::fill_n(lawn.begin(), 256, kGrassBits);
        settings.size = kSize;
        settings.cells = lawn.data();
        settings.cellCount = lawn.size();
        WfFire created = {};
        expectSuccess(wfFireCreate(device, &settings, &created));
        return created;
    }

    void queueChange(const WfFireChange& change) const {
        expectSuccess(wfFireQueue(fire, &change, 1, nullptr));
    }

    void runTicks(int tickCount) const {
        for (int tick = 0; tick < tickCount; ++tick)
            expectSuccess(wfFireTick(fire, nullptr));
    }

    Cell readCell(std::uint32_t index) const {
        WfFireSample sample = {};
        expectSuccess(wfFireQuery(fire, &index, 1, &sample, 1));
        return Cell::fromBits(sample.cell);
    }

    WfDevice device = {};
    WfFire fire = {};
};

TEST_F(CStreaming, WindowBurnsAsThroughCpp) {
    std::vector<Cell> lawn(1024);
    std::fill_n(lawn.begin(), 256, cells::kGrass);
    FireSim expected(Device(), {.size = {32, 8, 4}, .worldOrigin = toPosition(kOrigin)}, lawn);
    expected.queue({.cell = 144, .addHeat = 15});
    for (int tick = 0; tick < 20; ++tick)
        expected.tick();

    queueChange({.cell = 144, .addHeat = 15});
    runTicks(20);
    EXPECT_EQ(getFireDigest(fire), expected.digest().value);
}

TEST_F(CStreaming, SettingsOfTheReleasedSizeHaveNoWorldOrigin) {
    constexpr std::size_t kReleasedSize = 80;
    WfFireSettings settings = makeWindowSettings();
    expectSuccess(wfDefaultFireSettings(&settings, kReleasedSize));
    EXPECT_EQ(settings.structSize, kReleasedSize);
    EXPECT_TRUE(settings.hasWorldOrigin);

    const WfFire fixed = createLawn(settings);
    WfPosition origin = {};
    expectError(wfFireWorldOrigin(fixed, &origin), WF_INVALID_STATE, "without a world origin");
    expectSuccess(wfFireDestroy(fixed));
}

TEST_F(CStreaming, WorldOriginWithoutItsFlagIsRejected) {
    WfFireSettings settings = makeWindowSettings();
    settings.hasWorldOrigin = false;
    WfFire created = {};
    expectError(wfFireCreate(device, &settings, &created), WF_INVALID_ARGUMENT, "hasWorldOrigin");
}

TEST_F(CStreaming, BoxWriteAppliesInOrderWithChanges) {
    const std::vector<std::uint16_t> timber(2, kTimberBits);
    const WfFireBox values = {.box = {{}, {2, 1, 1}}, .cells = timber.data(), .cellCount = 2};
    queueChange({.cell = 0, .set = WF_SET_FUEL, .setFuel = 1});
    expectSuccess(wfFireQueueBox(fire, &values, WF_BOX_DELTAS_OMIT, nullptr));
    queueChange({.cell = 1, .set = WF_SET_FUEL, .setFuel = 2});

    const WfFireTick* tick = nullptr;
    ASSERT_EQ(wfFireTick(fire, &tick), WF_OK);
    EXPECT_EQ(readCell(0), cells::kTimber);
    EXPECT_EQ(readCell(1), cells::kTimber.withFuel(2));
    ASSERT_EQ(tick->boxCount, 1U);
    const WfFireBox& applied = tick->boxes[0].values;
    EXPECT_EQ(std::vector(applied.cells, applied.cells + applied.cellCount), timber);
    EXPECT_EQ(applied.materialCount, 0U);
    ASSERT_EQ(tick->cellCount, 1U);
    EXPECT_EQ(tick->cells[0].before, kTimberBits);
}

TEST_F(CStreaming, BoxWriteReportsDeltasOnRequest) {
    const WfFireBox values = {.box = {{}, {1, 1, 1}}, .cells = &kTimberBits, .cellCount = 1};
    expectSuccess(wfFireQueueBox(fire, &values, WF_BOX_DELTAS_REPORT, nullptr));
    const WfFireTick* tick = nullptr;
    ASSERT_EQ(wfFireTick(fire, &tick), WF_OK);
    ASSERT_EQ(tick->cellCount, 1U);
    EXPECT_EQ(tick->cells[0].before, kGrassBits);
    ASSERT_EQ(tick->boxCount, 1U);
    EXPECT_EQ(tick->boxes[0].deltas, WF_BOX_DELTAS_REPORT);
}

TEST_F(CStreaming, InvalidBoxWriteIsRejected) {
    WfFireBox values = {.box = {{}, {2, 1, 1}}, .cellCount = 1};
    expectError(wfFireQueueBox(fire, &values, 0, nullptr), WF_INVALID_ARGUMENT, "cells is NULL");
    values.cells = &kTimberBits;
    expectError(wfFireQueueBox(fire, &values, 0, nullptr), WF_INVALID_ARGUMENT, "cells");
    values.box.size.width = 1;
    expectError(wfFireQueueBox(fire, &values, 2, nullptr), WF_INVALID_ARGUMENT, "deltas");
}

TEST_F(CStreaming, DepartedBoxCanBeWrittenBack) {
    const WfPosition east = {0, 8, 0};
    queueChange({.cell = 3, .set = WF_SET_FUEL, .setFuel = 1});
    expectSuccess(wfFireQueueWindowMove(fire, &east, nullptr));
    queueChange({.cell = 3, .set = WF_SET_FUEL, .setFuel = 2});

    const WfFireTick* tick = nullptr;
    ASSERT_EQ(wfFireTick(fire, &tick), WF_OK);
    EXPECT_EQ(toPosition(tick->previousWorldOrigin), toPosition(kOrigin));
    EXPECT_EQ(toPosition(tick->worldOrigin), toPosition(east));
    WfPosition origin = {};
    expectSuccess(wfFireWorldOrigin(fire, &origin));
    EXPECT_EQ(toPosition(origin), toPosition(east));
    ASSERT_EQ(tick->departedCount, 1U);
    WfFireBox departed = tick->departed[0];
    EXPECT_EQ(toPosition(departed.box.origin), toPosition(kOrigin));

    departed.box.origin = {};
    expectSuccess(wfFireQueueWindowMove(fire, &kOrigin, nullptr));
    expectSuccess(wfFireQueueBox(fire, &departed, WF_BOX_DELTAS_OMIT, nullptr));
    runTicks(1);
    EXPECT_EQ(readCell(3), cells::kGrass.withFuel(1));
    EXPECT_EQ(readCell(19), cells::kGrass.withFuel(2));
}

TEST_F(CStreaming, SeveralBoxesAreReadInOneCall) {
    const std::vector<WfBox> boxes = {{{4, 4, 0}, {1, 1, 2}}, {{0, 0, 0}, {3, 1, 1}}};
    const WfFireBox* values = nullptr;
    ASSERT_EQ(wfFireReadBoxes(fire, boxes.data(), boxes.size(), &values), WF_OK);
    EXPECT_THAT(std::span(values[0].cells, values[0].cellCount),
                testing::ElementsAre(kGrassBits, 0));
    EXPECT_EQ(values[1].cellCount, 3U);
    EXPECT_EQ(values[1].materialCount, 3U);
    EXPECT_EQ(values[1].transportCount, 3U);
}

TEST_F(CStreaming, CheckpointIsRestoredRepeatedly) {
    queueChange({.cell = 144, .addHeat = 15});
    runTicks(5);
    WfCheckpoint checkpoint = {};
    expectSuccess(wfFireCreateCheckpoint(fire, &checkpoint));
    const std::uint64_t before = getFireDigest(fire);
    runTicks(8);
    const std::uint64_t after = getFireDigest(fire);
    EXPECT_NE(after, before);

    for (int repeat = 0; repeat < 2; ++repeat) {
        expectSuccess(wfFireRestoreCheckpoint(fire, checkpoint));
        EXPECT_EQ(getFireDigest(fire), before);
        runTicks(8);
        EXPECT_EQ(getFireDigest(fire), after);
    }

    expectSuccess(wfFireDestroy(fire));
    std::uint64_t tick = 0;
    expectSuccess(wfCheckpointTick(checkpoint, &tick));
    EXPECT_EQ(tick, 5U);
    expectSuccess(wfCheckpointDestroy(checkpoint));
}

TEST_F(CStreaming, RestoreListsTheChangedCells) {
    WfCheckpoint checkpoint = {};
    expectSuccess(wfFireCreateCheckpoint(fire, &checkpoint));
    queueChange({.cell = 7, .set = WF_SET_CELL, .setCell = kTimberBits});
    runTicks(1);

    const WfRestoredCell* restored = nullptr;
    std::size_t count = 0;
    expectSuccess(wfFireRestoreCheckpointWithChanges(fire, checkpoint, &restored, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(restored->index, 7U);
    EXPECT_EQ(restored->before.cell, kTimberBits);
    EXPECT_EQ(restored->after.cell, kGrassBits);
    expectSuccess(wfCheckpointDestroy(checkpoint));
}

TEST_F(CStreaming, InvalidRestoreIsRejected) {
    const WfFire other = createLawn(makeWindowSettings());
    WfCheckpoint checkpoint = {};
    expectSuccess(wfFireCreateCheckpoint(fire, &checkpoint));
    expectError(wfFireRestoreCheckpoint(other, checkpoint), WF_INVALID_ARGUMENT, "another");
    expectSuccess(wfFireSubmit(fire, 1));
    expectError(wfFireRestoreCheckpoint(fire, checkpoint), WF_INVALID_STATE, "in flight");
    expectSuccess(wfCheckpointDestroy(checkpoint));
    expectError(wfFireRestoreCheckpoint(other, checkpoint), WF_BAD_HANDLE, "was destroyed");
    expectSuccess(wfFireDestroy(other));
}

TEST_F(CStreaming, FireOfAWorldHasNoCheckpointsOfItsOwn) {
    WfWorld world = {};
    WfFire worldFire = {};
    WfCheckpoint checkpoint = {};
    expectSuccess(wfWorldCreateScenario(device, "lakeside", nullptr, &world));
    expectSuccess(wfWorldFire(world, &worldFire));
    expectError(wfFireCreateCheckpoint(worldFire, &checkpoint), WF_INVALID_STATE,
                "part of a world");
    expectError(wfWorldCreateCheckpoint(world, &checkpoint), WF_INVALID_STATE, "forest");
    expectSuccess(wfFireDestroy(worldFire));
    expectSuccess(wfWorldDestroy(world));
}

TEST_F(CStreaming, ConsequencesAreRestoredWithTheirFire) {
    WfFireSettings settings = makeWindowSettings();
    settings.allTransportDeltas = true;
    const WfFire lawn = createLawn(settings);
    WfConsequences consequences = {};
    WfCheckpoint fireCheckpoint = {};
    WfCheckpoint checkpoint = {};
    WfSave save = {};
    std::uint64_t expected = 0;
    std::uint64_t digest = 0;
    expectSuccess(wfConsequencesCreate(lawn, nullptr, &consequences));
    expectSuccess(wfFireCreateCheckpoint(lawn, &fireCheckpoint));
    expectSuccess(wfConsequencesCreateCheckpoint(consequences, &checkpoint));
    expectSuccess(wfConsequencesDigest(consequences, &expected));
    expectSuccess(wfFireTick(lawn, nullptr));
    expectSuccess(wfConsequencesTick(consequences, nullptr));
    expectSuccess(wfSaveCreate(&save));
    expectSuccess(wfFireSave(lawn, save));
    expectSuccess(wfConsequencesSave(consequences, save));

    expectError(wfConsequencesRestoreCheckpoint(consequences, checkpoint), WF_INVALID_STATE,
                "fire first");
    expectSuccess(wfFireRestoreCheckpoint(lawn, fireCheckpoint));
    expectSuccess(wfConsequencesRestoreCheckpoint(consequences, checkpoint));
    expectSuccess(wfConsequencesDigest(consequences, &digest));
    EXPECT_EQ(digest, expected);
    expectSuccess(wfFireRestoreSave(lawn, save));
    expectSuccess(wfConsequencesRestoreSave(consequences, save));
    expectSuccess(wfConsequencesDigest(consequences, &digest));
    EXPECT_NE(digest, expected);

    expectSuccess(wfSaveDestroy(save));
    expectSuccess(wfCheckpointDestroy(checkpoint));
    expectSuccess(wfCheckpointDestroy(fireCheckpoint));
    expectSuccess(wfConsequencesDestroy(consequences));
    expectSuccess(wfFireDestroy(lawn));
}

TEST_F(CStreaming, WorldIsRestoredInPlace) {
    WfWorld world = {};
    WfCheckpoint checkpoint = {};
    const WfWorldTick* tick = nullptr;
    expectSuccess(wfWorldCreateFromScene(device, WILDFIRE_SCENES "/village.toml", &world));
    expectSuccess(wfWorldCreateCheckpoint(world, &checkpoint));
    expectSuccess(wfWorldTick(world, nullptr));
    expectSuccess(wfWorldRestoreCheckpoint(world, checkpoint));
    ASSERT_EQ(wfWorldTick(world, &tick), WF_OK);
    EXPECT_EQ(tick->tick, 1U);
    expectSuccess(wfCheckpointDestroy(checkpoint));
    expectSuccess(wfWorldDestroy(world));
}

TEST_F(CStreaming, WaterIsRestoredInPlace) {
    WfWater water = {};
    WfCheckpoint checkpoint = {};
    WfSave save = {};
    const WfWaterTick* tick = nullptr;
    expectSuccess(wfWaterCreateScenario(device, "lake", nullptr, nullptr, &water));
    expectSuccess(wfWaterCreateCheckpoint(water, &checkpoint));
    expectSuccess(wfWaterTick(water, nullptr));
    expectSuccess(wfSaveCreate(&save));
    expectSuccess(wfWaterSave(water, save));
    expectError(wfFireRestoreCheckpoint(fire, checkpoint), WF_INVALID_ARGUMENT, "another kind");

    expectSuccess(wfWaterRestoreCheckpoint(water, checkpoint));
    ASSERT_EQ(wfWaterTick(water, &tick), WF_OK);
    EXPECT_EQ(tick->tick, 1U);
    expectSuccess(wfWaterTick(water, nullptr));
    expectSuccess(wfWaterRestoreSave(water, save));
    ASSERT_EQ(wfWaterTick(water, &tick), WF_OK);
    EXPECT_EQ(tick->tick, 2U);

    expectSuccess(wfSaveDestroy(save));
    expectSuccess(wfCheckpointDestroy(checkpoint));
    expectSuccess(wfWaterDestroy(water));
}

TEST_F(CStreaming, SaveIsRestoredInPlace) {
    WfSave save = {};
    expectSuccess(wfSaveCreate(&save));
    expectError(wfFireRestoreSave(fire, save), WF_BAD_FILE, "holds no fire");
    expectSuccess(wfFireSave(fire, save));
    const std::uint64_t saved = getFireDigest(fire);
    queueChange({.cell = 144, .addHeat = 15});
    runTicks(3);
    expectSuccess(wfFireRestoreSave(fire, save));
    EXPECT_EQ(getFireDigest(fire), saved);
    expectSuccess(wfSaveDestroy(save));
}

TEST_F(CStreaming, TileDigestsLocateADifference) {
    std::size_t count = 0;
    EXPECT_EQ(wfFireComputeTileDigests(fire, nullptr, 0, &count), WF_SHORT_BUFFER);
    ASSERT_EQ(count, 2U);
    std::vector<WfTileDigest> before(count);
    std::vector<WfTileDigest> after(count);
    expectSuccess(wfFireComputeTileDigests(fire, before.data(), count, nullptr));
    queueChange({.cell = 20, .set = WF_SET_FUEL, .setFuel = 1});
    runTicks(1);
    expectSuccess(wfFireComputeTileDigests(fire, after.data(), count, nullptr));
    EXPECT_EQ(after[0].digest, before[0].digest);
    EXPECT_NE(after[1].digest, before[1].digest);
    EXPECT_EQ(after[1].box.origin.x - after[0].box.origin.x, 16);
}

TEST_F(CStreaming, ListenerSeesRestoresUntilItsSubscriptionIsDestroyed) {
    using Events = std::vector<std::pair<std::uint64_t, bool>>;
    Events events;
    const WfRestoreListener listener = [](const WfRestoreEvent* event, void* context) {
        static_cast<Events*>(context)->emplace_back(event->tick, event->isRewind);
    };
    WfSubscription subscription = {};
    expectSuccess(wfFireSubscribeToRestores(fire, listener, &events, &subscription));
    WfCheckpoint checkpoint = {};
    WfSave save = {};
    expectSuccess(wfSaveCreate(&save));
    expectSuccess(wfFireCreateCheckpoint(fire, &checkpoint));
    expectSuccess(wfFireTick(fire, nullptr));
    expectSuccess(wfFireSave(fire, save));
    expectSuccess(wfFireRestoreCheckpoint(fire, checkpoint));
    expectSuccess(wfFireRestoreSave(fire, save));
    expectSuccess(wfSubscriptionDestroy(subscription));
    expectSuccess(wfFireRestoreCheckpoint(fire, checkpoint));
    EXPECT_EQ(events, (Events{{0, true}, {1, false}}));
    expectSuccess(wfCheckpointDestroy(checkpoint));
    expectSuccess(wfSaveDestroy(save));
}

TEST_F(CStreaming, SandWindowHandsOverATileAndTakesItBack) {
    const WfSandPoint home = {-32, 64};
    const WfSandPoint away = {0, 64};
    WfSandSettings settings = {};
    expectSuccess(wfDefaultSandSettings(&settings, sizeof settings));
    settings.width = 32;
    settings.height = 32;
    settings.worldOrigin = &home;
    WfSand sand = {};
    expectSuccess(wfSandCreate(device, &settings, &sand));
    const WfSandRect whole = {0, 0, 32, 32};
    const std::vector<std::uint64_t> walls(1024, 0x0301);
    expectSuccess(wfSandQueueWords(sand, &whole, walls.data(), walls.size(), nullptr));
    expectSuccess(wfSandQueueWindowMove(sand, &away, nullptr));
    const WfSandTick* tick = nullptr;
    expectSuccess(wfSandTick(sand, &tick));
    ASSERT_EQ(tick->departedCount, 1U);
    EXPECT_EQ(tick->departed->rect.x, home.x);
    EXPECT_EQ(tick->previousWorldOrigin.x, home.x);

    expectSuccess(wfSandQueueWindowMove(sand, &home, nullptr));
    expectSuccess(
        wfSandQueueWords(sand, &whole, tick->departed->words, tick->departed->wordCount, nullptr));
    expectSuccess(wfSandTick(sand, nullptr));
    std::vector<std::uint64_t> words(1024);
    expectSuccess(wfSandWords(sand, nullptr, words.data(), words.size(), nullptr));
    EXPECT_EQ(words, walls);
    WfSandPoint origin = {};
    expectSuccess(wfSandWorldOrigin(sand, &origin));
    EXPECT_EQ(origin.x, home.x);
    expectSuccess(wfSandDestroy(sand));

    // The struct of release 0.1 ends before `worldOrigin`.
    settings.structSize = offsetof(WfSandSettings, worldOrigin);
    expectSuccess(wfSandCreate(device, &settings, &sand));
    expectError(wfSandWorldOrigin(sand, &origin), WF_INVALID_STATE, "without a worldOrigin");
    expectSuccess(wfSandDestroy(sand));
}

TEST_F(CStreaming, SandIsWrittenReadAndRestored) {
    WfSandSettings settings = {};
    expectSuccess(wfDefaultSandSettings(&settings, sizeof settings));
    settings.width = 40;
    settings.height = 8;
    WfSand sand = {};
    expectSuccess(wfSandCreate(device, &settings, &sand));
    WfCheckpoint checkpoint = {};
    expectSuccess(wfSandCreateCheckpoint(sand, &checkpoint));

    const WfSandRect rect = {33, 0, 2, 1};
    const std::vector<std::uint8_t> walls = {1, 1};
    expectError(wfSandQueueRect(sand, &rect, walls.data(), 1, nullptr), WF_INVALID_ARGUMENT,
                "needs 2 cells");
    expectSuccess(wfSandQueueRect(sand, &rect, walls.data(), walls.size(), nullptr));
    const WfSandTick* tick = nullptr;
    expectSuccess(wfSandTick(sand, &tick));
    const WfSandRectCells* results = nullptr;
    std::size_t count = 0;
    expectSuccess(
        wfSandReadTiles(sand, tick->changedTiles, tick->changedTileWords, &results, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(results->cellCount, 64U);
    EXPECT_EQ(results->cells[2], 1);

    WfSave save = {};
    expectSuccess(wfSaveCreate(&save));
    expectSuccess(wfSandSave(sand, save));
    std::vector<WfSandTileDigest> written(2);
    std::vector<WfSandTileDigest> restored(2);
    expectSuccess(wfSandComputeTileDigests(sand, written.data(), 2, nullptr));
    const WfSandRect* tiles = nullptr;
    expectSuccess(wfSandRestoreCheckpointWithChanges(sand, checkpoint, &tiles, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(tiles->x, 32);
    expectSuccess(wfSandComputeTileDigests(sand, restored.data(), 2, nullptr));
    EXPECT_EQ(restored[0].digest, written[0].digest);
    EXPECT_NE(restored[1].digest, written[1].digest);

    expectSuccess(wfSandRestoreSave(sand, save));
    expectSuccess(wfSandReadRects(sand, &rect, 1, &results));
    EXPECT_EQ(std::vector(results->cells, results->cells + results->cellCount), walls);
    expectSuccess(wfSandRestoreCheckpoint(sand, checkpoint));
    expectError(wfFireRestoreCheckpoint(fire, checkpoint), WF_INVALID_ARGUMENT, "another kind");
    expectSuccess(wfCheckpointDestroy(checkpoint));
    expectSuccess(wfSaveDestroy(save));
    expectSuccess(wfSandDestroy(sand));
}

} // namespace
} // namespace wildfire::test
