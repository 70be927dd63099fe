// A batch of ticks and their inputs, in the form that both back ends run.
#pragma once

#include "runtime/change_queue.hpp"
#include "sand/storage.hpp"
#include "sand/stroke_bins.hpp"

#include <wildfire/sand.hpp>

namespace wildfire::sand {

/// The changes dequeued for one tick.
struct TickInputs {
    ChangeQueue<Paint>::Entries paints;
    ChangeQueue<RuleTablePointer>::Entries ruleTables; ///< Only the last applies.
    ChangeQueue<SandEffect>::Entries effects;
};

/// Reused with its memory, so steady ticks allocate nothing. The destructor waits for running
/// ticks.
class Submission {
public:
    struct Start {
        std::uint64_t tick = 0;
        SandParams grid = {}; ///< Before `tick`.
        bool hasWindow = false;
        RuleTablePointer rules;         ///< In effect before `tick`.
        bool isFirstSubmission = false; ///< Since the creation or the last restore.
        bool isBlocking = false;        ///< The caller is about to wait for the result.
        std::uint64_t epoch = 0;        ///< For tile_history.hpp; 0 if no checkpoint is alive.
        std::optional<std::uint32_t> awakeTileCount; ///< Before `tick`, if known.
    };

    explicit Submission(Storage& storage);
    virtual ~Submission() { releaseSlots(); }
    Submission(const Submission&) = delete;
    Submission& operator=(const Submission&) = delete;

    /// Submits one tick per element of `inputs`.
    void start(Start start, std::span<const TickInputs> inputs);

    virtual bool finished() = 0;
    virtual void wait() = 0;
    std::size_t size() const { return ticks_.size(); }

    SandPoint getLastWorldOrigin() const { return getWorldOrigin(ticks_.back().grid); }

    /// Completes a tick's departed tiles, once finished() is true. Call it for each tick in order.
    void finishDepartures(std::size_t tickIndex);

    /// Valid after finishDepartures(). The spans are valid until the next start().
    SandTick readTick(std::size_t tickIndex) const;

    std::uint64_t getEpoch() const { return start_.epoch; }

    /// Valid once finished() is true, and until releaseSlots().
    virtual std::span<const SavedTile> getSavedTiles() const = 0;
    void releaseSlots() noexcept;

    std::uint64_t bytes() const {
        return getBufferBytes() + bins_.getHeapBytes() +
               getCapacityBytes(ticks_, writePaints_, strokes_, rectWrites_, passes_, inputWords_,
                                reservedSlots_, windowMoves_, departedCorners_, departedWords_,
                                departed_, departedPaints_, effects_);
    }

    std::uint64_t getLoadBytes() const {
        return getSizeBytes(writePaints_, strokes_, inputWords_, departedWords_) +
               ticks_.size() * changedWordCount_ * sizeof(std::uint32_t);
    }

protected:
    /// Consecutive elements of one of the submission's vectors.
    struct Range {
        template <typename Element>
        std::span<const Element> of(const std::vector<Element>& elements) const {
            return std::span(elements).subspan(first, end - first);
        }

        std::size_t first = 0;
        std::size_t end = 0;
    };

    /// A back end renumbers the cells, runs `move`, runs the passes, and steps.
    struct TickPlan {
        SandParams grid = {}; ///< With the window after the tick.
        RuleTablePointer rules;
        std::optional<std::uint32_t> newIdsOffset; ///< In inputWords(); set if `rules` is new.
        PaintPass move = {};                       ///< Its jobs are move jobs.
        Range passes = {};
        Range strokes = {};
        Range rectWrites = {};
        Range windowMoves = {};
        Range effects = {};
        Range departed = {};
        std::size_t movedEnd = 0; ///< The end of the departed tiles that `move` reads.
        Range departedPaints = {};
    };

    const Start& getStart() const { return start_; }
    std::span<const TickPlan> ticks() const { return ticks_; }
    std::span<const std::uint32_t> inputWords() const { return inputWords_; }
    std::span<const PaintPass> getPasses(const TickPlan& tick) const {
        return tick.passes.of(passes_);
    }

    /// kTileCellCount for each departed tile of the submission, row by row.
    std::span<SandWord> departedWords() { return departedWords_; }

    /// A slot for each tile that the ticks may save, to be used in order. Empty if they save none.
    std::span<SavedTile> reservedSlots() { return reservedSlots_; }
    std::span<const SavedTile> reservedSlots() const { return reservedSlots_; }

    /// The length of SandTiles::bits.
    std::uint32_t changedWordCount() const { return changedWordCount_; }

private:
    /// Copies the paints of `tick`, and moves its window.
    void copyPaints(const TickInputs& inputs, TickPlan& tick);

    /// Makes the jobs of `paints`, which start in the window of `previous`.
    void makeJobs(std::span<const PaintEntry> paints, const SandParams& previous, TickPlan& tick);

    void addEffects(const TickInputs& inputs, TickPlan& tick);

    std::uint64_t getMaxSavedTileCount() const;

    /// Starts ticks(). If it throws, the grid is unchanged.
    virtual void launch() = 0;

    /// Sets the fields of `tick` that are not inputs.
    virtual void readReport(std::size_t tickIndex, SandTick& tick) const = 0;

    /// Fills departedWords() for these tiles, unless the ticks have done that.
    virtual void readDepartedTiles(Range /*tiles*/) {}

    virtual std::uint64_t getBufferBytes() const = 0;

    SlotAllocator& slots_;
    std::uint32_t storedTileCount_;
    bool isSleepEnabled_;
    std::uint32_t changedWordCount_;

    Start start_;
    std::vector<TickPlan> ticks_;
    std::vector<Paint> writePaints_; ///< Owns the cells of `rectWrites_`.
    std::vector<SandStroke> strokes_;
    std::vector<SandRectWrite> rectWrites_;
    std::vector<SandWindowMove> windowMoves_;
    std::vector<SandEffect> effects_;
    std::vector<PaintPass> passes_;
    std::vector<std::uint32_t> inputWords_;
    StrokeBins bins_;
    std::vector<SavedTile> reservedSlots_;

    std::vector<SandPoint> departedCorners_;
    std::vector<SandWord> departedWords_;
    std::vector<SandRectWords> departed_;
    std::vector<std::pair<std::size_t, std::uint32_t>> departedPaints_; ///< Tile, stroke offset.
    std::size_t finishedTickCount_ = 0;                                 ///< Of finishDepartures.
};

} // namespace wildfire::sand
