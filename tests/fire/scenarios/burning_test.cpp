// Whole landscapes under the default rules: their fuel must be laid so that fire travels.
#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/timberborn.hpp>

#include "support/test_files.hpp"

#include <gtest/gtest.h>

#include <map>

namespace wildfire {
namespace {

/// How many of some cells have lost fuel.
struct BurnCount {
    int cells = 0;
    int burnt = 0;

    void add(Cell before, Cell after) {
        ++cells;
        burnt += after.fuel() < before.fuel() ? 1 : 0;
    }

    double fraction() const { return static_cast<double>(burnt) / cells; }
};

BurnCount countBurnt(MaterialKind kind, const FireMap& map, const std::vector<Cell>& cells) {
    BurnCount count;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (map.materials[index].kind() == kind)
            count.add(map.cells[index], cells[index]);
    }
    return count;
}

/// The top ground cell of each column, by its layer: cave floors are left out.
std::map<int, BurnCount> countBurntByContour(const FireMap& map, const std::vector<Cell>& cells) {
    std::map<int, BurnCount> contours;
    for (int y = 0; y < map.grid.height(); ++y) {
        for (int x = 0; x < map.grid.width(); ++x) {
            for (int z = map.grid.depth() - 1; z >= 0; --z) {
                const std::uint32_t index = map.grid.index(x, y, z);
                if (map.materials[index].kind() == MaterialKind::Grass) {
                    contours[z].add(map.cells[index], cells[index]);
                    break;
                }
            }
        }
    }
    return contours;
}

/// The solver without smoke and ash, which do not change what burns.
FireSim makeFire(const FireMap& map) {
    return {Device(),
            {.size = map.grid.size(), .seed = map.seed, .wind = map.wind, .transport = false},
            map.cells};
}

/// Ticks until the tick given or the last flame, and returns how many cells are still burning.
std::uint32_t burnUntil(FireSim& fire, std::uint64_t lastTick) {
    FireTick tick = fire.tick();
    while (tick.burningCells > 0 && tick.tick < lastTick)
        tick = fire.tick();
    return tick.burningCells;
}

FireMap loadMap(const std::filesystem::path& path) {
    const std::string file = test::readText(path);
    return readTimberborn({std::as_bytes(std::span(file)), path.string()}).map;
}

/// Lights the map as `--ignite 60,60` does, and returns its cells once the fire is out.
std::vector<Cell> burnOut(const FireMap& map) {
    FireSim fire = makeFire(map);
    const int top = map.findTopBurnableLayer(60, 60).value_or(0);
    fire.queue({.cell = map.grid.index(60, 60, top), .setHeat = 15});
    EXPECT_EQ(burnUntil(fire, 1500), 0U);
    return fire.cells();
}

void expectEveryContourBurnt(const FireMap& map, const std::vector<Cell>& cells) {
    constexpr int kSmallestContour = 50; // Smaller ones are pits and ledges.
    int contours = 0;
    for (const auto& [layer, count] : countBurntByContour(map, cells)) {
        if (count.cells >= kSmallestContour) {
            ++contours;
            EXPECT_GT(count.fraction(), 0.9) << map.name << ", layer " << layer;
        }
    }
    EXPECT_GE(contours, 8) << map.name;
}

TEST(Burning, FireCrossesTheHillsOfTheWoodedMaps) {
    for (const char* name : {"timberborn/large-map.timber", "timberborn/caves.timber"}) {
        DATA_FILE_OR_SKIP(path, name);
        const FireMap map = loadMap(path);
        const std::vector<Cell> cells = burnOut(map);
        EXPECT_GT(countBurnt(MaterialKind::Trunk, map, cells).fraction(), 0.95) << name;
        expectEveryContourBurnt(map, cells);
    }
}

// Crowns that touch would carry fire over steps that the ground cover fails to join.
TEST(Burning, GrassAloneCarriesFireOverTheHills) {
    DATA_FILE_OR_SKIP(path, "timberborn/large-map.timber");
    FireMap map = loadMap(path);
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
        if (map.materials[index].owner() != 0)
            map.cells[index] = cells::kAir;
    }
    expectEveryContourBurnt(map, burnOut(map));
}

TEST(Burning, ValleyFireAdvancesInStagesUpToTheRiver) {
    const FireMap map = makeFireScenario("valley");
    FireSim fire = makeFire(map);
    burnUntil(fire, 150);
    EXPECT_GT(countBurnt(MaterialKind::Trunk, map, fire.cells()).fraction(), 0.1);
    EXPECT_EQ(countBurnt(MaterialKind::Building, map, fire.cells()).burnt, 0);

    // The demo's last picture.
    EXPECT_GT(burnUntil(fire, 300), 2000U);
    EXPECT_GT(countBurnt(MaterialKind::Building, map, fire.cells()).fraction(), 0.1);

    EXPECT_EQ(burnUntil(fire, 1500), 0U);
    const std::vector<Cell> cells = fire.cells();
    EXPECT_GT(countBurnt(MaterialKind::Building, map, cells).fraction(), 0.9);
    EXPECT_GT(countBurnt(MaterialKind::Crop, map, cells).fraction(), 0.9);

    constexpr int kBeyondTheRiver = 215;
    BurnCount farBank;
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        if (map.grid.position(index).y >= kBeyondTheRiver && map.cells[index].canBurn())
            farBank.add(map.cells[index], cells[index]);
    }
    EXPECT_EQ(farBank.fraction(), 0.0);
}

} // namespace
} // namespace wildfire
