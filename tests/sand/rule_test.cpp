// What the block rule does to a grid.
#include "fixtures.hpp"

#include "sand_baseline.hpp"
#include "sand_fields.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace wildfire::test {
namespace {

constexpr std::array<SandPoint, 4> kPhaseOffsets = {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};

/// The last has so few border tiles that it is stepped in order, and not from the list.
constexpr std::array<SandPoint, 9> kEdgeCaseSizes = {
    {{1, 1}, {1, 40}, {41, 1}, {2, 2}, {31, 33}, {32, 32}, {65, 64}, {96, 47}, {450, 33}}};

/// The nine classic patterns, applied to text with one character per cell.
class ClassicOracle {
public:
    explicit ClassicOracle(const SandMap& map)
        : width_(map.settings.width), height_(map.settings.height), text_(toText(map.cells)) {}

    static std::string toText(const std::vector<SandId>& cells) {
        std::string text;
        for (const SandId id : cells)
            text += std::string_view(".#s").at(std::min<int>(id, 2));
        return text;
    }

    /// Returns the fraction of the blocks that changed.
    double step() {
        const SandPoint offset = kPhaseOffsets.at(ticks_++ % 4);
        int changed = 0;
        for (int y = -offset.y; y < height_; y += 2) {
            for (int x = -offset.x; x < width_; x += 2)
                changed += rewrite(x, y, 1) || rewrite(x + 1, y, -1) ? 1 : 0;
        }
        return 4.0 * changed / (width_ * height_);
    }

    const std::string& text() const { return text_; }

private:
    char& at(int x, int y) {
        const bool inside = x >= 0 && x < width_ && y >= 0 && y < height_;
        return inside ? text_[(y * width_) + x] : outside_ = '#';
    }

    bool rewrite(int x, int y, int across) {
        static const std::map<std::string, std::string> kRules = {
            {"s...", "..s."}, {"sss.", "s.ss"}, {"ss..", "..ss"},
            {"s..s", "..ss"}, {"s.s.", "..ss"}, {"s#..", ".#s."},
            {"s#.#", ".#s#"}, {"s..#", "..s#"}, {"s.#.", "..#s"}};
        const auto rule =
            kRules.find({at(x, y), at(x + across, y), at(x, y + 1), at(x + across, y + 1)});
        if (rule == kRules.end())
            return false;
        for (int index = 0; index < 4; ++index)
            at(x + (index % 2 * across), y + (index / 2)) = rule->second[index];
        return true;
    }

