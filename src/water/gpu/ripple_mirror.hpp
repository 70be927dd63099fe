#pragma once

#include "gpu/commands.hpp"
#include "water/cpu/cpu_ripple_state.hpp"
#include "water/gpu/surface_buffers.hpp"

namespace wildfire::water {

/// A GPU copy of the CPU back end's ripples, for the renderer.
class RippleMirror {
public:
    RippleMirror(const std::shared_ptr<gpu::Context>& context, const CpuRippleState& state);

    /// Uploads what has changed in the bodies, the terrain and the plane of `tick`. No job of
    /// `state` may be pending. Commands that are submitted later see the upload.
    View update(const CpuRippleState& state, std::uint64_t tick);

    std::uint64_t getMemoryBytes() const;

private:
    /// The CpuRippleState::revision at which a part was last uploaded; 0 for never.
    struct Revisions {
        std::uint64_t bodies = 0;
        std::array<std::uint64_t, 2> cells = {};
    };

    template <typename Visit>
    void forEachStaleSpan(const CpuRippleState& state, std::uint64_t tick,
                          const Visit& visit) const;

    std::shared_ptr<SurfaceBuffers> buffers_;
    Revisions uploaded_;
    gpu::Buffer staging_;
    gpu::Commands commands_;
};

} // namespace wildfire::water
