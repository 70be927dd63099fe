// The choice of a fuel table, its CSV form, and the detection of fuel grids.
#include "fire/levels/grid_content.hpp"
#include "fire/levels/raster_files.hpp"
#include "support/test_files.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::test {
namespace {

using Kinds = std::vector<MaterialKind>;

Kinds readCodes(const std::vector<int>& codes, std::optional<FuelTable> table = {},
                std::vector<MaterialRule> rules = {}) {
    const int width = static_cast<int>(codes.size());
    const FireMap map =
        makeFlatLandscape({.fuels = makeRaster(width, 1, [&](int x, int) { return codes[x]; }),
                           .materials = std::move(rules),
                           .fuelTable = std::move(table)})
            .map;
    Kinds kinds;
    for (int x = 0; x < width; ++x)
        kinds.push_back(topKind(map, x, 0));
    return kinds;
}

TEST(FuelTables, UsCodesTakePrecedenceInDetection) {
    using enum MaterialKind;
    EXPECT_EQ(readCodes({2, 4, 8, 0}), (Kinds{Grass, Brush, Foliage, Soil}));
    EXPECT_EQ(readCodes({101, 102, 255}), (Kinds{Grass, Grass, Rock}));
    EXPECT_EQ(readCodes({2, 102, 165}), (Kinds{Grass, Grass, Foliage})) << "both US tables";
    EXPECT_EQ(readCodes({2, 31, 101, 102, 425}), (Kinds{Foliage, Grass, Rock, Water, Foliage}));
    EXPECT_EQ(readCodes({4, 5, 6, 20, 34, 102}), (Kinds{Grass, Crop, Brush, Foliage, Soil, Water}));
}

TEST(FuelTables, AmbiguousOrUnlistedCodesAreRejectedUntilATableOrARuleNamesThem) {
    using enum MaterialKind;
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"2, 101, 102", "fbp, kitral", "--fuel-table"},
                          [] { readCodes({2, 101, 102}); }));
    EXPECT_EQ(readCodes({2, 101, 102}, FuelTable::findPreset("fbp")),
              (Kinds{Foliage, Rock, Water}));
    EXPECT_EQ(readCodes({2, 101, 102}, FuelTable::findPreset("kitral")),
              (Kinds{Grass, Rock, Water}));

    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"5000", "--fuel-table", "--material"},
                          [] { readCodes({2, 5000}); }));
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"anderson", "--material 102="},
                          [] { readCodes({2, 102}, FuelTable::findPreset("anderson")); }));
    EXPECT_EQ(readCodes({2, 5000}, {}, {parseMaterialRule("5000", "path")}), (Kinds{Grass, Path}));
}

TEST(FuelTables, ACsvFileNamesModelsOrMaterials) {
    using enum MaterialKind;
    const FuelTable table = readFuelTable(makeSource("grid_value, descriptive_name, fuel_type\n"
                                                     "1,\"Spruce, boreal\",C-2\n"
                                                     "2,Standing grass,O-1b\n"
                                                     "3,Mixed,M-1/M-2 (25 PC)\n"
                                                     "4,Matorral,MT01\n"
                                                     "5,Open Water,Non-fuel\n"
                                                     "6,Scree,Non-fuel\n"
                                                     "7,Houses,Building\n"));
    EXPECT_EQ(readCodes({1, 2, 3, 4, 5, 6, 7}, table),
              (Kinds{Foliage, Grass, Foliage, Brush, Water, Rock, Building}));
    const FuelTable landfire =
        readFuelTable(makeSource("VALUE;FBFM40\r\n-9999;Fill-NoData\r\n1;NB8\r\n2;SH5\r\n"));
    EXPECT_EQ(readCodes({1, 2}, landfire), (Kinds{Water, Brush}));
}

TEST(FuelTables, CsvErrorsLocateTheirCause) {
    EXPECT_TRUE(rejectsInput(readFuelTable, "a,b\n1,2\n", {"grid_value", "fuel_type"}));
    EXPECT_TRUE(rejectsInput(readFuelTable, "code,kind\n", {"no fuel code"}));
    EXPECT_TRUE(rejectsInput(readFuelTable, "code,kind\n1,C-9\n", {"line 2", "C-9"}));
    EXPECT_TRUE(rejectsInput(readFuelTable, "code,kind\n1.5,grass\n", {"line 2", "1.5"}));
    EXPECT_TRUE(rejectsInput(readFuelTable, "code,kind\n1\n", {"line 2", "1 fields"}));
    EXPECT_TRUE(rejectsInput(readFuelTable, "code,kind\n1,grass\n1,rock\n", {"line 3", "twice"}));
}

