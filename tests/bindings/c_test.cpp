// Through C, each solver does what it does through C++.
#include "support/test_files.hpp"

#include <wildfire/consequences.hpp>
#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/forest/files.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/sand.hpp>
#include <wildfire/save.hpp>
#include <wildfire/water.hpp>
#include <wildfire/wildfire.h>

#include <gmock/gmock.h>

#include <cstring>
#include <thread>

#define ASSERT_OK(call) ASSERT_EQ(call, WF_OK) << wfLastError()

namespace wildfire::test {
namespace {

using testing::HasSubstr;

template <typename Struct>
Struct makeDefault(WfResult (*function)(Struct*, std::size_t)) {
    Struct value = {};
    EXPECT_EQ(function(&value, sizeof value), WF_OK) << wfLastError();
    return value;
}

template <typename Handle>
Digest getDigest(WfResult (*function)(Handle, std::uint64_t*), Handle handle) {
    Digest digest;
    EXPECT_EQ(function(handle, &digest.value), WF_OK) << wfLastError();
    return digest;
}

class CApi : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_OK(wfDeviceCreate(nullptr, &device));
        ASSERT_OK(wfSaveCreate(&save));
    }

    /// A lawn of 16x16 on bare ground, under two layers of air.
    WfFire makeLawn() {
        lawn.assign(1024, cells::kAir);
        std::fill_n(lawn.begin(), 256, cells::kGrass);
        auto settings = makeDefault(wfDefaultFireSettings);
        settings.size = {16, 16, 4};
        settings.cells = reinterpret_cast<const std::uint16_t*>(lawn.data());
        settings.cellCount = lawn.size();
        settings.allTransportDeltas = true;
        WfFire fire = {};
        EXPECT_EQ(wfFireCreate(device, &settings, &fire), WF_OK) << wfLastError();
        return fire;
    }

    FireSim makeCppLawn() const {
        return {Device(), {.size = {16, 16, 4}, .allTransportDeltas = true}, lawn};
    }

    /// What the C++ reader makes of the save.
    Save saved() const {
        const std::uint8_t* bytes = nullptr;
        std::size_t size = 0;
        EXPECT_EQ(wfSaveEncode(save, &bytes, &size), WF_OK) << wfLastError();
        return decodeSave(std::as_bytes(std::span(bytes, size)));
    }

    WfDevice device = {};
    WfSave save = {};
    std::vector<Cell> lawn;
};

TEST_F(CApi, AScenarioReachesItsPinnedDigestAcrossASaveWithAccentsInItsPath) {
    WfFire fire = {};
    ASSERT_OK(wfFireCreateScenario(device, "sparse-forest", nullptr, nullptr, &fire));
    ASSERT_OK(wfFireSubmit(fire, 30));
    for (int tick = 0; tick < 30; ++tick)
        ASSERT_OK(wfFireWait(fire, nullptr));
    const ScratchDirectory directory;
    const std::string path = directory / "forêt.wfs";
    ASSERT_OK(wfFireSave(fire, save));
    ASSERT_OK(wfSaveWrite(save, path.c_str()));

    ASSERT_OK(wfSaveRead(path.c_str(), &save));
    ASSERT_OK(wfFireLoad(device, save, &fire));
    ASSERT_OK(wfDeviceDestroy(device));
    for (int tick = 0; tick < 30; ++tick)
        ASSERT_OK(wfFireTick(fire, nullptr));
    EXPECT_EQ(getDigest(wfFireDigest, fire).hex(), "287fdb8fc3a34413");
}

