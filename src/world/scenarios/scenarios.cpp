#include <wildfire/world/scenarios.hpp>

#include "runtime/scenario_catalog.hpp"
#include "world/scenarios/builders.hpp"

#include <array>

namespace wildfire {
namespace {

struct WorldScenario {
    ScenarioInfo info;
    WorldPlan (*build)(Size size, std::uint32_t seed);
};

constexpr std::array kWorldScenarios = std::to_array<WorldScenario>({
    {{"lakeside", "Fire crosses a wood to a village, its jetty and its boats", {112, 80, 28}, 1},
     scene::buildLakeside},
    {{"house-fire", "A door opens on a smouldering room, and the roof falls", {64, 56, 32}, 1},
     scene::buildHouseFire},
    {{"firestorm", "Up a hillside and over a river, until the rain comes", {176, 72, 38}, 1},
     scene::buildFirestorm},
    {{"powder-trail", "A fuse lights gunpowder, oil and a store of kegs", {64, 48, 20}, 1},
     scene::buildPowderTrail},
    {{"flood", "A wooden dam burns through, and its water puts out the village", {96, 52, 22}, 1},
     scene::buildFlood},
});

constexpr auto kWorldInfos = scene::listScenarioInfos(kWorldScenarios);

} // namespace

std::span<const ScenarioInfo> listWorldScenarios() {
    return kWorldInfos;
}

WorldPlan makeWorldScenario(std::string_view name, const ScenarioSettings& settings) {
    const auto& [info, build] = scene::findScenario(kWorldScenarios, "world", name);
    return build(scene::resolveScenarioSize(info, settings), settings.seed.value_or(info.seed));
}

} // namespace wildfire
