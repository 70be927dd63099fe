// All of a solver's flowing water, and its part of a tick.
#pragma once

#include "water/flow/changes.hpp"
#include "water/flow/reads.hpp"
#include "water/flow/saved_cells.hpp"
#include "water/ripple_inputs.hpp"

namespace wildfire::flow {

struct FlowHit {
    const FlowingWater* flow = nullptr;
    FlowSurface surface;
};

struct FlowWake {
    FlowId flow = {};
    Vector3 position;
    water::Wake wake;
    float damping = 0; ///< See applyWake.
};

/// One element of each list for each flow. Its storage is reused.
struct FlowCheckpoint {
    std::vector<FlowingWater> descriptions;
    std::vector<TileCopies> tiles;
    std::vector<VolumeLedger> ledgers;
    std::vector<std::shared_ptr<const SolidCover>> solidCovers;
};

class FlowSystem {
public:
    FlowSystem(Device device, float gravity) : device_(std::move(device)), gravity_(gravity) {}
    FlowSystem(const FlowSystem&) = delete;
    FlowSystem& operator=(const FlowSystem&) = delete;

    bool isEmpty() const { return grids_.empty(); }

    /// Replaces any flow with its id.
    FlowGrid& add(const FlowingWater& flow, std::span<const WaterSolid> solids);

    /// Throws InvalidArgument if there is none.
    const std::shared_ptr<FlowGrid>& getGrid(FlowId id) const;

    /// Overwrites `flows` with the descriptions, by ascending id.
    void describe(std::vector<FlowingWater>& flows) const;

    /// A tick first reads the state of the tick before, with the following calls, which change
    /// nothing that a rollback would need to undo.
    void beginTick();
    bool needsFetch() const { return !isEmpty() && grids_.front()->needsFetch(); }
    void requestFetch(Vector3 position, float radius);
    void fetchRequested();
    void addWakes(const WaterEmitter& emitter, std::uint64_t age);
    void addWakes(const Splash& splash);
    std::vector<FlowWake>& wakes() { return wakes_; }

    /// The highest water at `position` whose ground is below `top`. Its surroundings must have been
    /// fetched. Thread-safe.
    std::optional<FlowHit> findSurface(Vector3 position, float top, float radius,
                                       LayerFilter filter) const;

    /// Replaces each of `samples` whose probe is over higher flowing water.
    void overlaySamples(std::span<const WaterProbe> probes, std::uint64_t tick,
                        std::span<WaterSample> samples);

    /// It then calls these four in order. applyChange returns false if there is no such flow.
    /// `canFailLater` says that the caller may need a rollback after startSteps has returned.
    void applyWakes();
    void applySolidChanges(std::span<const WaterSolid> solids, std::span<const SolidId> changedIds);
    bool applyChange(const FlowChange& change, std::span<const WaterSolid> solids);
    void startSteps(std::uint64_t tick, bool isTimed, bool canFailLater, WaterTick& result);

    /// Each applies FlowGrid's function of that name to the grids that existed at the beginning.
    void beginUndoRecord();
    void endUndoRecord();
    bool canRollBack() const;
    void rollBack();
    void completeRollback();

    /// Of the last tick, if it was timed and any tile was awake.
    std::optional<double> microseconds() const { return microseconds_; }

    void saveCheckpoint(FlowCheckpoint& checkpoint);
    void releaseCheckpoint(FlowCheckpoint& checkpoint);

    /// Finds or creates a grid for each of `flows`, and changes no state. It must precede
    /// restoreCheckpoint and load, which then allocate nothing on the device.
    void stageGrids(std::span<const FlowingWater> flows);
    void restoreCheckpoint(const FlowCheckpoint& checkpoint);

    /// One element for each flow.
    std::vector<SavedCells> saveCells();
    void load(std::span<const FlowingWater> flows, std::span<const SavedCells> cells,
              std::span<const WaterSolid> solids);

    /// Returns `digest` if there is no flow.
    Digest appendDigest(Digest digest);

    void addMemory(WaterMemory& memory) const;
    void shrinkToFit();

private:
    using Grids = std::vector<std::shared_ptr<FlowGrid>>;

    /// The first grid whose id is not below `id`.
    Grids::const_iterator findPosition(FlowId id) const;
    FlowGrid* findGrid(FlowId id) const;
    std::shared_ptr<FlowGrid> createGrid(const FlowingWater& flow);
    void adoptStagedGrids(std::span<const FlowingWater> flows);

    template <typename Source, typename ComputeWake>
    void addSourceWakes(const Source& source, const ComputeWake& computeWake);

    Device device_;
    float gravity_;
    std::uint64_t clock_ = 0;
    Grids grids_; ///< By ascending id.
    Grids stagedGrids_;
    Grids undoGrids_; ///< `grids_` at beginUndoRecord().
    std::vector<FlowWake> wakes_;
    std::optional<double> microseconds_;
    TileCopies copyPool_;
    std::size_t checkpointCount_ = 0;
    std::uint64_t ticksWithoutCheckpoint_ = 0;
};

} // namespace wildfire::flow
