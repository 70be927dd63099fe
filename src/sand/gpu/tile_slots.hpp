// The copies of a GpuStorage's tiles that checkpoints hold.
#pragma once

#include "runtime/slot_pages.hpp"
#include "sand/gpu/copy_layout.h"
#include "sand/gpu/kernels.hpp"

namespace wildfire::sand {

/// SavedTiles in a buffer that the host and the copy kernel both write.
struct GpuTileList {
    gpu::Buffer buffer;
    std::vector<std::uint32_t> pages; ///< Those that hold its slots.
};

class GpuTileSlots {
public:
    /// The buffers are a GpuStorage's.
    GpuTileSlots(gpu::Context& context, const SandParams& grid, const gpu::Buffer& cells,
                 const gpu::Buffer& states, const gpu::Buffer& tiles);

    /// Gives every slot of `slots` its memory, and fills `list`, which no submission may be using,
    /// with `first`, `second`, and one spare element.
    void prepare(const SlotAllocator& slots, GpuTileList& list, std::span<const SavedTile> first,
                 std::span<const SavedTile> second = {});

    /// No submission may be using the slots.
    void release(SlotAllocator& slots) {
        pages_.release(slots);
        statePages_.release(slots);
    }

    /// Gives the slots their state words as the grid gains its own, and sets them to 0.
    void recordStateClear(gpu::Commands& commands, const SlotAllocator& slots);

    /// These follow prepare. Each replaces the bound buffers, and ends with a barrier. `inputs`
    /// holds the jobs of kSavePainted.
    void recordCopy(gpu::Commands& commands, CopyConstants params, const GpuTileList& list,
                    const gpu::BufferRange& inputs) const;
    void recordRebase(gpu::Commands& commands, const CopyConstants& params) const;

    std::uint64_t getBytes() const {
        return pages_.slotsInPage() * ((pages_.pages().size() * pages_.slotBytes()) +
                                       (statePages_.pages().size() * statePages_.slotBytes()));
    }

private:
    void growPages(SlotPages<gpu::Buffer>& pages, const SlotAllocator& slots) const;

    gpu::Context& context_;
    const gpu::Buffer& cells_;
    const gpu::Buffer& states_;
    const gpu::Buffer& tiles_;
    SlotPages<gpu::Buffer> pages_;
    SlotPages<gpu::Buffer> statePages_;
    KernelPointer copyKernel_; ///< These two are null until the first prepare.
    KernelPointer rebaseKernel_;
};

} // namespace wildfire::sand
