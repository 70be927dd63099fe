// Saves a Simulation's checkpoints, and restores them and snapshots in place.
#include "water/simulation.hpp"

#include <utility>

namespace wildfire::water {

void Simulation::findAwakeCells(CheckpointExtent& extent) const {
    extent.tick = tick_;
    extent.cells.clear();
    for (std::size_t body = 0; body < sleepStates_.size(); ++body) {
        if (sleepStates_[body].isAwake)
            extent.cells.push_back(getCellSpan(bodySet_.grids()[body]));
    }
}

std::unique_ptr<RippleCheckpoint> Simulation::acquireRippleCheckpoint() {
    const auto idle = std::ranges::find_if(rippleCheckpointPool_, &RippleCheckpoint::isFinished);
    if (idle == rippleCheckpointPool_.end())
        return ripples_->createCheckpoint();
    std::unique_ptr<RippleCheckpoint> checkpoint = std::move(*idle);
    rippleCheckpointPool_.erase(idle);
    return checkpoint;
}

void Simulation::saveCheckpoint(SimulationCheckpoint& checkpoint) {
    ripples_->requireAcceptsWork();
    prepareDevice();
    findAwakeCells(awakeExtent_);
    checkpoint.ripples = acquireRippleCheckpoint();
    checkpoint.rippleSolver = ripples_;
    checkpoint.ripples->save(awakeExtent_);
    flows_.saveCheckpoint(checkpoint.flows);

    checkpoint.objects = sharedObjects_.lock();
    if (!checkpoint.objects || sharedRevision_ != revision_) {
        sharedObjects_ = checkpoint.objects = std::make_shared<const WaterObjects>(objects_);
        sharedRevision_ = revision_;
    }
    checkpoint.tick = tick_;
    checkpoint.floaters.resize(objects_.content.floaters.size());
    backUpFloaters(objects_, 0, checkpoint.floaters.size(), checkpoint.floaters);
    checkpoint.emitters = objects_.content.emitters;
    checkpoint.emitterAges = objects_.emitterAges;
    checkpoint.camera = objects_.content.camera;
    checkpoint.sleepStates = sleepStates_;
    checkpoint.overlaps = overlaps_;
    checkpoint.watchedRipples = watchedRipples_;
    checkpoint.pending = pending_;
}

/// It keeps `objects`, so that the next checkpoint can share them.
void Simulation::releaseCheckpoint(SimulationCheckpoint& checkpoint) {
    constexpr std::size_t kMaxPooledCount = 16;
    if (checkpoint.ripples && checkpoint.rippleSolver == ripples_ &&
        rippleCheckpointPool_.size() < kMaxPooledCount)
        rippleCheckpointPool_.push_back(std::move(checkpoint.ripples));
    checkpoint.ripples.reset();
    flows_.releaseCheckpoint(checkpoint.flows);
    checkpoint.rippleSolver.reset();
    for (SubmissionPointer& submission : checkpoint.pending)
        recycleSubmission(std::move(submission));
    checkpoint.pending.clear();
}

template <typename Modify>
void Simulation::modifyOrLose(const Modify& modify) try {
    modify();
    try {
        prepareDevice();
    } catch (const Error& error) {
        // The restore stands, and the next call repeats the submission.
        if (error.code() != ErrorCode::OutOfMemory)
            throw;
    }
} catch (const std::exception& error) {
    isLost_ = true;
    fail(ErrorCode::DeviceLost, "the water was lost during a restore: {}", error.what());
}

/// A frame is reused only once it has finished.
void Simulation::discardPendingSubmissions() {
    for (SubmissionPointer& submission : pending_) {
        submission->waitForReadback();
        recycleSubmission(std::move(submission));
    }
    pending_.clear();
}

void Simulation::replaceObjects(const WaterObjects& objects,
                                const std::shared_ptr<RippleSolver>& ripples) {
    const std::vector<SolidChange> changedSolids =
        findSolidChanges(objects_.content.solids, objects.content.solids);
    const bool hasChangedBodies =
        ripples != ripples_ || objects_.content.bodies != objects.content.bodies;
    if (ripples != ripples_) {
        exchangeBackEnd(ripples);
        bodySet_ = {};
    }
    objects_ = objects;
    ++revision_;
    if (hasChangedBodies || !changedSolids.empty())
        deferUpload(bodySet_.rebuild(objects_.content, settings_.gravity, changedSolids));
}

void Simulation::restoreCheckpoint(const SimulationCheckpoint& checkpoint) {
    ripples_->requireAcceptsWork();
    prepareDevice();
    flows_.stageGrids(checkpoint.flows.descriptions);
    findAwakeCells(awakeExtent_);
    if (checkpoint.rippleSolver != ripples_)
        awakeExtent_.cells = {{0, countCells(checkpoint.objects->content.bodies)}};
    checkpoint.ripples->restore(awakeExtent_.cells);
    modifyOrLose([&] {
        if (sharedRevision_ != revision_ || sharedObjects_.lock() != checkpoint.objects)
            replaceObjects(*checkpoint.objects, checkpoint.rippleSolver);
        sharedObjects_ = checkpoint.objects;
        sharedRevision_ = revision_;
        restoreFloaters(checkpoint.floaters, objects_);
        flows_.restoreCheckpoint(checkpoint.flows);
        flows_.describe(objects_.content.flows);
        objects_.content.emitters = checkpoint.emitters;
        objects_.emitterAges = checkpoint.emitterAges;
        objects_.content.camera = checkpoint.camera;
        sleepStates_ = checkpoint.sleepStates;
        overlaps_ = checkpoint.overlaps;
        watchedRipples_ = checkpoint.watchedRipples;
        watchedRipples_.resize(watched_.size());
        tick_ = checkpoint.tick;
        bodySet_.setTick(tick_);

        discardPendingSubmissions();
        pending_ = checkpoint.pending;
        for (const SubmissionPointer& submission : pending_)
            submission->report = nullptr;
    });
}

void Simulation::restoreState(State state) {
    ripples_->requireAcceptsWork();
    prepareDevice();
    flows_.stageGrids(state.content.flows);
    const WaterObjects objects = makeWaterObjects(state.content);
    const std::shared_ptr<RippleSolver> ripples =
        std::ranges::equal(state.content.bodies, objects_.content.bodies, hasEqualGrid)
            ? ripples_
            : createRippleSolver(device_, state.content.bodies);
    findAwakeCells(awakeExtent_);
    std::vector<Upload> zeroes;
    zeroes.reserve(awakeExtent_.cells.size());
    for (const CellSpan cells : awakeExtent_.cells)
        zeroes.push_back({Upload::Target::Cells, cells.first, std::vector<Texel>(cells.count)});
    modifyOrLose([&] {
        // An upload goes to the plane of `tick_`.
        for (const std::uint64_t tick : {0U, 1U}) {
            tick_ = tick;
            deferUpload(zeroes);
        }
        discardPendingSubmissions();
        replaceObjects(objects, ripples);
        std::ranges::fill(watchedRipples_, RippleSample());
        loadState(std::move(state));
    });
}

} // namespace wildfire::water
