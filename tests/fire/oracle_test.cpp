// The kernels against the plain oracle, on random grids, rules, winds and changes.
#include "fire/oracle.hpp"
#include "fire/worlds.hpp"
#include "support/cpu_variants.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

namespace wildfire::test {
namespace {

/// RapidCheck's ranges grow with the size of a trial, unless told otherwise.
int generateInt(int min, int max) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max + 1));
}

std::uint32_t generateSeed() {
    return static_cast<std::uint32_t>(generateInt(0, 1 << 30)) * 3U;
}

FireRules generateRules() {
    if (generateInt(0, 1) == 0)
        return *rc::gen::element(FireRules::wildfire(), FireRules::classic(), FireRules::outline());
    FireRules rules;
    for (const RuleField& field : ruleFields()) {
        if (generateInt(0, 1) == 0)
            rules.*field.member = generateInt(field.min, field.max);
    }
    rules.staysAlight = generateInt(0, 1) == 0;
    for (int& rate : rules.burnRate)
        rate = generateInt(0, 1) * generateInt(0, kMaxBurnRate);
    return rules;
}

/// Each term is often off, and often far from its default.
FireRules generateNaturalRules() {
    FireRules rules = generateInt(0, 3) == 0 ? generateRules() : FireRules::natural();
    rules.materialSpread = true;
    for (bool* flag :
         {&rules.diagonals, &rules.hotAir, &rules.oxygen, &rules.indoorSmoke, &rules.burnThrough})
        *flag = generateInt(0, 4) > 0;
    const auto generateTerm = [](int max) {
        return *rc::gen::element(0, generateInt(1, max / 8), generateInt(1, max));
    };
    rules.emberRate = generateTerm(1000);
    rules.windSpeedup = generateTerm(2000);
    rules.slopeEffect = generateTerm(1000);
    rules.drying = generateTerm(256);
    rules.rain = generateTerm(100);
    rules.humidity = generateTerm(100);
    rules.spreadBudget = generateTerm(64);
    return rules;
}

Wind generateWind() {
    const auto part = [] {
        return static_cast<float>(generateInt(-70, 70)) / 100;
    };
    return *rc::gen::element(Wind{}, Wind{-1, 0}, Wind{part(), part()}, Wind{part(), part()});
}

WindField generateWindField(Position origin) {
    const WindFieldLayout layout = {generateInt(0, 4), generateInt(1, 4), generateInt(1, 12),
                                    origin.x + generateInt(-9, 9), origin.y + generateInt(-9, 9)};
    std::vector<Wind> winds(static_cast<std::size_t>(layout.width) * layout.height);
    std::ranges::generate(winds, generateWind);
    return {layout, winds};
}

/// Replaces parts of a random map by hills of fast materials, on which fronts form.
void addNaturalContent(FireMap& map) {
    std::vector<FireMaterial> entries = {{.name = "m0", .becomes = "air"}};
    while (entries.size() < 8)
        entries.push_back(
            {.name = "m" + std::to_string(entries.size()),
             .fuel = generateInt(1, 15),
             .ignitionHeat = generateInt(1, 15),
             .spreadSpeed = generateInt(100, 1000),
             .windResponse = generateInt(0, 300),
             .burnTicks = generateInt(1, 20),
             .heat = generateInt(11, 15),
             .smoke = generateInt(0, 7),
             .embers = generateInt(0, 256),
             .oxygen = generateInt(0, 7),
             .becomes = *rc::gen::element<std::string>("", "air", entries.back().name),
             .residue = generateInt(0, 50)});
    map.fireMaterials = FireMaterials(entries);
    const int noisePercent = *rc::gen::element(1, 10, 80);
    const int slopeX = generateInt(-4, 4);
    const int slopeY = generateInt(-4, 4);
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        const std::uint32_t random = cellHash(index, 0, map.seed);
        if (static_cast<int>(random % 100) < noisePercent)
            continue;
        const auto [x, y, z] = map.grid.position(index);
        const int height = std::abs(slopeX * x + slopeY * y) / 8 % map.grid.depth();
        const auto material = static_cast<int>(random / 100 % map.fireMaterials.size());
        map.cells[index] =
            z == height  ? map.fireMaterials.getCell(material).withHeat(random >> 27U == 0 ? 15 : 0)
            : z < height ? cells::kBare
                         : cells::kAir;
        map.materials[index] = z == height ? map.fireMaterials.getMaterial(material) : Material();
    }
}

