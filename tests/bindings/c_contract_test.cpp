// The C API rejects values that it would ignore, and objects whose solver is destroyed.
#include <wildfire/fire/cell.hpp>
#include <wildfire/save.hpp>
#include <wildfire/wildfire.h>

#include <gtest/gtest.h>

#include <cstddef>
#include <string_view>
#include <vector>

namespace wildfire::test {
namespace {

testing::AssertionResult hasError(WfResult result, WfResult expected, std::string_view fragment) {
    if (result == expected && std::string_view(wfLastError()).contains(fragment))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "result " << result << ": " << wfLastError();
}

void expectOk(WfResult result) {
    EXPECT_EQ(result, WF_OK) << wfLastError();
}

class CContract : public testing::Test {
protected:
    void SetUp() override {
        expectOk(wfDeviceCreate(nullptr, &device));
        expectOk(wfSaveCreate(&save));
    }

    void TearDown() override {
        expectOk(wfSaveDestroy(save));
        expectOk(wfDeviceDestroy(device));
    }

    WfFire createMeadow(int width = 16) const {
        const std::vector<std::uint16_t> grass(std::size_t{8} * width, cells::kGrass.bits());
        WfFireSettings settings;
        expectOk(wfDefaultFireSettings(&settings, sizeof settings));
        settings.size = {width, 8, 1};
        settings.cells = grass.data();
        settings.cellCount = grass.size();
        settings.allTransportDeltas = true;
        WfFire fire = {};
        expectOk(wfFireCreate(device, &settings, &fire));
        return fire;
    }

