#pragma once

#include <wildfire/device.hpp>

#include <memory>

namespace wildfire::bench {

/// The latency of a minimal submission with a readback: the lower bound for any tick. On the CPU
/// back end, that of an empty parallel loop.
class SubmitFloor {
public:
    explicit SubmitFloor(const Device& device) : SubmitFloor(device, device.info().backend) {}

    /// `backend` is that of the solver. A forest's is Vulkan on every device.
    SubmitFloor(const Device& device, Backend backend);
    ~SubmitFloor();

    /// Records a counter clear, a one-group dispatch and a 16-byte readback, `repeats` times with
    /// barriers between, then submits and waits. Returns the microseconds for each.
    double time(int repeats = 1);

private:
    struct GpuSubmission;

    Device device_;
    std::unique_ptr<GpuSubmission> submission_; ///< Null on the CPU back end.
};

} // namespace wildfire::bench