TEST_F(CApi, QueuedInputsAreConvertedFieldByField) {
    const WfFire fire = makeLawn();
    const WfFireChange change = {9, 255, 4, 0x1207, 5, 6, 1, 7, 8, 2, 4, true, 3, 2, 6, 9, 10, 5};
    const WfSchedule when = {.tick = 5, .key = 8};
    ASSERT_OK(wfFireQueue(fire, &change, 1, &when));
    WfFireRules rules = {};
    ASSERT_OK(wfDefaultFireRules("classic", &rules, sizeof rules));
    rules.taintFade = 77;
    ASSERT_OK(wfFireQueueRules(fire, &rules, nullptr));
    ASSERT_OK(wfFireSave(fire, save));

    const FireSnapshot snapshot = saved().fire.value_or(FireSnapshot());
    const FireChange expected = {9, Cell::fromBits(0x1207), 5, 6,  1, 7, 8, 2, 4, true, 3, 2,
                                 6, Material::fromBits(4),  9, 10, 5};
    EXPECT_EQ(snapshot.changes, std::vector<ScheduledFireChange>({{expected, {5, 8}}}));
    FireRules classic = FireRules::classic();
    classic.taintFade = 77;
    EXPECT_EQ(snapshot.rules.at(0).rules, classic);
}

TEST_F(CApi, FireOutputsAgreeWithTheGrid) {
    const WfFire fire = makeLawn();
    const WfFireChange match = {.cell = 136, .addHeat = 15};
    ASSERT_OK(wfFireQueue(fire, &match, 1, nullptr));
    const WfFireTick* tick = nullptr;
    for (int count = 0; count < 8; ++count) {
        ASSERT_OK(wfFireTick(fire, &tick));
        for (const WfDelta& delta : std::span(tick->cells, tick->cellCount))
            lawn[delta.index] = Cell::fromBits(delta.after);
    }
    std::vector<std::uint16_t> read(1024);
    ASSERT_OK(wfFireCells(fire, nullptr, read.data(), read.size(), nullptr));
    EXPECT_EQ(std::memcmp(read.data(), lawn.data(), 2048), 0);
    ASSERT_GT(tick->burningCells, 1U);

    WfVisualField field = {};
    std::vector<WfVisualTexel> texels(1024);
    ASSERT_OK(wfVisualFieldCreate(fire, &field));
    ASSERT_OK(wfVisualFieldUpdate(field));
    ASSERT_OK(wfVisualFieldRead(field, nullptr, texels.data(), texels.size(), nullptr));
    EXPECT_EQ(std::ranges::count_if(texels, [](WfVisualTexel texel) { return texel.fire > 0; }),
              tick->burningCells);

    WfVisualField effects = {};
    ASSERT_OK(wfVisualFieldCreateEffects(fire, WF_FIELD_FORM_HOST, &effects));
    ASSERT_OK(wfVisualFieldUpdate(effects));
    ASSERT_OK(wfVisualFieldRead(effects, nullptr, texels.data(), texels.size(), nullptr));
    const auto isHotAir = [](Cell cell) {
        return !cell.terrain() && cell.heat() >= 8;
    };
    EXPECT_EQ(std::ranges::count_if(texels, [](WfVisualTexel texel) { return texel.fire > 0; }),
              std::ranges::count_if(lawn, isHotAir));

    WfRegionTracker tracker = {};
    const WfRegions* regions = nullptr;
    ASSERT_OK(wfRegionTrackerCreate(fire, 1, 1, &tracker));
    ASSERT_OK(wfRegionTrackerUpdate(tracker, &regions));
    ASSERT_EQ(regions->fireCount, 1U);
    EXPECT_EQ(regions->fire[0].cells, tick->burningCells);
}

TEST_F(CApi, ShortBufferIsLeftUnchanged) {
    const WfFire fire = makeLawn();
    std::vector<std::uint16_t> buffer(1023, 77);
    std::size_t count = 0;
    EXPECT_EQ(wfFireCells(fire, nullptr, buffer.data(), buffer.size(), &count), WF_SHORT_BUFFER);
    EXPECT_STREQ(wfLastError(),
                 "wfFireCells: the buffer has room for 1023 values, but there are 1024");
    EXPECT_EQ(count, 1024U);
    EXPECT_THAT(buffer, testing::Each(77));
}

