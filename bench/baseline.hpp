#pragma once

#include "gpu/transfer.hpp"

#include <wildfire/device.hpp>
#include <wildfire/fire/cell.hpp>
#include <wildfire/grid.hpp>

#include <array>

namespace wildfire::bench {

/// A naive fire solver; see baseline.comp.
class Baseline {
public:
    struct Times {
        double host = 0;
        std::optional<double> gpu;
    };

    /// Whether the device can bind its buffers. Outputs are the deltas and the visual field.
    static bool fits(const Device& device, const Grid& grid, bool withOutputs);

    Baseline(const Device& device, const Grid& grid, std::uint32_t seed, bool withOutputs,
             std::span<const Cell> cells);

    /// Resets to the initial cells and tick 0.
    void rewind();

    /// Records, submits, waits and reads the deltas. Returns the microseconds for each tick.
    Times run(int ticks);

    std::vector<Cell> cells();
    std::uint32_t deltaCount() const { return deltaCount_; }

private:
    void recordTick();

    Device device_;
    Grid grid_;
    std::uint32_t seed_;
    bool withOutputs_;
    std::uint32_t tick_ = 0;
    std::uint32_t deltaCount_ = 0;

    std::shared_ptr<const gpu::Kernel> kernel_;
    gpu::Buffer start_;
    std::array<gpu::Buffer, 2> cells_;
    gpu::Buffer deltas_;
    gpu::Buffer readback_;
    gpu::Buffer visual_;
    gpu::Transfer transfer_;
    gpu::Commands commands_;
};

} // namespace wildfire::bench
