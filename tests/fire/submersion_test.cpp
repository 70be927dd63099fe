// Fuel under water does not burn, and fuel next to water does.
#include "fire/oracle.hpp"
#include "fire/worlds.hpp"

#include <gtest/gtest.h>

#include <random>

namespace wildfire::test {
namespace {

constexpr int kSurfaceLayer = 4;

/// 20x9x9: a bed of bare ground at z = 0, water up to kSurfaceLayer, and air above.
FireMap makeLake() {
    FireMap map({20, 9, 9});
    fill(map, {.size = {20, 9, kSurfaceLayer + 1}}, cells::kWater);
    fill(map, {.size = {20, 9, 1}}, cells::kBare);
    return map;
}

/// The lake, with land from y = 4 northwards whose grass is level with the water's surface.
FireMap makeShore() {
    FireMap map = makeLake();
    fill(map, {{0, 4, 0}, {20, 5, kSurfaceLayer}}, cells::kBare);
    fill(map, {{0, 4, kSurfaceLayer}, {20, 5, 1}}, cells::kGrass);
    return map;
}

/// Lights every cell of `lit`, runs until the fire is out, and returns the fuel lost in `measured`.
int measureFuelLoss(const FireMap& map, const Box& lit, const Box& measured,
                    const FireRules& rules = {}) {
    FireSim fire(device(), {.size = map.grid.size(), .rules = rules}, map.cells);
    const std::vector<Cell> before = fire.cells(measured);
    const Grid litGrid(lit.size);
    for (std::uint32_t index = 0; index < litGrid.cellCount(); ++index) {
        const auto [x, y, z] = litGrid.position(index);
        fire.queue({.cell = map.grid.index(lit.origin.x + x, lit.origin.y + y, lit.origin.z + z),
                    .addHeat = 15});
    }
    EXPECT_TRUE(runUntilAsleep(fire, 600));
    const std::vector<Cell> after = fire.cells(measured);
    int loss = 0;
    for (std::size_t index = 0; index < before.size(); ++index)
        loss += before[index].fuel() - after[index].fuel();
    return loss;
}

TEST(Submersion, TimberUnderWaterLosesNoFuelEvenIfAllOfItIsLit) {
    const std::array<Box, 6> shapes = {{
        {{2, 4, 2}, {16, 1, 1}}, // A beam in open water.
        {{0, 0, 1}, {20, 1, 1}}, // On the bed, along the grid's boundary.
        {{2, 3, 1}, {16, 2, 2}}, // Two cells thick.
        {{2, 4, 1}, {16, 1, 3}}, // A wall.
        {{2, 2, 2}, {16, 5, 1}}, // A floor.
        {{8, 4, 1}, {1, 1, 3}},  // A post.
    }};
    for (const Box& shape : shapes) {
        FireMap map = makeLake();
        fill(map, shape, cells::kTimber);
        EXPECT_EQ(measureFuelLoss(map, shape, shape), 0) << toString(shape.size);
    }
}

TEST(Submersion, AWallOfMixedFuelsLosesNoFuel) {
    const Box wall = {{2, 4, 1}, {16, 1, 3}};
    FireMap map = makeLake();
    fill(map, wall, cells::kTimber);
    fill(map, {{2, 4, 2}, {16, 1, 1}}, cells::kBuilding);
    EXPECT_EQ(measureFuelLoss(map, wall, wall), 0);
}

TEST(Submersion, OnlyTheWildfirePresetQuenches) {
    const Box beam = {{2, 4, 2}, {16, 1, 1}};
    FireMap map = makeLake();
    fill(map, beam, cells::kTimber);
    for (const FireRules& rules :
         {FireRules::classic(), FireRules::outline(), FireRules{.submergedQuench = 0}})
        EXPECT_GT(measureFuelLoss(map, beam, beam, rules), 0);
}

TEST(Submersion, AJettyBurnsAndItsPilesDoNotBelowTheSurface) {
    const Box deck = {{2, 3, kSurfaceLayer + 1}, {12, 3, 2}};
    const Box pile = {{6, 4, 1}, {1, 1, kSurfaceLayer}};
    FireMap map = makeLake();
    fill(map, deck, cells::kTimber);
    fill(map, pile, cells::kTimber);
    const Box end = {deck.origin, {1, 3, 2}};
    EXPECT_EQ(measureFuelLoss(map, end, deck), 12 * 3 * 2 * cells::kTimber.fuel());
    EXPECT_EQ(measureFuelLoss(map, end, pile), 0);
}

TEST(Submersion, GrassAndTreesAtTheEdgeOfTheWaterBurnAsWithoutTheRule) {
    // One tree stands on the grass, and the foot of the other is level with it.
    const Box standing = {{6, 4, kSurfaceLayer + 1}, {1, 1, 3}};
    const Box rooted = {{12, 4, kSurfaceLayer}, {1, 1, 3}};
    FireMap map = makeShore();
    fill(map, standing, cells::kTimber);
    fill(map, rooted, cells::kTimber);
    const Box lit = {{0, 8, kSurfaceLayer}, {20, 1, 1}};
    const Box whole = {.size = map.grid.size()};
    EXPECT_EQ(measureFuelLoss(map, lit, standing), 3 * cells::kTimber.fuel());
    EXPECT_EQ(measureFuelLoss(map, lit, rooted), 3 * cells::kTimber.fuel());
    EXPECT_EQ(measureFuelLoss(map, lit, whole),
              measureFuelLoss(map, lit, whole, {.submergedQuench = 0}));
}

TEST(Submersion, FloodingPutsABeamOutAndDrainingLetsItBurnAgain) {
    FireMap map({3, 3, 3});
    const std::uint32_t beam = map.grid.index(1, 1, 1);
    map.cells[beam] = cells::kTimber.withHeat(15);
    FireSim fire(device(), map);
    const auto surroundWith = [&](Cell cell) {
        for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
            if (index != beam)
                fire.queue({.cell = index, .setCell = cell});
        }
    };
    EXPECT_EQ(fire.tick().burningCells, 1U);
    surroundWith(cells::kWater);
    EXPECT_EQ(fire.tick().burningCells, 0U);
    surroundWith(cells::kAir);
    fire.queue({.cell = beam, .addHeat = 15});
    EXPECT_EQ(fire.tick().burningCells, 1U);
}

/// Hot fuel, ground and water at random, with so little air that much of the fuel is submerged.
FireMap makeRandomSwamp(Size size) {
    constexpr std::array kCells = {cells::kWater,    cells::kWater,  cells::kWater, cells::kWater,
                                   cells::kTimber,   cells::kTimber, cells::kGrass, cells::kBare,
                                   cells::kBuilding, cells::kAir};
    std::mt19937 random(size.width); // NOLINT(cert-msc51-cpp): the test must repeat.
    FireMap map(size);
    for (Cell& cell : map.cells) {
        cell = kCells[random() % kCells.size()];
        cell = cell.withHeat(static_cast<int>(random() % 16));
    }
    return map;
}

void expectAgreementWithOracle(const Device& testDevice, const FireMap& map,
                               const FireSettings& settings) {
    FireSim fire(testDevice, settings, map.cells);
    Oracle oracle(map, settings);
    for (int tick = 1; tick <= 6; ++tick) {
        fire.tick();
        oracle.step();
        ASSERT_EQ(fire.digest(), oracle.digest()) << "tick " << tick;
    }
}

TEST(Submersion, EveryKernelAgreesWithTheOracle) {
    for (const Size size : {Size{37, 11, 6}, Size{16, 8, 4}, Size{9, 1, 5}}) {
        const FireMap map = makeRandomSwamp(size);
        // A full dispatch without transport runs dense_step.comp.
        for (const Dispatch dispatch : {Dispatch::Frontier, Dispatch::Full}) {
            for (const auto& [transport, quench] : {std::pair(true, 15), {false, 15}, {false, 4}})
                expectAgreementWithOracle(device(), map,
                                          {.size = size,
                                           .rules = {.submergedQuench = quench},
                                           .transport = transport,
                                           .dispatch = dispatch});
        }
    }
}

} // namespace
} // namespace wildfire::test
