#include "sand/gpu/kernels.hpp"

#include "gpu/context.hpp"
#include "sand/gpu/copy_layout.h"
#include "sand/gpu/gather_layout.h"
#include "wildfire_sand_spirv.hpp"

#include <algorithm>
#include <array>

namespace wildfire::sand {
namespace {

gpu::KernelCode makeTickCode(const gpu::ShaderCode& shader) {
    return {.name = shader.name, .words = shader.words, .bufferCount = kTickBuffers};
}

} // namespace

KernelPointer getStepKernel(gpu::Context& context, std::uint32_t features,
                            std::uint32_t layerCount) {
    return context.kernel(makeTickCode(spirv::step_comp), std::array{features, layerCount});
}

KernelPointer getPlanKernel(gpu::Context& context) {
    return context.kernel(makeTickCode(spirv::plan_comp));
}

KernelPointer getPaintKernel(gpu::Context& context) {
    return context.kernel(makeTickCode(spirv::paint_comp));
}

KernelPointer getMoveKernel(gpu::Context& context) {
    return context.kernel(makeTickCode(spirv::move_tiles_comp));
}

KernelPointer getRenumberKernel(gpu::Context& context) {
    return context.kernel(makeTickCode(spirv::renumber_comp));
}

KernelPointer getGatherKernel(gpu::Context& context) {
    const gpu::ShaderCode& shader = spirv::gather_materials_comp;
    return context.kernel({shader.name, shader.words, kGatherBuffers});
}

KernelPointer getCopyKernel(gpu::Context& context) {
    const gpu::ShaderCode& shader = spirv::copy_tiles_comp;
    return context.kernel({shader.name, shader.words, kCopyBuffers});
}

KernelPointer getRebaseKernel(gpu::Context& context) {
    const gpu::ShaderCode& shader = spirv::rebase_ticks_comp;
    return context.kernel({shader.name, shader.words, kRebaseBuffers});
}

KernelPointer getTotalsKernel(gpu::Context& context, Total total) {
    const std::array<std::uint32_t, 2> constants = {total == Total::Counts,
                                                    total == Total::TileDigests};
    const gpu::ShaderCode& shader = spirv::totals_comp;
    return context.kernel({shader.name, shader.words, kSandViewBuffers + 1}, constants);
}

void dispatchGroups(gpu::Commands& commands, const gpu::Kernel& kernel, std::uint32_t groups,
                    std::uint32_t layers) {
    commands.dispatch(kernel, std::min(groups, kMaxGroups), (groups + kMaxGroups - 1) / kMaxGroups,
                      layers);
}

} // namespace wildfire::sand
