#include "water/simulation.hpp"

#include "cpu/context.hpp"
#include "water/emitters.hpp"

#include <utility>

namespace wildfire::water {
namespace {

/// With Readback::WhenReady, a tick waits for a submission that is this many ticks old.
constexpr std::uint64_t kMaxPendingTicks = 16;

} // namespace

Simulation::Simulation(const Device& device, const WaterSettings& settings,
                       const WaterContent& content, std::unique_ptr<RippleSolver> ripples)
    : device_(device),
      settings_(settings),
      objects_(makeWaterObjects(content)),
      flows_(device, settings.gravity),
      sleepStates_(content.bodies.size()),
      floaterSystem_(*cpu::getContext(device), settings.threads),
      ripples_(std::move(ripples)) {
    deferUpload(bodySet_.rebuild(objects_.content, settings_.gravity, {}));
    prepareDevice();
    bodySet_.setTick(tick_);
    for (const FlowingWater& flow : content.flows)
        flows_.add(flow, objects_.content.solids);
    flows_.describe(objects_.content.flows);
}

Simulation::Simulation(const Device& device, State state)
    : Simulation(device, state.settings, state.content,
                 createRippleSolver(device, state.content.bodies)) {
    flows_.stageGrids(state.content.flows);
    loadState(std::move(state));
    prepareDevice();
}

void Simulation::loadState(State state) {
    tick_ = state.tick;
    bodySet_.setTick(tick_);
    objects_.floaterRipples = std::move(state.floaterRipples);
    objects_.emitterAges = std::move(state.emitterAges);
    overlaps_ = std::move(state.overlaps);
    sleepStates_ = std::move(state.sleep);
    flows_.load(state.content.flows, state.flowCells, objects_.content.solids);
    flows_.describe(objects_.content.flows);

    std::vector<Upload> cells;
    for (std::size_t body = 0; body < sleepStates_.size(); ++body) {
        if (sleepStates_[body].isAwake)
            cells.push_back({Upload::Target::Cells, bodySet_.grids()[body].params.firstCell,
                             std::move(state.cells[body])});
    }
    deferUpload(std::move(cells));
    deferredWork_.emplace_back([ripples = ripples_, ticks = std::move(state.lastActiveTicks)] {
        ripples->writeLastActiveTicks(ticks);
    });
    for (TickReadback& readback : state.readbacks) {
        PendingSubmission& submission = *pending_.emplace_back(acquireSubmission());
        submission.floaterProbeCount = readback.requests.size();
        submission.watchCount = 0;
        submission.isSubmitted = false;
        submission.readback = std::move(readback);
    }
}

void Simulation::deferUpload(std::vector<Upload> uploads) {
    deferredWork_.emplace_back([ripples = ripples_, tick = tick_, uploads = std::move(uploads)] {
        const std::unique_ptr<RippleFrame> frame = ripples->createFrame();
        ripples->start(*frame, {.tick = tick, .uploads = uploads});
        frame->wait();
    });
}

SubmissionPointer Simulation::acquireSubmission() {
    if (submissionPool_.empty())
        return std::make_shared<PendingSubmission>(ripples_);
    SubmissionPointer submission = std::move(submissionPool_.back());
    submissionPool_.pop_back();
    submission->report = nullptr;
    submission->readback.results.clear();
    submission->readback.sleepingBodies.clear();
    return submission;
}

/// Returns how many of the oldest pending submissions this tick consumes.
std::size_t Simulation::waitForReadbacks() {
    const bool isExact = settings_.readback == Readback::Exact;
    const std::uint64_t maxAge = isExact ? settings_.latency : kMaxPendingTicks;
    std::size_t readyCount = 0;
    for (const SubmissionPointer& submission : pending_) {
        const std::uint64_t age = tick_ - submission->readback.tick;
        if (age < maxAge && (isExact || !submission->frame->isFinished()))
            break;
        submission->waitForReadback();
        ++readyCount;
    }
    return readyCount;
}

/// Returns the newest probe results for the floaters, if any submission was sampled.
std::optional<ProbeReadback> Simulation::consumeReadbacks(std::size_t readyCount) {
    const PendingSubmission* newest = nullptr;
    for (const SubmissionPointer& submission : std::span(pending_).first(readyCount)) {
        for (const std::uint32_t body : submission->readback.sleepingBodies) {
            if (sleepStates_[body].lastStampTick <= submission->readback.tick)
                sleepStates_[body].isAwake = false;
        }
        if (submission->readback.isSampled)
            newest = submission.get();
    }
    if (newest == nullptr)
        return std::nullopt;
    resolveRippleSamples(
        newest->getWatchProbes(), newest->readback.tick, bodySet_,
        std::span(watchedRipples_).first(std::min(newest->watchCount, watchedRipples_.size())));
    return newest->getFloaterProbes();
}

std::vector<Upload> Simulation::applyChanges(const TickChanges& changes, TickReport& report) {
    recordInverse(changes);
    const ChangeEffects effects = apply(changes, objects_);
    report.tick.ignoredChanges = effects.ignored;
    revision_ += effects.changesAppearance ? 1 : 0;
    changedSolidIds_.clear();
    for (const SolidChange& change : effects.changedSolids)
        changedSolidIds_.push_back(change.id);
    std::ranges::sort(changedSolidIds_);
    if (!effects.needsRebuild)
        return {};
    undo_.hasRebuilt = true;
    const std::vector<std::uint32_t> groups = bodySet_.groups();
    if (!effects.replacedBodies.empty())
        moveToNewBackEnd(effects.replacedBodies);
    std::vector<Upload> uploads = bodySet_.rebuild(objects_.content, settings_.gravity,
                                                   effects.changedSolids, effects.replacedBodies);

    // The back end counts inactive ticks per group, so changed groups restart the count.
    if (groups != bodySet_.groups() || !effects.replacedBodies.empty()) {
        for (std::size_t body = 0; body < sleepStates_.size(); ++body)
            rippleInputs_.isStamped[body] = sleepStates_[body].isAwake ? 1 : 0;
    }
    return uploads;
}

void Simulation::runEmitters(const TickChanges& changes) {
    for (const auto& entry : changes.changes) {
        if (const Splash* splash = std::get_if<Splash>(&entry.change)) {
            addWakes(*splash, bodySet_.grids(), rippleInputs_);
            flows_.addWakes(*splash);
        }
    }
    activeEmitters_.clear();
    for (std::size_t index = 0; index < objects_.emitterAges.size(); ++index) {
        const WaterEmitter& emitter = objects_.content.emitters[index];
        const std::uint64_t age = objects_.emitterAges[index];
        if (!emitter.enabled || !isActiveAt(emitter, age))
            continue;
        if (emitter.affectBodies)
            activeEmitters_.push_back(&emitter);
        if (emitter.affectWater) {
            addWakes(emitter, age, bodySet_.grids(), rippleInputs_);
            flows_.addWakes(emitter, age);
        }
    }
}

void Simulation::ageEmitters() {
    std::vector<WaterEmitter>& emitters = objects_.content.emitters;
    std::vector<std::uint64_t>& ages = objects_.emitterAges;
    std::size_t keptCount = 0;
    for (std::size_t index = 0; index < emitters.size(); ++index) {
        if (emitters[index].enabled && expiresAt(emitters[index], ages[index]++))
            continue;
        std::swap(emitters[keptCount], emitters[index]);
        ages[keptCount++] = ages[index];
    }
    emitters.resize(keptCount);
    ages.resize(keptCount);
}

bool Simulation::isSamplingTick() const {
    constexpr std::uint64_t kPartsPerSample = 1000;
    constexpr std::uint64_t kPeriod = kPartsPerSample * kWaterTicksPerSecond;
    const auto parts = static_cast<std::uint64_t>(bodySet_.readbackRate() * kPartsPerSample);
    return tick_ % kPeriod * parts % kPeriod < parts;
}

/// Computes the forces and overlaps, and loads the tick's stamps and probes into `submission`.
void Simulation::computeForces(Moves moves, const std::optional<ProbeReadback>& samples,
                               TickReport& report, PendingSubmission& submission) {
    TickReadback& readback = submission.readback;
    readback.isSampled = isSamplingTick();
    isSampled_.clear();
    for (std::size_t body = 0; body < sleepStates_.size(); ++body) {
        const bool isActive = sleepStates_[body].isAwake || rippleInputs_.isStamped[body] != 0;
        isSampled_.push_back(readback.isSampled && isActive ? 1 : 0);
    }
    if (readback.isSampled)
        addProbes(watched_, bodySet_, isSampled_, rippleInputs_, surface_);

    // The backup copies every floater, so it is skipped if no Error can follow.
    const bool canFail =
        undo_.needsCheckpoint || undo_.hasRebuilt || ripples_->canPlainSubmissionFail();
    const std::span<FloaterBackup> backup =
        canFail && !undo_.hasFloaters ? undo_.floaters : std::span<FloaterBackup>();
    const auto [counts, ignoredMoves] = floaterSystem_.run(
        objects_, moves,
        {bodySet_, settings_.gravity, activeEmitters_, samples, isSampled_, overlaps_, &flows_},
        rippleInputs_.isStamped, backup);
    undo_.hasFloaters |= canFail;
    report.tick.ignoredChanges += ignoredMoves;
    report.forces.resize(counts.forces);
    report.events.resize(counts.events);
    nextOverlaps_.resize(counts.overlaps);
    readback.requests.resize(counts.probes);
    const RippleFrame::InputSpans spans =
        submission.frame->load(rippleInputs_, counts.stamps, counts.probes);
    floaterSystem_.gather({report.forces, nextOverlaps_, spans.stamps, spans.probes,
                           readback.requests, report.events});

    readback.requests.insert(readback.requests.end(), rippleInputs_.requests.begin(),
                             rippleInputs_.requests.end());
    submission.floaterProbeCount = counts.probes;
    submission.watchCount = watched_.size();
}

/// A stamp wakes its body's whole group.
void Simulation::planSteps(PendingSubmission& submission) {
    const std::span<const BodyGrid> grids = bodySet_.grids();
    for (std::size_t body = 0; body < grids.size(); ++body) {
        if (rippleInputs_.isStamped[body] != 0)
            rippleInputs_.isStamped[grids[body].group] = 1;
    }
    steps_.clear();
    for (std::uint32_t body = 0; body < grids.size(); ++body) {
        SleepState& sleep = sleepStates_[body];
        if (rippleInputs_.isStamped[grids[body].group] != 0)
            sleep = {.isAwake = true, .lastStampTick = tick_};
        if (!sleep.isAwake)
            continue;
        const std::uint64_t ticksSinceStamp =
            std::min<std::uint64_t>(tick_ - sleep.lastStampTick, 2ULL * kQuietTicks);
        steps_.push_back({&grids[body], static_cast<std::uint32_t>(ticksSinceStamp)});
        submission.steppedBodies.push_back({body, grids[body].group});
    }
}

void Simulation::submitTick(PendingSubmission& submission, std::span<const Upload> uploads) {
    submission.isSubmitted = !steps_.empty() || !uploads.empty();
    if (!submission.isSubmitted)
        return;
    Work work = {tick_, uploads, steps_, settings_.timing};
    if (undo_.needsCheckpoint && !undo_.hasCheckpoint && !undo_.ripples)
        work.undoExtent = &undo_.checkpoint;
    ripples_->start(*submission.frame, work);
    undo_.hasCheckpoint |= work.undoExtent != nullptr;
}

/// Submissions that precede this call of startTicks are kept for a rollback.
void Simulation::retireSubmissions(std::size_t count) {
    for (SubmissionPointer& submission : std::span(pending_).first(count)) {
        if (submission->readback.tick <= undo_.tick)
            undo_.retired.push_back(std::move(submission));
        else
            recycleSubmission(std::move(submission));
    }
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(count));
}

