#pragma once

#include "fire/gpu/storage.hpp"
#include "fire/sweep/gpu/batch_layout.h"

namespace wildfire::fire {

/// One slot's planes before a run: the cells, and the low and high halves of the materials. Without
/// the natural rule those two are minimal.
using InitialPlanes = std::array<gpu::Buffer, 3>;

InitialPlanes uploadInitialPlanes(gpu::Context& context, const FireSettings& settings,
                                  const FireContent& content);

/// The `airHeights` of batch.glsl. They hold in every tick, because air stays air.
gpu::Buffer uploadAirHeights(gpu::Context& context, Shape shape, std::span<const Cell> cells);

/// Whether each slot needs its own material planes: only if a material burns down to another.
bool needsMaterialCopies(const FireSettings& settings);

/// The buffers that grow with the size of a batch, as batch_layout.h describes them.
struct BatchSlots {
    /// `settings` is that of one run. The contents are undefined until recordReset().
    BatchSlots(const std::shared_ptr<gpu::Context>& context, const FireSettings& settings,
               std::size_t slotCount);

    /// How many slots the device's limits and kMaxGridCopyBytes allow; at least 1.
    static std::size_t getMaxCount(const gpu::Context& context, const FireSettings& settings);

    /// Copies `initialPlanes` to every slot, and clears its tiles and arrivals.
    void recordReset(gpu::Commands& commands, const InitialPlanes& initialPlanes) const;

    /// Discards the contents of `cellRequests`, and gives each of its lists `capacity` entries.
    void allocateRequests(const gpu::Context& context, std::uint64_t capacity);
    std::uint64_t getRequestCapacity() const;

    std::size_t count;
    bool hasMaterials; ///< See needsMaterialCopies.
    GpuState planes;
    gpu::Buffer inputs;
    gpu::Buffer outputs;
    std::array<gpu::Buffer, 2> awakeTiles; ///< By step parity.
    gpu::Buffer visitedTiles;
    gpu::Buffer wakeSteps;
    gpu::Buffer arrivals;
    gpu::Buffer cellRequests; ///< Minimal without the natural rule.
};

} // namespace wildfire::fire
