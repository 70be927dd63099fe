#pragma once

#include "water/floater_system.hpp"
#include "water/pending_submission.hpp"
#include "water/sampling.hpp"

namespace wildfire::water {

/// Shared between a Simulation and its checkpoints.
using SubmissionPointer = std::shared_ptr<PendingSubmission>;

/// A Simulation's state between two ticks. Its storage is reused.
struct SimulationCheckpoint {
    std::uint64_t tick = 0;

    /// Checkpoints share this until a body, solid or floater is edited. The next four members
    /// override the parts of it that change more often.
    std::shared_ptr<const WaterObjects> objects;
    std::vector<FloaterBackup> floaters;
    std::vector<WaterEmitter> emitters;
    std::vector<std::uint64_t> emitterAges;
    std::optional<Vector3> camera;

    std::vector<SleepState> sleepStates;
    std::vector<Overlap> overlaps;
    std::vector<RippleSample> watchedRipples;
    std::vector<SubmissionPointer> pending;     ///< Their results may still be on their way.
    std::shared_ptr<RippleSolver> rippleSolver; ///< The one that `ripples` belongs to.
    std::unique_ptr<RippleCheckpoint> ripples;
    flow::FlowCheckpoint flows;
};

/// A solver's state, and the stages of a tick. Forces are computed on the host, from this tick's
/// poses and an earlier tick's ripples, so they neither lag nor wait for the device.
class Simulation {
public:
    /// `ripples` must have been created for `device` and the bodies of `content`.
    Simulation(const Device& device, const WaterSettings& settings, const WaterContent& content,
               std::unique_ptr<RippleSolver> ripples);
    Simulation(const Device& device, State state);

    /// Runs and submits one tick for each of `changes`. Each report must stay at its address until
    /// detachReport. An Error rolls back every tick of the call. Any other exception becomes
    /// DeviceLost, which every later call then throws too.
    void startTicks(std::span<const TickChanges> changes, std::span<TickReport> reports);

    /// Once the device has finished `tick`, these store its device time in its report.
    bool pollTick(std::uint64_t tick);
    void waitForTick(std::uint64_t tick);
    void detachReport(std::uint64_t tick);

    /// Overwrites a new or a released checkpoint. It does not wait for the device.
    void saveCheckpoint(SimulationCheckpoint& checkpoint);
    void releaseCheckpoint(SimulationCheckpoint& checkpoint);

    /// Both need every tick to be collected. If host memory runs out halfway, or a wait fails, they
    /// throw DeviceLost.
    void restoreCheckpoint(const SimulationCheckpoint& checkpoint);
    void restoreState(State state);

    const FloaterSystem& floaterSystem() const { return floaterSystem_; }

    void watch(std::span<const WaterProbe> probes);
    WaterSample idleSample(const WaterProbe& probe) const;

    /// Returns the scratch bytes that it used, for ShrinkPolicy.
    std::uint64_t query(std::span<const WaterProbe> probes, std::vector<WaterSample>& samples);

    WaterField field(std::uint32_t body);
    Digest digest();
    State state();
    WaterMemory memory() const;

    /// Frees the storage that past ticks needed. Only between ticks.
    void shrinkToFit();

#if WILDFIRE_WITH_VULKAN
    View view();
#endif

    /// Throws DeviceLost after a tick that failed and could not be rolled back.
    void requireNotLost() const;

    /// The back end, with any deferred work completed.
    RippleSolver& getRipples() {
        prepareDevice();
        return *ripples_;
    }

    flow::FlowSystem& getFlows() {
        requireNotLost();
        flows_.completeRollback();
        return flows_;
    }

    const Device& device() const { return device_; }
    std::span<const BodyParams> getBodyParams() const { return bodySet_.params(); }

    /// See View::revision.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t tickCount() const { return tick_; }
    const WaterSettings& settings() const { return settings_; }
    const WaterContent& content() const { return objects_.content; }

private:
    /// What one call of startTicks has overwritten. Its storage is reused.
    struct UndoRecord {
        std::uint64_t tick = 0;
        std::uint64_t revision = 0;
        std::vector<SleepState> sleepStates;
        std::vector<WaterEmitter> emitters;
        std::vector<std::uint64_t> emitterAges;
        std::vector<RippleSample> watchedRipples;
        std::vector<SubmissionPointer> retired;
        TickChanges inverse; ///< Applied last to first, these undo all edits but the emitters'.
        bool hasRebuilt = false;
        std::shared_ptr<RippleSolver> ripples; ///< Null unless the call has replaced the back end.

        std::vector<FloaterBackup> floaters;
        bool hasFloaters = false;