void Simulation::recycleSubmission(SubmissionPointer submission) {
    if (!submission->isOversized && submission.use_count() == 1 && submission->solver == ripples_)
        submissionPool_.push_back(std::move(submission));
}

void Simulation::step(const TickChanges& changes, TickReport& report) {
    ++tick_;
    report.tick = {.tick = tick_};
    rippleInputs_.clear(sleepStates_.size());
    const std::size_t readyCount = waitForReadbacks();
    const std::optional<ProbeReadback> samples = consumeReadbacks(readyCount);
    const std::vector<Upload> uploads = applyChanges(changes, report);
    bodySet_.setTick(tick_);
    flows_.beginTick();
    fetchFlowsUnderFloaters(changes.moves);
    runEmitters(changes);

    PendingSubmission& submission = *pending_.emplace_back(acquireSubmission());
    submission.readback.tick = tick_;
    submission.report = &report;
    computeForces(changes.moves, samples, report, submission);
    ageEmitters();
    report.watched.clear();
    for (std::size_t index = 0; index < watched_.size(); ++index)
        report.watched.push_back(
            makeWaterSample(watched_[index], watchedRipples_[index], bodySet_, surface_));
    flows_.overlaySamples(watched_, tick_ - 1, report.watched);
    planSteps(submission);
    submitTick(submission, uploads);
    retireSubmissions(readyCount);

    overlaps_.swap(nextOverlaps_);
    if (undo_.needsCheckpoint && !std::exchange(undo_.hasOverlaps, true))
        undo_.overlaps = nextOverlaps_;
    report.tick.forces = report.forces;
    report.tick.events = report.events;
    report.tick.watched = report.watched;
    report.tick.awakeBodies = static_cast<std::uint32_t>(steps_.size());
    stepFlows(changes, report);
    if (settings_.digests)
        report.tick.digest = digest();
}

