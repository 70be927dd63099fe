#include "fire/solver.hpp"

#include "cpu/context.hpp"
#include "fire/model/validation.hpp"
#include "fire/state_queries.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

std::unique_ptr<SolverBackend> createBackend(const Device& device, const FireSettings& settings,
                                             const FireContent& content, const TickState& state) {
    validateContent(content, Grid(settings.size));
    if (settings.rules.materialSpread && !settings.transport &&
        std::ranges::any_of(content.materials, shared::hasFireMaterial, &Material::bits))
        fail(ErrorCode::InvalidArgument,
             "the cells name fire materials, which the natural rules need, but "
             "FireSettings::transport is off, so the solver would not store them");
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan)
        return createGpuBackend(device, settings, content, state);
#endif
    return createCpuBackend(device, settings, content, state);
}

} // namespace

Solver::Solver(const Device& device, const FireSettings& settings, const FireContent& content,
               std::uint64_t tick)
    : device_(device),
      settings_(settings),
      grid_(settings.size),
      state_(makeInitialState(settings, tick)),
      inputs_(settings, tick + 1, cpu::getContext(device)->threadPool()),
      backend_(createBackend(device, settings_, content, state_)),
      checkpoints_(*backend_),
      restoreDiff_(grid_, backend_->torus(), settings.transport),
      pipeline_(*this, {.maxTicksInSubmission = FireSim::kMaxTicksInSubmission}) {}

void Solver::setState(const TickState& state) {
    state_ = state;
    settings_.seed = state.seed;
    settings_.wind = state.wind;
    settings_.windField = state.windField;
    settings_.fireMaterials = state.fireMaterials;
    settings_.rules = state.rules;
    settings_.worldOrigin = state.placement.worldOrigin;
}

std::unique_ptr<Submission> Solver::createSubmission() {
    return backend_->createSubmission();
}

void Solver::startTicks(Submission& submission, std::span<TickInputs> inputs) {
    plans_.resize(inputs.size());
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        TickPlan& plan = plans_[index];
        planTick(plan, index == 0 ? state_ : plans_[index - 1], inputs[index], settings_,
                 backend_->torus());
        if (const std::optional<Position>& worldOrigin = plan.placement.worldOrigin)
            changeRequests_.notify({plan.tick, *worldOrigin, plan.requestedChanges});
    }
    const TickState lastState = plans_.back();
    const ActiveSubmissions active = pipeline_.activeSubmissions();
    const std::span<TickPlan> plans = plans_; // It stays valid when the submission takes them.
    std::size_t movedCount = 0;
    try {
        for (; movedCount < inputs.size(); ++movedCount)
            plans[movedCount].queuedChanges.moveFrom(inputs[movedCount].changes);
        backend_->start(submission,
                        {.plans = plans_,
                         .watched = watched_,
                         .isBlocking = pipeline_.isStartingBlockingTick(),
                         .epoch = checkpoints_.prepareSubmission(inputs.size(), active)},
                        active);
    } catch (...) {
        for (std::size_t index = 0; index < movedCount; ++index)
            inputs[index].changes.moveFrom(plans[index].queuedChanges);
        throw;
    }
    setState(lastState);
}

void Solver::restoreCheckpoint(const FireCheckpoint& checkpoint,
                               std::vector<RestoredCell>* changedCells) {
    pipeline_.requireRestorable("restoreCheckpoint");
    Checkpoints::List::Entry& entry = checkpoints_.find(checkpoint);
    TickState state = entry.state.tickState;
    state.step = state_.step + kStepsInRestore;
    if (changedCells != nullptr)
        restoreDiff_.readBefore(getSynchronizedReader(), state_, state.placement,
                                entry.state.tiles.tiles());
    const RestoreEvent event =
        checkpoints_.restore(entry, state, state.placement != state_.placement);
    setState(state);
    branchStart_ = {state.tick, state.id};
    inputs_.assign(entry.state.queue, state.tick + 1);
    if (changedCells != nullptr)
        pipeline_.recordLoad(restoreDiff_.listChanges(backend_->reader(), state_, *changedCells));
    pipeline_.notifyRestored(event);
}

void Solver::restoreSnapshot(const FireSnapshot& snapshot) {
    pipeline_.requireRestorable("restoreSnapshot");
    const auto describe = [](const FireSettings& settings) {
        return formatText("a {} grid {} transport and {} a world origin", toString(settings.size),
                          settings.transport ? "with" : "without",
                          settings.worldOrigin ? "with" : "without");
    };
    if (describe(snapshot.settings) != describe(settings_))
        fail(ErrorCode::InvalidArgument, "the snapshot is of {}, but the solver has {}",
             describe(snapshot.settings), describe(settings_));
    const FireContent content = {snapshot.cells, snapshot.materials, snapshot.transport};
    validateContent(content, grid_);
    TickState state = makeInitialState(snapshot.settings, snapshot.tick);
    state.step = state_.step + kStepsInRestore;
    state.id = state.step;
    // These keep the padding where it is.
    state.placement.rotation = state_.placement.rotation;
    state.placement.phase = state_.placement.phase;
    InputQueues validatedInputs(settings_, state.tick + 1, cpu::getContext(device_)->threadPool());
    validatedInputs.copyFrom(snapshot);
    InputQueues::Contents queue;
    validatedInputs.copyTo(queue);

    const RestoreEvent event = checkpoints_.load(content, state);
    setState(state);
    branchStart_ = {state.tick, state.id};
    inputs_.assign(queue, state.tick + 1);
    pipeline_.notifyRestored(event);
}