void queueRandomInputs(FireSim& fire, Oracle& oracle, bool isNatural) {
    if (generateInt(0, 3) == 0) {
        const bool withTransport = oracle.settings.transport;
        for (const auto& change : randomChanges(oracle.grid, generateSeed(), 12, withTransport)) {
            fire.queue(change);
            oracle.apply(change);
        }
    }
    if (generateInt(0, 9) == 0)
        fire.queueWind(oracle.settings.wind = generateWind());
    if (generateInt(0, 19) == 0)
        fire.queueRules(oracle.settings.rules = isNatural && generateInt(0, 3) > 0
                                                    ? generateNaturalRules()
                                                    : generateRules());
    if (isNatural && generateInt(0, 9) == 0)
        fire.queueWindField(oracle.settings.windField = generateWindField(
                                oracle.settings.worldOrigin.value_or(Position())));
}

template <typename Word>
std::string describeFirstDifference(const std::vector<Word>& actual,
                                    const std::vector<Word>& expected) {
    const auto [actualWord, expectedWord] = std::ranges::mismatch(actual, expected);
    if (actualWord == actual.end())
        return "";
    return "cell " + std::to_string(actualWord - actual.begin()) + " is " +
           testing::PrintToString(*actualWord) + ", not " + testing::PrintToString(*expectedWord);
}

std::vector<Transport> maskUnreported(std::vector<Transport> words, const FireSettings& settings) {
    for (Transport& word : words)
        word = settings.allTransportDeltas ? word : word.ashOnly();
    return words;
}

void checkAgainstOracle(const Device& testDevice, Size size, Dispatch dispatch, bool isNatural) {
    // Grids with few live cells are the ones that test waking and sleeping.
    FireMap map = randomMap(size, generateSeed(), *rc::gen::element(0.0005, 0.003, 0.05, 1.0));
    FireSettings settings = {.size = size,
                             .seed = map.seed,
                             .rules = generateRules(),
                             .wind = generateWind(),
                             .transport = generateInt(0, 4) > 0,
                             .dispatch = dispatch,
                             .allTransportDeltas = generateInt(0, 1) == 0,
                             .digests = generateInt(0, 1) == 0};
    if (isNatural) {
        addNaturalContent(map);
        if (!settings.transport)
            map.materials.clear();
        settings.rules = generateNaturalRules();
        settings.fireMaterials = map.fireMaterials;
        if (generateInt(0, 1) == 0)
            settings.worldOrigin = {generateInt(-99999, 99999), generateInt(-99, 99),
                                    generateInt(-9, 9)};
    }
    FireSim fire(testDevice, settings, getFireContent(map));
    Oracle oracle(map, settings);
    Mirror mirror(map);
    mirror.transport = maskUnreported(oracle.transport, settings);

    for (int ticks = generateInt(5, 30); ticks > 0; --ticks) {
        queueRandomInputs(fire, oracle, isNatural);
        const FireTick tick = fire.tick();
        oracle.step();
        mirror.apply(tick);
        RC_ASSERT(describeFirstDifference(mirror.cells, oracle.cells) == "");
        RC_ASSERT(describeFirstDifference(mirror.transport,
                                          maskUnreported(oracle.transport, settings)) == "");
        RC_ASSERT(tick.burningCells == oracle.counts().burningCells);
        RC_ASSERT(!settings.digests || tick.digest == oracle.digest());
    }
    RC_ASSERT(describeFirstDifference(fire.cells(), oracle.cells) == "");
    RC_ASSERT(describeFirstDifference(fire.transport(), oracle.transport) == "");
    RC_ASSERT(fire.materials() == oracle.materials);
    RC_ASSERT(fire.counts() == oracle.counts());
    RC_ASSERT(fire.digest().value == oracle.digest().value);
}

/// Runs seeded trials, so that a failure is the same on every machine.
void checkSizes(std::initializer_list<Size> sizes, int trials, const Device& testDevice = device(),
                bool isNatural = false) {
    std::uint64_t seed = 2026;
    for (const Size size : sizes) {
        for (const Dispatch dispatch : {Dispatch::Frontier, Dispatch::Full}) {
            const rc::detail::TestParams parameters = [&] {
                rc::detail::TestParams seeded;
                seeded.seed = ++seed;
                seeded.maxSuccess = dispatch == Dispatch::Frontier ? trials : trials / 3;
                seeded.disableShrinking = true;
                return seeded;
            }();
            const rc::detail::TestResult result = rc::detail::checkTestable(
                [&] { checkAgainstOracle(testDevice, size, dispatch, isNatural); },
                rc::detail::TestMetadata(), parameters);
            std::ostringstream message;
            rc::detail::printResultMessage(result, message);
            EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << toString(size) << message.str();
        }
    }
}

