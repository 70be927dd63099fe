// Replay, levels, pictures and statistics through C, compared with C++.
#include <wildfire/renderer.hpp>
#include <wildfire/replay_log.hpp>
#include <wildfire/wildfire.h>
#include <wildfire/world.hpp>
#include <wildfire/world/scenarios.hpp>

#include <gmock/gmock.h>

#include <cstring>

namespace wildfire::test {
namespace {

class CGame : public testing::Test {
protected:
    void SetUp() override {
        expectSuccess(wfDeviceCreate(nullptr, &device));
        expectSuccess(wfFireCreateScenario(device, "sparse-forest", nullptr, nullptr, &fire));
    }

    void TearDown() override { wfDestroyAllHandles(); }

    static void expectSuccess(WfResult result) { EXPECT_EQ(result, WF_OK) << wfLastError(); }

    static ReplayLog copyLog(WfRecorder recorder) {
        WfReplayLog log = {};
        const std::uint8_t* bytes = nullptr;
        std::size_t size = 0;
        expectSuccess(wfRecorderCopyLog(recorder, &log));
        expectSuccess(wfReplayLogEncode(log, &bytes, &size));
        return decodeLog(std::as_bytes(std::span(bytes, size)));
    }

    WfReplayResult replay(decltype(wfFireReplay)* replaySolver, const ReplayLog& log) const {
        const std::vector<std::byte> bytes = encodeLog(log);
        WfReplayLog handle = {};
        expectSuccess(wfReplayLogDecode(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                        bytes.size(), &handle));
        WfReplayResult result = {sizeof result};
        expectSuccess(replaySolver(device, handle, &result));
        return result;
    }

