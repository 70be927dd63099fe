#pragma once

#include "cpu/thread_pool.hpp"
#include "fire/gpu/probe.hpp"
#include "runtime/capacity.hpp"

namespace wildfire::fire {

class GpuStateReader final : public StateReader {
public:
    GpuStateReader(const GpuStorage& storage, cpu::ThreadPool& threadPool)
        : storage_(storage),
          threadPool_(threadPool),
          probe_(storage),
          commands_(*storage.context) {}

    void read(const TickState& state, std::span<FireBox> boxes) override;
    void query(const TickState& state, std::span<const std::uint32_t> indices,
               std::span<FireSample> samples) override;
    StateSummary summarise(const TickState& state) override {
        return probe_.summarise(commands_, state);
    }
    void sumTileDigests(const TickState& state, std::span<DigestSums> sums) override;

    std::uint64_t getBufferBytes() const override {
        return staging_.size() + readList_.size() + getCapacityBytes(reads_, targets_) +
               probe_.getSampleBufferBytes() + probe_.getTileSums().size();
    }

private:
    template <typename Value>
    void addReads(const TickState& state, const Box& box, uint valueKind, std::span<Value> values);

    /// Runs `reads_`, copies their results to `targets_`, and clears both.
    void flushReads(const TickState& state);

    const GpuStorage& storage_;
    cpu::ThreadPool& threadPool_;
    Probe probe_;
    std::vector<BoxRead> reads_;                ///< Their words are consecutive in `staging_`.
    std::vector<std::span<std::byte>> targets_; ///< For each of `reads_`.
    gpu::Buffer readList_;                      ///< A copy of `reads_`.
    gpu::Buffer staging_;
    bool hasReadGrid_ = false;
    gpu::Commands commands_;
};

} // namespace wildfire::fire
