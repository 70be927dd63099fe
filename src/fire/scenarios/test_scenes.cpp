// Minimal scenes that each test one behaviour. They match those of the Timberborn Wildfire mod cell
// for cell, so that its captures can be rerun.
#include "fire/scenarios/builders.hpp"

#include <algorithm>

namespace wildfire::scene {
namespace {

constexpr int kFullHeat = shared::kHeatMax;
constexpr Cell kKindling = cells::kGrass.withFuel(8).withHeat(kFullHeat);
constexpr Cell kSolidWater({.water = 3, .terrain = true, .heatLoss = cells::kWater.heatLoss()});

void fillLayers(FireMap& map, int layers, Cell cell, MaterialKind kind) {
    const std::size_t count =
        static_cast<std::size_t>(map.grid.width()) * map.grid.height() * layers;
    std::fill_n(map.cells.begin(), count, cell);
    std::fill_n(map.materials.begin(), count, Material({.kind = kind}));
}

} // namespace

void buildSingleIgnition(FireMap& map) {
    fillLayers(map, 1, cells::kGrass, MaterialKind::Grass);
    map.set({map.grid.width() / 2, map.grid.height() / 2, 0}, kKindling, {MaterialKind::Grass});
}

void buildLineOfFuel(FireMap& map) {
    fillLayers(map, 1, cells::kBare, MaterialKind::Soil);
    const int y = map.grid.height() / 2;
    for (int x = 0; x < map.grid.width(); ++x)
        map.set({x, y, 0}, cells::kBrush, {MaterialKind::Brush});
    const int litX = std::min(1, map.grid.width() - 1);
    map.set({litX, y, 0}, cells::kBrush.withHeat(kFullHeat), {MaterialKind::Brush});
}

void buildWaterBarrier(FireMap& map) {
    fillLayers(map, 1, cells::kGrass, MaterialKind::Grass);
    for (int y = 0; y < map.grid.height(); ++y)
        map.set({map.grid.width() / 2, y, 0}, kSolidWater, {MaterialKind::Water});
    map.set({map.grid.width() / 4, map.grid.height() / 2, 0}, kKindling, {MaterialKind::Grass});
}

void buildVerticalFuelColumn(FireMap& map) {
    fillLayers(map, map.grid.depth(), cells::kBare, MaterialKind::Soil);
    for (int z = 0; z < map.grid.depth(); ++z) {
        const Cell timber = cells::kTimber.withHeat(z == 0 ? kFullHeat : 0);
        map.set({map.grid.width() / 2, map.grid.height() / 2, z}, timber, {MaterialKind::Trunk});
    }
}

} // namespace wildfire::scene
