// One body of flowing water: its tiles, which of them are awake, and when each last changed.
#pragma once

#include "water/flow/stepper.hpp"
#include "water/flow/undo_log.hpp"

#include <utility>

namespace wildfire::flow {

struct SolidCover;

/// A cell as it is stored. See layout.h.
struct CellWords {
    std::int32_t ground = 0;
    std::int32_t depth = 0;
    std::int32_t velocityX = 0;
    std::int32_t velocityZ = 0;
    std::int32_t contamination = 0;

    std::int32_t getSurface() const { return ground + depth; }
    bool operator==(const CellWords&) const = default;
};

/// See FlowTotals.
struct VolumeLedger {
    std::uint64_t volumeIn = 0;
    std::uint64_t volumeOut = 0;
};

/// Each tile's term of the digest, as it was at `revision`. Empty before the first digest.
struct TileDigests {
    std::uint64_t revision = 0;
    std::vector<std::uint64_t> sums = {};
    std::vector<FlowRect> staleTiles = {}; ///< Scratch storage.
};

/// Checkpoints share the copies of the tiles that did not change between them.
using TileCopies = std::vector<std::shared_ptr<TileCopy>>;

/// Throws if `flow` is invalid, or LimitExceeded if it is too large for the device.
void requireSupported(const Device& device, const FlowingWater& flow);

/// The bytes of the copies, each divided among those who share it.
std::uint64_t getShareBytes(const TileCopies& copies);

/// A tile sleeps while it and its neighbours are at a fixed point of the rule. So no result depends
/// on which tiles are awake, and that is not part of the state.
class FlowGrid {
public:
    /// Flat and dry. `description` must have no cells. `clock` numbers the revisions of all grids.
    FlowGrid(const Device& device, float gravity, FlowingWater description, std::uint64_t& clock);
    FlowGrid(const FlowGrid&) = delete;
    FlowGrid& operator=(const FlowGrid&) = delete;

    const FlowingWater& description() const { return description_; }
    const Scheme& scheme() const { return scheme_; }
    float gravity() const { return gravity_; }

    /// Calls `modify(description)`, which must keep the size, the cell size and the maximum speed.
    template <typename Modify>
    void modifyDescription(const Modify& modify) {
        if (undo_.phase == UndoPhase::Recording && !std::exchange(undo_.hasDescription, true))
            undo_.description = description_;
        modify(description_);
        updateScheme();
    }

    /// Never null. See solid_cover.hpp.
    const std::shared_ptr<const SolidCover>& solidCover() const { return solidCover_; }
    void setSolidCover(std::shared_ptr<const SolidCover> cover) { solidCover_ = std::move(cover); }

    bool contains(int column, int row) const {
        return column >= 0 && column < description_.columns && row >= 0 && row < description_.rows;
    }

    /// Makes the cells of `rect` that are in the grid readable until the next step.
    void fetch(FlowRect rect) {
        requestFetch(rect);
        fetchRequested();
    }

    /// The same, in one transfer for many rectangles.
    void requestFetch(FlowRect rect);
    void fetchRequested();
    bool needsFetch() const { return stepper_->isRemote(); }

    /// A cell outside the grid is a dry wall.
    CellWords getWords(int column, int row) const {
        if (!contains(column, row))
            return {.ground = kMaxSurface};
        const auto [tile, cell] = locate(column, row);
        const TileCells& cells = tiles_.cells[tile];
        return {tiles_.ground[tile][cell], cells[kDepthWord][cell], cells[kVelocityXWord][cell],
                cells[kVelocityZWord][cell], cells[kContaminationWord][cell]};
    }

    /// The words of the tile that holds a cell, in the order of the members of CellWords.
    std::array<const TileWords*, 5> getTileWords(int column, int row) const {
        const std::uint32_t tile = locate(column, row).tile;
        const TileCells& cells = tiles_.cells[tile];
        return {&tiles_.ground[tile], &cells[kDepthWord], &cells[kVelocityXWord],
                &cells[kVelocityZWord], &cells[kContaminationWord]};
    }

    /// The cell must be in the grid, and fetched.
    void setWords(int column, int row, const CellWords& words);