TEST_F(CApi, InvalidBatchQueuesNothing) {
    const WfFire fire = makeLawn();
    const std::array<WfFireChange, 2> changes = {{{.addHeat = 15}, {.cell = 1024}}};
    EXPECT_EQ(wfFireQueue(fire, changes.data(), 2, nullptr), WF_INVALID_ARGUMENT);
    const WfFireChange ofLaterRelease = {.addHeat = 15, .reserved = 1};
    EXPECT_EQ(wfFireQueue(fire, &ofLaterRelease, 1, nullptr), WF_INVALID_ARGUMENT);
    const WfFireTick* tick = nullptr;
    ASSERT_OK(wfFireTick(fire, &tick));
    EXPECT_EQ(tick->cellCount, 0U);
}

TEST_F(CApi, StructWithoutItsSizeIsRejected) {
    const WfFire fire = makeLawn();
    WfFireInfo info = {};
    EXPECT_EQ(wfFireInfo(fire, &info), WF_INVALID_ARGUMENT);
    EXPECT_THAT(wfLastError(), HasSubstr("set its structSize"));
}

TEST_F(CApi, HandleOfAnotherTypeIsRejected) {
    const WfFire fire = makeLawn();
    EXPECT_EQ(wfSandTick({fire.id}, nullptr), WF_BAD_HANDLE);
    EXPECT_THAT(wfLastError(), HasSubstr("a WfFire was given for a WfSand"));
}

TEST_F(CApi, LoadErrorIsReportedOnlyToItsThread) {
    WfWater water = {7};
    EXPECT_EQ(wfWaterLoad(device, save, &water), WF_BAD_FILE);
    EXPECT_EQ(water.id, 0U);

    std::thread([] { EXPECT_STREQ(wfLastError(), ""); }).join();
    EXPECT_THAT(wfLastError(), HasSubstr("the save holds no water"));
}

TEST_F(CApi, ConsequencesFollowTheFire) {
    const WfFire fire = makeLawn();
    FireSim cppFire = makeCppLawn();
    Consequences reference(cppFire, defaultConsequences());
    WfConsequences world = {};
    ASSERT_OK(wfConsequencesCreate(fire, nullptr, &world));
    EXPECT_EQ(wfConsequencesTick(world, nullptr), WF_INVALID_STATE);

    const WfAmount logs = {"Log", 40};
    auto definition = makeDefault(wfDefaultEntityDefinition);
    definition.name = "Building";
    definition.place = {8, 8, 1};
    definition.stored = &logs;
    definition.storedCount = 1;
    WfEntityId barn = {};
    WfCreatureId farmer = {};
    ASSERT_OK(wfEntityAdd(world, &definition, &barn));
    ASSERT_OK(wfCreatureAdd(world, 256 + 135, 5, &farmer));
    reference.add({.name = "Building", .place = {8, 8, 1}, .stored = {{"Log", 40}}});
    const CreatureId cppFarmer = reference.addCreature({.cell = 256 + 135, .user = 5});

    const WfFireChange match = {.cell = 256 + 136, .addHeat = 15};
    int logsLost = 0;
    for (int count = 0; count < 60; ++count) {
        ASSERT_OK(wfFireQueue(fire, &match, 1, nullptr));
        cppFire.queue({.cell = match.cell, .addHeat = 15});
        const WfConsequenceTick* tick = nullptr;
        ASSERT_OK(wfFireTick(fire, nullptr));
        ASSERT_OK(wfConsequencesTick(world, &tick));
        const ConsequenceTick expected = reference.tick(cppFire.tick());
        ASSERT_EQ(tick->creatureCount, expected.creatures.size());
        for (const WfGoodsLoss& loss : std::span(tick->losses, tick->lossCount))
            logsLost +=
                loss.from == WF_LOSS_STOCK && loss.good == std::string("Log") ? loss.amount : 0;
    }
    EXPECT_EQ(getDigest(wfConsequencesDigest, world), reference.digest());

    WfAmount left = {};
    ASSERT_OK(wfEntityGoods(world, barn, WF_GOODS_STORED, &left, 1, nullptr));
    EXPECT_GT(logsLost, 0);
    EXPECT_EQ(left.count + logsLost, 40);
    WfCreatureState state = {sizeof state};
    ASSERT_OK(wfCreatureState(world, farmer, &state));
    EXPECT_EQ(state.burnDose, reference.state(cppFarmer).burnDose);
    ASSERT_OK(wfEntityRemove(world, barn));
    EXPECT_EQ(wfEntityRemove(world, barn), WF_INVALID_ARGUMENT);
}

