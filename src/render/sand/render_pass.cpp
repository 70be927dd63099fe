#include "render/sand/render_pass.hpp"

#include "render/common/frame_resources.hpp"
#include "render/common/post_processor.hpp"
#include "render/sand/constants.h"
#include "render/sand/looks.hpp"
#include "sand/gpu/view.hpp"

#include <wildfire/grid.hpp>
#include <wildfire/sand.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::render {
namespace {

constexpr int kTargetSizeStep = 64;    ///< Texels; rounding up makes reallocation rare.
constexpr double kSandClockWrap = 1e6; ///< Ticks; a float loses fractions beyond it.

/// The drawn range of one axis.
struct AxisRange {
    int firstCell = 0;
    int texels = 1;
    float corner = 0;
};

/// Returns the visible range plus the margin from which light can reach it. It starts on a
/// light-map texel, or the light would shimmer as the camera pans.
AxisRange getVisibleRange(double centre, double length, int cells, int stride) {
    const int lightTexel = kLightTexelSide * stride;
    const double margin = (kLightBlurRadius + 4.0) * lightTexel;
    const double start = centre - length / 2;
    const int first =
        static_cast<int>(std::clamp(start - margin, 0.0, cells - 1.0)) / lightTexel * lightTexel;
    const auto last = static_cast<int>(std::clamp(start + length + margin, 0.0, cells - 1.0));
    return {first, (last - first) / stride + 1, static_cast<float>(start - first)};
}

SandConstants makeSandConstants(const SandSim& sim, const RenderOptions& options) {
    const Resolution resolution = options.resolution;
    const double width = sim.width();
    const double height = sim.height();
    double cellsPerPixel = std::max(width / resolution.width, height / resolution.height);
    double centreX = width / 2;
    double centreY = height / 2;
    if (const std::optional<Camera>& camera = options.camera) {
        const double halfAngle = camera->fieldOfView * std::numbers::pi / 360;
        cellsPerPixel = 2 * camera->distance * std::tan(halfAngle) / resolution.height;
        centreX = camera->target.x;
        centreY = height - camera->target.y;
    }
    const auto stride = static_cast<int>(std::clamp<double>(cellsPerPixel, 1, Grid::kMaxSide));
    const AxisRange across =
        getVisibleRange(centreX, cellsPerPixel * resolution.width, sim.width(), stride);
    const AxisRange down =
        getVisibleRange(centreY, cellsPerPixel * resolution.height, sim.height(), stride);
    const double clock = getAnimationClock(options, sim.tickCount());
    return {.firstCell = {across.firstCell, down.firstCell},
            .texels = {across.texels, down.texels},
            .resolution = {resolution.width, resolution.height},
            .corner = {across.corner, down.corner},
            .cellsPerPixel = static_cast<float>(cellsPerPixel),
            .stride = stride,
            .clock = static_cast<float>(std::fmod(clock, kSandClockWrap)),
            .exposure = std::exp2(options.exposure),
            .showsTemperature = options.overlay == Overlay::Temperature ? 1U : 0U};
}

Resolution getLightMapSize(Resolution texels) {
    return {(texels.width + kLightTexelSide - 1) / kLightTexelSide,
            (texels.height + kLightTexelSide - 1) / kLightTexelSide};
}

} // namespace

SandRenderPass::Targets::Targets(gpu::Context& context, Resolution size)
    : capacity(size),
      albedos(makeImageTexture(context, size, gpu::TextureFormat::Rgba16ui)),
      nearLights(makeImageTexture(context, getLightMapSize(size), gpu::TextureFormat::Rgba8)),
      blurScratch(makeImageTexture(context, getLightMapSize(size), gpu::TextureFormat::Rgba8)),
      farLights(makeImageTexture(context, getLightMapSize(size), gpu::TextureFormat::Rgba8)),
      litImage(makeImageTexture(context, size, gpu::TextureFormat::Rgba8)) {
    clearTexturesAndWait(context, {&albedos, &nearLights, &blurScratch, &farLights, &litImage});
}

SandRenderPass::SandRenderPass(gpu::Context& context) : context_(context) {}

void SandRenderPass::reserve(Resolution texels, Resolution resolution) {
    const Resolution capacity = targets_ ? targets_->capacity : Resolution();
    if (!targets_ || texels.width > capacity.width || texels.height > capacity.height) {
        const auto grown = [](int current, int needed) {
            return std::max(current,
                            (needed + kTargetSizeStep - 1) / kTargetSizeStep * kTargetSizeStep);
        };
        targets_ =
            std::make_unique<Targets>(context_, Resolution{grown(capacity.width, texels.width),
                                                           grown(capacity.height, texels.height)});
    }
    if (pixels_.size() < getPixelCount(resolution) * sizeof(Pixel))
        pixels_ = makeWordBuffer(context_, getPixelCount(resolution), describeImage(resolution));
}

Output SandRenderPass::record(gpu::Commands& commands, const SandSim& sim,
                              const RenderOptions& options) {
    const sand::View view = sand::view(sim);
    const std::vector<std::uint32_t> looks = compileLooks(*view.materials);
    SandConstants constants = makeSandConstants(sim, options);
    constants.params = view.params;
    constants.emptyLook = looks.front();
    const Resolution texels = {constants.texels.x, constants.texels.y};
    reserve(texels, options.resolution);
    storage_ = view.storage;
    looks_.upload(context_, commands, std::as_bytes(std::span(looks)), "the materials' looks");
    const LegendPlacement legend = uploadLegend(context_, commands, options, legend_);
    constants.legendCorner = legend.corner;
    constants.legendSize = legend.size;
    commands.barrier();

    const Targets& targets = *targets_;
    const VkExtent3D lights = toExtent(getLightMapSize(texels));
    Bindings cells = {.buffers = {view.buffers.begin(), view.buffers.end()},
                      .stored = {&targets.albedos}};
    cells.buffers.push_back(looks_.range());
    albedo_.run(commands, cells, constants, toExtent(texels));
    gatherLight_.run(commands, {.sampled = {&targets.albedos}, .stored = {&targets.nearLights}},
                     constants, lights);
    constants.axis = {1, 0};
    blurLight_.run(commands, {.sampled = {&targets.nearLights}, .stored = {&targets.blurScratch}},
                   constants, lights);
    constants.axis = {0, 1};
    blurLight_.run(commands, {.sampled = {&targets.blurScratch}, .stored = {&targets.farLights}},
                   constants, lights);
    shade_.run(commands,
               {.sampled = {&targets.albedos, &targets.nearLights, &targets.farLights},
                .stored = {&targets.litImage}},
               constants, toExtent(texels));
    upscale_.run(commands,
                 {.buffers = {pixels_.whole(), legend_.range()}, .sampled = {&targets.litImage}},
                 constants, toExtent(options.resolution));
    return {&pixels_, options.resolution};
}

} // namespace wildfire::render
