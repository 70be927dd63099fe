#pragma once

#include "fire/cpu/backend.hpp"
#include "fire/visual/cpu/kernels.hpp"
#include "fire/visual/tile_scan.hpp"

namespace wildfire::fire {

/// Consecutive tiles of a run's list.
struct TileChunk {
    const CpuVisualKernels& kernels;
    const CpuStorage& storage;
    const RuleConstants& constants;
    std::span<const uint> tiles;
    std::size_t firstEntry = 0; ///< In the list.
};

/// A run is a job in the solver's queue.
class CpuTileScan final : public TileScan, private cpu::Job {
public:
    /// Called on any thread, and concurrently. It must not throw.
    using Kernel = std::function<void(const TileChunk&)>;

    CpuTileScan(const FireSim& sim, Kernel kernel, Callbacks callbacks);
    ~CpuTileScan() override;

private:
    bool isOnSameDevice(const Solver& solver) const override;
    void startRun(const FireSim& sim, std::optional<std::uint64_t> sinceStep,
                  bool isBlocking) override;
    bool isRunFinished() override;
    void waitForRun() override;
    std::optional<ScanResult> readRun() override;
    void run() override;

    /// That of the last run. Null if its solver has been destroyed, which drops the job.
    cpu::JobQueue* findJobQueue() const;

    std::shared_ptr<cpu::Context> context_;
    Kernel kernel_;
    std::weak_ptr<Solver> solver_;

    const CpuStorage* storage_ = nullptr;
    RuleConstants constants_;
    std::uint64_t recentStepCount_ = 0;
    bool areTilesListed_ = false;
    std::vector<uint> tiles_;
};

} // namespace wildfire::fire