TEST_F(CApi, AStandBurnsAsItDoesInCpp) {
    auto stand = makeDefault(wfDefaultStandSettings);
    stand.width = 8;
    stand.length = 10;
    stand.height = 5;
    const WfForestArea clearing = {.x = 3, .z = 4, .radius = 2};
    stand.clearings = &clearing;
    stand.clearingCount = 1;
    auto settings = makeDefault(wfDefaultForestSettings);
    settings.cellSize = 2.5F;
    settings.windX = 3;
    settings.physics.firebrands = 7;
    WfForest forest = {};
    ASSERT_OK(wfForestCreateStand(device, &stand, &settings, &forest));
    const Forest trees(
        growStand({.width = 8, .length = 10, .height = 5, .clearings = {{3, 4, 2}}}));
    ForestSim reference(
        Device(), trees,
        {.air = {.cellSize = 2.5F}, .wind = {.x = 3}, .physics = {.firebrands = 7}});

    const WfForestArea area = {.x = 1, .z = -1, .radius = 3};
    ASSERT_OK(wfForestQueueIgnition(forest, &area, 4, nullptr));
    reference.queue(ForestIgnition{.area = {.x = 1, .z = -1, .radius = 3}, .height = 4});
    auto weather = makeDefault(wfDefaultForestWeather);
    weather.rain = 20;
    ASSERT_OK(wfForestQueueWeather(forest, &weather, nullptr));
    reference.queue(ForestWeather{.rain = 20});
    std::size_t events = 0;
    for (int count = 0; count < 5; ++count) {
        const WfForestTick* tick = nullptr;
        ASSERT_OK(wfForestTick(forest, &tick));
        const ForestTick expected = reference.tick();
        EXPECT_EQ(tick->eventCount, expected.events.size());
        EXPECT_EQ(tick->mass, expected.totals.mass);
        events += tick->eventCount;
    }
    EXPECT_GT(events, 0U);
    const WfVector3 position = {1, 0, -1};
    WfLitterSample litter = {};
    ASSERT_OK(wfForestGetLitter(forest, &position, 1, &litter, 1));
    EXPECT_EQ(litter.load, reference.litter(std::array{ForestPoint{1, 0, -1}}).front().load);
    std::vector<WfVector3> centres(reference.forest().modules().size());
    std::size_t centreCount = 0;
    ASSERT_OK(wfForestGetModuleCentres(forest, centres.data(), centres.size(), &centreCount));
    EXPECT_EQ(centres.at(centreCount - 1).y, reference.forest().modules().back().centre.y);
    ASSERT_OK(wfForestSave(forest, save));
    EXPECT_TRUE(saved().forest == reference.snapshot());
}

TEST_F(CApi, SandFallsAsItDoesInCpp) {
    auto settings = makeDefault(wfDefaultSandSettings);
    settings.width = 70;
    settings.height = 40;
    WfSand sand = {};
    ASSERT_OK(wfSandCreate(device, &settings, &sand));
    SandSim reference(Device(), SandSettings{.width = 70, .height = 40});

    WfSandStroke stroke = {.fromX = 9, .fromY = 4, .toX = 40, .toY = 6, .radius = 2, .percent = 60};
    ASSERT_OK(wfSandFindMaterial(sand, "water", &stroke.material));
    ASSERT_OK(wfSandQueue(sand, &stroke, 1, nullptr));
    reference.queue(
        {reference.materials().id("water"), {9, 4}, SandPoint{40, 6}, 2, SandBrush::Round, 60});
    for (int count = 0; count < 20; ++count) {
        const WfSandTick* tick = nullptr;
        ASSERT_OK(wfSandTick(sand, &tick));
        EXPECT_EQ(tick->changedTiles[0], reference.tick().changed.bits[0]);
    }
    std::vector<std::uint8_t> read(std::size_t{70} * 40);
    ASSERT_OK(wfSandCells(sand, nullptr, read.data(), read.size(), nullptr));
    EXPECT_EQ(read, reference.cells());
    EXPECT_GT(std::ranges::count(read, stroke.material), 50);

    EXPECT_EQ(wfSandQueueMaterials(sand, "\n[[material]\n", nullptr), WF_BAD_FILE);
    EXPECT_THAT(wfLastError(), HasSubstr("line 2"));
}