    int width_;
    int height_;
    std::string text_;
    char outside_ = '#';
    int ticks_ = 0;
};

/// The centre of a material's cells.
std::array<double, 2> computeCentroid(const SandSim& sim, SandId material) {
    const std::vector<SandId> cells = sim.cells();
    const auto count = static_cast<double>(std::ranges::count(cells, material));
    std::array<double, 2> centre = {};
    for (int index = 0; index < std::ssize(cells); ++index) {
        const auto [y, x] = std::div(index, sim.width());
        if (cells[index] == material)
            centre = {centre[0] + (x / count), centre[1] + (y / count)};
    }
    return centre;
}

/// How many cells of each column are not empty.
std::vector<int> measureColumnHeights(const SandSim& sim) {
    const std::vector<SandId> cells = sim.cells();
    std::vector<int> heights(sim.width());
    for (std::size_t index = 0; index < cells.size(); ++index)
        heights[index % heights.size()] += cells[index] != kSandEmpty ? 1 : 0;
    return heights;
}

TEST(SandRule, ClassicSetMatchesTheOracle) {
    const Device device;
    for (const SandMaterials& set : {SandMaterials::classic(), bench::makeGrainSet(250)}) {
        for (const auto [width, height] : kEdgeCaseSizes) {
            SandMap map = makeRandomSand(width, height, set);
            for (std::size_t index = 5; index < map.cells.size(); index += 13)
                map.cells[index] = kSandWall;
            ClassicOracle oracle(map);
            SandSim sim(device, map);
            for (int tick = 1; tick <= 60; ++tick) {
                sim.tick();
                oracle.step();
                ASSERT_EQ(ClassicOracle::toText(sim.cells()), oracle.text())
                    << width << "x" << height << ", tick " << tick;
            }
        }
    }
}

TEST(SandRule, BenchmarkAvalancheStaysActiveAndMatchesItsBaseline) {
    const Device device;
    const SandMap map = bench::makeHalfFullField({256, 256}, SandMaterials::classic());
    SandSim sim(device, map);
    const auto baseline = bench::createSandBaseline(device, map);
    ClassicOracle oracle(map);
    for (int tick = 1; tick <= bench::kAvalancheTicks; ++tick) {
        EXPECT_GE(oracle.step(), 0.25) << "tick " << tick;
        EXPECT_EQ(sim.tick().changed.count(), 8 * 8);
    }
    baseline->run(bench::kAvalancheTicks);
    EXPECT_EQ(baseline->readCells(), sim.cells());
    EXPECT_LE(sim.memory().state + sim.memory().tables, 4 * map.cells.size());
}

TEST(SandRule, WithoutReactionsEveryGrainKeepsItsMaterialAndShade) {
    const Device device;
    const auto grains = [](const SandSim& sim) {
        std::vector<SandWord> words = readCellWords(sim);
        for (SandWord& word : words)
            word &= 0xFFFU;
        std::ranges::sort(words);
        return words;
    };
    for (const SandMaterials& set : {SandMaterials::classic(), makeInertSet()}) {
        for (const auto [width, height] : kEdgeCaseSizes) {
            const SandMap map = makeRandomSand(width, height, set);
            SandSim sim(device, map);
            const std::vector<SandWord> before = grains(sim);
            runSand(sim, 150);
            EXPECT_EQ(grains(sim), before) << width << "x" << height;
            const std::vector<std::uint64_t> counts = sim.counts();
            for (std::size_t id = 0; id < set.materials.size(); ++id)
                EXPECT_EQ(counts.at(id), std::ranges::count(map.cells, id));
        }
    }
}

TEST(SandRule, PilesAreSymmetricAndThenSleep) {
    const Device device;
    for (const SandMaterials& set : {SandMaterials::classic(), SandMaterials::standard()}) {
        for (const int centreX : {50, 51}) {
            SandSim sim(device, {.width = (2 * centreX) + 1, .height = 100, .materials = set});
            sim.queue(makeBoxStroke(set.id("sand"), {centreX - 5, 0, 11, 70}));
            EXPECT_EQ(runSand(sim, 1500), 0U);
            const std::vector<int> heights = measureColumnHeights(sim);
            EXPECT_GT(heights[centreX], 22);
            for (int step = 1; step <= centreX; ++step) {
                EXPECT_NEAR(heights[centreX - step], heights[centreX + step], 3);
                EXPECT_NEAR(heights[centreX + step], heights[centreX + step - 1], 1);
            }
        }
    }
}

TEST(SandRule, MaterialsStratifyByDensity) {
    SandSim sim(Device(), {.width = 21, .height = 60});
    const std::array layers = {"sand", "water", "oil", "gas"};
    for (int layer = 0; layer < 4; ++layer)
        sim.queue(
            makeBoxStroke(sim.materials().id(layers.at(layer)), {0, 20 + (10 * layer), 21, 10}));
    runSand(sim, 2000);
    const auto depth = [&](const char* name) {
        return computeCentroid(sim, sim.materials().id(name))[1];
    };
    EXPECT_NEAR(depth("gas"), 4.5, 0.1);
    EXPECT_NEAR(depth("oil"), 34.5, 0.1);
    EXPECT_NEAR(depth("water"), 44.5, 0.3);
    EXPECT_NEAR(depth("sand"), 54.5, 0.3);
}

TEST(SandRule, DamBreakLevelsOutInEitherDirection) {
    const Device device;
    for (const int left : {0, 101}) {
        SandSim sim(device, {.width = 201, .height = 32});
        sim.queue(makeBoxStroke(sim.materials().id("water"), {left, 0, 100, 32}));
        runSand(sim, 8000);
        const auto [minimum, maximum] = std::ranges::minmax(measureColumnHeights(sim));
        EXPECT_LE(maximum - minimum, 2);
        EXPECT_GE(minimum, 14);
    }
}

TEST(SandRule, DiagonalWallHoldsWaterUntilItSleeps) {
    SandSim sim(Device(), {.width = 21, .height = 12});
    sim.queue({.material = kSandWall, .from = {0, 0}, .to = SandPoint{10, 10}});
    sim.queue({.material = kSandWall, .from = {20, 0}, .to = SandPoint{10, 10}});
    sim.queue(makeBoxStroke(sim.materials().id("water"), {8, 0, 4, 5}));
    EXPECT_EQ(runSand(sim, 4096), 0U);
    EXPECT_EQ(sim.cells({0, 11, 21, 1}), std::vector<SandId>(21));
    EXPECT_EQ(sim.counts()[sim.materials().id("water")], 20U);
}

TEST(SandRule, NoMaterialDriftsAtOddOrEvenOffsets) {
    const Device device;
    const SandMaterials set = makeInertSet();
    for (const char* medium : {"empty", "water"}) {
        for (const int centreX : {47, 48}) {
            // One compartment per mobile material, with a block of it at the centre.
            std::vector<SandId> mobileIds;
            for (const SandMaterial& material : set.materials) {
                if (material.phase != SandPhase::Solid && material.name != "empty")
                    mobileIds.push_back(set.id(material.name));
            }
            std::erase(mobileIds, set.id(medium));
            const int width = (2 * centreX) + 1;
            const int height = 48 * static_cast<int>(mobileIds.size());
            SandSim sim(device, {.width = width, .height = height, .materials = set});
            sim.queue(makeBoxStroke(set.id(medium), {0, 0, width, height}));
            for (int compartment = 0; compartment < std::ssize(mobileIds); ++compartment) {
                sim.queue(makeBoxStroke(kSandWall, {0, 48 * compartment, width, 1}));
                sim.queue(makeBoxStroke(mobileIds[compartment],
                                        {centreX - 10, (48 * compartment) + 10, 21, 28}));
            }
            runSand(sim, 160);
            for (const SandId id : mobileIds)
                EXPECT_NEAR(computeCentroid(sim, id)[0], centreX, 1.5) << set.materials[id].name;
        }
    }
}

/// For each pair of materials, a row of small walled chambers with one material on each side.
class ChamberGrid {
public:
    static constexpr int kCopies = 24;
    static constexpr int kPitch = 7; // Odd, so the chambers align with the blocks in both ways.
    static constexpr int kRowPitch = 5;
    static constexpr int kWidth = kCopies * kPitch;

