#include <wildfire/fire/capture.hpp>
#include <wildfire/fire/rules.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/water/scenarios.hpp>

#include "support/expect_error.hpp"
#include "support/test_files.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace wildfire {
namespace {

constexpr std::array kLandscapes = {"sparse-forest", "building-cluster", "mixed-terrain", "valley"};

constexpr std::array<Size, 9> kAwkwardSizes = {{{1, 1, 1},
                                                {2, 1, 1},
                                                {1, 1, 40},
                                                {3, 3, 2},
                                                {37, 19, 5},
                                                {130, 110, 1},
                                                {Grid::kMaxSide, 1, 2},
                                                {1, Grid::kMaxSide, 2},
                                                {2, 2, Grid::kMaxSide}}};

FireMap makeScenario(std::string_view name, Size size, std::uint32_t seed = 1) {
    return makeFireScenario(name, {size.width, size.height, size.depth, seed});
}

bool isLit(Cell cell) {
    return FireRules().isBurning(cell);
}

/// The cells that a flame could get to from the lit ones, through the faces of cells with fuel.
std::vector<bool> findReachableCells(const FireMap& map) {
    constexpr std::array<Position, 6> kFaces = {
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::vector<bool> reached(map.cells.size());
    std::vector<std::uint32_t> open;
    const auto visit = [&](std::uint32_t index) {
        if (map.cells[index].canBurn() && !reached[index]) {
            reached[index] = true;
            open.push_back(index);
        }
    };
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        if (isLit(map.cells[index]))
            visit(index);
    }
    while (!open.empty()) {
        const Position from = map.grid.position(open.back());
        open.pop_back();
        for (const Position face : kFaces) {
            const Position to{from.x + face.x, from.y + face.y, from.z + face.z};
            if (map.grid.contains(to.x, to.y, to.z))
                visit(map.grid.index(to));
        }
    }
    return reached;
}

/// How many cells of a kind there are, among those that `mask` marks if it is given.
int countKind(const FireMap& map, MaterialKind kind, const std::vector<bool>& mask = {}) {
    int count = 0;
    for (std::size_t index = 0; index < map.cells.size(); ++index)
        count += map.materials[index].kind() == kind && (mask.empty() || mask[index]) ? 1 : 0;
    return count;
}

bool doKindsMatchCells(const FireMap& map) {
    return std::ranges::equal(map.cells, map.materials, [](Cell cell, Material material) {
        switch (material.kind()) {
        case MaterialKind::Air:
            return cell == cells::kAir;
        case MaterialKind::Water:
            return cell.water() == 3 && !cell.canBurn();
        case MaterialKind::Soil:
        case MaterialKind::Rock:
        case MaterialKind::Path:
            return cell == cells::kBare;
        default:
            return cell.canBurn();
        }
    });
}

TEST(Scenarios, DefaultsAreThoseListed) {
    EXPECT_EQ(listFireScenarios().size(), 8U);
    for (const ScenarioInfo& info : listFireScenarios()) {
        const FireMap map = makeFireScenario(info.name);
        EXPECT_EQ(map.name, info.name);
        EXPECT_EQ(map.grid.size(), info.size);
        EXPECT_EQ(map.seed, info.seed);
        EXPECT_TRUE(doKindsMatchCells(map)) << info.name;
    }
}

TEST(Scenarios, ASettingLeftOutKeepsItsDefault) {
    const FireMap map = makeFireScenario("valley", {.height = 40, .seed = 0});
    EXPECT_EQ(map.grid.size(), (Size{256, 40, 32}));
    EXPECT_EQ(map.seed, 0U);
}

TEST(Scenarios, MatchTheInputsOfTheCaptures) {
    for (const std::string name :
         {"line-of-fuel-seed42-12x5x1-tick4", "single-ignition-seed21-5x5x1-tick2",
          "vertical-fuel-column-seed17-5x5x4-tick4", "water-barrier-seed42-12x5x1-tick4"}) {
        DATA_FILE_OR_SKIP(path, "captures/" + name + ".capture.json");
        const std::string text = test::readText(path);
        const Capture capture = readCapture({std::as_bytes(std::span(text)), name});
        EXPECT_EQ(makeScenario(capture.name, capture.grid.size(), capture.seed).cells,
                  capture.inputCells())
            << name;
    }
}

TEST(Scenarios, EachGivesAValidLitMapAtAnySize) {
    for (const ScenarioInfo& info : listFireScenarios()) {
        for (const Size size : kAwkwardSizes) {
            const FireMap map = makeScenario(info.name, size);
            EXPECT_TRUE(std::ranges::any_of(map.cells, isLit) && doKindsMatchCells(map))
                << info.name << " at " << toString(size);
        }
    }
}

TEST(Scenarios, LandscapesAreLitWhateverTheSeed) {
    for (const char* name : kLandscapes) {
        for (std::uint32_t seed = 0; seed < 100; ++seed) {
            const int side = 1 + static_cast<int>(seed) % 50;
            const FireMap map = makeScenario(name, {side, 51 - side, 1 + side % 7}, seed);
            EXPECT_TRUE(std::ranges::any_of(map.cells, isLit)) << name << " with seed " << seed;
        }
    }
}

TEST(Scenarios, TheSeedDecidesALandscape) {
    constexpr Size kSize{80, 64, 12};
    for (const char* name : kLandscapes) {
        EXPECT_TRUE(makeScenario(name, kSize, 5).cells == makeScenario(name, kSize, 5).cells)
            << name;
        EXPECT_FALSE(makeScenario(name, kSize, 5).cells == makeScenario(name, kSize, 6).cells)
            << name;
    }
}

TEST(Scenarios, AnUnknownNameListsTheChoices) {
    EXPECT_TRUE(test::failsWith(ErrorCode::InvalidArgument,
                                {"\"vally\"", "line-of-fuel, ", "valley"},
                                [] { makeFireScenario("vally"); }));
    EXPECT_TRUE(test::failsWith(ErrorCode::InvalidArgument, {"water", "\"sea\"", "lake, ", "pond"},
                                [] { makeWaterScenario("sea"); }));
}

TEST(Scenarios, ABadSizeIsRejected) {
    EXPECT_TRUE(test::failsWith(ErrorCode::InvalidArgument, {"width", "0"},
                                [] { makeFireScenario("valley", {.width = 0}); }));
}

TEST(Scenarios, AllFuelIsConnectedOnSteepTerrain) {
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        // So deep a grid has steps several cells high.
        const FireMap map = makeScenario("sparse-forest", {64, 64, 200}, seed);
        const std::vector<bool> reached = findReachableCells(map);
        for (const MaterialKind kind : {MaterialKind::Grass, MaterialKind::Trunk}) {
            EXPECT_GT(countKind(map, kind), 0);
            EXPECT_EQ(countKind(map, kind, reached), countKind(map, kind));
        }
    }
}

