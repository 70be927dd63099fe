#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/fire/sweep.hpp>

#include "support/cpu_variants.hpp"
#include "support/expect_error.hpp"
#include "support/vulkan_device.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace wildfire::test {
namespace {

constexpr ErrorCode kInvalid = ErrorCode::InvalidArgument;

FireMap makeColdHills() {
    FireMap map = makeFireScenario("mixed-terrain", {.width = 37, .height = 21, .depth = 9});
    for (Cell& cell : map.cells)
        cell = cell.withHeat(0);
    return map;
}

SweepResult runSweep(const Device& device, const FireMap& map, const SweepSettings& settings,
                     std::initializer_list<std::uint32_t> numbers) {
    Sweep sweep(device, map, settings);
    for (const std::uint32_t number : numbers)
        sweep.run(number);
    return sweep.result();
}

/// Wet patches, a wind field, and a fast material that burns down to another one.
FireMap makeNaturalHills() {
    FireMap map = makeColdHills();
    map.fireMaterials = FireMaterials(std::array{
        FireMaterial{.name = "reed",
                     .fuel = 6,
                     .spreadSpeed = 400,
                     .burnTicks = 8,
                     .embers = 99,
                     .becomes = "stubble",
                     .residue = 30},
        FireMaterial{
            .name = "stubble", .fuel = 9, .spreadSpeed = 300, .burnTicks = 12, .becomes = "air"}});
    map.windField = WindField({.width = 2, .height = 1, .spacing = 18},
                              std::array{Wind{0.5F, 0}, Wind{0, -0.5F}});
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        if (!map.cells[index].canBurn())
            continue;
        if (index % 5 != 0) {
            map.cells[index] = map.fireMaterials.getCell("reed");
            map.materials[index] = map.fireMaterials.getMaterial("reed");
        }
        if (map.grid.position(index).x % 12 == 7)
            map.cells[index] = map.cells[index].withWater(1);
    }
    return map;
}

/// The same run on an ordinary solver, added up on the host.
std::uint64_t addPlainRun(const Device& device, const FireMap& map, const SweepRun& run,
                          const SweepSettings& sweepSettings, std::vector<SweepColumn>& columns) {
    FireSettings settings = makeFireSettings(map);
    settings.seed = run.seed;
    settings.wind = run.wind;
    settings.rules = sweepSettings.rules;
    settings.transport = !map.materials.empty();
    FireSim fire(device, settings, {map.cells, map.materials});
    const auto [x, y, z] = run.ignition;
    for (const Position position :
         {run.ignition, {x + 1, y, z}, {x - 1, y, z}, {x, y + 1, z}, {x, y - 1, z}}) {
        if (map.grid.contains(position.x, position.y, z) &&
            map.cells[map.grid.index(position)].canBurn())
            fire.queue({.cell = map.grid.index(position), .setHeat = 15});
    }
    std::set<std::size_t> reached;
    std::uint64_t lastBurningTick = 0;
    while (fire.tickCount() < sweepSettings.ticks) {
        const FireTick tick = fire.tick();
        lastBurningTick = tick.burningCells > 0 ? tick.tick : lastBurningTick;
        for (const CellDelta& delta : tick.cells) {
            const std::size_t column = delta.index % columns.size();
            if ((delta.before.fuel() > delta.after.fuel() || fire.rules().isBurning(delta.after)) &&
                reached.insert(column).second) {
                columns[column].burns += 1;
                columns[column].arrivalSum += fire.tickCount();
            }
        }
    }
    EXPECT_EQ(run.lastBurningTick, lastBurningTick);
    std::uint64_t lost = 0;
    const std::vector<Cell> cells = fire.cells();
    for (std::size_t index = 0; index < cells.size(); ++index)
        lost += std::max(map.cells[index].fuel() - cells[index].fuel(), 0);
    return lost;
}