PendingSubmission* Simulation::findSubmission(std::uint64_t tick) const {
    for (const SubmissionPointer& submission : pending_) {
        if (submission->readback.tick == tick)
            return submission.get();
    }
    return nullptr;
}

bool Simulation::pollTick(std::uint64_t tick) {
    PendingSubmission* submission = findSubmission(tick);
    if (submission != nullptr && submission->isSubmitted && !submission->frame->isFinished())
        return false;
    waitForTick(tick);
    return true;
}

void Simulation::waitForTick(std::uint64_t tick) {
    if (PendingSubmission* submission = findSubmission(tick))
        submission->waitForReadback();
}

void Simulation::detachReport(std::uint64_t tick) {
    if (PendingSubmission* submission = findSubmission(tick))
        submission->report = nullptr;
}

void Simulation::shrinkToFit() {
    releaseStorage(rippleInputs_.stamps, rippleInputs_.probes, rippleInputs_.requests,
                   queriedRipples_, nextOverlaps_, activeEmitters_, changedSolidIds_,
                   undo_.inverse.changes, undo_.floaters, undo_.emitters, undo_.emitterAges,
                   undo_.overlaps, undo_.watchedRipples);
    shrinkStorage(watched_, watchedRipples_, overlaps_, objects_.content.floaters, objects_.shapes,
                  objects_.floaterRipples, objects_.content.emitters, objects_.emitterAges);
    flows_.shrinkToFit();
    submissionPool_.clear();
    rippleCheckpointPool_.clear();
    for (const SubmissionPointer& submission : pending_)
        submission->isOversized = true;
}

} // namespace wildfire::water
