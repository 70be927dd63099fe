#pragma once

#include "render/common/frame_resources.hpp"

namespace wildfire::render {

/// A render pass's role in one sample. All passes write the same `surfaces` image.
struct PassContext {
    SampleInfo sampleInfo;

    /// The first pass writes every pixel, including sky, markers and backdrop. A later pass
    /// overwrites only the pixels at which its surface is nearer.
    bool isFirst = true;

    /// The last pass with volumes ends with accumulateRadiance(), and the one before it with
    /// storeVolumeLayer(). If no pass has volumes, this is set for the last pass.
    bool isLast = true;
};

/// Draws one solver. Each phase runs for every render pass of an image before the next phase.
class RenderPass {
public:
    RenderPass() = default;
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;
    virtual ~RenderPass() = default;

    /// Converts a time in the solver's ticks to the animation clock of this pass's kernels.
    virtual double getFrameClock(double ticks) const { return ticks; }

    /// Called once per frame, after FrameResources::beginFrame(). It needs no final barrier.
    virtual void prepare(gpu::Commands& commands, const RenderView& renderView) = 0;

    virtual bool hasVolumes() const { return true; }
    virtual bool hasReflections() const { return false; }

    /// Each sample starts with these two, for geometry that is rasterised into a pass's own
    /// targets. Neither records a barrier, so that the device can rasterise while the first pass
    /// traces.
    virtual void clearRasterTargets(gpu::Commands& /*commands*/) {}
    virtual void startRasterizing(gpu::Commands& /*commands*/, SampleInfo /*sampleInfo*/) {}

    /// Called in this order for each sample. If any pass has reflections, all but drawWater() also
    /// run for the reflection rays, before the primary rays' drawVolumes().
    virtual void drawSurfaces(gpu::Commands& commands, const PassContext& passContext) = 0;
    virtual void drawWater(gpu::Commands& /*commands*/, const PassContext& /*passContext*/) {}
    virtual void lightOtherPasses(gpu::Commands& /*commands*/, const PassContext& /*passContext*/) {
    }
    virtual void drawVolumes(gpu::Commands& commands, const PassContext& passContext) = 0;

    /// Called once per frame, after the last sample. Particles add atomically, so it needs no
    /// barrier.
    virtual void drawParticles(gpu::Commands& /*commands*/) {}

    /// Discards cached state, because the recorded commands were not submitted.
    virtual void invalidate() {}
};

} // namespace wildfire::render
