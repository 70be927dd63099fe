// Heat, pressure and momentum.
#include "fixtures.hpp"
#include "oracle.hpp"

#include "support/expect_error.hpp"

#include <wildfire/sand/material_file.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace wildfire::test {
namespace {

/// A grid of the standard set, or of another, that a test fills with boxes.
struct BoxScene : SandMap {
    BoxScene(int width, int height, const SandMaterials& set = SandMaterials::standard())
        : SandMap{{.width = width, .height = height, .materials = set},
                  std::vector<SandId>(static_cast<std::size_t>(width) * height)} {}

    BoxScene& fill(const char* material, SandRect rect) {
        for (std::ptrdiff_t y = rect.y; y < rect.y + rect.height; ++y)
            std::fill_n(cells.begin() + (y * settings.width) + rect.x, rect.width,
                        settings.materials.id(material));
        return *this;
    }
};

std::ptrdiff_t countCells(const SandSim& sim, const char* material, SandRect rect) {
    return std::ranges::count(sim.cells(rect), sim.materials().id(material));
}

std::uint64_t countCells(const SandSim& sim, const char* material) {
    return sim.counts()[sim.materials().id(material)];
}

/// The row of the highest cell of `material` in column `x`, or the grid's height.
int findTopRow(const SandSim& sim, const char* material, int x) {
    const std::vector<SandId> column = sim.cells({x, 0, 1, sim.height()});
    return static_cast<int>(std::ranges::find(column, sim.materials().id(material)) -
                            column.begin());
}

/// Returns false if a tile is still awake at `maxTick`.
bool runUntilAsleep(SandSim& sim, std::uint64_t maxTick) {
    while (sim.tickCount() < maxTick) {
        if (runSand(sim, 100) == 0)
            return true;
    }
    return false;
}

/// The sum of capacity times degrees above the ambient.
double measureHeat(const SandSim& sim) {
    const std::vector<SandId> cells = sim.cells();
    const std::vector<float> temperatures = sim.temperatures({0, 0, sim.width(), sim.height()});
    double heat = 0;
    for (std::size_t index = 0; index < cells.size(); ++index)
        heat += sim.materials().materials[cells[index]].heat.capacity *
                (temperatures[index] - SandHeat::kAmbientTemperature);
    return heat;
}

SandMaterialFile readPhysicsSet(std::string_view text) {
    return readSandMaterials({std::as_bytes(std::span(text)), "set.toml"});
}

TEST(SandPhysics, MatchesTheOracleOnRandomGrids) {
    SandMaterials set = {.materials = SandMaterials::standard().materials,
                         .reactions = {{{"lava", "water"}, {"slag", "steam"}, 0.5},
                                       {{"salt", "water"}, {"empty", "brine"}, 0.05},
                                       {{"vent", "empty"}, {"vent", "lava"}, 0.01}}};
    for (SandMaterial& material : set.materials)
        material.lifetime = 0;
    SandMap hot = makeRandomSand(61, 70, set);
    SandMap wet = makeRandomSand(40, 131, set);
    for (SandId& cell : wet.cells) {
        constexpr std::array kNames = {"empty", "water", "water", "oil", "water", "sand", "water"};
        cell = cell == 9 ? kSandWall : set.id(kNames.at(cell % kNames.size()));
    }
    for (const SandMap& map : {hot, wet, makeRandomSand(1, 9, set), makeRandomSand(9, 1, set)}) {
        SandSim sim(Device(), map.settings);
        // The pressure's samples merge downwards until tick 1,024, and then upwards.
        if (map.cells == wet.cells)
            runSand(sim, 870);
        sim.queueRect({0, 0, sim.width(), sim.height()}, map.cells);
        sim.tick();
        std::vector<SandWord> expected = readCellWords(sim);
        for (int step = 0; step < 300; ++step) {
            const auto tick = static_cast<std::uint32_t>(sim.tick().tick);
            expected = stepOracle(map.settings, expected, tick);
            const std::vector<SandWord> words = readCellWords(sim);
            const auto [word, expectedWord] = std::ranges::mismatch(words, expected);
            ASSERT_TRUE(word == words.end()) << "tick " << tick << ", cell " << word - words.begin()
                                             << std::hex << ": " << *word << ", " << *expectedWord;
        }
    }
}

TEST(SandPhysics, OnlyASetThatUsesItHasAStateWord) {
    const auto measureBytes = [](const SandMaterials& set) {
        const SandSim sim(Device(), {.width = 2048, .height = 1024, .materials = set});
        return static_cast<double>(sim.memory().state) / sim.width() / sim.height();
    };
    EXPECT_LT(measureBytes(SandMaterials::standard1()), 2.5);
    EXPECT_LT(measureBytes(SandMaterials::standard()), 7);
}

TEST(SandPhysics, ARestoreUndoesTheFirstSetWithHeat) {
    SandSim sim(Device(), makeRandomSand(70, 50, SandMaterials::standard1()));
    const Digest initial = sim.digest();
    const SandCheckpoint plain = sim.createCheckpoint();
    runSand(sim, 3);
    sim.queueMaterials(SandMaterials::standard());
    sim.tick();
    EXPECT_GT(std::ranges::max(sim.temperatures({0, 0, 70, 50})), 1100);
    const Digest heated = sim.digest();
    const SandCheckpoint withHeat = sim.createCheckpoint();
    sim.queueMaterials(SandMaterials::standard1());
    sim.tick();
    EXPECT_LE(std::ranges::max(readCellWords(sim)), 0xffffU);

    sim.restoreCheckpoint(withHeat);
    EXPECT_EQ(sim.digest(), heated);
    sim.restoreCheckpoint(plain);
    EXPECT_EQ(sim.digest(), initial);
}

TEST(SandPhysics, EffectsApplyAfterStrokesToTheCellsThatCanHaveThem) {
    SandSim sim(Device(), BoxScene(3, 40).fill("wall", {1, 0, 1, 40}));
    const SandEffect heat = {.from = {1, 20}, .radius = 1, .temperature = 500};
    sim.queueEffect(heat);
    sim.queueEffect({.kind = SandEffectKind::Velocity, .radius = 50, .velocity = {0, -1}});
    sim.queue({.material = sim.materials().id("sand"), .from = {0, 20}});
    const SandTick tick = sim.tick();
    ASSERT_EQ(tick.effects.size(), 2U);
    EXPECT_EQ(tick.effects[0], heat);
    const std::vector<float> temperatures = sim.temperatures({0, 20, 3, 1});
    EXPECT_NEAR(temperatures[0], 500, 3);
    EXPECT_EQ(temperatures[1], 20);
    EXPECT_EQ(temperatures[2], 20);
    EXPECT_EQ(sim.velocities({0, 20, 3, 1}), (std::vector<SandVelocity>{{0, -1}, {}, {}}));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"temperature", "1700"},
                          [&] { sim.queueEffect({.temperature = 2000}); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"velocity"},
                          [&] { sim.queueEffect({.velocity = {std::nanf(""), 0}}); }));
}

