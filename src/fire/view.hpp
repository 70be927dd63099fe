// Read-only access to a fire solver's state on the GPU, for other modules.
#pragma once

#include "fire/layout.h"
#include "gpu/buffer.hpp"

#include <array>
#include <memory>

namespace wildfire {
class FireSim;
}

namespace wildfire::fire {

/// The state after the last tick submitted, and after the one before it. A kernel that includes
/// fire/access.glsl binds `buffers` first and pushes `params`.
struct View {
    std::shared_ptr<gpu::Context> context;

    /// Keeps the buffers alive while commands use them, and identifies the solver.
    std::shared_ptr<const void> storage;

    std::array<gpu::BufferRange, kViewBuffers> buffers = {};
    ViewParams params = {};
};

/// On the Vulkan back end it does not block: commands submitted now run after the ticks in flight.
/// If one of those overflows its delta buffer, the ticks behind it are skipped until the host
/// collects it, and the commands see an earlier tick. fireIsCurrent() in access.glsl detects that.
///
/// On the CPU back end it waits for the ticks in flight, and uploads the tiles that they changed.
View view(const FireSim& sim);

/// As view(), but the CPU back end skips the upload, and so shows the tick of the last view().
View getLastView(const FireSim& sim);

/// Waits for the ticks in flight, so the state is that of the last tick submitted.
View getSynchronizedView(const FireSim& sim);

} // namespace wildfire::fire