TEST(Oracle, AgreesOnTinyAndThinGrids) {
    checkSizes({{1, 1, 1}, {2, 1, 1}, {1, 1, 13}, {1, 19, 1}, {35, 1, 1}, {8, 2, 3}}, 15);
}

TEST(Oracle, AgreesOnGridsThatAreNoMultipleOfATile) {
    checkSizes({{37, 19, 5}, {17, 9, 13}}, 24);
}

TEST(Oracle, AgreesOnGridsOfWholeTiles) {
    checkSizes({{16, 8, 4}, {48, 24, 12}}, 9);
}

TEST(Oracle, AgreesWithEveryNaturalTerm) {
    checkSizes({{1, 1, 13}, {19, 11, 1}, {37, 19, 10}}, 24, device(), true);
}

TEST(Oracle, AgreesOnEachCpuVariant) {
    for (const Device& variant : createCpuVariants()) {
        checkSizes({{1, 19, 1}, {37, 19, 5}}, 3, variant);
        checkSizes({{37, 19, 5}}, 3, variant, true);
    }
}

/// Without transport, a grid that is almost all awake runs dense_step.comp.
void checkDenseGrid(const Device& testDevice, const FireRules& rules, bool cellDeltas) {
    const FireMap map = randomMap({83, 19, 10}, 3, 1);
    FireSettings settings = {.size = map.grid.size(), .seed = 3, .rules = rules};
    // With no gas or ash, transport wakes nothing, so this one shows which tiles should be awake.
    settings.rules.smokeYield = settings.rules.steamYield = settings.rules.burnAsh = 0;
    FireSim reference(testDevice, settings, map.cells);
    settings.transport = false;
    settings.cellDeltas = cellDeltas;
    settings.digests = true;
    FireSim fire(testDevice, settings, getFireContent(map));
    Oracle oracle(map, settings);
    Mirror mirror(map);

    // Cells are cleared from west to east, so the awake tiles decrease to none.
    for (int x = -4; x < map.grid.width(); x += 4) {
        std::vector<FireChange> changes;
        for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
            if (map.grid.position(index).x < x + 4 && oracle.cells[index] != Cell())
                changes.push_back({.cell = index, .setCell = Cell()});
        }
        fire.queueAll(changes);
        reference.queueAll(changes);
        for (const FireChange& change : changes)
            oracle.apply(change);
        for (int repeat = 0; repeat < 2; ++repeat) {
            const FireTick tick = fire.tick();
            oracle.step();
            mirror.apply(tick);
            ASSERT_EQ(tick.digest, oracle.digest()) << tick.tick;
            ASSERT_EQ(tick.burningCells, oracle.counts().burningCells) << tick.tick;
            ASSERT_EQ(tick.awakeTiles, reference.tick().awakeTiles) << tick.tick;
            ASSERT_TRUE(!cellDeltas || mirror.cells == oracle.cells) << tick.tick;
        }
    }
    EXPECT_TRUE(runUntilAsleep(fire, 2));
}

TEST(Oracle, AgreesFromDenseToSparseStepping) {
    checkDenseGrid(device(), FireRules::classic(), false);
    checkDenseGrid(device(), FireRules::wildfire(), true);
}

TEST(Oracle, AgreesAcrossTheThirtyTwoBitTickWrap) {
    const FireMap map = randomMap({60, 40, 12}, 5, 0.001);
    FireSettings settings = makeFireSettings(map);
    settings.allTransportDeltas = true;
    settings.digests = true;
    constexpr std::uint64_t kWrap = 1ULL << 32U;
    const FireSnapshot start = {settings, kWrap - 4, map.cells, map.materials, map.transport};
    FireSim fire(device(), start);
    Oracle oracle(map, settings);
    oracle.tick = static_cast<std::uint32_t>(start.tick);
    Mirror mirror(map);

    // So many that the deltas overflow on the tick that the kernels know as 0.
    const std::vector<FireChange> burst = randomChanges(map.grid, 1, 90'000);
    fire.queueAll(burst, {.tick = kWrap});
    run(fire, 8, [&](const FireTick& tick) {
        if (tick.tick == kWrap) {
            for (const FireChange& change : burst)
                oracle.apply(change);
        }
        oracle.step();
        mirror.apply(tick);
        EXPECT_EQ(describeFirstDifference(mirror.cells, oracle.cells), "") << tick.tick;
        EXPECT_EQ(describeFirstDifference(mirror.transport, oracle.transport), "") << tick.tick;
        EXPECT_EQ(tick.digest, oracle.digest()) << tick.tick;
    });
    EXPECT_EQ(fire.snapshot().tick, kWrap + 4);
}

} // namespace
} // namespace wildfire::test
