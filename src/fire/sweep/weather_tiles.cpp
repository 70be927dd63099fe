#include "fire/sweep/weather_tiles.hpp"

#include "cpu/context.hpp"
#include "fire/cpu/stepper.hpp"

namespace wildfire::fire {

/// Steps every tile once on the CPU. Those that stay awake are the same for any seed and wind.
std::vector<uint> findWeatherTiles(const Device& device, const FireSettings& settings,
                                   std::span<const Cell> cells) {
    const TickState initialState = makeInitialState(settings, 0);
    TickPlan plan;
    planTick(plan, initialState, {}, settings, Torus(toShape(Grid(settings.size))));
    if (!plan.wakesEveryTile)
        return {};

    const std::shared_ptr<cpu::Context> context = cpu::getContext(device);
    CpuStorage storage(context->threadPool(), settings, {.cells = cells}, 0);
    CpuStepper stepper(storage, context->threadPool(), getCpuKernels(context->instructionSet()),
                       settings, initialState);
    storage.frontier.wakeAround({{}, settings.size});
    stepper.startTick({});
    stepper.step(plan, {});
    const std::span<const uint> tiles = storage.frontier.takeTiles();
    return {tiles.begin(), tiles.end()};
}

} // namespace wildfire::fire
