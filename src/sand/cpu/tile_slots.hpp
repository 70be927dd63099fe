#pragma once

#include "cpu/thread_pool.hpp"
#include "runtime/slot_pages.hpp"
#include "sand/cpu/activity.hpp"
#include "sand/cpu/grid.hpp"

#include <atomic>

namespace wildfire::sand {

/// The copies of a CellGrid's tiles that checkpoints hold.
class CpuTileSlots {
public:
    CpuTileSlots(const CellGrid& grid, cpu::ThreadPool& threadPool);

    /// Gives every slot of `slots` its memory.
    void grow(const SlotAllocator& slots);
    void release(SlotAllocator& slots);

    /// Thread-safe.
    std::uint64_t getBytes() const { return bytes_; }

    /// Later calls of assign use `freeSlots` in order.
    void startSubmission(std::uint64_t epoch, std::span<SavedTile> freeSlots);
    bool isSaving() const { return !freeSlots_.empty(); }

    /// Gives `tile` the next free slot, unless the epoch has saved it. Requires isSaving().
    void assign(std::uint32_t tile) {
        const std::uint32_t storedTile = toStoredTile(grid_.params(), tile);
        if (std::exchange(savedEpochs_[storedTile], epoch_) != epoch_)
            freeSlots_[assignedCount_++].tile = storedTile;
    }

    /// Copies the tiles that were assigned since the last call.
    void saveAssigned();
    std::size_t assignedCount() const { return assignedCount_; }

    void save(std::span<const SavedTile> tiles) const;

    /// Overwrites the tiles. Stores each tile and its changes in the same element of `updates`.
    void load(std::span<const SavedTile> tiles, std::span<TileUpdate> updates) const;

private:
    /// Calls `copy(index, gridCells, slotCells, slotStates)` for each element of `tiles`, in
    /// parallel.
    template <typename Copy>
    void forEachTile(std::span<const SavedTile> tiles, const Copy& copy) const;

    const CellGrid& grid_;
    cpu::ThreadPool& threadPool_;
    SlotPages<cpu::ZeroedArray<std::uint16_t>> pages_;
    SlotPages<cpu::ZeroedArray<std::uint32_t>> statePages_; ///< Only for a grid with states.
    cpu::ZeroedArray<std::uint64_t> savedEpochs_;           ///< By stored index.
    std::atomic<std::uint64_t> bytes_ = 0;

    std::uint64_t epoch_ = 0;
    std::span<SavedTile> freeSlots_;
    std::size_t assignedCount_ = 0;
    std::size_t savedCount_ = 0;
};

} // namespace wildfire::sand
