#include "fire/gpu/kernels.hpp"

#include "fire/gpu/tick_layout.h"
#include "gpu/context.hpp"
#include "wildfire_fire_spirv.hpp"

#include <array>

namespace wildfire::fire {
namespace {

/// The specialisation constants of kernels/grid.glsl.
struct Variant {
    bool hasTransport = true;
    std::uint32_t possibleFlags = kAllRuleFlags;
    bool mayReportCells = true;
    bool hasWindow = false;
};

/// The flags that a solver's rules are likely to use, predicted from its initial rules. There are
/// only two results, so that solvers share pipelines.
std::uint32_t predictRuleFlags(const FireSettings& settings) {
    constexpr std::uint32_t kNonClassicFlags =
        kStaysAlight | kContactIsRandom | kHasBurnRates | kQuenchesSubmerged;
    const std::uint32_t used = getRuleFlags(packRules(settings.rules, settings.wind));
    return (used & kNonClassicFlags) == 0 ? kAllRuleFlags & ~kNonClassicFlags : kAllRuleFlags;
}

std::shared_ptr<const gpu::Kernel> compile(gpu::Context& context, const gpu::ShaderCode& code,
                                           const Variant& variant,
                                           std::uint32_t buffers = kTickBufferCount) {
    const std::array<std::uint32_t, 4> constants = {
        variant.hasTransport ? VK_TRUE : VK_FALSE, variant.possibleFlags,
        variant.mayReportCells ? VK_TRUE : VK_FALSE, variant.hasWindow ? VK_TRUE : VK_FALSE};
    return context.kernel({.name = code.name,
                           .words = code.words,
                           .bufferCount = buffers,
                           .texelViewCount = kRunViewCount},
                          constants);
}

DenseStep compileDenseStep(gpu::Context& context, const FireSettings& settings) {
    const Variant variant = {.hasTransport = false,
                             .possibleFlags = predictRuleFlags(settings),
                             .mayReportCells = settings.cellDeltas,
                             .hasWindow = settings.worldOrigin.has_value()};
    return {compile(context, spirv::dense_step_comp, variant), variant.possibleFlags};
}

} // namespace

NaturalKernels::NaturalKernels(gpu::Context& context, const FireSettings& settings) {
    const Variant variant = {.hasTransport = settings.transport,
                             .hasWindow = settings.worldOrigin.has_value()};
    step = compile(context, spirv::natural_step_comp, variant, kTickBufferCount + 1);
    if (settings.transport)
        replaceMaterials =
            compile(context, spirv::replace_materials_comp, variant, kTickBufferCount + 1);
}

GpuKernels::GpuKernels(gpu::Context& context, const FireSettings& settings) {
    const Variant variant = {.hasTransport = settings.transport,
                             .hasWindow = settings.worldOrigin.has_value()};
    apply = compile(context, spirv::apply_comp, variant);
    step = compile(context, spirv::step_comp, variant);
    if (!settings.transport)
        denseStep = compileDenseStep(context, settings);
    restore = compile(context, spirv::restore_comp, variant);
    if (settings.digests)
        updateDigest = compile(context, spirv::update_digest_comp, variant);
    emit = compile(context, spirv::emit_comp, variant);
    wakeBox = compile(context, spirv::wake_box_comp, variant);
    writeBox = compile(context, spirv::write_box_comp, variant);
    readBox = compile(context, spirv::read_box_comp, variant);
    if (variant.hasWindow)
        shift = compile(context, spirv::shift_comp, variant);
    copyTiles = compile(context, spirv::copy_tiles_comp, variant);
    sample = compile(context, spirv::sample_comp, {}, kViewBuffers + 2);
    summary = compile(context, spirv::summary_comp, {}, kViewBuffers + 2);
    if (settings.rules.materialSpread)
        natural.emplace(context, settings);
}

} // namespace wildfire::fire
