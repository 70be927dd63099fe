#pragma once

#include "runtime/tile_history.hpp"

#include <algorithm>

namespace wildfire {

/// The memory of a checkpoint's slots, in pages of equal size that never move.
template <typename Page>
class SlotPages {
public:
    /// A page holds two grids of usual size. The maximum is within the 128 MiB that any device
    /// binds.
    SlotPages(std::uint32_t tileCount, std::size_t slotBytes)
        : slotsInPage_(std::clamp(2 * tileCount, 1024U, 16384U)), slotBytes_(slotBytes) {}

    /// Adds pages, each from `createPage(byteCount)`, until every slot of `slots` has memory.
    template <typename CreatePage>
    void grow(const SlotAllocator& slots, const CreatePage& createPage) {
        while (pages_.size() * slotsInPage_ < slots.getSlotCount())
            pages_.push_back(createPage(slotsInPage_ * slotBytes_));
    }

    /// No slot may be in use.
    void release(SlotAllocator& slots) {
        if (pages_.empty())
            return;
        pages_.clear();
        slots.reset();
    }

    std::span<const Page> pages() const { return pages_; }
    std::uint32_t slotsInPage() const { return slotsInPage_; }
    std::size_t slotBytes() const { return slotBytes_; }

private:
    std::uint32_t slotsInPage_;
    std::size_t slotBytes_;
    std::vector<Page> pages_;
};

} // namespace wildfire
