#include "water/cpu/cpu_ripple_state.hpp"

namespace wildfire::water {

CpuRippleState::CpuRippleState(const Device& device, std::span<const WaterBody> waterBodies)
    : context(cpu::getContext(device)),
      cellCount(countCells(waterBodies)),
      cells{TexelArrays(cellCount), TexelArrays(cellCount)},
      terrain(cellCount),
      lastActiveTicks(std::max<std::size_t>(waterBodies.size(), 1)),
      queue(context->threadPool()) {
    std::uint32_t firstCell = 0;
    for (const WaterBody& body : waterBodies) {
        if (body.removed)
            continue;
        bodies.push_back({{firstCell, getBodyCellCount(body)}});
        firstCell += bodies.back().cells.count;
    }
}

CpuRippleState::Body& CpuRippleState::findBody(std::uint32_t firstCell) {
    return *std::ranges::lower_bound(bodies, firstCell, {},
                                     [](const Body& body) { return body.cells.first; });
}

} // namespace wildfire::water