    /// Calls `edit(words, column, row)` for the cells of `rect` that are in the grid, row by row.
    template <typename Edit>
    void editCells(FlowRect rect, const Edit& edit) {
        rect = intersect(rect, description_.getBounds());
        fetch(rect);
        for (int row = rect.row; row < rect.row + rect.rows; ++row) {
            for (int column = rect.column; column < rect.column + rect.columns; ++column) {
                const CellWords previous = getWords(column, row);
                CellWords words = previous;
                edit(words, column, row);
                if (words != previous)
                    setWords(column, row, words);
            }
        }
    }

    /// For a caller that overwrites every cell: spares the download of the current ones.
    void discardCells();

    /// Waits for the last step, and finds the tiles that it left moving.
    void finishStep();

    /// Starts the step of `tick`, and returns the number of awake tiles. Only a step with
    /// `needsBackup` can be rolled back once it has started, and only on Vulkan.
    std::uint32_t startStep(std::uint64_t tick, bool isTimed, bool needsBackup);

    /// Waits for the last step, and records all changes until endUndoRecord() or rollBack().
    void beginUndoRecord();
    void endUndoRecord();
    bool canRollBack() const { return !undo_.hasIrreversibleStep; }

    /// Restores the description and the solids. completeRollback() restores the cells, and must
    /// precede any other call. It needs a submission, and can be repeated if it throws.
    void rollBack();
    void completeRollback();

    /// Of the last step, which must have been timed. It waits for it.
    double getStepMicroseconds();

    /// It waits for the last step.
    VolumeLedger& getLedger() {
        finishStep();
        return ledger_;
    }

    /// See WaterSim::findFlowChanges.
    std::uint64_t findChanges(std::uint64_t revision, std::vector<FlowRect>& rects) const;
    std::uint64_t groundRevision() const { return groundRevision_; }

    /// For computeDigest.
    TileDigests& tileDigests() { return tileDigests_; }

    /// Overwrites `copies`. It takes new ones from `pool` while that has any.
    void saveTiles(TileCopies& copies, TileCopies& pool);
    void restoreTiles(const TileCopies& copies);
    const TileCopies& copies() const { return copies_; }
    void releaseCopies();

    std::uint64_t getMemoryBytes() const;

private:
    struct CellIndex {
        std::uint32_t tile = 0;
        std::uint32_t cell = 0;
    };

    enum class UndoPhase { Idle, Recording, RollingBack };

    struct UndoRecord {
        UndoLog tiles;
        UndoPhase phase = UndoPhase::Idle;
        VolumeLedger ledger = {};
        FlowingWater description = {};
        std::shared_ptr<const SolidCover> solidCover = {};
        bool recordsTiles = false;
        bool hasDescription = false;
        bool hasIrreversibleStep = false;
    };

    CellIndex locate(std::uint32_t column, std::uint32_t row) const {
        return {row / kTileSide * tiles_.columns + column / kTileSide,
                row % kTileSide * kTileSide + column % kTileSide};
    }

    void updateScheme();
    void markEdited(std::uint32_t tile);
    void markChanged(std::span<const std::uint32_t> tiles);

    FlowingWater description_;
    float gravity_;
    Scheme scheme_;
    HostTiles tiles_;
    VolumeLedger ledger_;
    std::shared_ptr<const SolidCover> solidCover_;

    TileSet disturbed_; ///< The next step wakes these and their neighbours.
    TileSet edited_;    ///< By the host, since the last step.
    TileSet requested_;
    std::vector<std::uint32_t> awakeTiles_; ///< Of the last step, until finishStep().
    std::vector<char> isWet_;               ///< For each tile, after the last step that woke it.
    std::vector<std::uint32_t> tileList_;   ///< Scratch storage, as is the next.
    std::vector<std::uint32_t> backupTiles_;
    UndoRecord undo_;

    std::uint64_t& clock_;
    std::uint64_t revision_;
    std::uint64_t groundRevision_;
    std::vector<std::uint64_t> tileRevisions_;
    TileDigests tileDigests_;

    /// The tiles as they were at `copiedRevision_`. Empty before the first checkpoint.
    TileCopies copies_;
    std::uint64_t copiedRevision_ = 0;

    std::unique_ptr<Stepper> stepper_;
};

} // namespace wildfire::flow