    WfDevice device = {};
    WfFire fire = {};
};

TEST_F(CGame, DestroyAllHandlesInvalidatesEachOne) {
    WfVisualField field = {};
    expectSuccess(wfVisualFieldCreate(fire, &field));
    expectSuccess(wfFireSubmit(fire, 5));
    expectSuccess(wfVisualFieldRequest(field));
    EXPECT_GE(wfDestroyAllHandles(), 3U);
    EXPECT_EQ(wfDestroyAllHandles(), 0U);
    expectSuccess(wfDeviceCreate(nullptr, &device));
    EXPECT_EQ(wfFireTick(fire, nullptr), WF_BAD_HANDLE);
    EXPECT_THAT(wfLastError(), testing::HasSubstr("was destroyed"));
}

TEST_F(CGame, TransportWordsMatchCxx) {
    WfTransportFields fields = {.steam = 1, .smoke = 5, .ash = 2, .ashContamination = 7};
    std::uint16_t word = 0;
    expectSuccess(wfTransportPack(&fields, &word));
    EXPECT_EQ(word, Transport({.steam = 1, .smoke = 5, .ash = 2, .ashContamination = 7}).bits());

    WfTransportFields unpacked = {};
    expectSuccess(wfTransportUnpack(word, &unpacked));
    EXPECT_EQ(std::memcmp(&unpacked, &fields, sizeof fields), 0);

    fields.ash = 4;
    EXPECT_EQ(wfTransportPack(&fields, &word), WF_INVALID_ARGUMENT);
    EXPECT_THAT(wfLastError(), testing::HasSubstr("ash"));
}

TEST_F(CGame, BurningFlagsMatchTheTickCount) {
    const WfFireTick* tick = nullptr;
    for (int count = 0; count < 10; ++count)
        expectSuccess(wfFireTick(fire, &tick));
    WfFireRules rules = {};
    expectSuccess(wfFireGetRules(fire, &rules, sizeof rules));
    std::size_t cellCount = 0;
    EXPECT_EQ(wfFireCells(fire, nullptr, nullptr, 0, &cellCount), WF_SHORT_BUFFER);
    std::vector<std::uint16_t> words(cellCount);
    expectSuccess(wfFireCells(fire, nullptr, words.data(), cellCount, nullptr));

    std::uint32_t burningCount = 0;
    for (const std::uint16_t& word : words) {
        bool isBurning = false;
        ASSERT_EQ(wfCellsAreBurning(&rules, &word, 1, &isBurning), WF_OK);
        burningCount += isBurning ? 1 : 0;
    }
    EXPECT_GT(burningCount, 0U);
    EXPECT_EQ(burningCount, tick->burningCells);
}

TEST_F(CGame, WaterTimingIsOffInTheVersion1Struct) {
    WfWaterBody body = {};
    expectSuccess(wfDefaultWaterBody(false, &body, sizeof body));
    for (const std::size_t size : {offsetof(WfWaterSettings, timing), sizeof(WfWaterSettings)}) {
        WfWaterSettings settings = {};
        expectSuccess(wfDefaultWaterSettings(&settings, size));
        settings.padding = 0xffff;
        settings.timing = true;
        WfWater water = {};
        WfSplash splash = {};
        const WfWaterTick* tick = nullptr;
        expectSuccess(wfWaterCreate(device, &body, 1, &settings, &water));
        expectSuccess(wfDefaultSplash(&splash, sizeof splash));
        expectSuccess(wfWaterQueueSplash(water, &splash, nullptr));
        expectSuccess(wfWaterSubmit(water, 1));
        ASSERT_EQ(wfWaterWait(water, &tick), WF_OK);
        EXPECT_EQ(tick->gpuMicroseconds > 0, size == sizeof settings);
        WfWaterMemory memory = {sizeof memory};
        expectSuccess(wfWaterGetMemory(water, &memory));
        EXPECT_GT(memory.state, 0U);
    }
}

TEST_F(CGame, ReplayReportsTheFirstDifferingTick) {
    WfRecorder recorder = {};
    expectSuccess(wfFireCreateRecorder(fire, "bug", &recorder));
    for (int count = 0; count < 5; ++count)
        expectSuccess(wfFireTick(fire, nullptr));
    expectSuccess(wfFireDestroy(fire));

    ReplayLog log = copyLog(recorder);
    EXPECT_EQ(log.start.name, "bug");
    log.fireTicks.at(2).deltas.value ^= 1U;
    const WfReplayResult result = replay(wfFireReplay, log);
    EXPECT_EQ(result.differingPart, WF_PART_FIRE);
    EXPECT_EQ(result.tick, 3U);
}

TEST_F(CGame, TimberbornLevelListsItsEntities) {
    const std::string_view json = R"({"GameVersion": "0.7.0.0",
        "Singletons": {"MapSize": {"Size": {"X": 2, "Y": 2}},
                       "TerrainMap": {"Heights": {"Array": "1 1 1 1"}}},
        "Entities": [
            {"Id": "a", "Template": "Pine",
             "Components": {"BlockObject": {"Coordinates": {"X": 1, "Y": 0, "Z": 1}}}},
            {"Id": "b", "Template": "Unlisted",
             "Components": {"BlockObject": {"Coordinates": {"X": 0, "Y": 1, "Z": 1}}}}]})";
    WfLevel level = {};
    const WfLevelContent* content = nullptr;
    expectSuccess(wfLevelDecode("world.json", reinterpret_cast<const std::uint8_t*>(json.data()),
                                json.size(), nullptr, &level));
    ASSERT_EQ(wfLevelGetContent(level, &content), WF_OK);
    ASSERT_GE(content->entityCount, 1U);
    const WfLevelEntity& pine = content->entities[0];
    EXPECT_STREQ(pine.name, "Pine");
    EXPECT_EQ(pine.kind, WF_LEVEL_TREE);
    EXPECT_EQ(pine.position.x, 1);
    ASSERT_GT(pine.cellCount, 0U);
    EXPECT_EQ(Material::fromBits(content->values.materials[pine.cells[0]]).kind(),
              MaterialKind::Trunk);
    ASSERT_EQ(content->noticeCount, 1U);
    EXPECT_THAT(content->notices[0].text, testing::HasSubstr("Unlisted"));
}

TEST_F(CGame, SubjectNeedsExactlyOneHandle) {
    WfOrbitCamera camera = {};
    const WfRenderSubject subject = {.fire = fire, .sand = {fire.id}};
    EXPECT_EQ(wfFrameSubject(&subject, 4, 4, nullptr, &camera), WF_INVALID_ARGUMENT);
    EXPECT_THAT(wfLastError(), testing::HasSubstr("subject has 2 handles"));
}

/// These compile the renderer's and the forest's kernels.
class CLakeside : public CGame {
protected:
    void SetUp() override {
        CGame::SetUp();
        expectSuccess(wfWorldCreateScenario(device, "lakeside", nullptr, &world));
    }

    void expectEqualImage(const WfRenderSubject& subject, const WfRenderOptions& options,
                          const Image& expected) const {
        WfRenderer renderer = {};
        const WfImage* image = nullptr;
        expectSuccess(wfRendererCreate(device, &renderer));
        expectSuccess(wfRendererSubmit(renderer, &subject, &options));
        ASSERT_EQ(wfRendererRead(renderer, &image), WF_OK) << wfLastError();
        ASSERT_EQ(image->pixelCount, expected.pixels().size());
        EXPECT_EQ(image->width, expected.width());
        EXPECT_EQ(
            std::memcmp(image->pixels, expected.pixels().data(), expected.pixels().size_bytes()),
            0);
    }

