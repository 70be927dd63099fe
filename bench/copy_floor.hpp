#pragma once

#include <wildfire/device.hpp>

#include <memory>

namespace wildfire::bench {

/// The time for a device to copy `bytes`: the lower bound for a bandwidth-limited kernel.
class CopyFloor {
public:
    CopyFloor(const Device& device, std::uint64_t bytes);
    ~CopyFloor();

    /// The device's microseconds for each of `repeats` copies, by the faster of two methods: a
    /// kernel or a transfer command on Vulkan, and memcpy on one thread or on all on the CPU.
    double time(int repeats);

    /// Keeps a GPU busy until its driver has raised the clock, which it lowers while the host
    /// spends seconds on making a large field.
    void warmUpGpuClock();

private:
    class CpuCopy;
    class GpuCopy;

    Device device_;
    std::unique_ptr<CpuCopy> cpuCopy_; ///< Exactly one of the two is set.
    std::unique_ptr<GpuCopy> gpuCopy_;
};

} // namespace wildfire::bench
