#pragma once

#include "water/cpu/cpu_ripple_state.hpp"

namespace wildfire::water {

/// Saves as a job of the state's queue. A restore waits for that queue.
class CpuRippleCheckpoint final : public RippleCheckpoint, private cpu::Job {
public:
    explicit CpuRippleCheckpoint(CpuRippleState& state) : state_(state) {}
    ~CpuRippleCheckpoint() override { state_.queue.wait(*this); }
    CpuRippleCheckpoint(const CpuRippleCheckpoint&) = delete;
    CpuRippleCheckpoint& operator=(const CpuRippleCheckpoint&) = delete;

    void save(const CheckpointExtent& extent) override;
    void restore(std::span<const CellSpan> cleared) override;
    bool isFinished() override { return state_.queue.poll(*this); }
    std::uint64_t getMemoryBytes() const override;

private:
    void run() override;

    /// Calls `visit(words, savedWords, count)` for each word array of each span of the extent.
    template <typename Visit>
    void forEachRange(const Visit& visit);

    CpuRippleState& state_;
    CheckpointExtent extent_;
    std::vector<std::int32_t> words_;
    std::vector<std::uint32_t> lastActiveTicks_;
};

} // namespace wildfire::water