TEST_F(CApi, ForestScenarioTakesItsSettings) {
    auto scenario = makeDefault(wfDefaultScenarioSettings);
    scenario.seed = 5;
    auto settings = makeDefault(wfDefaultForestSettings);
    settings.digests = true;
    settings.physics.decayedTrunks = 1;
    WfForest forest = {};
    ASSERT_OK(wfForestCreateScenario(device, "forest-fir", &scenario, &settings, &forest));
    ASSERT_OK(wfForestSave(forest, save));
    const SavedForest made = inspect(saved().forest.value_or(ForestSnapshot()));
    EXPECT_EQ(made.settings.seed, 5U);
    EXPECT_TRUE(made.settings.digests);
    EXPECT_EQ(made.settings.physics, ForestPhysics{.decayedTrunks = 1});
    EXPECT_EQ(made.queued.size(), 1U);

    scenario.width = 20;
    EXPECT_EQ(wfForestCreateScenario(device, "forest-fir", &scenario, nullptr, &forest),
              WF_INVALID_ARGUMENT);
    EXPECT_THAT(wfLastError(), HasSubstr("size is fixed"));
}

TEST_F(CApi, PlyScenarioKeepsItsSettingsAndIgnition) {
    const Forest trees(growStand({.width = 4, .length = 4, .height = 2}));
    const ForestSettings expected =
        resolve({.air = {2, 4, 5, 6}, .wind = {5, -1}, .physics = {.firebrands = 3}}, trees);
    const std::string ply = writePlyScenario({trees, expected, {ForestIgnition()}});
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(ply.data());
    const auto loadSettings = [&](const WfForestSettings* given) {
        WfForest forest = {};
        EXPECT_EQ(wfForestCreateFromPlyScenario(device, bytes, ply.size(), given, &forest), WF_OK)
            << wfLastError();
        EXPECT_EQ(wfForestSave(forest, save), WF_OK);
        const SavedForest loaded = inspect(saved().forest.value_or(ForestSnapshot()));
        EXPECT_EQ(loaded.queued.size(), 1U);
        return loaded.settings;
    };
    EXPECT_EQ(loadSettings(nullptr), expected);
    WfForestSettings settings = {sizeof settings};
    ASSERT_OK(wfForestReadPlySettings(bytes, ply.size(), &settings));
    EXPECT_EQ(loadSettings(&settings), expected);

    // The struct of release 0.1 ends before `physics`.
    settings.structSize = offsetof(WfForestSettings, physics);
    EXPECT_EQ(loadSettings(&settings).physics, ForestPhysics());
    settings.structSize = sizeof settings;
    settings.physics = {};
    EXPECT_EQ(loadSettings(&settings).physics, ForestPhysics());

    settings.physics.firebrands = 2;
    WfForest forest = {};
    EXPECT_EQ(wfForestCreateFromPlyScenario(device, bytes, ply.size(), &settings, &forest),
              WF_INVALID_ARGUMENT);
    EXPECT_THAT(wfLastError(), HasSubstr("pyrolysisStart"));
}