        /// Whether the call can still fail after its first submission. Only then are the overlaps
        /// kept, and the awake bodies' cells copied to a checkpoint on the device.
        bool needsCheckpoint = false;
        bool canFailAfterFlows = false; ///< The same, after the first tick's flows have started.
        CheckpointExtent checkpoint;
        bool hasCheckpoint = false;
        std::vector<Overlap> overlaps;
        bool hasOverlaps = false;
    };

    void step(const TickChanges& changes, TickReport& report);
    std::size_t waitForReadbacks();
    std::optional<ProbeReadback> consumeReadbacks(std::size_t readyCount);
    std::vector<Upload> applyChanges(const TickChanges& changes, TickReport& report);
    void moveToNewBackEnd(std::span<const std::uint32_t> replacedBodies);
    void runEmitters(const TickChanges& changes);
    void ageEmitters();
    bool isSamplingTick() const;
    void computeForces(Moves moves, const std::optional<ProbeReadback>& samples, TickReport& report,
                       PendingSubmission& submission);
    void fetchFlowsUnderFloaters(Moves moves);
    void stepFlows(const TickChanges& changes, TickReport& report);
    void planSteps(PendingSubmission& submission);
    void submitTick(PendingSubmission& submission, std::span<const Upload> uploads);

    SubmissionPointer acquireSubmission();
    void retireSubmissions(std::size_t count);
    void recycleSubmission(SubmissionPointer submission);
    PendingSubmission* findSubmission(std::uint64_t tick) const;

    /// Lists the cells of the awake bodies, after the last tick.
    void findAwakeCells(CheckpointExtent& extent) const;
    std::unique_ptr<RippleCheckpoint> acquireRippleCheckpoint();
    void discardPendingSubmissions();

    /// Returns the previous one. The pools of its frames and checkpoints are emptied.
    std::shared_ptr<RippleSolver> exchangeBackEnd(std::shared_ptr<RippleSolver> ripples);

    /// Also brings the bodies and their terrain up to date, in `ripples`, the back end for them.
    void replaceObjects(const WaterObjects& objects, const std::shared_ptr<RippleSolver>& ripples);

    /// Loads all of `state` but its settings and content. Every ripple must be zero, and the
    /// flows' grids staged.
    void loadState(State state);

    /// Calls `modify()`, and starts the work that it defers. The simulation is lost if it throws.
    template <typename Modify>
    void modifyOrLose(const Modify& modify);

    void beginUndoRecord(std::span<const TickChanges> changes);
    void recordInverse(const TickChanges& changes);
    void rollBack();

    /// Completes a rollback or a restore. Call it before any use of the device's state.
    void prepareDevice();

    /// For the current back end and tick.
    void deferUpload(std::vector<Upload> uploads);
    std::vector<Texel> readAwakeCells(std::uint32_t body);

    Device device_;
    WaterSettings settings_;
    std::uint64_t tick_ = 0;
    std::uint64_t revision_ = 0;
    bool isLost_ = false;
    WaterObjects objects_;
    BodySet bodySet_;
    flow::FlowSystem flows_;
    std::vector<SleepState> sleepStates_;
    std::vector<Overlap> overlaps_;
    std::vector<WaterProbe> watched_;
    std::vector<RippleSample> watchedRipples_;

    /// Scratch storage, kept so that steady ticks allocate nothing.
    FloaterSystem floaterSystem_;
    RippleInputs rippleInputs_; ///< Excludes the floaters' stamps and probes.
    SurfacePoint surface_;
    std::vector<Overlap> nextOverlaps_;
    std::vector<const WaterEmitter*> activeEmitters_;
    std::vector<SolidId> changedSolidIds_; ///< In this tick, sorted.
    std::vector<char> isSampled_;
    std::vector<Step> steps_;
    std::vector<RippleSample> queriedRipples_;

    std::shared_ptr<RippleSolver> ripples_;  ///< Replaced when a body is added or removed.
    std::vector<SubmissionPointer> pending_; ///< Oldest first.
    std::vector<SubmissionPointer> submissionPool_;
    UndoRecord undo_;

    /// A copy of `objects_` for checkpoints, which is current while `revision_` is
    /// `sharedRevision_`.
    std::weak_ptr<const WaterObjects> sharedObjects_;
    std::uint64_t sharedRevision_ = 0;
    CheckpointExtent awakeExtent_; ///< Scratch storage.
    std::vector<std::unique_ptr<RippleCheckpoint>> rippleCheckpointPool_;

    /// The submissions, in order, that bring the device up to date after a rollback or a restore.
    /// One that fails stays here for the next call.
    std::vector<std::function<void()>> deferredWork_;
};

} // namespace wildfire::water
