// Makes Simulation::startTicks atomic: the undo record, and the rollback after a failure.
#include "water/simulation.hpp"

#include <utility>

namespace wildfire::water {

void Simulation::startTicks(std::span<const TickChanges> changes, std::span<TickReport> reports) {
    ripples_->requireAcceptsWork();
    prepareDevice();
    beginUndoRecord(changes);
    try {
        for (std::size_t index = 0; index < changes.size(); ++index)
            step(changes[index], reports[index]);
        for (SubmissionPointer& submission : undo_.retired)
            recycleSubmission(std::move(submission));
        undo_.retired.clear();
        undo_.ripples.reset();
        flows_.endUndoRecord();
    } catch (const Error& error) {
        isLost_ = true; // In case the rollback runs out of host memory.
        if (!flows_.canRollBack())
            fail(ErrorCode::DeviceLost, "the flowing water was lost while ticking: {}",
                 error.what());
        rollBack();
        isLost_ = false;
        throw;
    } catch (const std::exception& error) {
        // Such as std::bad_alloc, which can interrupt an edit of the objects halfway.
        isLost_ = true;
        fail(ErrorCode::DeviceLost, "the water was lost while ticking: {}", error.what());
    }
}

void Simulation::beginUndoRecord(std::span<const TickChanges> changes) {
    undo_.tick = tick_;
    undo_.revision = revision_;
    undo_.sleepStates = sleepStates_;
    undo_.emitters = objects_.content.emitters;
    undo_.emitterAges = objects_.emitterAges;
    undo_.watchedRipples = watchedRipples_;
    undo_.inverse.changes.clear();
    undo_.floaters.resize(objects_.content.floaters.size());
    undo_.hasFloaters = undo_.hasOverlaps = undo_.hasRebuilt = undo_.hasCheckpoint = false;

    // A digest downloads the cells after the tick's submission.
    undo_.canFailAfterFlows = changes.size() > 1 || settings_.digests;
    const auto isFlowChange = [](const auto& entry) {
        return std::holds_alternative<flow::FlowChange>(entry.change);
    };
    // The flows submit their steps after the ripples.
    const bool submitsFlows =
        device_.info().backend == Backend::Vulkan &&
        (!flows_.isEmpty() || std::ranges::any_of(changes.front().changes, isFlowChange));
    undo_.needsCheckpoint = undo_.canFailAfterFlows || submitsFlows;
    if (undo_.needsCheckpoint)
        findAwakeCells(undo_.checkpoint);
    flows_.beginUndoRecord();
}

void Simulation::recordInverse(const TickChanges& changes) {
    const bool editsFloaters = appendInverse(changes, objects_.content, undo_.inverse);
    // The backup is indexed as the floaters were before any edit, so it cannot wait for the pass.
    if (editsFloaters && !std::exchange(undo_.hasFloaters, true))
        backUpFloaters(objects_, 0, undo_.floaters.size(), undo_.floaters);
}

void Simulation::rollBack() {
    std::erase_if(pending_,
                  [&](const auto& submission) { return submission->readback.tick > undo_.tick; });
    pending_.insert(pending_.begin(), std::move_iterator(undo_.retired.begin()),
                    std::move_iterator(undo_.retired.end()));
    undo_.retired.clear();

    std::ranges::reverse(undo_.inverse.changes);
    apply(undo_.inverse, objects_);
    objects_.content.bodies.resize(undo_.sleepStates.size());
    if (undo_.ripples)
        exchangeBackEnd(std::move(undo_.ripples));
    if (undo_.hasFloaters)
        restoreFloaters(undo_.floaters, objects_);
    objects_.content.emitters.swap(undo_.emitters);
    objects_.emitterAges.swap(undo_.emitterAges);
    sleepStates_.swap(undo_.sleepStates);
    watchedRipples_.swap(undo_.watchedRipples);
    if (undo_.hasOverlaps)
        overlaps_.swap(undo_.overlaps);
    flows_.rollBack();
    flows_.describe(objects_.content.flows);
    tick_ = undo_.tick;
    revision_ = undo_.revision;

    std::vector<Upload> uploads;
    if (undo_.hasRebuilt) {
        bodySet_ = {};
        uploads = bodySet_.rebuild(objects_.content, settings_.gravity, {});
    }
    bodySet_.setTick(tick_);
    if (!undo_.hasCheckpoint)
        return;
    deferredWork_.emplace_back([ripples = ripples_] { ripples->restoreUndoExtent(); });
    deferUpload(std::move(uploads));
}

void Simulation::requireNotLost() const {
    if (isLost_)
        fail(ErrorCode::DeviceLost, "the water was lost in a tick that failed; load a save");
}

void Simulation::prepareDevice() {
    requireNotLost();
    flows_.completeRollback();
    for (; !deferredWork_.empty(); deferredWork_.erase(deferredWork_.begin()))
        deferredWork_.front()();
}

} // namespace wildfire::water
