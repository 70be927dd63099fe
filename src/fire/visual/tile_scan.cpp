#include "fire/visual/tile_scan.hpp"

#include "base/checks.hpp"

namespace wildfire::fire {

TileScan::TileScan(const FireSim& sim, Callbacks callbacks)
    : size_(sim.grid().size()), callbacks_(std::move(callbacks)) {}

void TileScan::requireCompatible(const Solver& solver) const {
    if (solver.grid().size() != size_)
        fail(ErrorCode::InvalidArgument, "the solver's grid is {}, but this was made for one of {}",
             toString(solver.grid().size()), toString(size_));
    if (!isOnSameDevice(solver))
        fail(ErrorCode::InvalidArgument, "the solver is on another Device than this was made for");
}

void TileScan::start(const FireSim& sim, bool isBlocking) {
    const Solver& solver = getImpl(sim);
    const StateVersion now = {.solver = solver.getWeakPointer(),
                              .tick = solver.tickCount(),
                              .step = solver.state().step,
                              .worldOrigin = solver.settings().worldOrigin,
                              .ignition = solver.settings().rules.ignition,
                              .wetIgnition = solver.settings().rules.wetIgnition};
    // New rules can change whether a cell burns without changing its word.
    const bool hasSameThresholds =
        now.ignition == completed_.ignition && now.wetIgnition == completed_.wetIgnition;
    const bool isIncremental = completed_.solver.lock().get() == &solver && hasSameThresholds &&
                               now.step - completed_.step <= kMaxStepGap;
    startRun(sim, isIncremental ? std::optional(completed_.step) : std::nullopt, isBlocking);
    if (!isIncremental)
        completed_ = {}; // A run that is abandoned may still have written tiles.
    running_ = now;
    isRequested_ = false;
}

void TileScan::collect() {
    if (!running_)
        return;
    const StateVersion version = *running_;
    if (std::optional<ScanResult> result = readRun()) {
        result->tick = version.tick;
        result->worldOrigin = version.worldOrigin;
        if (callbacks_.onFinished)
            callbacks_.onFinished(*result);
        completed_ = version;
        result_ = *result;
        isResultNew_ = true;
    } else {
        isRequested_ = true;
    }
    running_.reset();
}

void TileScan::advance(const FireSim& sim) {
    if (running_ && isRunFinished() && (!callbacks_.canFinish || callbacks_.canFinish()))
        collect();
    if (isRequested_ && !running_ && canStartRun())
        start(sim, false);
}

void TileScan::finishRun() {
    if (!running_)
        return;
    waitForRun();
    collect();
}

ScanResult TileScan::update(const FireSim& sim) {
    requireCompatible(getImpl(sim));
    getImpl(sim).getSynchronizedReader();
    finishRun();
    start(sim, true);
    finishRun();
    isResultNew_ = false;
    return result_;
}

void TileScan::request(const FireSim& sim) {
    requireCompatible(getImpl(sim));
    isRequested_ = true;
    advance(sim);
}

std::optional<ScanResult> TileScan::poll(const FireSim& sim) {
    requireCompatible(getImpl(sim));
    advance(sim);
    return std::exchange(isResultNew_, false) ? std::optional(result_) : std::nullopt;
}

} // namespace wildfire::fire