TEST(SandSets, ABaseNameAlwaysMeansTheSameSet) {
    EXPECT_EQ(readPhysicsSet("base = 'standard'").materials, SandMaterials::standard1());
    EXPECT_EQ(readPhysicsSet("base = 'standard-2'").materials, SandMaterials::standard());
}

TEST(SandSets, InvalidHeatAndDynamicsAreReportedWithTheirLine) {
    const std::string start = "[materials.tin]\nsymbol = 't'\n";
    for (const auto& [line, cause] :
         {std::pair{"capacity = 3", "1, 2, 4 or 8"},
          {"heatSource = true", "needs a temperature"},
          {"temperature = 5000", "1700"},
          {"hotProduct = 'tim'", "tim"},
          {"minTemperature = 9\nmaxTemperature = 9", "below maxTemperature"}})
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"line 3", "tin", cause},
                              [&] { readPhysicsSet(start + line); }));
    for (const char* line :
         {"pressure = true", "momentum = true", "bounce = 1", "coldProduct = 'wall'"})
        EXPECT_EQ(readPhysicsSet(start + line).warnings.size(), 1U) << line;
}

TEST(SandTemperature, LavaMeltsIceThroughMetalButNotThroughAnInsulator) {
    const auto countRemainingIce = [](const char* plate) {
        SandSim sim(Device(), BoxScene(20, 30)
                                  .fill("lava", {0, 18, 20, 12})
                                  .fill(plate, {0, 14, 20, 4})
                                  .fill("ice", {0, 8, 20, 6}));
        runSand(sim, 1000);
        return countCells(sim, "ice");
    };
    EXPECT_EQ(countRemainingIce("metal"), 0U);
    EXPECT_EQ(countRemainingIce("glass"), 120U);
    EXPECT_EQ(countRemainingIce("wall"), 120U);
}

