#include "forest/kernels.hpp"

#include "gpu/context.hpp"
#include "wildfire_forest_spirv.hpp"

#include <algorithm>
#include <array>

namespace wildfire::forest {
namespace {

std::uint32_t getMaxSharedTexels(const gpu::Context& context) {
    constexpr std::uint32_t kMaxBytes = 40 * 1024;
    constexpr std::uint32_t kBytesPerTexel = 16;
    return std::min(context.limits().maxComputeSharedMemorySize, kMaxBytes) / kBytesPerTexel;
}

} // namespace

gpu::KernelCode makeTickCode(const gpu::ShaderCode& shader, std::uint32_t extraBufferCount) {
    return {.name = shader.name,
            .words = shader.words,
            .bufferCount = kTickBuffers + extraBufferCount,
            .texelViewCount = kTickViews};
}

std::uint32_t getMaxWorkgroupSize(const gpu::Context& context) {
    constexpr std::uint32_t kMaxWorkgroupSize = 768; // More would run out of registers.
    const VkPhysicalDeviceLimits& limits = context.limits();
    return std::min({kMaxWorkgroupSize, limits.maxComputeWorkGroupInvocations,
                     limits.maxComputeWorkGroupSize[0]});
}

bool fitsSingleWorkgroup(const gpu::Context& context, std::span<const Level> levels) {
    std::uint32_t runs = 0;
    for (const Level& level : levels)
        runs += runCount(level);
    const std::uint32_t texels = levelEnd(levels.back()) - pressureStart(levels.front(), 0);
    return runs <= getMaxWorkgroupSize(context) && texels <= getMaxSharedTexels(context);
}

bool fitsTiles(const gpu::Context& context, std::span<const Level> levels) {
    constexpr std::uint32_t kMinTileSide = 13; // The widest halo leaves 3 columns of that.
    return levels.size() > 1 && runCount(levels.front()) <= kMaxTiledRuns &&
           getTileSide(levels.front(), getMaxWorkgroupSize(context)) >= kMinTileSide &&
           fitsSingleWorkgroup(context, levels.subspan(1));
}

WorkgroupKernels compileWorkgroupKernels(gpu::Context& context) {
    const std::uint32_t size = getMaxWorkgroupSize(context);
    return {.coarseCycle = context.kernel(makeTickCode(spirv::coarse_cycle_comp),
                                          std::array{size, getMaxSharedTexels(context)}),
            .smoothing = context.kernel(makeTickCode(spirv::smooth_comp), std::array{size})};
}

Kernels::Kernels(gpu::Context& context) {
    burners = context.kernel(makeTickCode(spirv::burners_comp));
    cellVelocity = context.kernel(makeTickCode(spirv::cell_velocity_comp));
    if (context.info().kind != DeviceKind::Cpu)
        workgroup = compileWorkgroupKernels(context);
    restrictResidual = context.kernel(makeTickCode(spirv::restrict_comp));
    curl = context.kernel(makeTickCode(spirv::curl_comp));
    digest = context.kernel(makeTickCode(spirv::digest_comp));
    divergence = context.kernel(makeTickCode(spirv::divergence_comp));
    edit = context.kernel(makeTickCode(spirv::edit_comp));
    firebrands = context.kernel(makeTickCode(spirv::firebrands_comp));
    gas = context.kernel(makeTickCode(spirv::gas_comp));
    gather = context.kernel(makeTickCode(spirv::gather_comp));
    litter = context.kernel(makeTickCode(spirv::litter_comp));
    modules = context.kernel(makeTickCode(spirv::modules_comp));
    fuelArea = context.kernel(makeTickCode(spirv::fuel_area_comp));
    project = context.kernel(makeTickCode(spirv::project_comp));
    velocity = context.kernel(makeTickCode(spirv::velocity_comp));
    weather = context.kernel(makeTickCode(spirv::weather_comp));
    prolong = context.kernel(makeTickCode(spirv::prolong_comp));
    relax = context.kernel(makeTickCode(spirv::relax_comp));
    report = context.kernel(makeTickCode(spirv::report_comp));
    residual = context.kernel(makeTickCode(spirv::residual_comp));
}

} // namespace wildfire::forest
