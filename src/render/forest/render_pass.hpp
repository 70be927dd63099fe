#pragma once

#include "render/common/render_pass.hpp"
#include "render/forest/render_cache.hpp"

namespace wildfire::render {

/// The value for RenderView::rain.
float getRainIntensity(const ForestSim& sim);

/// Draws a forest. No later pass of a composite image may have volumes. The previous frame must
/// have finished before the next is recorded.
class ForestRenderPass final : public RenderPass {
public:
    ForestRenderPass(gpu::Context& context, FrameResources& frameResources);

    /// Sets the solver for the next frame.
    void setSolver(const ForestSim& sim);

    double getFrameClock(double ticks) const override;

    void prepare(gpu::Commands& commands, const RenderView& renderView) override;
    void clearRasterTargets(gpu::Commands& commands) override;
    void startRasterizing(gpu::Commands& commands, SampleInfo sampleInfo) override;
    void drawSurfaces(gpu::Commands& commands, const PassContext& passContext) override;
    void lightOtherPasses(gpu::Commands& commands, const PassContext& passContext) override;
    void drawVolumes(gpu::Commands& commands, const PassContext& passContext) override;
    void drawParticles(gpu::Commands& commands) override;
    void invalidate() override { cache_.reset(); }

private:
    gpu::Context& context_;
    FrameResources& frameResources_;
    std::unique_ptr<ForestRenderCache> cache_;
    gpu::Buffer visibilityBuffer_;
    gpu::Buffer visibleBranches_;
    gpu::Buffer largeStrokes_;

    /// State of the frame being recorded.
    const ForestSim* sim_ = nullptr;
    Bindings bindings_;
    float rain_ = 0; ///< 0 if an earlier pass draws the rain.

    ComputeKernel cull_{context_, spirv::cull_branches_comp};
    ComputeKernel drawBranches_{context_, spirv::draw_branches_comp};
    ComputeKernel drawLargeStrokes_{context_, spirv::draw_large_strokes_comp};
    ComputeKernel shade_{context_, spirv::shade_forest_comp};
    ComputeKernel shadeOthers_{context_, spirv::relight_by_forest_comp};
    ComputeKernel march_{context_, spirv::march_plume_comp};
    ComputeKernel scatterEmbers_{context_, spirv::draw_embers_comp};
    ComputeKernel drawRain_{context_, spirv::draw_forest_rain_comp};
};

} // namespace wildfire::render
