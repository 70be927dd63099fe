#pragma once

#include "render/common/compute_kernel.hpp"
#include "render/common/frame.h"
#include "render/output.hpp"
#include "wildfire_render_spirv.hpp"

#include <wildfire/render_options.hpp>

namespace wildfire::render {

/// In pixels. The size is 0 if there is no legend.
struct LegendPlacement {
    ivec2 corner = {};
    ivec2 size = {};
};

/// Draws the legend of the overlay and the layer of `options`, and uploads it to `buffer`.
LegendPlacement uploadLegend(gpu::Context& context, gpu::Commands& commands,
                             const RenderOptions& options, UploadBuffer& buffer);

/// Converts a frame's radiance to pixels: bloom, tone mapping, antialiasing and the legend.
class PostProcessor {
public:
    explicit PostProcessor(gpu::Context& context);

    /// Records the passes. The previous frame must have finished.
    Output record(gpu::Commands& commands, const gpu::Texture& radiance,
                  const RenderOptions& options);

private:
    struct Targets {
        Targets(gpu::Context& context, Resolution size);

        Resolution resolution;
        gpu::Buffer pixels;
        gpu::Texture tonemapped;
        std::vector<gpu::Texture> blooms; ///< Each is half the size of the one before.
    };

    gpu::Context& context_;
    ComputeKernel bloomDown_{context_, spirv::bloom_down_comp};
    ComputeKernel bloomUp_{context_, spirv::bloom_up_comp};
    ComputeKernel tonemap_{context_, spirv::tonemap_comp};
    ComputeKernel writeOutput_{context_, spirv::write_output_comp};
    UploadBuffer legend_;
    std::unique_ptr<Targets> targets_;
};

} // namespace wildfire::render
