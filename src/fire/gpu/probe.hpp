#pragma once

#include "fire/gpu/storage.hpp"
#include "fire/state_reader.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::fire {

/// Reads samples and a summary of the state into mapped memory. Samples have a slot for each tick
/// of a submission. The results are valid once the commands have finished.
class Probe {
public:
    explicit Probe(const GpuStorage& storage) : storage_(storage) {}

    void prepareSamples(std::span<const std::uint32_t> indices, std::size_t slots);
    /// `offset` is added to each position. A cell outside the grid reads as zero.
    void recordSamples(gpu::Commands& commands, const TickState& state, std::size_t slot,
                       Position offset = {}) const;
    std::span<const FireSample> samples(std::size_t slot) const;

    /// Records commands, and waits for them. It reads only the tiles that have changed since the
    /// last call.
    StateSummary summarise(gpu::Commands& commands, const TickState& state);

    /// The kTileSumCount tables of the last summary, in the order of the grid's tiles.
    const gpu::Buffer& getTileSums() const { return tileSums_; }

    std::uint64_t getSampleBufferBytes() const { return indices_.size() + samples_.size(); }

    /// Only while none of its commands is running.
    void releaseSampleBuffers() {
        indices_ = {};
        samples_ = {};
    }

private:
    void recordDispatch(gpu::Commands& commands, const gpu::Kernel& kernel, std::uint64_t step,
                        std::span<const gpu::BufferRange> extraBuffers,
                        const ProbeConstants& constants, uint groupCount) const;
    StateSummary readSummary() const;

    const GpuStorage& storage_;
    std::size_t sampleCount_ = 0;
    gpu::Buffer indices_;
    gpu::Buffer samples_;
    gpu::Buffer sums_; ///< The summary's atomics accumulate in device-local memory.
    gpu::Buffer summary_;
    gpu::Buffer tileSums_;
    SummaryVersion summarised_; ///< Of `tileSums_`.
};

} // namespace wildfire::fire
