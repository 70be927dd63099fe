#include "water/ripple_solver.hpp"

#include "water/cpu/cpu_ripple_solver.hpp"

#if WILDFIRE_WITH_VULKAN
#include "gpu/context.hpp"
#include "water/gpu/gpu_ripple_solver.hpp"
#endif

namespace wildfire::water {

std::uint32_t countCells(std::span<const WaterBody> bodies) {
    std::uint32_t count = 0;
    for (const WaterBody& body : bodies)
        count += getBodyCellCount(body);
    return std::max(count, 1U);
}

std::unique_ptr<RippleSolver> createRippleSolver(const Device& device,
                                                 std::span<const WaterBody> bodies) {
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan)
        return std::make_unique<GpuRippleSolver>(gpu::getContext(device), bodies);
#endif
    return std::make_unique<CpuRippleSolver>(device, bodies);
}

} // namespace wildfire::water