TEST(SandTemperature, MaterialsMeltBoilFreezeAndIgniteAtTheirTemperatures) {
    struct Change {
        const char* material;
        float unchangedAt;
        float changedAt;
        const char* product;
    };
    for (const auto& [material, unchangedAt, changedAt, product] :
         {Change{"ice", -1, 1, "water"},
          {"water", 99, 102, "steam"},
          {"water", -7, -9, "ice"},
          {"steam", 55, 45, "water"},
          {"wood", 290, 310, "ember"},
          {"gunpowder", 190, 210, "blast"}}) {
        SandSim sim(Device(), BoxScene(1, 1).fill(material, {0, 0, 1, 1}));
        sim.queueEffect({.temperature = unchangedAt});
        runSand(sim, 2);
        EXPECT_EQ(countCells(sim, material), 1U) << material << " at " << unchangedAt;
        sim.queueEffect({.temperature = changedAt});
        runSand(sim, 2);
        EXPECT_EQ(countCells(sim, product), 1U) << material << " at " << changedAt;
    }
}

TEST(SandTemperature, IsConservedWithoutSourcesAndCooling) {
    SandMaterials set = {.materials = SandMaterials::standard().materials};
    for (SandMaterial& material : set.materials) {
        material.lifetime = 0;
        material.heat.heatSource = false;
        material.heat.cooling = 0;
        material.heat.capacity =
            material.heat.conductivity > 0 ? std::max(material.heat.capacity, 4) : 1;
    }
    SandSim sim(Device(), makeRandomSand(75, 66, set));
    const double heat = measureHeat(sim);
    const std::vector<std::uint64_t> counts = sim.counts();
    runSand(sim, 500);
    EXPECT_EQ(measureHeat(sim), heat);
    EXPECT_NE(sim.counts(), counts) << "nothing has melted or boiled";
}

TEST(SandTemperature, TwoCellsMeetAtTheMeanThatTheirCapacitiesWeigh) {
    SandMaterials set = SandMaterials::bare();
    set.materials.push_back({.name = "hot", .symbol = U'h', .heat = {1, 1, 0, 520}});
    set.materials.push_back({.name = "cold", .symbol = U'c', .heat = {1, 4}});
    SandSim sim(Device(), {.width = 2, .height = 1, .materials = set}, {{2, 3}});
    EXPECT_TRUE(runUntilAsleep(sim, 200));
    for (const float temperature : sim.temperatures({0, 0, 2, 1}))
        EXPECT_NEAR(temperature, 120, 0.5);
}

TEST(SandTemperature, ASourceHeatsABarWhichThenCoolsToTheAmbientAndSleeps) {
    SandSim sim(Device(), BoxScene(40, 1).fill("metal", {0, 0, 40, 1}).fill("torch", {0, 0, 1, 1}));
    runSand(sim, 2000);
    const std::vector<float> temperatures = sim.temperatures({0, 0, 40, 1});
    EXPECT_NEAR(temperatures[0], 900, 10);
    EXPECT_GT(temperatures[10], temperatures[20] + 50);
    EXPECT_GT(temperatures[20], 100);
    sim.queue({.material = kSandWall});
    EXPECT_TRUE(runUntilAsleep(sim, 15000));
    EXPECT_EQ(measureHeat(sim), 0);
}

/// Runs `sim` until it sleeps, and compares the levels of the water in `columns`.
void expectToLevelAndSleep(SandSim& sim, std::initializer_list<int> columns,
                           std::uint64_t maxTick) {
    const std::vector<std::uint64_t> counts = sim.counts();
    EXPECT_TRUE(runUntilAsleep(sim, maxTick));
    std::vector<int> levels;
    for (const int x : columns)
        levels.push_back(findTopRow(sim, "water", x));
    EXPECT_LE(std::ranges::max(levels) - std::ranges::min(levels), 2);
    EXPECT_LT(std::ranges::max(levels), sim.height());
    EXPECT_EQ(sim.counts(), counts);
}