    WfWorld world = {};
};

TEST_F(CLakeside, ImagesAndPicksEqualThoseOfCpp) {
    const Device cppDevice;
    const World cppWorld(cppDevice, makeWorldScenario("lakeside"));
    WfRenderOptions inC = {};
    expectSuccess(wfDefaultRenderOptions(&inC, sizeof inC));
    inC.width = 64;
    inC.height = 40;
    inC.quality = WF_RENDER_QUALITY_DRAFT;
    inC.sunElevation = 50;
    inC.surroundings = WF_SURROUNDINGS_CUTAWAY;
    RenderOptions options = {
        .resolution = {64, 40}, .quality = Quality::Draft, .sun = {.elevation = 50}};

    WfRenderSubject forest = {};
    WfRenderSubject water = {};
    WfRenderSubject grid = {};
    expectSuccess(wfWorldForest(world, &forest.forest));
    expectSuccess(wfWorldWater(world, &water.water));
    expectSuccess(wfWorldFire(world, &grid.fire));
    expectEqualImage({.world = world}, inC, Renderer(cppDevice).draw(cppWorld.ensemble(), options));
    expectEqualImage(forest, inC, Renderer(cppDevice).draw(*cppWorld.forest(), options));
    expectEqualImage(water, inC,
                     Renderer(cppDevice).draw(*cppWorld.water(), options, {Surroundings::Cutaway}));

    const WfViewpoint viewpoint = {100, 60, 2};
    expectSuccess(wfFrameSubject(&grid, 64, 40, &viewpoint, &inC.camera));
    options.camera = frame(findAction(*cppWorld.fire()), {64, 40}, {100, 60, 2});
    const WfRenderMarker cMarker = {inC.camera.target, {9, 9, 30}, {255, 0, 9, 255}, WF_MARKER_BOX};
    const Marker marker = {options.camera->target, {9, 9, 30}, {255, 0, 9}, MarkerShape::Box};
    inC.markers = &cMarker;
    inC.markerCount = 1;
    options.markers = {&marker, 1};
    inC.overlay = WF_OVERLAY_FUEL;
    options.overlay = Overlay::Fuel;
    Renderer cppRenderer(cppDevice);
    expectEqualImage(grid, inC, cppRenderer.draw(*cppWorld.fire(), options));

    WfRenderer renderer = {};
    WfCellPick pick = {sizeof pick};
    expectSuccess(wfRendererCreate(device, &renderer));
    expectSuccess(wfRendererPickCell(renderer, grid.fire, &inC, 30, 22, &pick));
    EXPECT_TRUE(pick.isHit);
    EXPECT_EQ((Position{pick.cell.x, pick.cell.y, pick.cell.z}),
              cppRenderer.pick(*cppWorld.fire(), options, {30, 22}).value_or(Pick{}).cell);
}

TEST_F(CLakeside, WorldAndForestLogsReplay) {
    WfForest forest = {};
    WfRecorder worldRecorder = {};
    WfRecorder forestRecorder = {};
    expectSuccess(wfWorldForest(world, &forest));
    expectSuccess(wfWorldCreateRecorder(world, &worldRecorder));
    expectSuccess(wfForestCreateRecorder(forest, nullptr, &forestRecorder));
    for (int count = 0; count < 20; ++count)
        expectSuccess(wfWorldTick(world, nullptr));
    std::uint64_t worldDigest = 0;
    std::uint64_t forestDigest = 0;
    WfForestMemory memory = {sizeof memory};
    expectSuccess(wfWorldDigest(world, &worldDigest));
    expectSuccess(wfForestDigest(forest, &forestDigest));
    expectSuccess(wfForestGetMemory(forest, &memory));
    EXPECT_GT(memory.state, 0U);
    expectSuccess(wfForestDestroy(forest));
    expectSuccess(wfWorldDestroy(world));

    EXPECT_EQ(replay(wfForestReplay, copyLog(forestRecorder)).digest, forestDigest);
    ReplayLog log = copyLog(worldRecorder);
    EXPECT_EQ(replay(wfWorldReplay, log).digest, worldDigest);
    log.waterTicks.at(4).outcome.deltas.value ^= 1U;
    EXPECT_EQ(replay(wfWorldReplay, log).differingPart, WF_PART_WATER);
}

} // namespace
} // namespace wildfire::test
