// Read-only GPU access to a sand solver's state, for other modules.
#pragma once

#include "gpu/buffer.hpp"
#include "sand/gpu/layout.h"

#include <wildfire/sand/materials.hpp>

#include <array>
#include <memory>

namespace wildfire {
class SandSim;
}

namespace wildfire::sand {

/// The state after the last tick submitted. A kernel that includes sand/gpu/access.glsl binds
/// `buffers` first and pushes `params`.
struct View {
    std::shared_ptr<gpu::Context> context;

    /// Keeps the buffers alive while commands use them. It also identifies the solver.
    std::shared_ptr<const void> storage;

    std::array<gpu::BufferRange, kSandViewBuffers> buffers = {};
    SandParams params = {};

    /// The pointer changes when the materials are replaced.
    std::shared_ptr<const SandMaterials> materials;
};

/// Commands submitted now see the ticks in flight. On Vulkan it never waits. On the CPU back end it
/// waits for those ticks, and uploads the tiles that changed since the last call.
View view(const SandSim& sim);

} // namespace wildfire::sand
