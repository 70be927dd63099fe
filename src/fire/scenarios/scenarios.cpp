#include <wildfire/fire/scenarios.hpp>

#include "fire/scenarios/builders.hpp"
#include "runtime/scenario_catalog.hpp"

#include <array>

namespace wildfire {
namespace {

struct Scenario {
    ScenarioInfo info;
    void (*build)(FireMap& map);
};

constexpr std::array kScenarios = std::to_array<Scenario>({
    {{"single-ignition", "A field of grass, lit in the middle", {64, 64, 1}, 21},
     scene::buildSingleIgnition},
    {{"line-of-fuel", "A fuse of brush across bare ground", {32, 9, 1}, 42},
     scene::buildLineOfFuel},
    {{"water-barrier", "Grass cut in two by water, lit on the west side", {64, 32, 1}, 42},
     scene::buildWaterBarrier},
    {{"vertical-fuel-column", "A timber post in a shaft, lit at its foot", {5, 5, 16}, 17},
     scene::buildVerticalFuelColumn},
    {{"sparse-forest", "Scattered trees on rolling grassland", {128, 128, 16}, 1},
     scene::buildSparseForest},
    {{"building-cluster", "Houses along a street, downwind of a grass fire", {96, 64, 12}, 1},
     scene::buildBuildingCluster},
    {{"mixed-terrain", "Hills, lakes, marsh, rock, scrub and woods", {128, 128, 24}, 1},
     scene::buildMixedTerrain},
    {{"valley", "Wind drives a fire through woods into a riverside village", {256, 256, 32}, 1},
     scene::buildValley},
});

constexpr auto kInfos = scene::listScenarioInfos(kScenarios);

} // namespace

std::span<const ScenarioInfo> listFireScenarios() {
    return kInfos;
}

FireMap makeFireScenario(std::string_view name, const ScenarioSettings& settings) {
    const auto& [info, build] = scene::findScenario(kScenarios, "fire", name);
    FireMap map(scene::resolveScenarioSize(info, settings));
    map.name = info.name;
    map.seed = settings.seed.value_or(info.seed);
    build(map);
    return map;
}

} // namespace wildfire
