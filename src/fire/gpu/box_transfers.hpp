#pragma once

#include "fire/gpu/tile_commands.hpp"

namespace wildfire::fire {

/// The window moves and box writes of a submission's ticks, and the buffers that carry their
/// values.
class BoxTransfers {
public:
    explicit BoxTransfers(const GpuStorage& storage) : storage_(storage) {}

    /// Uploads the values of the plans' box writes.
    void prepare(std::span<const TickPlan> plans);

    /// Reads what departs, and wakes every tile that recordWrites changes. Each of these two ends
    /// with a barrier, unless it records nothing.
    void recordReadsAndWakes(gpu::Commands& commands, const TickPlan& plan,
                             std::size_t tickIndex) const;
    void recordWrites(gpu::Commands& commands, const TickPlan& plan, std::size_t tickIndex) const;

    /// Fills `move.departed`, once the tick has finished.
    void readDeparted(MovePlan& move, std::size_t tickIndex) const;

    std::uint64_t getBytes() const {
        return upload_.size() + readback_.size() + getCapacityBytes(offsets_);
    }

private:
    /// Where a tick's values start in each buffer.
    struct Offsets {
        std::uint64_t upload = 0;
        std::uint64_t departed = 0;
    };

    const GpuStorage& storage_;
    std::vector<Offsets> offsets_;
    gpu::Buffer upload_;
    gpu::Buffer readback_;
};

} // namespace wildfire::fire