    WfDevice device = {};
    WfSave save = {};
};

TEST_F(CContract, ChangeValueWithoutItsBitIsRejected) {
    const WfFire fire = createMeadow();
    const std::vector<std::pair<WfFireChange, const char*>> cases = {
        {{.setCell = 1}, "WF_SET_CELL"},
        {{.setWater = 3}, "WF_SET_WATER"},
        {{.setFuel = 1}, "WF_SET_FUEL"},
        {{.set = WF_SET_WATER, .setHeat = 1}, "WF_SET_HEAT"},
        {{.setFlammability = 1}, "WF_SET_FLAMMABILITY"},
        {{.setHeatLoss = 1}, "WF_SET_HEAT_LOSS"},
        {{.setTerrain = true}, "WF_SET_TERRAIN"},
        {{.setMaterial = 1}, "WF_SET_MATERIAL"}};
    for (const auto& [change, bitName] : cases) {
        const std::vector<WfFireChange> changes = {{.addHeat = 15}, change};
        EXPECT_TRUE(hasError(wfFireQueue(fire, changes.data(), changes.size(), nullptr),
                             WF_INVALID_ARGUMENT, bitName));
    }
    const WfFireTick* tick = nullptr;
    ASSERT_EQ(wfFireTick(fire, &tick), WF_OK);
    EXPECT_EQ(tick->cellCount, 0U);
}

TEST_F(CContract, CentreOfMassWithoutItsFlagIsRejected) {
    WfWater water = {};
    expectOk(wfWaterCreateScenario(device, "lake", nullptr, nullptr, &water));
    WfHull hull;
    WfFloater floater;
    expectOk(wfDefaultHull(&hull, sizeof hull));
    expectOk(wfDefaultFloater(&floater, sizeof floater));
    floater.hulls = &hull;
    floater.hullCount = 1;
    floater.centreOfMass.y = -0.25F;
    EXPECT_TRUE(hasError(wfWaterQueueFloater(water, &floater, nullptr), WF_INVALID_ARGUMENT,
                         "hasCentreOfMass"));
    floater.hasCentreOfMass = true;
    expectOk(wfWaterQueueFloater(water, &floater, nullptr));
}

TEST_F(CContract, HullPointsWithoutTheConvexShapeAreRejected) {
    WfWater water = {};
    expectOk(wfWaterCreateScenario(device, "lake", nullptr, nullptr, &water));
    WfHull hull;
    WfFloater floater;
    expectOk(wfDefaultHull(&hull, sizeof hull));
    expectOk(wfDefaultFloater(&floater, sizeof floater));
    floater.hulls = &hull;
    floater.hullCount = 1;
    const std::vector<WfVector3> points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    hull.points = points.data();
    hull.pointCount = points.size();
    EXPECT_TRUE(hasError(wfWaterQueueFloater(water, &floater, nullptr), WF_INVALID_ARGUMENT,
                         "WF_HULL_CONVEX"));
}

TEST_F(CContract, RulesOfTheEarlierSizeConvertWithinThatSize) {
    constexpr std::size_t kEarlierSize = 128;
    for (const char* preset : {"wildfire", "classic", "outline"}) {
        WfFireRules rules = {.submergedQuench = -77};
        expectOk(wfDefaultFireRules(preset, &rules, kEarlierSize));
        EXPECT_EQ(rules.structSize, kEarlierSize);
        EXPECT_EQ(rules.submergedQuench, -77);

        const WfFire fire = createMeadow();
        expectOk(wfFireQueueRules(fire, &rules, nullptr));
        expectOk(wfFireSave(fire, save));
        const std::uint8_t* bytes = nullptr;
        std::size_t size = 0;
        expectOk(wfSaveEncode(save, &bytes, &size));
        const Save decoded = decodeSave(std::as_bytes(std::span(bytes, size)));
        EXPECT_EQ(decoded.fire.value_or(FireSnapshot()).rules.at(0).rules,
                  FireRules::preset(preset));
    }
}

TEST_F(CContract, BurntOutCellsLeaveOutAMinedOne) {
    const WfFire fire = createMeadow();
    const std::vector<WfFireChange> changes = {
        {.cell = 0, .set = WF_SET_CELL, .setCell = cells::kAir.bits()},
        {.cell = 1, .set = WF_SET_FUEL},
        {.cell = 100, .set = WF_SET_FUEL, .addHeat = 15, .setFuel = 1}};
    expectOk(wfFireQueue(fire, changes.data(), changes.size(), nullptr));
    std::vector<std::uint32_t> burntOut;
    for (int tick = 0; tick < 4; ++tick) {
        const std::uint32_t* indices = nullptr;
        std::size_t count = 0;
        expectOk(wfFireTick(fire, nullptr));
        expectOk(wfFireFindBurntOutCells(fire, &indices, &count));
        burntOut.insert(burntOut.end(), indices, indices + count);
    }
    EXPECT_EQ(burntOut, std::vector<std::uint32_t>{100});
}

TEST_F(CContract, ViewsOfADestroyedFireFailUntilRebound) {
    const WfFire first = createMeadow();
    WfVisualField field = {};
    WfRegionTracker tracker = {};
    expectOk(wfVisualFieldCreate(first, &field));
    expectOk(wfRegionTrackerCreate(first, 4, 4, &tracker));
    expectOk(wfFireSave(first, save));
    WfFire loaded = {};
    expectOk(wfFireLoad(device, save, &loaded));
    expectOk(wfFireDestroy(first));

    const WfRegions* regions = nullptr;
    const WfVisualChanges* changes = nullptr;
    EXPECT_TRUE(hasError(wfVisualFieldUpdate(field), WF_BAD_HANDLE, "wfVisualFieldSetFire"));
    EXPECT_EQ(wfVisualFieldRequest(field), WF_BAD_HANDLE);
    EXPECT_EQ(wfVisualFieldChanges(field, &changes), WF_BAD_HANDLE);
    EXPECT_TRUE(hasError(wfRegionTrackerUpdate(tracker, &regions), WF_BAD_HANDLE,
                         "wfRegionTrackerSetFire"));
    expectOk(wfVisualFieldSetFire(field, loaded));
    expectOk(wfRegionTrackerSetFire(tracker, loaded));
    const WfFire wider = createMeadow(24);
    EXPECT_TRUE(hasError(wfVisualFieldSetFire(field, wider), WF_INVALID_ARGUMENT, "24x8x1"));
    EXPECT_TRUE(hasError(wfRegionTrackerSetFire(tracker, wider), WF_INVALID_ARGUMENT, "24x8x1"));

    const WfFireChange match = {.cell = 5, .addHeat = 15};
    expectOk(wfFireQueue(loaded, &match, 1, nullptr));
    expectOk(wfFireTick(loaded, nullptr));
    std::vector<WfVisualTexel> texels(128);
    expectOk(wfVisualFieldUpdate(field));
    expectOk(wfVisualFieldRead(field, nullptr, texels.data(), texels.size(), nullptr));
    EXPECT_GT(texels[5].fire, 0);
    ASSERT_EQ(wfRegionTrackerUpdate(tracker, &regions), WF_OK);
    EXPECT_EQ(regions->tick, 1U);
    EXPECT_EQ(regions->fireCount, 1U);
}

TEST_F(CContract, HeightFieldOfDestroyedWaterFailsUntilRebound) {
    WfWater first = {};
    WfWater loaded = {};
    WfHeightField field = {};
    expectOk(wfWaterCreateScenario(device, "lake", nullptr, nullptr, &first));
    expectOk(wfHeightFieldCreate(first, 0, 16, 16, &field));
    expectOk(wfWaterSave(first, save));
    expectOk(wfWaterLoad(device, save, &loaded));
    expectOk(wfWaterDestroy(first));
    EXPECT_TRUE(hasError(wfHeightFieldUpdate(field, 0), WF_BAD_HANDLE, "wfHeightFieldSetWater"));

    expectOk(wfHeightFieldSetWater(field, loaded));
    expectOk(wfWaterTick(loaded, nullptr));
    expectOk(wfHeightFieldUpdate(field, 0));
    const WfHeightChanges* changes = nullptr;
    ASSERT_EQ(wfHeightFieldChanges(field, &changes), WF_OK);
    EXPECT_EQ(changes->tick, 1U);
}

TEST_F(CContract, ConsequencesOfADestroyedFireCanOnlyBeRead) {
    const WfFire fire = createMeadow();
    WfConsequences village = {};
    expectOk(wfConsequencesCreate(fire, nullptr, &village));
    expectOk(wfFireTick(fire, nullptr));
    expectOk(wfFireDestroy(fire));
    WfCreatureId creature = {};
    EXPECT_TRUE(hasError(wfConsequencesTick(village, nullptr), WF_BAD_HANDLE, "WfFire"));
    EXPECT_EQ(wfCreatureAdd(village, 3, 0, &creature), WF_BAD_HANDLE);
    std::uint64_t digest = 0;
    expectOk(wfConsequencesDigest(village, &digest));
    expectOk(wfConsequencesDestroy(village));
}

TEST_F(CContract, PartsOfAWorldDependOnlyOnTheWorld) {
    WfWorld world = {};
    WfFire temporary = {};
    WfFire fire = {};
    WfForest forest = {};
    WfWater water = {};
    WfRegionTracker tracker = {};
    expectOk(wfWorldCreateScenario(device, "lakeside", nullptr, &world));
    expectOk(wfWorldFire(world, &temporary));
    expectOk(wfRegionTrackerCreate(temporary, 4, 4, &tracker));
    expectOk(wfFireDestroy(temporary));
    const WfRegions* regions = nullptr;
    expectOk(wfRegionTrackerUpdate(tracker, &regions));

    expectOk(wfWorldFire(world, &fire));
    expectOk(wfWorldForest(world, &forest));
    expectOk(wfWorldWater(world, &water));
    expectOk(wfWorldDestroy(world));
    EXPECT_TRUE(hasError(wfRegionTrackerUpdate(tracker, &regions), WF_BAD_HANDLE, "WfWorld"));
    EXPECT_TRUE(hasError(wfFireQueueWind(fire, 0, 0, nullptr), WF_BAD_HANDLE, "WfWorld"));
    EXPECT_EQ(wfForestQueueWind(forest, 0, 0, nullptr), WF_BAD_HANDLE);
    EXPECT_EQ(wfWaterQueueCamera(water, nullptr, nullptr), WF_BAD_HANDLE);
}

} // namespace
} // namespace wildfire::test
