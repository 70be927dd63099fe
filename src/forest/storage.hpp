#pragma once

#include "forest/dimensions.hpp"
#include "gpu/transfer.hpp"

#include <memory>

namespace wildfire::forest {

/// A solver's buffers, as layout.h and tick_layout.h lay them out.
struct Storage {
    /// Uploads the unburnt forest. Passes::initializeFuelArea() must run before the first tick.
    Storage(std::shared_ptr<gpu::Context> owner, const Forest& forest,
            const ForestSettings& settings);

    const gpu::Buffer& getBuffer(StateBuffer buffer) const;
    std::uint64_t bytes() const;
    std::array<VkBufferView, kTickViews> views() const;

    std::shared_ptr<gpu::Context> context;
    Dimensions dimensions;

    gpu::Buffer modules;
    gpu::Buffer velocity;
    gpu::Buffer gas;
    gpu::Buffer litter;
    gpu::Buffer pressure;
    gpu::Buffer deposits;
    gpu::Buffer geometry; ///< ModuleGeometry, TreeGeometry and Links.
    gpu::Buffer work;
    gpu::Buffer events; ///< Mapped, with capacity for every possible event.

private:
    std::array<gpu::UniqueHandle<VkBufferView>, kTickViews> views_;
};

/// A module's two texels.
struct ModuleTexels {
    float woodScale;
    float foliageScale;
    float woodTemperature;
    float foliageTemperature;
    float woodMoisture;
    float foliageMoisture;
    float film;
    std::uint32_t flags;
};

} // namespace wildfire::forest