std::uint64_t Solver::getStateId(std::uint64_t tick) const {
    if (branchStart_ && tick == branchStart_->first)
        return branchStart_->second;
    return tick + (state_.step - state_.tick);
}

bool Solver::pollTick(Submission& submission, std::size_t tickIndex) {
    while (tickIndex >= submission.results().size()) {
        if (!backend_->advance(pipeline_.activeSubmissions(), 0, false))
            return false;
    }
    return true;
}

void Solver::waitForTick(Submission& submission, std::size_t tickIndex) {
    while (tickIndex >= submission.results().size())
        backend_->advance(pipeline_.activeSubmissions(), 0, true);
}

FireTick Solver::readTick(const Submission& submission, std::size_t tickIndex) {
    const FireTick& tick = submission.results()[tickIndex];
    if (tickIndex + 1 == submission.size())
        checkpoints_.collect(*pipeline_.activeSubmissions().front());
    backend_->onTickCollected(tick, tick.tick == state_.tick);
    pipeline_.recordLoad(getSizeBytes(tick.cells, tick.transport, tick.watched));
    return tick;
}

void Solver::shrinkToFit() {
    inputs_.shrinkToFit();
    watched_.indices.shrink_to_fit();
    releaseStorage(plans_);
    restoreDiff_.release();
}

std::uint64_t Solver::getInputBytes(const TickInputs& tickInputs) const {
    return tickInputs.getHeapBytes();
}

FireSnapshot Solver::snapshot() {
    FireBox values = readGrid(*this);
    FireSnapshot snapshot = {.settings = settings_,
                             .tick = tickCount(),
                             .cells = std::move(values.cells),
                             .materials = std::move(values.materials),
                             .transport = std::move(values.transport)};
    inputs_.copyTo(snapshot);
    return snapshot;
}

FireMemory Solver::memory() const {
    backend_->waitForWorker();
    return {.state = backend_->getStateBytes(),
            .deltas = pipeline_.sumOverSubmissions(&Submission::getDeltaBytes),
            .changes = pipeline_.sumOverSubmissions(&Submission::getChangeBytes) +
                       pipeline_.getInputBytes() + inputs_.getHeapBytes() + getPlanBytes(plans_) +
                       getCapacityBytes(watched_.indices) + backend_->reader().getBufferBytes() +
                       restoreDiff_.getHeapBytes(),
            .checkpoints = backend_->getSlotBytes()};
}

void Solver::watch(std::span<const std::uint32_t> indices) {
    validateIndices(indices, grid());
    watched_.indices.assign(indices.begin(), indices.end());
    watched_.worldOrigin = state_.placement.worldOrigin;
}

StateReader& Solver::getSynchronizedReader() {
    const auto submissions = pipeline_.activeSubmissions();
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        while (!submissions[index]->hasAllResults())
            backend_->advance(submissions, index, true);
    }
    return backend_->reader();
}

SolverReference::SolverReference(FireSim& sim) : solver_(getImpl(sim).getWeakPointer()) {}

Solver& SolverReference::getSolver() const {
    const std::shared_ptr<Solver> solver = solver_.lock();
    if (!solver)
        fail(ErrorCode::InvalidState,
             "the FireSim that this object was created with has been "
             "destroyed or assigned over; create it again with the new one");
    return *solver;
}

std::uint64_t SolverReference::tickCount() const {
    return getSolver().tickCount();
}

std::uint64_t SolverReference::getStateId(std::uint64_t tick) const {
    return getSolver().getStateId(tick);
}

void SolverReference::queueAll(std::span<const FireChange> changes, Schedule when) const {
    getSolver().inputs().queue(changes, when);
}

FireSnapshot SolverReference::snapshot() const {
    return getSolver().snapshot();
}

const FireSettings& SolverReference::settings() const {
    return getSolver().settings();
}

void SolverReference::queueFirst(std::span<const FireChange> changes) const {
    getSolver().inputs().queueFirst(changes);
}

void SolverReference::query(std::span<const std::uint32_t> indices,
                            std::span<FireSample> samples) const {
    Solver& solver = getSolver();
    solver.getSynchronizedReader().query(solver.state(), indices, samples);
}

void SolverReference::readBox(FireBox& values) const {
    Solver& solver = getSolver();
    solver.getSynchronizedReader().read(solver.state(), {&values, 1});
}

Subscription SolverReference::subscribeToChangeRequests(
    std::function<void(const ChangeRequest&)> listener) const {
    return getSolver().changeRequests().add(std::move(listener));
}

} // namespace wildfire::fire