void expectEqualsPlainRuns(const SweepResult& result, const Device& device, const FireMap& map,
                           const SweepSettings& settings) {
    std::vector<SweepColumn> expected = result.columns;
    for (SweepColumn& column : expected) {
        column.burns = 0;
        column.arrivalSum = 0;
    }
    for (const SweepRun& run : result.runs) {
        EXPECT_EQ(run.fuelLost, addPlainRun(device, map, run, settings, expected));
        EXPECT_GT(run.fuelLost, 0U);
    }
    EXPECT_EQ(result.columns, expected);
}

TEST(Sweeps, EqualPlainRunsAddedUpOnTheHost) {
    const Device device;
    const FireMap map = makeColdHills();
    const SweepResult result = runSweep(device, map, {.ticks = 150}, {0, 1, 2});
    expectEqualsPlainRuns(result, device, map, {.ticks = 150});
    EXPECT_NE(result.runs[0].seed, result.runs[1].seed);
    EXPECT_NE(result.runs[0].wind, result.runs[1].wind);
    EXPECT_NE(result.runs[0].ignition, result.runs[1].ignition);
}

TEST(Sweeps, NaturalRunsEqualPlainRunsThatIgnoreSmoke) {
    const Device device({.backend = Backend::Cpu});
    SweepSettings settings = {.ticks = 150, .rules = FireRules::natural()};
    settings.rules.drying = 200;
    FireMap map = makeNaturalHills();
    map.materials.clear(); // The plain runs then have no transport.
    expectEqualsPlainRuns(runSweep(device, map, settings, {0, 1, 2}), device, map, settings);

    map = makeNaturalHills();
    settings.rules.oxygen = false;
    expectEqualsPlainRuns(runSweep(device, map, settings, {0, 1, 2}), device, map, settings);
}

TEST(Sweeps, NaturalRunsOnVulkanEqualThoseOnTheCpu) {
    const FireMap map = makeNaturalHills();
    const Device vulkan = createVulkanDevice();
    for (const int rain : {0, 40}) {
        SweepSettings settings = {.ticks = 70, .rules = FireRules::natural()};
        settings.rules.drying = 200;
        settings.rules.rain = rain;
        Sweep sweep(vulkan, map, settings);
        sweep.runAll(std::array{0U, 1U});
        sweep.runAll(std::array{2U, 3U});
        EXPECT_EQ(sweep.result(),
                  runSweep(Device({.backend = Backend::Cpu}), map, settings, {0, 1, 2, 3}));
    }
}

/// The built-in materials leave no other, so the runs on Vulkan share their material planes.
TEST(Sweeps, NaturalRunsOnVulkanRestartWhenTheirRequestListsOverflow) {
    const FireMap map = makeColdHills();
    SweepSettings settings = {.ticks = 70, .rules = FireRules::natural()};
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        if (map.cells[index].canBurn() && index % 4 != 0)
            settings.commonIgnitions.push_back(index);
    }
    // A list starts with an entry for every two columns, and every flame needs one.
    ASSERT_GT(std::ssize(settings.commonIgnitions), map.grid.width() * map.grid.height() / 2 + 1);
    Sweep sweep(createVulkanDevice(), map, settings);
    sweep.runAll(std::array{0U, 1U, 2U});
    EXPECT_EQ(sweep.result(),
              runSweep(Device({.backend = Backend::Cpu}), map, settings, {0, 1, 2}));
}

TEST(Sweeps, OnlyANaturalStudyDependsOnMaterialsAndTheWindField) {
    const Device device({.backend = Backend::Cpu});
    const auto getStudy = [&](const FireMap& map, const FireRules& rules) {
        return Sweep(device, map, {.rules = rules}).result().study;
    };
    const FireMap map = makeNaturalHills();
    std::vector variants(3, map);
    variants[0].fireMaterials = {};
    variants[1].windField = {};
    variants[2].materials[0] = map.fireMaterials.getMaterial("coal");
    for (const FireMap& variant : variants) {
        EXPECT_NE(getStudy(variant, FireRules::natural()), getStudy(map, FireRules::natural()));
        EXPECT_EQ(getStudy(variant, FireRules::wildfire()), getStudy(map, FireRules::wildfire()));
    }
    std::vector rules(2, FireRules::natural());
    rules[0].humidity = 1;
    rules[1].diagonals = false;
    for (const FireRules& changed : rules)
        EXPECT_NE(getStudy(map, changed), getStudy(map, FireRules::natural()));
}

