// The interface between a sand solver and its back end.
#pragma once

#include "runtime/tile_history.hpp"
#include "sand/cell_reader.hpp"
#include "sand/rule_table.hpp"

#include <wildfire/digest.hpp>
#include <wildfire/sand/map.hpp>

#include <functional>

namespace wildfire::sand {

class Submission;

/// Fills in the cell words and the state words of row `y` of the grid. For both of these, `states`
/// is empty if the storage has none.
using RowSource =
    std::function<void(int y, std::span<std::uint16_t> row, std::span<std::uint32_t> states)>;

/// Receives one row of a rectangle, from top to bottom.
using RowSink =
    std::function<void(std::span<const std::uint16_t> row, std::span<const std::uint32_t> states)>;

/// The sums of hashCellLow and hashCellHigh over some cells, modulo 2^32.
struct DigestSums {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
};

/// Copies `savedTiles` to their slots, and then overwrites the grid with `loadedTiles` or `source`.
/// The tiles that were awake, and those that it changes, are then awake for all phases.
struct Restore {
    std::uint64_t replacedTick = 0;
    SandParams grid = {};     ///< With the restored tick and world origin.
    bool hasNewRules = false; ///< Wakes every tile.
    bool hasMoved = false;    ///< The tiles along the window's edges count as changed.
    std::span<const SavedTile> savedTiles = {};
    std::span<const SavedTile> loadedTiles = {};

    /// If set, receives those of `loadedTiles` in which a cell changed, by their stored index.
    std::vector<std::uint32_t>* changedTiles = nullptr;

    const RowSource* source = nullptr;
    std::uint32_t outside = 0; ///< The id of the wall around `source`.
};

/// A grid's cells on one back end. Every tile starts awake.
class Storage : public CellReader {
public:
    explicit Storage(const SandSettings& settings)
        : CellReader(settings),
          isSleepEnabled_(settings.sleep),
          reportsDigests_(settings.digests) {}

    /// Safe on any thread. Throws at the first error in `set`.
    virtual RuleTablePointer compileRules(const SandMaterials& set) const = 0;

    /// The submission accepts only tables from compileRules, and must not outlive the storage.
    virtual std::unique_ptr<Submission> createSubmission() = 0;

    /// Allocates the state words, unless it has them already. They are never freed, and are 0 under
    /// a set that does not use them. It may wait for all that has been submitted.
    virtual void createStates() = 0;

    /// These wait for all that has been submitted.
    virtual void read(const SandRect& rect, const RowSink& sink) = 0;
    void readMaterials(std::span<const SandRect> rects, std::vector<SandId>& appended) {
        std::vector<SandWord> words;
        readMixed(rects, 0, words, appended);
    }
    virtual std::vector<std::uint64_t> countMaterials(std::size_t materialCount) = 0;
    virtual Digest computeDigest() = 0;
    virtual std::vector<DigestSums> computeTileSums() = 0; ///< By stored index.

    /// No tick may be in flight.
    virtual void restore(const Restore& restore) = 0;
    void setSeed(std::uint32_t seed) { params_.seed = seed; }
    void setWorldOrigin(SandPoint worldOrigin) { moveParams(params_, worldOrigin); }

    /// Every index of a tile that a checkpoint may hold is below this.
    virtual std::uint32_t getStoredTileCount() const = 0;
    SlotAllocator& slots() { return slots_; }

    /// Frees the memory of the slots, none of which is in use.
    virtual void releaseSlotStorage() = 0;

    virtual std::uint64_t bytes() const = 0;
    virtual std::uint64_t getSlotBytes() const = 0;

    Digest finishDigest(DigestSums sums) const {
        const std::uint64_t high = sums.high ^ mixBits(mixBits(params_.width) + params_.height);
        return {(high << 32U) | sums.low};
    }

    bool isSleepEnabled() const { return isSleepEnabled_; }
    bool reportsDigests() const { return reportsDigests_; }

private:
    bool isSleepEnabled_;
    bool reportsDigests_;
    SlotAllocator slots_;
};

} // namespace wildfire::sand
