#pragma once

#include "forest/view.hpp"
#include "render/common/frame_resources.hpp"
#include "render/common/smoke_drift.hpp"
#include "render/forest/forest_frame.h"

#include <wildfire/forest/model.hpp>

namespace wildfire::render {

/// Returns the dispatch extent for `items` items; see getItemIndex() of forest_frame.glsl.
VkExtent3D getDispatchExtent(std::uint32_t items);

/// The cached data of one forest solver: its geometry, and the volumes built from its state.
class ForestRenderCache {
public:
    ForestRenderCache(gpu::Context& context, const FrameResources& frameResources,
                      const Forest& forest, forest::View view);

    bool isForSolver(const forest::View& view) const { return view.storage == view_.storage; }

    /// Returns the length in metres of the detail unit, which scales flame and smoke noise.
    float getDetailSize() const { return kVoxelsInDetail * forestFrame_.crowns.spacing; }

    /// Returns animation clock ticks per second. Small flames flicker faster.
    double getClockRate() const;

    /// Records a rebuild of the volumes if the tick or the sun has changed. `wind` is in m/s.
    void update(gpu::Commands& commands, const forest::View& view, const RenderView& renderView,
                vec2 wind);

    /// Returns the bindings of forest_frame.glsl, with only the first two buffers.
    Bindings bindings() const;

    const ForestFrame& forestFrame() const { return forestFrame_; }

private:
    /// A device buffer and its texel view.
    struct TexelBuffer {
        TexelBuffer(const gpu::Context& context, std::uint64_t bytes);

        template <typename Item>
        static TexelBuffer upload(gpu::Context& context, const std::vector<Item>& items);

        gpu::Buffer buffer;
        gpu::UniqueHandle<VkBufferView> view;
    };

    void rebuildVolumes(gpu::Commands& commands);

    gpu::Context& context_;
    const FrameResources& frameResources_;
    forest::View view_;
    Bounds bounds_;
    ForestFrame forestFrame_;
    UploadBuffer uploadedFrame_;
    SmokeDrift drift_;
    bool areVolumesBuilt_ = false;

    TexelBuffer branches_;
    TexelBuffer modules_;
    TexelBuffer heights_;
    TexelBuffer accumulators_;
    gpu::Texture crowns_;
    gpu::Texture plume_;
    gpu::Texture light_;
    gpu::Texture lightScratch_;
    gpu::Texture litter_;

    ComputeKernel accumulateModules_{context_, spirv::accumulate_modules_comp};
    ComputeKernel copyLitter_{context_, spirv::copy_litter_comp};
    ComputeKernel buildPlume_{context_, spirv::build_forest_plume_comp};
    ComputeKernel buildCrownFlames_{context_, spirv::build_crown_flames_comp};
    ComputeKernel lightPlume_{context_, spirv::light_plume_comp};
    ComputeKernel blurFirelight_{context_, spirv::blur_firelight_comp};
};

} // namespace wildfire::render