TEST(SandPressure, AUTubeLevelsAndSleepsWithin2000Ticks) {
    for (std::uint32_t seed = 1; seed <= 5; ++seed) {
        BoxScene scene = BoxScene(13, 14).fill("wall", {6, 0, 1, 11}).fill("water", {0, 2, 6, 12});
        scene.settings.seed = seed;
        SandSim sim(Device(), scene);
        expectToLevelAndSleep(sim, {0, 5, 7, 12}, 2000);
    }
}

/// Carves `channels` out of a wall, and fills the first with water.
BoxScene makeTubes(int width, int height, std::initializer_list<SandRect> channels) {
    BoxScene scene = BoxScene(width, height).fill("wall", {0, 0, width, height});
    for (const SandRect& channel : channels)
        scene.fill("empty", channel);
    return scene.fill("water", *channels.begin());
}

TEST(SandPressure, ThreeArmsOfDifferentWidthsLevel) {
    SandSim sim(
        Device(),
        makeTubes(40, 50, {{0, 0, 14, 50}, {0, 47, 40, 3}, {20, 0, 1, 50}, {34, 0, 6, 50}}));
    expectToLevelAndSleep(sim, {0, 13, 20, 34, 39}, 30000);
}

TEST(SandPressure, AWindingTubeOneCellWideLevels) {
    SandSim sim(Device(), makeTubes(40, 60,
                                    {{0, 0, 8, 60},
                                     {0, 59, 20, 1},
                                     {19, 45, 1, 15},
                                     {19, 45, 8, 1},
                                     {26, 45, 1, 11},
                                     {26, 55, 14, 1},
                                     {37, 0, 3, 56}}));
    expectToLevelAndSleep(sim, {0, 7, 37, 39}, 30000);
}

TEST(SandPressure, ASlantedTubeLevels) {
    BoxScene scene = makeTubes(50, 40, {{0, 0, 8, 40}, {0, 38, 14, 2}});
    for (int step = 0; step < 36; ++step)
        scene.fill("empty", {12 + step, 37 - step, 3, 1});
    SandSim sim(Device(), scene);
    EXPECT_TRUE(runUntilAsleep(sim, 30000));
    int level = 0;
    while (countCells(sim, "water", {9, level, 41, 1}) == 0)
        ++level;
    EXPECT_NEAR(level, findTopRow(sim, "water", 0), 2);
}

TEST(SandPressure, ALongPipeLevels) {
    BoxScene scene = makeTubes(260, 24, {{0, 0, 2, 24}, {0, 23, 260, 1}, {258, 0, 2, 24}});
    SandSim sim(Device(), scene.fill("water", {0, 23, 260, 1}).fill("empty", {0, 0, 2, 2}));
    expectToLevelAndSleep(sim, {0, 259}, 40000);
}

TEST(SandPressure, APipeOf5000CellsLevelsAndSleeps) {
    BoxScene scene = makeTubes(5004, 24, {{0, 2, 2, 22}, {0, 0, 2, 2}, {5002, 0, 2, 24}});
    SandSim sim(Device(), scene.fill("water", {0, 23, 5004, 1}).fill("water", {5002, 16, 2, 8}));
    expectToLevelAndSleep(sim, {0, 5003}, 250000);
}

TEST(SandPressure, AMeanderOfMoreThan1000CellsLevels) {
    constexpr int kLegCount = 21;
    constexpr int kWidth = (2 * kLegCount) + 5;
    BoxScene scene = makeTubes(kWidth, 62, {{0, 0, 1, 12}, {kWidth - 1, 0, 1, 12}});
    scene.fill("water", {0, 11, 3, 1}).fill("water", {2, 11, 1, 51});
    for (int leg = 1; leg <= kLegCount; ++leg)
        scene.fill("water", {2 * leg, leg % 2 == 1 ? 61 : 11, 2, 1})
            .fill("water", {(2 * leg) + 2, 11, 1, 51});
    SandSim sim(Device(), scene.fill("water", {kWidth - 3, 11, 3, 1}).fill("empty", {0, 0, 1, 1}));
    expectToLevelAndSleep(sim, {0, kWidth - 1}, 150000);
    EXPECT_EQ(countCells(sim, "empty", {0, 11, kWidth, 51}), 0) << "a bubble is left in the pipe";
}

