// Read-only GPU access to a forest solver's state, for other modules.
#pragma once

#include "forest/layout.h"
#include "gpu/buffer.hpp"

#include <array>
#include <memory>

namespace wildfire {
class ForestSim;
}

namespace wildfire::forest {

/// The state after the last tick submitted. A kernel that includes forest/access.glsl binds
/// `texelViews` as its first texel views and is given `params`.
struct View {
    std::shared_ptr<gpu::Context> context;

    /// Keeps the buffers alive while commands use the views. It also identifies the solver.
    std::shared_ptr<const void> storage;

    std::array<VkBufferView, kForestViews> texelViews = {};
    ForestParams params = {};
};

/// Never waits: commands submitted now run after the ticks in flight.
View view(const ForestSim& sim);

} // namespace wildfire::forest