TEST(Scenarios, FireCanReachEveryPartOfEveryHouse) {
    for (const char* name : {"building-cluster", "valley"}) {
        const FireMap map = makeFireScenario(name);
        const std::vector<bool> reached = findReachableCells(map);
        std::set<int> houses;
        std::set<int> spared;
        for (std::size_t index = 0; index < map.cells.size(); ++index) {
            if (map.materials[index].kind() == MaterialKind::Building)
                (reached[index] ? houses : spared).insert(map.materials[index].owner());
        }
        EXPECT_GE(houses.size(), 10U) << name;
        EXPECT_LE(spared.size(), 1U) << name << " may spare only its bridge";
    }
}

TEST(Scenarios, TheValleyHasEveryMaterial) {
    const FireMap map = makeFireScenario("valley");
    for (int kind = 0; kind <= static_cast<int>(MaterialKind::Path); ++kind)
        EXPECT_GT(countKind(map, static_cast<MaterialKind>(kind)), 0) << "kind " << kind;
}

TEST(Scenarios, SingleLayerKeepsEveryFeature) {
    const FireMap map = makeFireScenario("valley", {.depth = 1});
    for (const MaterialKind kind :
         {MaterialKind::Trunk, MaterialKind::Foliage, MaterialKind::Building, MaterialKind::Water})
        EXPECT_GT(countKind(map, kind), 100);
}

} // namespace
} // namespace wildfire