TEST(SandPressure, ASiphonLevelsTwoBasinsOverACrest) {
    for (const int bore : {1, 3}) {
        BoxScene scene(24, 36);
        scene.fill("water", {0, 14, 11, 22}).fill("water", {13, 28, 11, 8});
        scene.fill("wall", {9 - bore, 1, (2 * bore) + 6, 32}).fill("wall", {11, 33, 2, 3});
        scene.fill("water", {10 - bore, 2, bore, 31}).fill("water", {14, 2, bore, 31});
        SandSim sim(Device(), scene.fill("water", {10, 2, 4, bore}));
        expectToLevelAndSleep(sim, {0, 23}, 40000);
    }
}

TEST(SandPressure, ASealedVesselSleeps) {
    SandSim sim(Device(), BoxScene(40, 40).fill("water", {0, 0, 20, 40}));
    runSand(sim, 150);
    sim.queue({sim.materials().id("water"), {0, 0}, SandPoint{39, 39}, 0, SandBrush::Box});
    EXPECT_TRUE(runUntilAsleep(sim, 4000));
}

TEST(SandPressure, ADamBreakLeavesNoStandingFace) {
    SandSim sim(Device(), BoxScene(200, 100).fill("water", {0, 30, 60, 70}));
    runSand(sim, 1500);
    for (int x = 0; x < 190; x += 10)
        EXPECT_LT(countCells(sim, "water", {x, 0, 10, 100}),
                  countCells(sim, "water", {x + 10, 0, 10, 100}) + 120);
}

TEST(SandPressure, ANozzleBelowTheLevelSpurts) {
    BoxScene scene = makeTubes(60, 90, {{0, 2, 30, 88}, {0, 0, 30, 2}, {31, 0, 29, 80}});
    SandSim sim(Device(), scene.fill("water", {30, 82, 16, 8}).fill("water", {45, 80, 1, 2}));
    std::ptrdiff_t dropCount = 0;
    while (sim.tickCount() < 800) {
        runSand(sim, 20);
        dropCount += countCells(sim, "water", {31, 0, 29, 72});
    }
    EXPECT_GT(dropCount, 10);
}

TEST(SandPressure, APoolAtRestSleepsWithoutMoving) {
    const BoxScene scene = BoxScene(70, 60).fill("water", {0, 20, 70, 40});
    SandSim sim(Device(), scene);
    EXPECT_EQ(runSand(sim, 100), 0U);
    EXPECT_EQ(sim.cells(), scene.cells);
}

TEST(SandMomentum, FallingGrainsAccelerate) {
    BoxScene scene(200, 200);
    for (int x = 0; x < 200; x += 2)
        scene.fill("sand", {x, 0, 1, 1});
    SandSim sim(Device(), scene);
    std::array<double, 4> depths = {};
    for (double& depth : std::span(depths).subspan(1)) {
        runSand(sim, 40);
        const std::vector<SandId> cells = sim.cells();
        for (int index = 0; index < std::ssize(cells); ++index)
            depth += cells[index] != kSandEmpty ? std::floor(index / 200.0) / 100 : 0;
    }
    EXPECT_GT(depths[2] - depths[1], 1.3 * depths[1]);
    EXPECT_GT(depths[3] - depths[2], 1.8 * depths[1]);
}

TEST(SandMomentum, APoolSplashesWhereSandFallsIntoIt) {
    SandSim sim(Device(),
                BoxScene(80, 120).fill("water", {0, 100, 80, 20}).fill("sand", {36, 0, 8, 4}));
    std::ptrdiff_t maxDropCount = 0;
    while (sim.tickCount() < 300) {
        runSand(sim, 10);
        maxDropCount = std::max(maxDropCount, countCells(sim, "water", {0, 0, 80, 95}));
    }
    EXPECT_GE(maxDropCount, 5);
    EXPECT_TRUE(runUntilAsleep(sim, 10000));
    EXPECT_EQ(countCells(sim, "water"), 1600U);
}

