#pragma once

#include "water/body_grid.hpp"
#include "water/gpu/view.hpp"

namespace wildfire::water {

/// The device buffers behind a View. Their initial contents are undefined.
struct SurfaceBuffers {
    SurfaceBuffers(std::shared_ptr<gpu::Context> gpuContext, std::uint32_t bodyCount,
                   std::uint32_t cellCount);

    /// The texel of `cells` at which the plane of `tick` starts.
    std::uint32_t getPlaneOffset(std::uint64_t tick) const {
        return tick % 2 == 0 ? 0 : static_cast<std::uint32_t>(terrain.size() / sizeof(Texel));
    }

    std::shared_ptr<gpu::Context> context;
    gpu::Buffer bodies;
    gpu::Buffer cells;
    gpu::Buffer terrain;
    std::array<gpu::UniqueHandle<VkBufferView>, kViewTexelViews> texelViews;
};

/// Throws LimitExceeded if the device cannot bind `texelCount` texels.
gpu::Buffer createTexelBuffer(const gpu::Context& context, std::uint64_t texelCount);

/// Sets only the context, the storage and the texel views.
View makeView(const std::shared_ptr<SurfaceBuffers>& buffers);

} // namespace wildfire::water
