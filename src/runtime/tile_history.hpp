// Copy-on-write checkpoints of a tiled grid.
//
// A back end stores copies of tiles in numbered slots. Before a tile changes for the first time
// after the newest checkpoint, the back end copies it to a free slot. That slot then belongs to
// every checkpoint that has no copy of the tile yet. So a checkpoint holds each tile in which it
// may differ from the current state, and checkpoints can be restored in any order.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace wildfire {

struct SavedTile {
    std::uint32_t tile = 0;
    std::uint32_t slot = 0;
};

/// Allocates slot numbers, and counts their references. Thread-safe.
class SlotAllocator {
public:
    /// Appends `count` elements, each with a slot that has one reference.
    void allocate(std::size_t count, std::vector<SavedTile>& savedTiles);

    void addReferences(std::span<const SavedTile> savedTiles);
    void release(std::span<const SavedTile> savedTiles) noexcept;

    /// Starts again from slot 0. No slot may be in use.
    void reset();

    /// Every slot is below this.
    std::size_t getSlotCount() const;

private:
    mutable std::mutex mutex_;
    std::vector<std::uint32_t> referenceCounts_;
    std::vector<std::uint32_t> freeSlots_;
};

/// One checkpoint's copies of tiles.
class SavedTileSet {
public:
    /// Starts an empty set. `epoch` counts the checkpoints of the solver.
    void reset(std::uint32_t tileCount, std::uint64_t epoch);

    /// Shares those of `savedTiles` that it lacks, if they were saved in its epoch or later.
    void add(std::span<const SavedTile> savedTiles, std::uint64_t epoch, SlotAllocator& slots);

    /// After this, add() with the same tiles does not allocate.
    void reserveFor(std::span<const SavedTile> savedTiles);

    void release(SlotAllocator& slots) noexcept;

    bool contains(std::uint32_t tile) const { return isSaved_[tile] != 0; }
    std::span<const SavedTile> tiles() const { return tiles_; }

private:
    std::uint64_t epoch_ = 0;
    std::vector<SavedTile> tiles_;
    std::vector<std::uint8_t> isSaved_; ///< By tile.
};

} // namespace wildfire
