#pragma once

#include "fire/cpu/kernels.hpp"

namespace wildfire::fire {

class CpuStateReader final : public StateReader {
public:
    CpuStateReader(const CpuStorage& storage, cpu::ThreadPool& threadPool,
                   const CpuKernels& kernels)
        : storage_(storage), threadPool_(threadPool), kernels_(kernels) {}

    void read(const TickState& state, std::span<FireBox> boxes) override;
    void query(const TickState& state, std::span<const std::uint32_t> indices,
               std::span<FireSample> samples) override;
    StateSummary summarise(const TickState& state) override;
    void sumTileDigests(const TickState& state, std::span<DigestSums> sums) override;
    std::uint64_t getBufferBytes() const override {
        return getCapacityBytes(tileSummaries_, staleTiles_);
    }

private:
    /// Adds the summaries of `staleTiles_`, times `sign`, to the sums.
    void addStaleTiles(int sign);

    const CpuStorage& storage_;
    cpu::ThreadPool& threadPool_;
    const CpuKernels& kernels_;

    std::vector<TileSummary> tileSummaries_; ///< As the tiles are stored.
    DigestSums digest_ = {};                 ///< These two are the sums of `tileSummaries_`.
    Counters counters_ = {};
    SummaryVersion summarised_;
    std::vector<uint> staleTiles_;
};

} // namespace wildfire::fire