TEST(Sweeps, ConcurrentRunsOnTheCpuEqualRunsOnVulkan) {
    const FireMap map = makeColdHills();
    const SweepResult expected =
        runSweep(createVulkanDevice(), map, {.ticks = 25}, {0, 1, 2, 3, 4, 5, 6, 7, 8});
    for (const Device& variant : createCpuVariants()) {
        Sweep sweep(variant, map, {.ticks = 25});
        sweep.run(4);
        sweep.runAll(std::array{8U, 0U, 1U, 2U, 3U, 5U, 6U, 7U});
        EXPECT_EQ(encodeSweep(sweep.result()), encodeSweep(expected)) << variant.info().name;
    }
}

TEST(Sweeps, VulkanResultsDoNotDependOnTheBatches) {
    const SweepSettings settings = {.ticks = 70}; // More than one submission.
    const FireMap map = makeColdHills();
    std::vector<std::uint32_t> numbers(14);
    std::iota(numbers.begin(), numbers.end(), 0U);
    Sweep expected(Device({.backend = Backend::Cpu}), map, settings);
    expected.runAll(numbers);

    // A software driver takes batches of 8, so the last call fills its slots and then reuses 3.
    Sweep sweep(createVulkanDevice(), map, settings);
    sweep.run(13);
    sweep.runAll(std::array{12U, 11U});
    sweep.runAll(std::span(numbers).first(11));
    EXPECT_EQ(sweep.result().runs, expected.result().runs);
    EXPECT_EQ(encodeSweep(sweep.result()), encodeSweep(expected.result()));
}

TEST(Sweeps, ABatchIsKeptIfTheCallbackThrows) {
    const FireMap map = makeColdHills();
    const Device device = createVulkanDevice();
    Sweep sweep(device, map, {.ticks = 10});
    const auto throwError = [](const SweepRun&) -> bool {
        throw std::runtime_error("callback");
    };
    EXPECT_THROW(sweep.runAll(std::array{0U, 1U, 2U}, throwError), std::runtime_error);
    EXPECT_EQ(sweep.result(), runSweep(device, map, {.ticks = 10}, {0, 1, 2}));
}

TEST(Sweeps, AnIgnitionWithoutFuelBurnsNothing) {
    FireMap map({20, 9, 2});
    map.cells[0] = cells::kGrass;
    const SweepSettings settings = {.ignitions = {map.grid.index(10, 4, 1)}};
    const SweepResult result = runSweep(createVulkanDevice(), map, settings, {0});
    EXPECT_EQ(result.runs.at(0).fuelLost, 0U);
    EXPECT_EQ(result.runs.at(0).lastBurningTick, 0U);
    EXPECT_EQ(result, runSweep(Device(), map, settings, {0}));
}

TEST(Sweeps, TheCallbackStopsNewRuns) {
    const FireMap map = makeColdHills();
    const Device device({.backend = Backend::Cpu, .threadCount = 2});
    Sweep sweep(device, map, {.ticks = 25});
    std::size_t callCount = 0;
    sweep.runAll(std::array{0U, 1U, 2U, 3U, 4U, 5U}, [&](const SweepRun&) {
        ++callCount;
        return false;
    });
    ASSERT_LE(callCount, 2U);
    EXPECT_EQ(sweep.result(), callCount == 1 ? runSweep(device, map, {.ticks = 25}, {0})
                                             : runSweep(device, map, {.ticks = 25}, {0, 1}));
}