    ChamberGrid(const Device& device, const std::vector<std::array<SandId, 2>>& pairs,
                bool mirrored)
        : mirrored_(mirrored) {
        const int height = kRowPitch * static_cast<int>(pairs.size());
        cells_.assign(std::size_t{kWidth} * height, kSandWall);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < kWidth; ++x) {
                if (x % kPitch < 6 && y % kRowPitch < 4)
                    at(x, y) =
                        y % kRowPitch == 0 ? kSandEmpty : pairs[y / kRowPitch].at(x % kPitch / 3);
            }
        }
        SandSim sim(device, {.width = kWidth, .height = height}, cells_);
        runSand(sim, 20);
        cells_ = sim.cells();
    }

    /// The mean and variance, over a row of chambers, of the first moment of `material` along x.
    std::array<double, 2> moment(int row, SandId material) {
        double sum = 0;
        double squares = 0;
        for (int chamber = 0; chamber < kCopies; ++chamber) {
            double value = 0;
            for (int cell = 0; cell < 24; ++cell) {
                if (at((chamber * kPitch) + (cell % 6), (row * kRowPitch) + (cell / 6)) == material)
                    value += 1 + (cell % 6);
            }
            sum += value / kCopies;
            squares += value * value / kCopies;
        }
        return {sum, std::max(squares - (sum * sum), 0.0)};
    }

private:
    SandId& at(int x, int y) { return cells_[(y * kWidth) + (mirrored_ ? kWidth - 1 - x : x)]; }

    bool mirrored_;
    std::vector<SandId> cells_;
};

TEST(SandRule, EveryPairOfMaterialsIsMirrorSymmetric) {
    const Device device;
    const std::vector<SandMaterial> materials = SandMaterials::standard().materials;
    std::vector<std::array<SandId, 2>> pairs;
    for (std::size_t first = 0; first < materials.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second)
            pairs.push_back({static_cast<SandId>(first), static_cast<SandId>(second)});
    }
    ChamberGrid plain(device, pairs, false);
    ChamberGrid mirrored(device, pairs, true);
    for (int row = 0; row < std::ssize(pairs); ++row) {
        for (const SandId material : pairs[row]) {
            const auto [mean, variance] = plain.moment(row, material);
            const auto [otherMean, otherVariance] = mirrored.moment(row, material);
            const double error = std::sqrt((variance + otherVariance) / ChamberGrid::kCopies);
            EXPECT_NEAR(mean, otherMean, (5 * error) + 0.01)
                << materials[pairs[row][0]].name << " and " << materials[pairs[row][1]].name;
        }
    }
}