TEST(FuelTables, ThePresetsAgreeWithRealLookupTables) {
    for (const std::string name : {"fbp", "kitral"}) {
        DATA_FILE_OR_SKIP(path, "grids/" + name + "_lookup_table.csv");
        const FuelTable table = readFuelTable(makeSource(readText(path)));
        std::vector<int> codes(table.rules.size());
        std::ranges::transform(table.rules, codes.begin(), &MaterialRule::last);
        EXPECT_GT(codes.size(), 30U);
        EXPECT_EQ(readCodes(codes, table), readCodes(codes, FuelTable::findPreset(name))) << name;
    }
}

TEST(FuelGrids, AreDistinguishedFromElevationsWithTheSameValues) {
    using enum scene::GridContent;
    const auto detect = [](const auto& getValue) {
        return scene::detectGridContent(makeRaster(27, 27, getValue), {});
    };
    EXPECT_EQ(detect([](int x, int) { return x == 12 ? 91 : 102; }), Fuels);
    EXPECT_EQ(detect([](int x, int y) { return 1 + (x / 3 * 5 + y / 3 * 7) % 13; }), Fuels);
    EXPECT_EQ(detect([](int x, int y) { return (x + y) / 4; }), Elevation);
    EXPECT_EQ(detect([](int x, int) { return 161 + x; }), Elevation);
    EXPECT_EQ(detect([](int x, int) { return x < 12 ? 0 : 10; }), Elevation);
    EXPECT_EQ(detect([](int, int) { return 100; }), Elevation);
}

TEST(FuelGrids, UnrecognisedCategoricalGridsAreAmbiguous) {
    const auto detectPatches = [](const std::vector<int>& codes, int patchHeight) {
        const auto getCode = [&](int x, int y) {
            return codes[(x * codes.size() / 63 + y / patchHeight) % codes.size()];
        };
        return scene::detectGridContent(makeRaster(63, 63, getCode), {});
    };
    using Codes = std::vector<int>;
    for (const Codes& codes : {Codes{101, 102, 98, 165, 142, 110, 250},
                               Codes{11, 21, 41, 42, 52, 71, 82}, Codes{7011, 7292, 7012, 9008}})
        EXPECT_EQ(detectPatches(codes, 9), scene::GridContent::Ambiguous) << codes[0];
    for (const Codes& codes : {Codes{1, 2, 3}, Codes{2, 8}, Codes{2, 3, 11, 13}, Codes{11, 41, 82},
                               Codes{101, 102, 165, 250}})
        EXPECT_EQ(detectPatches(codes, 63), scene::GridContent::Ambiguous) << codes[1];
}

TEST(FuelGrids, GridsOfFewLevelsAreElevations) {
    for (const auto& [base, stepCount, stepHeight] :
         {std::tuple(0, 3, 1), {1, 2, 1}, {-1, 4, 1}, {0, 6, 10}, {100, 5, 25}, {400, 9, 20}}) {
        const Raster hill = makeRaster(64, 64, [&](int x, int y) {
            const double height = std::exp(-std::pow(std::hypot(x - 32, y - 32) / 20, 2));
            return base + stepHeight * std::round(stepCount * height);
        });
        EXPECT_EQ(scene::detectGridContent(hill, {}), scene::GridContent::Elevation) << base;
    }
    EXPECT_EQ(scene::detectGridContent(makeRaster(64, 64, [](int x, int) { return x / 16; }), {}),
              scene::GridContent::Elevation);
    Raster steps = makeRaster(64, 64, [](int x, int) { return 1 + x / 22; });
    steps.georeference = Georeference{0, 0, 1, 1};
    EXPECT_EQ(scene::detectGridContent(steps, {}), scene::GridContent::Elevation);
}

TEST(FuelGrids, SignedVoidsHaveNoData) {
    using enum MaterialKind;
    for (const int voidCode : {-128, -1}) {
        EXPECT_EQ(readCodes({voidCode, 102, 165}), (Kinds{Rock, Grass, Foliage}));
        const Raster fuels = makeRaster(9, 9, [&](int x, int y) {
            return x < 3 ? voidCode : y < 4 ? 102 : 165;
        });
        EXPECT_EQ(scene::detectGridContent(fuels, {}), scene::GridContent::Fuels);
    }
}

TEST(FuelGrids, TheTableNoticeNamesTheFuelGrid) {
    Raster fuels = makeRaster(2, 2, [](int, int) { return 102; });
    fuels.name = "cover.asc";
    const Raster elevation = makeRaster(2, 2, [](int x, int) { return x; });
    EXPECT_EQ(makeLandscape(elevation, {.fuels = fuels}).notices.back(),
              "the fuel codes of cover.asc match the table scott-burgan");
}

} // namespace
} // namespace wildfire::test
