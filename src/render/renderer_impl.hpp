#pragma once

#include "gpu/transfer.hpp"
#include "render/common/post_processor.hpp"
#include "render/common/render_pass.hpp"
#include "render/sand/render_pass.hpp"

#include <wildfire/device.hpp>
#include <wildfire/renderer.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wildfire::render {

/// The state of a Renderer: frame resources, the post-processor, and the render passes used so far.
class RendererImpl {
public:
    explicit RendererImpl(const Device& device);

    /// Returns the render pass of type `Pass`, creating it on first use. Waits for the previous
    /// frame, so that the caller may modify the pass.
    template <typename Pass>
    Pass& renderPass() {
        waitForFrame();
        for (const std::unique_ptr<RenderPass>& created : renderPasses_) {
            if (auto* found = dynamic_cast<Pass*>(created.get()))
                return *found;
        }
        renderPasses_.push_back(std::make_unique<Pass>(*context_, frameResources_));
        return static_cast<Pass&>(*renderPasses_.back());
    }

    /// Throws InvalidArgument unless a solver's context is the renderer's.
    void requireSameDevice(const gpu::Context& solverContext) const;

    void reserve(Resolution resolution);

    /// Submits one image. `renderViews` has an element for each render pass, whose clock is in its
    /// solver's ticks.
    void submit(std::span<RenderPass* const> renderPasses, std::vector<RenderView> renderViews);
    void submit(RenderPass& renderPass, const RenderView& renderView);

    /// Sand is 2D, and uses neither the frame resources nor the post-processor.
    void submitSand(const SandSim& sim, const RenderOptions& options);

    /// Returns what `renderPass` hits at `point` in the view's image. Waits for the device.
    template <typename Pass>
    auto pick(Pass& renderPass, const RenderView& renderView, ScreenPoint point) {
        const Ray ray = renderView.camera.rayThrough(point, renderView.options.resolution);
        record(pickCommands_,
               [&](gpu::Commands& commands) { renderPass.pick(commands, renderView, ray); });
        pickCommands_.wait();
        return renderPass.getPickResult();
    }

    Output output() const;
    Image read();
    std::optional<double> gpuMicroseconds();
    gpu::Commands& drawCommands() { return drawCommands_; }

private:
    void waitForFrame();
    void submitFrame(const std::function<Output(gpu::Commands&)>& work);
    void recordPasses(std::span<RenderPass* const> renderPasses,
                      std::span<const RenderView> renderViews);
    void recordSample(std::span<RenderPass* const> renderPasses, SampleInfo sampleInfo);
    void record(gpu::Commands& commands, const std::function<void(gpu::Commands&)>& work);

    std::shared_ptr<gpu::Context> context_;
    FrameResources frameResources_;
    std::vector<std::unique_ptr<RenderPass>> renderPasses_;
    PostProcessor postProcessor_;
    SandRenderPass sand_;

    /// Reset before any work that may replace its buffer, in case that frame then fails.
    std::optional<Output> lastFrame_;
    bool isTimed_ = false;   ///< False if the last frame has no timestamps to wait for.
    bool hasUpdate_ = false; ///< Whether the last frame started with `updateCommands_`.
    gpu::Transfer transfer_;
    gpu::Commands pickCommands_;
    gpu::Commands updateCommands_; ///< The start of a 3D frame, which `drawCommands_` completes.
    gpu::Commands drawCommands_;
};

} // namespace wildfire::render

struct wildfire::Renderer::Impl : render::RendererImpl {
    using RendererImpl::RendererImpl;

    static const RendererImpl& get(const Renderer& renderer) { return *renderer.impl_; }
};
