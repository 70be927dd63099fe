#include "level.hpp"

#include <cmath>
#include <cstdint>

namespace engine {
namespace {

// As in island.frag.
constexpr wildfire::Size kGrid = {48, 48, 12};
constexpr float kLakeSide = 128;
constexpr float kIslandRadius = 22;

constexpr float kBeachWidth = 3;
constexpr std::uint64_t kFramesPerFireTick = 4;
constexpr std::uint64_t kFramesPerSplash = 45;

wildfire::FireMap makeIsland() {
    wildfire::FireMap map(kGrid);
    map.wind = {.x = 0.3F};
    for (int y = 0; y < kGrid.height; ++y) {
        for (int x = 0; x < kGrid.width; ++x) {
            if (std::hypot(x - kGrid.width / 2, y - kGrid.height / 2) < kIslandRadius - kBeachWidth)
                map.set({x, y, 0}, wildfire::cells::kGrass,
                        {.kind = wildfire::MaterialKind::Grass});
        }
    }
    return map;
}

wildfire::WaterContent makeLake() {
    const wildfire::Hull island = {.shape = wildfire::HullShape::Cylinder,
                                   .size = {2 * kIslandRadius, 10, 2 * kIslandRadius}};
    return {.bodies = {{.size = {kLakeSide, kLakeSide},
                        .depth = 4,
                        .quality = wildfire::WaterQuality::High,
                        .waveLength = 12}},
            .solids = {{wildfire::SolidId{1}, island}}};
}

} // namespace

Level::Level(const wildfire::Device& device)
    : fire(device, makeIsland()),
      water(device, {}, makeLake()),
      flames(fire),
      waves(water, {.columns = 256, .rows = 256}) {
    fire.queue({.cell = fire.grid().index(18, 16, 0), .addHeat = 15});
}

void Level::advance() {
    while (const auto tick = fire.poll())
        burntCells += static_cast<int>(wildfire::findBurntOutCells(*tick).size());
    while (water.poll()) {
        // A game would push its boats here.
    }

    const std::uint64_t frame = water.tickCount();
    if (frame % kFramesPerSplash == 0) {
        const float x = frame / kFramesPerSplash % 2 == 0 ? 13 : -12;
        water.queue(wildfire::Splash{.position = {x, 0, 30}, .radius = 2.5F, .depth = 1.2F});
    }
    water.submit();
    waves.request(water);
    if (frame % kFramesPerFireTick == 0) {
        fire.submit();
        flames.request(fire);
    }
    flames.poll(fire);
}

} // namespace engine
