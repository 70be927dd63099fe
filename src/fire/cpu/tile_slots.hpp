#pragma once

#include "fire/cpu/storage.hpp"
#include "runtime/slot_pages.hpp"

namespace wildfire::fire {

/// The copies of a CpuStorage's tiles that checkpoints hold. Tiles are numbered as they are stored.
class CpuTileSlots {
public:
    CpuTileSlots(const CpuStorage& storage, cpu::ThreadPool& threadPool);

    /// Gives every slot of `slots` its memory.
    void grow(const SlotAllocator& slots);
    void release(SlotAllocator& slots);

    /// Thread-safe.
    std::uint64_t getBytes() const { return bytes_; }

    /// Assigns each of the grid's `tiles` that `epoch` has not saved to the next of `freeSlots`,
    /// and returns how many it used.
    std::size_t assign(std::span<const uint> tiles, std::uint64_t epoch,
                       std::span<SavedTile> freeSlots) const;

    /// Copies the tiles as they are after `step`.
    void save(std::span<const SavedTile> tiles, std::uint64_t step) const;

    /// Overwrites the tiles, and wakes the rows that were awake in them.
    void load(std::span<const SavedTile> tiles, std::uint64_t changedAt) const;

private:
    /// Follows a slot's planes.
    struct Activity {
        WakeRows awakeRows;
        RowSet openAirRows;
    };

    std::uint8_t* getSlot(uint slot) const;

    template <typename Copy>
    void forEachTile(std::span<const SavedTile> tiles, const Copy& copy) const;

    const CpuStorage& storage_;
    cpu::ThreadPool& threadPool_;
    SlotPages<cpu::ZeroedArray<std::uint8_t>> pages_;
    cpu::ZeroedArray<std::uint64_t> savedEpochs_; ///< By tile.
    std::atomic<std::uint64_t> bytes_ = 0;
};

} // namespace wildfire::fire
