// Read-only access to a water solver's GPU state, for other modules.
#pragma once

#include "gpu/buffer.hpp"
#include "water/layout.h"

#include <array>
#include <memory>
#include <span>

namespace wildfire {
class WaterSim;
}

namespace wildfire::water {

/// The state after the last tick submitted. A kernel that includes water/access.glsl binds
/// `texelViews` before any of its own, and pushes `params`.
struct View {
    std::shared_ptr<gpu::Context> context;

    /// Hold this while commands that use the views run. It also identifies the solver.
    std::shared_ptr<const void> storage;

    std::array<VkBufferView, kViewTexelViews> texelViews = {};
    ViewParams params = {};
    std::span<const BodyParams> bodies = {}; ///< The host's copy; valid until the next tick.

    /// Incremented whenever a body, a solid or a floater is queued or removed, but not by a move.
    std::uint64_t revision = 0;
};

/// Commands submitted now run after the ticks in flight. Only the CPU back end waits for those; it
/// opens Vulkan, and uploads the bodies that have changed to a mirror.
View view(const WaterSim& sim);

} // namespace wildfire::water
