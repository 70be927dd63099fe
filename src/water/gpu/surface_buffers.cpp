#include "water/gpu/surface_buffers.hpp"

namespace wildfire::water {

gpu::Buffer createTexelBuffer(const gpu::Context& context, std::uint64_t texelCount) {
    gpu::requireBindable(context, texelCount * sizeof(Texel), "the water");
    return {context, texelCount * sizeof(Texel), gpu::Memory::Device};
}

SurfaceBuffers::SurfaceBuffers(std::shared_ptr<gpu::Context> gpuContext, std::uint32_t bodyCount,
                               std::uint32_t cellCount)
    : context(std::move(gpuContext)),
      bodies(createTexelBuffer(*context, std::uint64_t{bodyCount} * (kBodyTexels + bodyCount))),
      cells(createTexelBuffer(*context, std::uint64_t{2} * cellCount)),
      terrain(createTexelBuffer(*context, cellCount)),
      texelViews{gpu::makeTexelView(*context, bodies), gpu::makeTexelView(*context, cells),
                 gpu::makeTexelView(*context, terrain)} {}

View makeView(const std::shared_ptr<SurfaceBuffers>& buffers) {
    const auto& [bodies, cells, terrain] = buffers->texelViews;
    return {.context = buffers->context,
            .storage = buffers,
            .texelViews = {bodies.get(), cells.get(), terrain.get()}};
}

} // namespace wildfire::water
