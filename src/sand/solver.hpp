// The implementation of SandSim.
#pragma once

#include "runtime/tick_pipeline.hpp"
#include "runtime/tile_checkpoints.hpp"
#include "sand/rect_reader.hpp"
#include "sand/state.hpp"
#include "sand/submission.hpp"

#include <wildfire/sand.hpp>

#include <atomic>

namespace wildfire {
struct SandBodyMotion;
struct SandBodyUpdate;
} // namespace wildfire

namespace wildfire::sand {

class BodyWorld;
class GpuMirror;
struct View;

using Pipeline = TickPipeline<SandTick, TickInputs, Submission>;

/// What a checkpoint holds besides its tick.
struct CheckpointState {
    RuleTablePointer rules;
    std::uint32_t seed = 0;
    std::optional<SandPoint> worldOrigin = {};
    std::size_t newestMaterialCount = 0;
    ChangeQueue<Paint>::Contents paints = {};
    ChangeQueue<RuleTablePointer>::Contents ruleTables = {};
    ChangeQueue<SandEffect>::Contents effects = {};
    SavedTileSet tiles = {};
    std::shared_ptr<BodyState> bodies = {}; ///< Null without bodies. Its storage is used again.

    void releaseInputs() {
        rules.reset();
        paints.clear();
        ruleTables.clear();
        effects.clear();
    }
};

class Solver : private Pipeline::Stages {
public:
    Solver(const Device& device, SandSettings settings, std::uint64_t tick,
           const RowSource& source);

    void queue(std::span<const SandStroke> strokes, Schedule when);
    void queueRect(const SandRect& rect, std::span<const SandId> cells, Schedule when);
    void queueWords(const SandRect& rect, std::span<const SandWord> words, Schedule when);
    void queueEffect(const SandEffect& effect, Schedule when);
    void queueWindowMove(SandPoint worldOrigin, Schedule when);
    void queue(const SandMaterials& set, Schedule when);

    /// For paints from a file, which were validated against sets that may since have been
    /// replaced.
    void queueUnchecked(std::span<const Paint> paints, Schedule when) {
        paints_.push(paints, when);
    }

    std::vector<SandId> readCells(const SandRect& rect);
    std::vector<SandWord> readWords(const SandRect& rect) const;
    std::span<const SandRectCells> readRects(std::span<const SandRect> rects);
    std::span<const SandRectCells> readTiles(const SandTiles& tiles);

    /// Defined in solver_checkpoints.cpp. `changedTiles` may be null.
    SandCheckpoint createCheckpoint();
    void restoreCheckpoint(const SandCheckpoint& checkpoint, std::vector<SandRect>* changedTiles);
    void restoreState(const State& loaded);

    /// Defined in bodies/sand_bodies.cpp. `state` may be null; see BodyWorld::restore.
    BodyWorld& getBodies();
    SandBodyUpdate updateBodies(std::span<const SandBodyMotion> motions);
    void restoreBodies(const BodyState* state, std::optional<std::span<const SavedTile>> tiles);

    Pipeline& pipeline() { return pipeline_; }
    std::uint64_t tickCount() const { return tickCount_; }
    const SandSettings& settings() const { return settings_; }
    const RuleTable& rules() const { return *rules_; }
    Storage& storage() const { return *storage_; }
    State state() const;
    SandMemory memory() const;

    /// Defined in gpu/view.cpp.
    View view();

private:
    std::unique_ptr<Submission> createSubmission() override;
    void takeInputs(TickInputs& inputs) override;
    void restoreInputs(TickInputs& inputs) override;
    void shrinkToFit() override;
    std::uint64_t getInputBytes(const TickInputs& inputs) const override;
    void startTicks(Submission& submission, std::span<TickInputs> inputs) override;
    bool pollTick(Submission& submission, std::size_t /*tickIndex*/) override {
        return submission.finished();
    }
    void waitForTick(Submission& submission, std::size_t /*tickIndex*/) override {
        submission.wait();
    }
    SandTick readTick(const Submission& submission, std::size_t tickIndex) override;

    /// Waits for those ticks, and passes their changes to the bodies.
    void recordTicksInFlight() const;
    void copyBodies(std::shared_ptr<BodyState>& state) const;

    void validateWrite(const SandRect& rect, std::size_t valueCount) const;

    /// The Restore to `tick` and the rest of `restored`, without its tiles.
    Restore makeRestore(std::uint64_t tick, const CheckpointState& restored) const;

    /// Sets everything but the grid. `newSet` is empty if the material set is unchanged.
    void finishRestore(std::uint64_t tick, const CheckpointState& restored,
                       std::optional<SandMaterials> newSet);

    /// The ids below this may be queued.
    std::size_t getQueueableMaterialCount() const {
        return std::max(newestMaterialCount_.load(), currentMaterialCount_.load());
    }

    Device device_;
    SandSettings settings_;
    bool hasWindow_; ///< For the threads that queue, since ticks change `settings_.worldOrigin`.
    std::uint64_t tickCount_;
    bool hasSubmitted_ = false;                   ///< Since the creation or the last restore.
    std::optional<std::uint32_t> awakeTileCount_; ///< After the last tick submitted, if known.
    std::shared_ptr<Storage> storage_;
    std::shared_ptr<GpuMirror> mirror_; ///< Null until a solver on the CPU back end is drawn.
    RuleTablePointer rules_;
    std::shared_ptr<BodyWorld> bodies_; ///< Null until SandBodies needs it.

    ChangeQueue<Paint> paints_;
    ChangeQueue<RuleTablePointer> ruleTables_;
    ChangeQueue<SandEffect> effects_;
    std::atomic<std::size_t> newestMaterialCount_; ///< Of the set that was queued last.
    std::atomic<std::size_t> currentMaterialCount_;

    RectReader rectReader_;
    std::vector<SandRect> tileRects_; ///< Scratch for readTiles.
    TilePrefetcher prefetcher_;

    TileCheckpoints<SandSim, CheckpointState, Storage> checkpoints_;
    std::vector<std::uint32_t> restoredTiles_; ///< Scratch for restoreCheckpoint.

    Pipeline pipeline_;
};

} // namespace wildfire::sand

namespace wildfire {

struct SandSim::Impl final : sand::Solver {
    using Solver::Solver;
    static Solver& getSolver(const SandSim& sim) { return *sim.solver_; }
};

inline sand::Solver& getImpl(const SandSim& sim) {
    return SandSim::Impl::getSolver(sim);
}

} // namespace wildfire
