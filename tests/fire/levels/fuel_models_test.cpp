// Landscapes under FireRules::natural(), measured from simulated fires.
#include <wildfire/fire.hpp>
#include <wildfire/level.hpp>

#include "base/format.hpp"
#include "formats/csv.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace wildfire::test {
namespace {

constexpr int kPlotLength = 32;
constexpr int kPlotWidth = 11;
constexpr double kSquareMetres = 30;

template <typename GetValue>
Raster makePlotRaster(const GetValue& getValue) {
    Raster raster = {
        "plot", kPlotLength, kPlotWidth, {}, Georeference{0, 0, kSquareMetres, kSquareMetres}};
    for (int square = 0; square < kPlotLength * kPlotWidth; ++square)
        raster.values.push_back(static_cast<float>(getValue(square % kPlotLength)));
    return raster;
}

/// One fuel on a plane that rises to the east.
Level makePlot(int code, double slopeDegrees = 0, LandscapeSettings settings = {}) {
    const double rise = kSquareMetres * std::tan(slopeDegrees * std::numbers::pi / 180);
    settings.fuels = makePlotRaster([&](int) { return code; });
    settings.rules = FireRules::natural();
    return makeLandscape(makePlotRaster([&](int x) { return rise * x; }), settings);
}

/// Metres a minute to the east of a fire from the west edge, with a tick as a minute. The first
/// columns, in which the fire gathers speed, are not counted.
double measureHeadRate(const Level& level, double midflameWind = 0) {
    constexpr int kFirstColumn = 4;
    constexpr std::uint64_t kMaxTicks = 100'000;
    static const Device kDevice;
    const FireMap& map = level.map;
    FireSettings settings = makeFireSettings(map);
    settings.rules = level.rules;
    settings.wind = {static_cast<float>(2 * midflameWind / kLandscapeFullWind), 0};
    FireSim fire(kDevice, settings, getFireContent(map));
    const int top = map.findTopBurnableLayer(0, kPlotWidth / 2).value_or(0);
    fire.queue({.cell = map.grid.index(0, kPlotWidth / 2, top), .setHeat = 15});

    int head = 0;
    std::uint64_t startTick = 0;
    while (head < kPlotLength - 1 && fire.tickCount() < kMaxTicks) {
        if (head < kFirstColumn)
            startTick = fire.tickCount() + 1;
        for (const CellDelta& delta : fire.tick().cells) {
            if (settings.rules.isBurning(delta.after))
                head = std::max(head, map.grid.position(delta.index).x);
        }
    }
    return (head - kFirstColumn) * kSquareMetres /
           static_cast<double>(fire.tickCount() - startTick);
}

/// Equal values share their mean rank.
std::vector<double> computeRanks(const std::vector<double>& values) {
    std::vector<double> ranks;
    for (const double value : values) {
        const auto lowerCount = std::ranges::count_if(values, [&](double x) { return x < value; });
        ranks.push_back(static_cast<double>(2 * lowerCount + std::ranges::count(values, value) -
                                            std::ssize(values)));
    }
    return ranks; // Doubled, and centred on 0.
}

double computeRankCorrelation(const std::vector<double>& first, const std::vector<double>& second) {
    const std::vector<double> x = computeRanks(first);
    const std::vector<double> y = computeRanks(second);
    const auto multiply = [](const std::vector<double>& left, const std::vector<double>& right) {
        return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    };
    return multiply(x, y) / std::sqrt(multiply(x, x) * multiply(y, y));
}

/// Behave's head rate by code, for each midflame wind and slope.
using BehaveRates = std::map<std::pair<int, int>, std::map<int, double>>;

BehaveRates readBehaveRates(const std::string& text) {
    formats::CsvReader reader(makeSource(text));
    reader.findHeader([](const formats::CsvRow&) { return true; });
    BehaveRates rates;
    while (const std::optional<formats::CsvRow> row = reader.readRow()) {
        const auto getNumber = [&](int column) {
            return reader.parseNumber(row->fields.at(column)).value_or(0);
        };
        rates[{getNumber(2), getNumber(3)}][static_cast<int>(getNumber(0))] = getNumber(4);
    }
    return rates;
}

// The materials are fitted to the rates at 0 and 2 m/s on level ground, and to no others.
TEST(FuelModels, FittedRatesFollowBehave) {
    DATA_FILE_OR_SKIP(path, "spread/behave_spread_rates.csv");
    for (const auto& [condition, rates] : readBehaveRates(readText(path))) {
        const auto [wind, slope] = condition;
        if (slope != 0 && wind != 0)
            continue;
        std::vector<double> expected;
        std::vector<double> measured;
        std::vector<double> ratios;
        for (const auto& [code, rate] : rates) {
            expected.push_back(rate);
            measured.push_back(measureHeadRate(makePlot(code, slope), wind));
            ratios.push_back(measured.back() / rate);
        }
        ASSERT_EQ(ratios.size(), 53U);
        std::ranges::sort(ratios);
        const double correlation = computeRankCorrelation(expected, measured);
        const auto closeCount =
            std::ranges::count_if(ratios, [](double ratio) { return ratio >= 0.5 && ratio <= 2; });
        RecordProperty(
            formatText("wind{}slope{}", wind, slope),
            formatText("rank correlation {:.3f}, median ratio {:.2f}, {} within a factor of 2",
                       correlation, ratios[ratios.size() / 2], closeCount));
        EXPECT_GE(correlation, 0.95) << wind << " m/s, " << slope << " degrees";
        if (wind == 2) {
            EXPECT_GE(closeCount, 43);
        }
    }
}

TEST(FuelModels, EachTableSpreadsAtItsFittedRates) {
    for (const auto& [name, code] :
         {std::pair{"anderson", 2}, {"scott-burgan", 145}, {"fbp", 450}, {"kitral", 20}}) {
        const FuelTable table = FuelTable::findPreset(name).value_or(FuelTable());
        const FuelModel& model = table.models.at(code);
        const Level level = makePlot(code, 0, {.fuelTable = table});
        EXPECT_EQ(level.materials.at(0).fuelModel, model.name);
        EXPECT_NEAR(std::log2(measureHeadRate(level) / model.calmRate), 0, 0.6) << name;
        EXPECT_NEAR(std::log2(measureHeadRate(level, 2) / model.breezeRate), 0, 0.6) << name;
    }
}

TEST(FuelModels, SpreadFollowsTheTrueSlopeAtAnyRelief) {
    constexpr int kGrassCode = 104;
    const double levelRate = measureHeadRate(makePlot(kGrassCode));
    const double trueRate = measureHeadRate(makePlot(kGrassCode, 20, {.relief = 11}));
    EXPECT_GT(trueRate, 3 * levelRate);
    for (const int relief : {0, 4, 25, 50})
        EXPECT_NEAR(measureHeadRate(makePlot(kGrassCode, 20, {.relief = relief})) / trueRate, 1,
                    0.3)
            << relief;
}

TEST(FuelModels, LookupTablesNameTheModelsOfThePresets) {
    const FuelTable table = readFuelTable(
        makeSource("code,fuel_type\n1,O-1b\n2,M-2 (25 PC)\n3,M-3\n4,gr2\n5,NB1\n6,grass\n"));
    std::string names;
    for (const auto& [code, model] : table.models)
        names += formatText("{}={},", code, model.name);
    EXPECT_EQ(names, "1=O-1b,2=M-2 25%,3=M-3 35%,4=GR2,");
}

TEST(FuelModels, SurviveResamplingUnlessARuleChangesTheirKind) {
    Raster fuels = {"fuels", 64, 64};
    for (int square = 0; square < 64 * 64; ++square)
        fuels.values.push_back(square % 64 < 32 ? 102.0F : square % 64 < 48 ? 107.0F : 186.0F);
    const FireMap map = makeFlatLandscape({.fuels = fuels,
                                           .materials = {parseMaterialRule("186", "brush")},
                                           .maxCells = 4096,
                                           .rules = FireRules::natural()})
                            .map;
    const auto getName = [&](int x) {
        return map.fireMaterials.at(map.fireMaterials.identify(map.cells[x], map.materials[x]))
            .name;
    };
    ASSERT_EQ(map.grid.width(), 16);
    EXPECT_EQ(getName(7) + getName(8) + getName(15), "GR2GR7brush");
}

TEST(FuelModels, ARuleCanReplaceOneByAFireMaterial) {
    const FireMap map = makeFlatLandscape({.fuels = Raster{"fuels", 2, 1, {102, 107}},
                                           .materials = {parseMaterialRule("107", "peat", {})},
                                           .rules = FireRules::natural()})
                            .map;
    EXPECT_EQ(map.materials[0], map.fireMaterials.getMaterial("GR2"));
    EXPECT_EQ(map.materials[1], map.fireMaterials.getMaterial("peat"));
    EXPECT_FALSE(map.fireMaterials.findIndex("GR7"));
}

TEST(FuelModels, AFixtureKeepsThemAndTheSlopes) {
    const FireMap map = makePlot(104, 20).map;
    const FireMap copy = readFixture(makeSource(writeFixture(map)));
    EXPECT_EQ(copy.fireMaterials.entries().back().name, "GR4");
    EXPECT_TRUE(copy.fireMaterials == map.fireMaterials);
    EXPECT_TRUE(copy.windField == map.windField);
    EXPECT_GT(copy.windField.winds()[0].x, 0);
}

TEST(WindRasters, BecomeTheWindField) {
    const Georeference halves = {0, 0, 16 * kSquareMetres, 20 * kSquareMetres};
    LandscapeSettings settings = {.windSpeed = Raster{"speed", 2, 1, {6, 30}, halves},
                                  .windDirection = Raster{"direction", 2, 1, {270, 0}, halves}};
    const Level level = makePlot(104, 0, settings);
    EXPECT_EQ(level.map.windField.winds()[15], (Wind{0.5F, 0}));
    EXPECT_EQ(level.map.windField.winds()[16], (Wind{0, -1}));
    EXPECT_TRUE(level.notices.at(1).contains("above 12 m/s"));

    settings.windSpeed = Raster{"speed", 2, 1, {4, 4}, halves};
    settings.windDirection = Raster{"direction", 2, 1, {270, 270}, halves};
    EXPECT_NEAR(measureHeadRate(makePlot(104, 0, settings)) / measureHeadRate(makePlot(104), 2), 1,
                0.15);

    settings.windSpeed = settings.windDirection;
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"270", "wind speed"}, [&] { makePlot(104, 0, settings); }));
    settings.windSpeed.reset();
    EXPECT_TRUE(
        failsWith(ErrorCode::InvalidArgument, {"both"}, [&] { makePlot(104, 0, settings); }));
}

} // namespace
} // namespace wildfire::test