TEST(SandRule, LifetimesAndChancesMatchTheirSettings) {
    SandMaterials set = SandMaterials::bare();
    set.materials.push_back({.name = "young", .symbol = U'y', .lifetime = 100, .becomes = "old"});
    set.materials.push_back({.name = "old", .symbol = U'o'});
    set.materials.push_back({.name = "raw", .symbol = U'r'});
    set.reactions = {{{"raw", "wall"}, {"empty", "wall"}, 0.25}};
    SandSim sim(Device(), {.width = 2000, .height = 3, .materials = set});
    sim.queue(makeBoxStroke(set.id("young"), {0, 0, 2000, 1}));
    sim.queue(makeBoxStroke(kSandWall, {0, 1, 2000, 1}));
    sim.queue(makeBoxStroke(set.id("raw"), {0, 2, 2000, 1}));

    runSand(sim, 4);
    EXPECT_NEAR(static_cast<double>(sim.counts()[set.id("raw")]), 1500, 70);
    double life = 4;
    for (int tick = 4; tick < 500; tick += 4) {
        runSand(sim, 4);
        life += 4 * static_cast<double>(sim.counts()[set.id("young")]) / 2000;
    }
    EXPECT_NEAR(life, 100, 8);
    EXPECT_EQ(sim.counts(), (std::vector<std::uint64_t>{2000, 2000, 0, 2000, 0}));
    EXPECT_EQ(runSand(sim, 1), 0U);
}

TEST(SandRule, NothingMovesOrCopiesTheOutside) {
    SandMaterials set = SandMaterials::classic();
    set.patterns = {{"s# / ?? > #s / ??"}, {".# / ?? > ## / ??"}, {"s? / ?# > s? / ?s"}};
    set.reactions = {{{"sand", "wall"}, {"empty", "empty"}}};
    SandSim sim(Device(), {.width = 3, .height = 1, .materials = set},
                std::vector<SandId>{2, 2, 0});
    runSand(sim, 8);
    EXPECT_EQ(sim.cells(), (std::vector<SandId>{2, 2, 0}));
}

TEST(SandRule, StandardReactionsYieldTheirProducts) {
    const Device device;
    const SandMaterials set = SandMaterials::standard();
    const std::vector<std::array<const char*, 3>> cases = {
        {"lava", "water", "stone"},  {"lava", "sand", "glass"}, {"salt", "water", "brine"},
        {"brine", "metal", "rust"},  {"acid", "metal", "gas"},  {"water", "soil", "mud"},
        {"seed", "mud", "flower"},   {"torch", "ice", "water"}, {"torch", "wood", "ash"},
        {"spring", "empty", "water"}};
    for (const auto& [upper, lower, product] : cases) {
        SandSim sim(device, {.width = 30, .height = 30});
        sim.queue(makeBoxStroke(set.id(upper), {10, 16, 10, 4}));
        sim.queue(makeBoxStroke(set.id(lower), {0, 20, 30, 10}));
        runSand(sim, 600);
        EXPECT_GT(sim.counts()[set.id(product)], 0U) << upper << " on " << lower;
    }
}

TEST(SandRule, DiagonalFuseDetonatesGunpowderAndLeavesNothing) {
    const Device device;
    const SandMaterials set = SandMaterials::standard();
    SandSim sim(device, {.width = 60, .height = 60});
    sim.queue({.material = set.id("fuse"), .from = {5, 5}, .to = SandPoint{30, 59}});
    sim.queue(makeBoxStroke(set.id("gunpowder"), {25, 54, 10, 6}));
    sim.queue({.material = set.id("spark"), .from = {5, 5}, .radius = 1});
    EXPECT_EQ(runSand(sim, 2000), 0U);
    EXPECT_EQ(sim.counts()[kSandEmpty], 3600U);
}

TEST(SandPinned, EveryKindOfRuleGivesTheSameBitsOnEveryDevice) {
    const auto computeDigest = [](const Device& device, const SandMaterials& set) {
        SandSim sim(device, makeRandomSand(131, 97, set));
        sim.queue(
            {.material = 2, .from = {-9, 3}, .to = SandPoint{120, 41}, .radius = 6, .percent = 60},
            {.tick = 30});
        runSand(sim, 200);
        return sim.digest().hex();
    };
    for (const Device& device : createAllBackends()) {
        SCOPED_TRACE(device.info().name);
        EXPECT_EQ(computeDigest(device, SandMaterials::classic()), "0bd20c67e8961732");
        EXPECT_EQ(computeDigest(device, makeInertSet(SandMaterials::standard1())),
                  "a123b61f4d124788");
        EXPECT_EQ(computeDigest(device, SandMaterials::standard1()), "7e3e9af9a516c59c");
        EXPECT_EQ(computeDigest(device, SandMaterials::standard()), "29ce1fc1519e839b");
        EXPECT_EQ(computeDigest(device, bench::makeMixtureSet(250)), "de127bc7a07b2bfe");
    }
}

} // namespace
} // namespace wildfire::test
