#include "sand/gpu/tile_slots.hpp"

#include <algorithm>
#include <array>

namespace wildfire::sand {

GpuTileSlots::GpuTileSlots(gpu::Context& context, const SandParams& grid, const gpu::Buffer& cells,
                           const gpu::Buffer& states, const gpu::Buffer& tiles)
    : context_(context),
      cells_(cells),
      states_(states),
      tiles_(tiles),
      pages_(storedTiles(grid), kTileWords * sizeof(std::uint32_t)),
      statePages_(storedTiles(grid), kTileCellCount * sizeof(std::uint32_t)) {}

void GpuTileSlots::growPages(SlotPages<gpu::Buffer>& pages, const SlotAllocator& slots) const {
    pages.grow(slots, [this](std::size_t bytes) {
        return gpu::Buffer(context_, bytes, gpu::Memory::Device);
    });
}

void GpuTileSlots::recordStateClear(gpu::Commands& commands, const SlotAllocator& slots) {
    growPages(statePages_, slots);
    for (const gpu::Buffer& page : statePages_.pages())
        commands.fill(page.whole(), 0);
}

void GpuTileSlots::prepare(const SlotAllocator& slots, GpuTileList& list,
                           std::span<const SavedTile> first, std::span<const SavedTile> second) {
    if (!rebaseKernel_) {
        copyKernel_ = getCopyKernel(context_);
        rebaseKernel_ = getRebaseKernel(context_);
    }
    growPages(pages_, slots);
    if (states_.size() != 0)
        growPages(statePages_, slots);
    gpu::reserve(context_, list.buffer, (first.size() + second.size() + 1) * sizeof(SavedTile),
                 gpu::Memory::Readback);

    list.pages.clear();
    auto target = list.buffer.mapped<SavedTile>().begin();
    for (const std::span<const SavedTile> savedTiles : {first, second}) {
        target = std::ranges::copy(savedTiles, target).out;
        for (const SavedTile& saved : savedTiles) {
            const std::uint32_t page = saved.slot / pages_.slotsInPage();
            if (std::ranges::find(list.pages, page) == list.pages.end())
                list.pages.push_back(page);
        }
    }
    list.buffer.flush();
}

void GpuTileSlots::recordCopy(gpu::Commands& commands, CopyConstants params,
                              const GpuTileList& list, const gpu::BufferRange& inputs) const {
    if (params.count == 0)
        return;
    params.slotCount = pages_.slotsInPage();
    for (const std::uint32_t page : list.pages) {
        params.assignsSlots = page == list.pages.front() ? 1 : 0;
        params.firstSlot = page * params.slotCount;
        const gpu::BufferRange states = getStateRange(states_, cells_);
        commands.bind(*copyKernel_,
                      std::array{cells_.whole(), tiles_.whole(), pages_.pages()[page].whole(),
                                 list.buffer.whole(), inputs, states,
                                 states_.size() != 0 ? statePages_.pages()[page].whole() : states});
        commands.push(*copyKernel_, params);
        dispatchGroups(commands, *copyKernel_, countBundles(params.count));
        commands.barrier();
    }
}

void GpuTileSlots::recordRebase(gpu::Commands& commands, const CopyConstants& params) const {
    commands.bind(*rebaseKernel_, std::array{cells_.whole(), tiles_.whole()});
    commands.push(*rebaseKernel_, params);
    commands.dispatch(*rebaseKernel_, countGroups(storedTiles(params.grid)));
    commands.barrier();
}

} // namespace wildfire::sand