TEST(Sweeps, ANumberListedTwiceIsRejectedBeforeAnyRun) {
    Sweep sweep(Device(), makeColdHills());
    EXPECT_TRUE(
        failsWith(kInvalid, {"run 1", "twice"}, [&] { sweep.runAll(std::array{1U, 0U, 1U}); }));
    EXPECT_TRUE(sweep.result().runs.empty());
}

TEST(Sweeps, RangesMergeToTheWholeThroughTheirFiles) {
    const Device device;
    const FireMap map = makeColdHills();
    const SweepSettings settings = {.ticks = 40, .georeference = Georeference{1, 2, 3, 4}};
    const SweepResult whole = runSweep(device, map, settings, {0, 1, 2, 3, 4});
    const SweepResult first = runSweep(device, map, settings, {1, 0});
    const std::vector<std::byte> file = encodeSweep(runSweep(device, map, settings, {4, 2, 3}));
    EXPECT_EQ(merge(decodeSweep({file, "part"}), first), whole);
    EXPECT_EQ(burnProbability(whole).georeference, settings.georeference);
}

TEST(Sweeps, MergeRejectsIncompatibleResults) {
    const Device device;
    const SweepResult first = runSweep(device, makeColdHills(), {.ticks = 40}, {0});
    const SweepResult longer = runSweep(device, makeColdHills(), {.ticks = 41}, {1});
    SweepResult elsewhere = runSweep(device, makeColdHills(), {.ticks = 40}, {1});
    elsewhere.georeference = Georeference{9, 2, 3, 4};
    EXPECT_TRUE(failsWith(kInvalid, {"run 0", "twice"}, [&] { merge(first, first); }));
    EXPECT_TRUE(failsWith(kInvalid, {"different sweeps"}, [&] { merge(first, longer); }));
    EXPECT_TRUE(failsWith(kInvalid, {"coordinates"}, [&] { merge(first, elsewhere); }));
}

TEST(Sweeps, MergeIsCommutativeEvenIfTheNamesDiffer) {
    const Device device;
    const SweepResult first = runSweep(device, makeColdHills(), {.ticks = 40}, {0});
    SweepResult second = runSweep(device, makeColdHills(), {.ticks = 40}, {1});
    second.name = "a copy";
    EXPECT_EQ(merge(first, second), merge(second, first));
}

TEST(Sweeps, ATruncatedFileIsRejected) {
    const auto file = encodeSweep(runSweep(Device(), makeColdHills(), {.ticks = 40}, {0}));
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"part", "cut short"},
                          [&] { decodeSweep({std::span(file).first(40), "part"}); }));
}

TEST(Sweeps, ARepeatedRunNumberIsRejected) {
    EXPECT_TRUE(failsWith(kInvalid, {"run 1", "already"},
                          [&] { runSweep(Device(), makeColdHills(), {.ticks = 40}, {1, 1}); }));
}

TEST(Sweeps, AMapWithoutDryFuelIsRejected) {
    EXPECT_TRUE(failsWith(kInvalid, {"no dry fuel"},
                          [&] { Sweep(Device(), FireMap({4, 4, 1})).result(); }));
}

TEST(Sweeps, ArrivalIncreasesWithDistanceUpToARiver) {
    FireMap map({30, 9, 1});
    for (std::uint32_t index = 0; index < map.cells.size(); ++index)
        map.cells[index] = index % 30 == 20 ? cells::kWater : cells::kGrass;
    const SweepResult result = runSweep(
        Device(), map, {.windSpread = 0, .ignitions = {map.grid.index(2, 4, 0)}}, {0, 1, 2, 3});
    EXPECT_EQ(burnProbability(result).at(2, 4), 1);
    EXPECT_EQ(burnProbability(result).at(21, 4), 0);
    const Raster arrival = meanArrival(result);
    EXPECT_EQ(arrival.at(2, 4), 1);
    EXPECT_GT(arrival.at(18, 4), arrival.at(9, 4));
    EXPECT_TRUE(std::isnan(arrival.at(21, 4)));
}

} // namespace
} // namespace wildfire::test