TEST(SandMomentum, AThrownGrainFliesInAnArc) {
    SandSim sim(Device(), BoxScene(160, 100).fill("sand", {0, 99, 1, 1}));
    sim.queueEffect({.kind = SandEffectKind::Velocity, .from = {0, 99}, .velocity = {1, -1}});
    std::vector<SandPoint> path;
    while (runSand(sim, 20) > 0) {
        const std::vector<SandId> cells = sim.cells();
        const auto index = static_cast<int>(std::ranges::max_element(cells) - cells.begin());
        path.push_back({index % 160, index / 160});
    }
    const auto apex = std::ranges::min_element(path, {}, &SandPoint::y);
    EXPECT_NEAR(apex->y, 99 - 63, 15);
    EXPECT_GT(apex->x, 40);
    EXPECT_GT(path.back().x, apex->x + 40);
    EXPECT_EQ(path.back().y, 99);
}

/// For a bed of sand from row 70 of a grid 160 wide, with a blast below the middle.
void expectDebrisAndACrater(SandSim& sim) {
    const std::uint64_t grainCount = countCells(sim, "sand");
    runSand(sim, 130);
    EXPECT_GT(countCells(sim, "sand", {0, 0, 65, 55}), 10);
    EXPECT_GT(countCells(sim, "sand", {95, 0, 65, 55}), 10);
    EXPECT_TRUE(runUntilAsleep(sim, 6000));
    EXPECT_GT(findTopRow(sim, "sand", 80), 78);
    EXPECT_GT(countCells(sim, "sand", {0, 0, 50, 70}), 20);
    EXPECT_GT(countCells(sim, "sand", {110, 0, 50, 70}), 20);
    EXPECT_EQ(countCells(sim, "sand"), grainCount);
}

TEST(SandMomentum, BuriedGunpowderThrowsDebrisAndLeavesACrater) {
    SandSim sim(Device(), BoxScene(160, 110)
                              .fill("sand", {0, 70, 160, 40})
                              .fill("gunpowder", {72, 82, 16, 10})
                              .fill("spark", {80, 86, 1, 1}));
    expectDebrisAndACrater(sim);
}

TEST(SandMomentum, ABlastEffectThrowsDebrisAndLeavesACrater) {
    SandSim sim(Device(), BoxScene(160, 110).fill("sand", {0, 70, 160, 40}));
    sim.queueEffect({.kind = SandEffectKind::Blast, .from = {80, 80}, .radius = 12});
    expectDebrisAndACrater(sim);
}

TEST(SandMomentum, NothingPassesAOneCellWallAndEveryCountIsConserved) {
    // A diamond of diagonal walls, and then a box, each with loose materials inside.
    const SandMaterials set = makeInertSet();
    for (const bool isDiamond : {true, false}) {
        const auto getDistance = [&](int index) {
            const int x = std::abs((index % 65) - 32);
            const int y = std::abs((index / 65) - 32);
            return isDiamond ? x + y : std::max(x, y);
        };
        SandMap map = makeRandomSand(65, 65, set);
        for (int index = 0; index < std::ssize(map.cells); ++index) {
            if (getDistance(index) >= 28 ||
                set.materials[map.cells[index]].phase == SandPhase::Solid)
                map.cells[index] = getDistance(index) == 28 ? kSandWall : kSandEmpty;
        }
        SandSim sim(Device(), map);
        const std::vector<std::uint64_t> counts = sim.counts();
        for (int blast = 0; blast < 16; ++blast) {
            sim.queueEffect(
                {.kind = blast % 2 == 0 ? SandEffectKind::Blast : SandEffectKind::Velocity,
                 .from = {4 * blast, 32},
                 .radius = 64,
                 .velocity = {blast % 4 == 1 ? -1.0F : 1.0F, blast < 8 ? 1.0F : -1.0F}});
            runSand(sim, 30);
        }
        const std::vector<SandId> cells = sim.cells();
        for (int index = 0; index < std::ssize(cells); ++index)
            ASSERT_TRUE(getDistance(index) < 28 || cells[index] == map.cells[index]) << index;
        EXPECT_EQ(sim.counts(), counts);
    }
}

} // namespace
} // namespace wildfire::test
