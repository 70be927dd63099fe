#pragma once

#include "render/common/compute_kernel.hpp"
#include "render/output.hpp"
#include "wildfire_render_spirv.hpp"

#include <wildfire/render_options.hpp>

namespace wildfire {
class SandSim;
}

namespace wildfire::render {

/// Draws a sand solver with the passes of display.glsl. It is 2D, and needs no FrameResources.
class SandRenderPass {
public:
    explicit SandRenderPass(gpu::Context& context);

    /// Records the work. The previous frame must have finished.
    Output record(gpu::Commands& commands, const SandSim& sim, const RenderOptions& options);

private:
    struct Targets {
        Targets(gpu::Context& context, Resolution size);

        Resolution capacity;
        gpu::Texture albedos;
        gpu::Texture nearLights;
        gpu::Texture blurScratch;
        gpu::Texture farLights;
        gpu::Texture litImage;
    };

    void reserve(Resolution texels, Resolution resolution);

    gpu::Context& context_;
    ComputeKernel albedo_{context_, spirv::sand_albedo_comp};
    ComputeKernel gatherLight_{context_, spirv::sand_gather_light_comp};
    ComputeKernel blurLight_{context_, spirv::sand_blur_light_comp};
    ComputeKernel shade_{context_, spirv::sand_shade_comp};
    ComputeKernel upscale_{context_, spirv::sand_upscale_comp};
    UploadBuffer looks_;
    UploadBuffer legend_;
    std::unique_ptr<Targets> targets_;
    gpu::Buffer pixels_;
    std::shared_ptr<const void> storage_; ///< Keeps the solver's buffers alive during the frame.
};

} // namespace wildfire::render
