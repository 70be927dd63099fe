#include "render/forest/render_pass.hpp"

#include <wildfire/forest.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire::render {
namespace {

ForestPassConstants makePassConstants(const PassContext& passContext) {
    return {.sampleInfo = passContext.sampleInfo, .isFirst = passContext.isFirst};
}

} // namespace

float getRainIntensity(const ForestSim& sim) {
    constexpr float kDownpour = 200; // mm/h
    return std::sqrt(std::min(sim.weather().rain.value_or(0) / kDownpour, 1.0F));
}

ForestRenderPass::ForestRenderPass(gpu::Context& context, FrameResources& frameResources)
    : context_(context),
      frameResources_(frameResources),
      largeStrokes_(
          makeWorkList(context, std::uint64_t{2} * kMaxLargeStrokes, "drawing a forest")) {}

void ForestRenderPass::setSolver(const ForestSim& sim) {
    sim_ = &sim;
    const forest::View view = forest::view(sim);
    if (cache_ && cache_->isForSolver(view))
        return;
    cache_.reset();
    visibleBranches_ =
        makeWorkList(context_, sim.forest().edges().size() + 1, "drawing this forest");
    cache_ = std::make_unique<ForestRenderCache>(context_, frameResources_, sim.forest(), view);
}

double ForestRenderPass::getFrameClock(double ticks) const {
    return ticks * sim_->settings().timeStep * cache_->getClockRate();
}

void ForestRenderPass::prepare(gpu::Commands& commands, const RenderView& renderView) {
    const Resolution resolution = renderView.options.resolution;
    const std::uint64_t words = getPixelCount(resolution) * kVisibilityWords;
    if (visibilityBuffer_.size() != words * sizeof(uint))
        visibilityBuffer_ = makeWordBuffer(context_, words, describeImage(resolution));

    rain_ = renderView.passIndex == 0 ? renderView.rain : 0;
    clearWorkList(commands, visibleBranches_);
    cache_->update(commands, forest::view(*sim_), renderView, {sim_->wind().x, -sim_->wind().z});
    Bindings own = cache_->bindings();
    own.buffers.insert(own.buffers.end(), {visibilityBuffer_.whole(), visibleBranches_.whole(),
                                           largeStrokes_.whole()});
    bindings_ = frameResources_.appendBindings(std::move(own), renderView.passIndex);
    cull_.start(commands, bindings_, ForestPassConstants{},
                getDispatchExtent(cache_->forestFrame().branchCount));
}

void ForestRenderPass::clearRasterTargets(gpu::Commands& commands) {
    commands.fill(visibilityBuffer_.whole(), ~0U);
    clearWorkList(commands, largeStrokes_);
}

void ForestRenderPass::startRasterizing(gpu::Commands& commands, SampleInfo sampleInfo) {
    drawBranches_.start(commands, bindings_, ForestPassConstants{.sampleInfo = sampleInfo},
                        visibleBranches_);
}

void ForestRenderPass::drawSurfaces(gpu::Commands& commands, const PassContext& passContext) {
    const ForestPassConstants constants = makePassConstants(passContext);
    if (passContext.sampleInfo.isReflected == 0) {
        commands.barrier();
        drawLargeStrokes_.run(commands, bindings_, constants, largeStrokes_);
    }
    frameResources_.traceRays(commands, shade_, bindings_, constants);
}

void ForestRenderPass::lightOtherPasses(gpu::Commands& commands, const PassContext& passContext) {
    frameResources_.traceRays(commands, shadeOthers_, bindings_, makePassConstants(passContext));
}

void ForestRenderPass::drawVolumes(gpu::Commands& commands, const PassContext& passContext) {
    frameResources_.traceRays(commands, march_, bindings_, makePassConstants(passContext));
}

void ForestRenderPass::drawParticles(gpu::Commands& commands) {
    const forest::ForestParams& params = cache_->forestFrame().params;
    scatterEmbers_.start(commands, bindings_, ForestPassConstants{},
                         getDispatchExtent(params.moduleCount + forest::firebrandCount(params)));
    if (rain_ > 0)
        drawRain_.start(commands, bindings_, ForestPassConstants{.rain = rain_},
                        VkExtent3D{kRainDispatchSide, kRainDispatchSide, 1});
}

} // namespace wildfire::render
