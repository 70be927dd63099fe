#include "water/solver.hpp"

#include "water/flow_reader.hpp"
#include "water/query.hpp"

#if WILDFIRE_WITH_VULKAN
#include "water/gpu/view.hpp"
#endif

namespace wildfire::water {

std::uint64_t TickBatch::getLoadBytes() const {
    std::uint64_t bytes = 0;
    for (const TickReport& report : std::span(reports).first(tickCount))
        bytes += getSizeBytes(report.changes.changes, report.changes.moves, report.forces,
                              report.events, report.watched);
    return bytes;
}

std::uint64_t TickBatch::getHeapBytes() const {
    std::uint64_t bytes = getCapacityBytes(reports);
    for (const TickReport& report : reports)
        bytes += getCapacityBytes(report.changes.changes, report.changes.moves, report.forces,
                                  report.events, report.watched);
    return bytes;
}

Solver::Solver(const Device& device, const WaterSettings& settings, const WaterContent& content)
    : inputs_(content.bodies, 1),
      simulation_(device, settings, content, createRippleSolver(device, content.bodies)) {}

Solver::Solver(const Device& device, const State& state)
    : inputs_(state), simulation_(device, state) {}

WaterMemory Solver::memory() const {
    WaterMemory memory = simulation_.memory();
    memory.transfers += inputs_.getHeapBytes() + pipeline_.getInputBytes() +
                        pipeline_.sumOverSubmissions(&TickBatch::getHeapBytes);
    for (const auto& entry : checkpoints_.entries()) {
        memory.checkpoints += entry.state.simulation.ripples->getMemoryBytes();
        for (const flow::TileCopies& copies : entry.state.simulation.flows.tiles)
            memory.checkpoints += flow::getShareBytes(copies);
    }
    return memory;
}

void Solver::releaseExpiredCheckpoints() {
    checkpoints_.removeExpired(
        [&](SavedState& saved) { simulation_.releaseCheckpoint(saved.simulation); });
}

WaterCheckpoint Solver::createCheckpoint() {
    releaseExpiredCheckpoints();
    return checkpoints_.add(simulation_.tickCount(), [&](SavedState& saved) {
        simulation_.saveCheckpoint(saved.simulation);
        inputs_.copyTo(saved.inputs);
    });
}

void Solver::restoreCheckpoint(const WaterCheckpoint& checkpoint) {
    pipeline_.requireRestorable("restoreCheckpoint");
    auto& entry = checkpoints_.find(checkpoint);
    simulation_.restoreCheckpoint(entry.state.simulation);
    inputs_.assign(entry.state.inputs, entry.tick + 1);
    pipeline_.notifyRestored(checkpoints_.markRestored(entry));
}

void Solver::restoreSnapshot(const WaterSnapshot& snapshot) {
    pipeline_.requireRestorable("restoreSnapshot");
    State state = decodeState(snapshot);
    const InputQueue queue(state);
    const WaterSettings& settings = simulation_.settings();
    if (state.settings.gravity != settings.gravity ||
        state.settings.readback != settings.readback || state.settings.latency != settings.latency)
        fail(ErrorCode::InvalidArgument,
             "the snapshot's gravity, readback or latency differs from the solver's");
    InputQueue::Contents queued;
    queue.copyTo(queued);
    const std::uint64_t tick = state.tick;
    simulation_.restoreState(std::move(state));
    inputs_.addKnownBodies(queue);
    inputs_.assign(queued, tick + 1);
    pipeline_.notifyRestored(checkpoints_.markReplaced(tick));
}

std::uint64_t Solver::getInputBytes(const TickChanges& changes) const {
    return getCapacityBytes(changes.changes, changes.moves);
}

void Solver::startTicks(TickBatch& batch, std::span<TickChanges> changes) {
    releaseExpiredCheckpoints();
    batch.tickCount = changes.size();
    batch.reports.resize(std::max(batch.reports.size(), batch.tickCount));
    simulation_.startTicks(changes, batch.reports);
    for (std::size_t index = 0; index < changes.size(); ++index)
        std::swap(batch.reports[index].changes, changes[index]);
}

bool Solver::pollTick(TickBatch& batch, std::size_t tickIndex) {
    return simulation_.pollTick(batch.reports[tickIndex].tick.tick);
}

void Solver::waitForTick(TickBatch& batch, std::size_t tickIndex) {
    simulation_.waitForTick(batch.reports[tickIndex].tick.tick);
}

WaterTick Solver::readTick(const TickBatch& batch, std::size_t tickIndex) {
    collected_ = &batch.reports[tickIndex];
    simulation_.detachReport(collected_->tick.tick);
    WaterTick tick = collected_->tick;
    if (const std::optional<double> microseconds = collected_->flowMicroseconds)
        tick.gpuMicroseconds = tick.gpuMicroseconds.value_or(0) + *microseconds;
    return tick;
}

void Solver::shrinkToFit() {
    inputs_.shrinkToFit();
    simulation_.shrinkToFit();
}

void query(const WaterSim& sim, std::span<const WaterProbe> probes,
           std::vector<WaterSample>& samples) {
    Solver& solver = WaterSim::Impl::get(sim);
    solver.pipeline().recordLoad(solver.simulation().query(probes, samples));
}

void requireRestorable(const WaterSim& sim) {
    WaterSim::Impl::get(sim).pipeline().requireRestorable("restoreCheckpoint");
}

std::uint64_t getRevision(const WaterSim& sim) {
    return WaterSim::Impl::get(sim).simulation().revision();
}

std::span<const flow::CoveredCell> getCoveredCells(const WaterSim& sim, FlowId id) {
    return WaterSim::Impl::get(sim).simulation().getFlows().getGrid(id)->solidCover()->cells;
}

#if WILDFIRE_WITH_VULKAN
View view(const WaterSim& sim) {
    return WaterSim::Impl::get(sim).simulation().view();
}
#endif

} // namespace wildfire::water
