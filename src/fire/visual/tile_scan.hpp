#pragma once

#include "fire/solver.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace wildfire::fire {

struct ScanResult {
    std::uint64_t tick = 0;
    std::optional<Position> worldOrigin = {};
    std::uint32_t tiles = 0;
    std::span<const std::uint32_t> tileIndices = {}; ///< Valid only while onFinished runs.
};

/// Runs a kernel over the tiles that changed since it last ran, one run at a time. Declare it after
/// what the kernel writes, since its destructor waits.
class TileScan {
public:
    struct Callbacks {
        /// Called when a run is found to have finished, before the next one starts.
        std::function<void(const ScanResult&)> onFinished = {};

        /// If it returns false, request() and poll() postpone onFinished.
        std::function<bool()> canFinish = {};
    };

    TileScan(const FireSim& sim, Callbacks callbacks);
    virtual ~TileScan() = default;
    TileScan(const TileScan&) = delete;
    TileScan& operator=(const TileScan&) = delete;

    ScanResult update(const FireSim& sim);
    void request(const FireSim& sim);
    std::optional<ScanResult> poll(const FireSim& sim);
    bool pending() const { return isRequested_ || running_.has_value(); }

    /// Waits for the running run, if any, and calls onFinished.
    void finishRun();

protected:
    /// Identifies the state that a run reads.
    struct StateVersion {
        std::weak_ptr<Solver> solver;
        std::uint64_t tick = 0;
        std::uint64_t step = 0;
        std::optional<Position> worldOrigin = {};
        int ignition = 0;
        int wetIgnition = 0;
    };

    virtual bool isOnSameDevice(const Solver& solver) const = 0;
    virtual bool canStartRun() const { return true; }

    /// Starts a run behind the ticks in flight, over the tiles that changed after `sinceStep`, or
    /// over all if it is empty. If `isBlocking`, the caller is about to wait for it.
    virtual void startRun(const FireSim& sim, std::optional<std::uint64_t> sinceStep,
                          bool isBlocking) = 0;
    virtual bool isRunFinished() = 0;
    virtual void waitForRun() = 0;

    /// The finished run's tiles. Empty if the solver did not reach the run's tick.
    virtual std::optional<ScanResult> readRun() = 0;

private:
    void requireCompatible(const Solver& solver) const;
    void start(const FireSim& sim, bool isBlocking);
    void collect();
    void advance(const FireSim& sim);

    Size size_;
    Callbacks callbacks_;
    bool isRequested_ = false;
    StateVersion completed_;
    std::optional<StateVersion> running_;
    ScanResult result_;
    bool isResultNew_ = false;
};

} // namespace wildfire::fire
