#include "render/renderer_impl.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace wildfire::render {

RendererImpl::RendererImpl(const Device& device)
    : context_(gpu::getContext(device)),
      frameResources_(*context_),
      postProcessor_(*context_),
      sand_(*context_),
      transfer_(*context_),
      pickCommands_(*context_),
      updateCommands_(*context_),
      drawCommands_(*context_) {
    context_->useMainQueue();
}

void RendererImpl::requireSameDevice(const gpu::Context& solverContext) const {
    if (&solverContext != context_.get())
        fail(ErrorCode::InvalidArgument, "the solver and the renderer are on different devices");
}

void RendererImpl::waitForFrame() {
    updateCommands_.wait();
    drawCommands_.wait();
}

void RendererImpl::reserve(Resolution resolution) {
    validate(resolution);
    waitForFrame();
    frameResources_.reserve(resolution);
}

void RendererImpl::submit(RenderPass& renderPass, const RenderView& renderView) {
    submit(std::array{&renderPass}, {renderView});
}

void RendererImpl::submit(std::span<RenderPass* const> renderPasses,
                          std::vector<RenderView> renderViews) {
    for (RenderView& renderView : renderViews)
        renderView.clock = renderPasses[renderView.passIndex]->getFrameClock(renderView.clock);
    // The device updates the first pass while the host records the rest of the frame.
    record(updateCommands_, [&](gpu::Commands& commands) {
        commands.startTimer();
        frameResources_.beginFrame(commands, renderViews);
        renderPasses.front()->prepare(commands, renderViews.front());
        commands.stopTimer();
    });
    hasUpdate_ = true;
    submitFrame([&](gpu::Commands& commands) {
        recordPasses(renderPasses, renderViews);
        frameResources_.endFrame(commands);
        lastFrame_.reset();
        return postProcessor_.record(commands, frameResources_.radiance(),
                                     renderViews.front().options);
    });
}

void RendererImpl::submitSand(const SandSim& sim, const RenderOptions& options) {
    hasUpdate_ = false;
    submitFrame([&](gpu::Commands& commands) {
        lastFrame_.reset();
        return sand_.record(commands, sim, options);
    });
}

void RendererImpl::submitFrame(const std::function<Output(gpu::Commands&)>& work) {
    Output frame;
    record(drawCommands_, [&](gpu::Commands& commands) {
        commands.startTimer();
        frame = work(commands);
        commands.stopTimer();
    });
    lastFrame_ = frame;
    isTimed_ = true;
}

void RendererImpl::recordPasses(std::span<RenderPass* const> renderPasses,
                                std::span<const RenderView> renderViews) {
    for (const RenderView& renderView : renderViews.subspan(1))
        renderPasses[renderView.passIndex]->prepare(drawCommands_, renderView);
    const Quality quality = renderViews.front().options.quality;
    for (std::uint32_t sampleIndex = 0; sampleIndex < getSampleCount(quality); ++sampleIndex)
        recordSample(renderPasses, getSampleInfo(quality, sampleIndex));
    for (RenderPass* renderPass : renderPasses)
        renderPass->drawParticles(drawCommands_);
}

void RendererImpl::recordSample(std::span<RenderPass* const> renderPasses, SampleInfo sampleInfo) {
    const RenderPass* last = renderPasses.back();
    for (const RenderPass* renderPass : renderPasses)
        last = renderPass->hasVolumes() ? renderPass : last;
    const auto run = [&](void (RenderPass::*phase)(gpu::Commands&, const PassContext&),
                         SampleInfo rays) {
        for (RenderPass* renderPass : renderPasses)
            (renderPass->*phase)(drawCommands_, {.sampleInfo = rays,
                                                 .isFirst = renderPass == renderPasses.front(),
                                                 .isLast = renderPass == last});
    };
    for (RenderPass* renderPass : renderPasses)
        renderPass->clearRasterTargets(drawCommands_);
    drawCommands_.barrier();
    // The water's pass is last, and its draws wait for every earlier command.
    for (RenderPass* renderPass : renderPasses | std::views::reverse)
        renderPass->startRasterizing(drawCommands_, sampleInfo);
    run(&RenderPass::drawSurfaces, sampleInfo);
    run(&RenderPass::drawWater, sampleInfo);
    if (renderPasses.size() > 1)
        run(&RenderPass::lightOtherPasses, sampleInfo);
    if (frameResources_.reflects() &&
        std::ranges::any_of(renderPasses, &RenderPass::hasReflections)) {
        SampleInfo reflected = sampleInfo;
        reflected.isReflected = 1;
        frameResources_.listReflections(drawCommands_);
        run(&RenderPass::drawSurfaces, reflected);
        if (renderPasses.size() > 1)
            run(&RenderPass::lightOtherPasses, reflected);
        run(&RenderPass::drawVolumes, reflected);
    }
    run(&RenderPass::drawVolumes, sampleInfo);
}

void RendererImpl::record(gpu::Commands& commands,
                          const std::function<void(gpu::Commands&)>& work) {
    gpu::requireNoHostFrame(*context_);
    drawCommands_.wait();
    try {
        commands.begin();
        work(commands);
        commands.submit();
    } catch (...) {
        isTimed_ = false;
        updateCommands_.wait(); // It may use the resources that the passes now release.
        for (const std::unique_ptr<RenderPass>& renderPass : renderPasses_)
            renderPass->invalidate();
        throw;
    }
}

Output RendererImpl::output() const {
    if (!lastFrame_)
        fail(ErrorCode::InvalidState,
             "there is no frame to read: none has been submitted, or the last one failed");
    return *lastFrame_;
}

Image RendererImpl::read() {
    const Output frame = output();
    Image image(frame.resolution);
    const gpu::Extent whole = {0, image.pixels().size_bytes()};
    transfer_.download(*frame.pixels, {&whole, 1}, std::as_writable_bytes(image.pixels()));
    return image;
}

std::optional<double> RendererImpl::gpuMicroseconds() {
    drawCommands_.wait();
    if (!isTimed_)
        return std::nullopt;
    const double updateTime = hasUpdate_ ? updateCommands_.gpuMicroseconds().value_or(0) : 0;
    return drawCommands_.gpuMicroseconds().transform(
        [&](double time) { return updateTime + time; });
}

} // namespace wildfire::render
