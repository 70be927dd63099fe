#pragma once

#include "render/common/render_pass.hpp"
#include "render/common/smoke_drift.hpp"
#include "render/fire/render_cache.hpp"

#include <wildfire/renderer.hpp>

namespace wildfire::render {

/// The value for RenderView::rain.
float getRainIntensity(const FireSim& sim);

/// Draws a fire grid. It must be the first pass of a composite image. The previous frame or pick
/// must have finished before the next is recorded.
class FireRenderPass final : public RenderPass {
public:
    FireRenderPass(gpu::Context& context, FrameResources& frameResources);

    void reserve(Size size);

    /// Sets the solver for the next frame or pick.
    void setSolver(const FireSim& sim, std::vector<Flood> floods = {},
                   std::shared_ptr<const LandMap> land = nullptr) {
        sim_ = &sim;
        floods_ = std::move(floods);
        land_ = std::move(land);
    }

    bool hasReflections() const override { return true; }

    void prepare(gpu::Commands& commands, const RenderView& renderView) override;
    void drawSurfaces(gpu::Commands& commands, const PassContext& passContext) override;
    void lightOtherPasses(gpu::Commands& commands, const PassContext& passContext) override;
    void drawVolumes(gpu::Commands& commands, const PassContext& passContext) override;
    void drawParticles(gpu::Commands& commands) override;
    void invalidate() override { cache_.reset(); }

    /// Records a ray cast, whose result getPickResult() returns after it has run.
    void pick(gpu::Commands& commands, const RenderView& renderView, const Ray& ray);
    std::optional<Pick> getPickResult() const;

private:
    using Portion = FireRenderCache::Portion;

    fire::View getView(const RenderOptions& options) const;

    /// Records `amortizedPortion` of the cache's update, or all of it unless the view amortizes it.
    void update(gpu::Commands& commands, const fire::View& view, const RenderView& renderView,
                Portion amortizedPortion);

    gpu::Context& context_;
    FrameResources& frameResources_;
    std::unique_ptr<FireRenderCache> cache_;
    gpu::Buffer query_;

    /// State of the frame being recorded.
    const FireSim* sim_ = nullptr;
    std::vector<Flood> floods_;
    std::shared_ptr<const LandMap> land_;
    FireConstants constants_ = {};
    Bindings bindings_;
    bool drawsSparks_ = true;

    SmokeDrift drift_;

    ComputeKernel surfaces_{context_, spirv::shade_voxels_comp};
    ComputeKernel lightOtherPasses_{context_, spirv::relight_by_fire_comp};
    ComputeKernel volumes_{context_, spirv::march_volumes_comp};
    ComputeKernel scatterParticles_{context_, spirv::draw_particles_comp};
    ComputeKernel rain_{context_, spirv::draw_rain_comp};
    ComputeKernel overlay_{context_, spirv::draw_overlay_comp};
    ComputeKernel pick_{context_, spirv::pick_cell_comp};
};

} // namespace wildfire::render
