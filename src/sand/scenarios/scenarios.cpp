#include <wildfire/sand/scenarios.hpp>

#include "base/error_context.hpp"
#include "runtime/scenario_catalog.hpp"
#include "sand/scenarios/showcases.hpp"

#include <array>

namespace wildfire {
namespace {

struct SandScenario {
    ScenarioInfo info;
    void (*draw)(scene::SandCanvas& canvas);
};

constexpr Size kSandScenarioSize = {480, 270, 1};

constexpr std::array kSandScenarios = std::to_array<SandScenario>({
    {{"volcano", "Lava runs through a wood and into the sea", kSandScenarioSize, 1},
     scene::drawVolcano},
    {{"hourglasses", "Liquids, coloured sands and lava in a race", kSandScenarioSize, 1},
     scene::drawHourglasses},
    {{"powder-keg", "A fuse burns towards gunpowder, oil and a water tower", kSandScenarioSize, 1},
     scene::drawPowderKeg},
    {{"garden", "Seeds flower on floating islands, around a spring", kSandScenarioSize, 1},
     scene::drawGarden},
    {{"boiler", "A furnace boils water through metal, and a hood condenses the steam",
      kSandScenarioSize, 1},
     scene::drawBoiler},
    {{"fountain", "Two water towers drive a fountain through a buried pipe", kSandScenarioSize, 1},
     scene::drawFountain},
    {{"demolition", "Charges blow up three towers, and leave craters", kSandScenarioSize, 1},
     scene::drawDemolition},
    {{"sandbox", "Two ramps and a bowl, to paint on", kSandScenarioSize, 1}, scene::drawSandbox},
});

constexpr auto kSandInfos = scene::listScenarioInfos(kSandScenarios);

} // namespace

std::span<const ScenarioInfo> listSandScenarios() {
    return kSandInfos;
}

SandMap makeSandScenario(std::string_view name, const ScenarioSettings& settings,
                         const SandMaterials& materials) {
    const auto& [info, draw] = scene::findScenario(kSandScenarios, "sand", name);
    const Size size = scene::resolveScenarioSize(info, settings);
    requireRange("a sand scenario's depth", size.depth, 1, 1);
    const Grid grid(size);
    SandMap map = {{.width = grid.width(),
                    .height = grid.height(),
                    .seed = settings.seed.value_or(info.seed),
                    .materials = materials}};
    scene::SandCanvas canvas(map);
    callWithContext(formatText("the scenario {} needs other materials", name),
                    [&] { draw(canvas); });
    return map;
}

} // namespace wildfire