TEST_F(CApi, SandScenarioTakesItsSettings) {
    auto scenario = makeDefault(wfDefaultScenarioSettings);
    scenario.width = 64;
    auto settings = makeDefault(wfDefaultSandSettings);
    settings.materials = "base = 'standard'\n[materials.wax]\nsymbol = 'y'\n";
    settings.digests = true;
    WfSand sand = {};
    ASSERT_OK(wfSandCreateScenario(device, "sandbox", &scenario, &settings, &sand));
    std::uint8_t wax = 0;
    ASSERT_OK(wfSandFindMaterial(sand, "wax", &wax));
    const WfSandTick* tick = nullptr;
    ASSERT_OK(wfSandTick(sand, &tick));
    EXPECT_EQ(tick->tileColumns, 2);
    EXPECT_EQ(tick->digest, getDigest(wfSandDigest, sand).value);
}

TEST_F(CApi, SandHasHeatAndMomentum) {
    auto settings = makeDefault(wfDefaultSandSettings);
    const std::uint8_t grain = 2;
    settings.width = settings.height = 1;
    settings.cells = &grain;
    settings.cellCount = 1;
    WfSand sand = {};
    ASSERT_OK(wfSandCreate(device, &settings, &sand));
    WfSandEffect effect = {.kind = WF_EFFECT_TEMPERATURE, .temperature = 400};
    ASSERT_OK(wfSandQueueEffect(sand, &effect, nullptr));
    effect = {.kind = WF_EFFECT_VELOCITY, .velocity = {0, -1}};
    ASSERT_OK(wfSandQueueEffect(sand, &effect, nullptr));
    ASSERT_OK(wfSandTick(sand, nullptr));
    float temperature = 0;
    ASSERT_OK(wfSandTemperatures(sand, nullptr, &temperature, 1, nullptr));
    EXPECT_NEAR(temperature, 400, 3);
    WfSandVelocity velocity = {};
    ASSERT_OK(wfSandVelocities(sand, nullptr, &velocity, 1, nullptr));
    EXPECT_EQ(velocity.y, -1);
    effect.kind = 3;
    EXPECT_EQ(wfSandQueueEffect(sand, &effect, nullptr), WF_INVALID_ARGUMENT);

    WfSandMaterial material = {.structSize = offsetof(WfSandMaterial, conductivity)};
    ASSERT_OK(wfSandMaterial(sand, grain, &material));
    EXPECT_FALSE(material.momentum) << "the struct of release 0.1 ends before it";
    material.structSize = sizeof material;
    ASSERT_OK(wfSandMaterial(sand, grain, &material));
    EXPECT_TRUE(material.momentum);
    EXPECT_EQ(material.maxTemperature, 1100);
    ASSERT_OK(wfSandDestroy(sand));
}

