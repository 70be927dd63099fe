#include "runtime/tile_history.hpp"

#include <algorithm>
#include <ranges>

namespace wildfire {

void SlotAllocator::allocate(std::size_t count, std::vector<SavedTile>& savedTiles) {
    const std::scoped_lock lock(mutex_);
    const std::size_t first = savedTiles.size();
    const std::size_t reusedCount = std::min(count, freeSlots_.size());
    const std::size_t slotCount = referenceCounts_.size() + count - reusedCount;
    // Allocating first makes it all or nothing, and keeps release() from allocating.
    if (freeSlots_.capacity() < slotCount) {
        referenceCounts_.reserve(2 * slotCount);
        freeSlots_.reserve(2 * slotCount);
    }
    savedTiles.resize(first + count);
    for (SavedTile& saved : std::span(savedTiles).subspan(first)) {
        if (freeSlots_.empty()) {
            saved.slot = static_cast<std::uint32_t>(referenceCounts_.size());
            referenceCounts_.push_back(1);
        } else {
            saved.slot = freeSlots_.back();
            freeSlots_.pop_back();
            referenceCounts_[saved.slot] = 1;
        }
    }
}

void SlotAllocator::addReferences(std::span<const SavedTile> savedTiles) {
    const std::scoped_lock lock(mutex_);
    for (const SavedTile& saved : savedTiles)
        ++referenceCounts_[saved.slot];
}

void SlotAllocator::release(std::span<const SavedTile> savedTiles) noexcept {
    const std::scoped_lock lock(mutex_);
    // In reverse, so that slots which were allocated but never written stay last in line.
    for (const SavedTile& saved : savedTiles | std::views::reverse) {
        if (--referenceCounts_[saved.slot] == 0)
            freeSlots_.push_back(saved.slot);
    }
}

void SlotAllocator::reset() {
    const std::scoped_lock lock(mutex_);
    referenceCounts_.clear();
    freeSlots_.clear();
}

std::size_t SlotAllocator::getSlotCount() const {
    const std::scoped_lock lock(mutex_);
    return referenceCounts_.size();
}

void SavedTileSet::reset(std::uint32_t tileCount, std::uint64_t epoch) {
    isSaved_.resize(tileCount);
    epoch_ = epoch;
}

void SavedTileSet::add(std::span<const SavedTile> savedTiles, std::uint64_t epoch,
                       SlotAllocator& slots) {
    if (epoch < epoch_)
        return;
    const std::size_t first = tiles_.size();
    reserveFor(savedTiles);
    for (const SavedTile& saved : savedTiles) {
        if (!contains(saved.tile)) {
            isSaved_[saved.tile] = 1;
            tiles_.push_back(saved);
        }
    }
    slots.addReferences(std::span(tiles_).subspan(first));
}

void SavedTileSet::reserveFor(std::span<const SavedTile> savedTiles) {
    if (tiles_.capacity() >= tiles_.size() + savedTiles.size())
        return;
    const auto isLacking = [this](const SavedTile& saved) {
        return !contains(saved.tile);
    };
    const std::size_t size = tiles_.size() + std::ranges::count_if(savedTiles, isLacking);
    if (tiles_.capacity() < size)
        tiles_.reserve(2 * size);
}

void SavedTileSet::release(SlotAllocator& slots) noexcept {
    slots.release(tiles_);
    for (const SavedTile& saved : tiles_)
        isSaved_[saved.tile] = 0;
    tiles_.clear();
}

} // namespace wildfire