TEST_F(CApi, AScnFileResolvesRootOfAgainstItsOwnDirectory) {
    const ScratchDirectory directory;
    const std::string path =
        directory.write("main.scn", R"([Pond] root_of = "res://pond.scn" [/Pond])").string();
    WfWater water = {};
    EXPECT_EQ(wfWaterCreateFromScnFile(device, path.c_str(), nullptr, &water), WF_BAD_FILE);
    EXPECT_THAT(wfLastError(), HasSubstr("pond.scn: cannot read it"));
    directory.write("pond.scn", "$root = @W [W] [WaterBody2D/] [/W]");
    ASSERT_OK(wfWaterCreateFromScnFile(device, path.c_str(), nullptr, &water));
    ASSERT_OK(wfWaterDestroy(water));
}

TEST_F(CApi, WaterPushesAsItDoesInCpp) {
    WfWaterBody lake = {};
    ASSERT_OK(wfDefaultWaterBody(false, &lake, sizeof lake));
    lake.size = {20, 30};
    lake.coastCutoffSoftness = 3;
    auto settings = makeDefault(wfDefaultWaterSettings);
    settings.exact = true;
    WfWater water = {};
    ASSERT_OK(wfWaterCreate(device, &lake, 1, &settings, &water));
    WaterSim reference(Device(), {.readback = Readback::Exact},
                       {.bodies = {{.size = {20, 30}, .coastline = {.cutoffSoftness = 3}}}});

    const auto box = makeDefault(wfDefaultHull);
    auto crate = makeDefault(wfDefaultFloater);
    crate.id = 4;
    crate.hulls = &box;
    crate.hullCount = 1;
    crate.density = 0.5F;
    auto rock = makeDefault(wfDefaultWaterSolid);
    rock.hull = &box;
    const auto splash = makeDefault(wfDefaultSplash);
    const auto lift = makeDefault(wfDefaultWaterEmitter);
    const WfFloaterMove move = {4, {.position = {2, -0.2F, 1}, .rotation = {.w = 1}}};
    ASSERT_OK(wfWaterQueueFloater(water, &crate, nullptr));
    ASSERT_OK(wfWaterQueueSolid(water, &rock, nullptr));
    ASSERT_OK(wfWaterQueueSplash(water, &splash, nullptr));
    ASSERT_OK(wfWaterQueueEmitter(water, &lift, nullptr));
    ASSERT_OK(wfWaterQueueMoves(water, &move, 1, nullptr));
    reference.queue(Floater{.id = FloaterId{4}, .density = 0.5F});
    reference.queue(WaterSolid{});
    reference.queue(Splash{});
    reference.queue(WaterEmitter{});
    reference.queue(FloaterMove{FloaterId{4}, {.position = {2, -0.2F, 1}}});

    for (int count = 0; count < 10; ++count) {
        const WfWaterTick* tick = nullptr;
        ASSERT_OK(wfWaterTick(water, &tick));
        ASSERT_EQ(tick->forceCount, 1U);
        EXPECT_GT(tick->forces[0].force.y, 0);
        EXPECT_EQ(tick->forces[0].force.y, reference.tick().forces[0].force.y);
        EXPECT_EQ(tick->events[0].kind,
                  count == 0 ? WF_WATER_EVENT_ENTERED : WF_WATER_EVENT_OCCUPIED);
    }
    ASSERT_OK(wfWaterSave(water, save));
    EXPECT_TRUE(inspect(saved().water.value_or(WaterSnapshot())).content == reference.content());
    EXPECT_EQ(getDigest(wfWaterDigest, water), reference.digest());
    ASSERT_OK(wfWaterFloater(water, 0, &crate));
    EXPECT_EQ(crate.motion.position.x, 2);
    EXPECT_EQ(crate.hulls[0].size.y, 1);
}

TEST_F(CApi, WorldTicksTheSolversThatItExposes) {
    WfWorld world = {};
    WfFire fire = {};
    ASSERT_OK(wfWorldCreateScenario(device, "lakeside", nullptr, &world));
    ASSERT_OK(wfWorldFire(world, &fire));
    EXPECT_EQ(wfFireTick(fire, nullptr), WF_INVALID_STATE);
    std::uint64_t fireTicks = 0;
    for (int count = 0; count < 7; ++count) {
        const WfWorldTick* tick = nullptr;
        ASSERT_OK(wfWorldTick(world, &tick));
        EXPECT_EQ(tick->water->tick, tick->tick);
        fireTicks += tick->fire != nullptr ? 1 : 0;
    }
    const Digest digest = getDigest(wfWorldDigest, world);
    ASSERT_OK(wfWorldSave(world, save));
    ASSERT_OK(wfWorldDestroy(world));

    WfFireInfo info = {sizeof info};
    ASSERT_OK(wfFireInfo(fire, &info));
    EXPECT_GT(fireTicks, 0U);
    EXPECT_EQ(info.tickCount, fireTicks);
    ASSERT_OK(wfWorldLoad(device, save, &world));
    EXPECT_EQ(getDigest(wfWorldDigest, world), digest);
}

TEST_F(CApi, ASceneFileBurns) {
    WfWorld world = {};
    ASSERT_OK(wfWorldCreateFromScene(device, WILDFIRE_SCENES "/village.toml", &world));
    const WfWorldTick* tick = nullptr;
    ASSERT_OK(wfWorldTick(world, &tick));
    EXPECT_GT(tick->fire->burningCells, 0U);
    EXPECT_EQ(wfWorldCreateFromScene(device, "nowhere.toml", &world), WF_BAD_FILE);
    EXPECT_THAT(wfLastError(), HasSubstr("nowhere.toml"));
}

} // namespace
} // namespace wildfire::test
