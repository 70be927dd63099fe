// The benchmark: times Wildfire's kernels, a naive baseline and the device's lower bound (the
// floor), interleaved.
#pragma once

#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/grid.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wildfire::bench {

/// One row of the benchmark.
struct Case {
    std::string solver;
    std::string workload;
    Size size;
};

/// Filters; an absent one matches all rows. The groups "calls" and "api" need `solver` or
/// `workload`.
struct Selection {
    std::optional<std::string> solver = {};
    std::optional<std::string> workload = {};
    std::optional<Size> size = {};
};

/// How ticks are paced: a wait after each, or many queued and one wait.
enum class Pacing { Latency, Throughput };

/// Times are medians for one tick, in microseconds.
struct Result {
    Case row;
    double microseconds = 0; ///< The workload's primary metric: host time or GPU time.
    std::optional<double> baselineMicroseconds = {};
    std::optional<double> floorMicroseconds = {};
    double hostMicroseconds = 0; ///< The whole tick, on the host's clock.
    std::optional<double> gpuMicroseconds = {};
    std::optional<double> deltasPerTick = {};
    double bytesPerCell = 0; ///< Device memory, deltas aside.
    Digest digest;           ///< Of the state at the end; the same on every device.
    std::optional<std::uint64_t> fileBytes = {}; ///< Of the save, in a row that times one.

    /// Host plus device memory of the row's data, and of its floor's.
    std::optional<std::uint64_t> memoryBytes = {};
    std::optional<std::uint64_t> floorMemoryBytes = {};

    /// The 99th percentiles of the tick and of the floor, in a row that times a steady state.
    std::optional<double> p99Microseconds = {};
    std::optional<double> floorP99Microseconds = {};
};

/// The rows to run on a device. A workload and a size together give exactly one. Throws
/// InvalidArgument, listing the choices, for an unknown solver or workload.
std::vector<Case> selectCases(const Selection& selection, const DeviceInfo& device);

Result run(const Device& device, const Case& row, Pacing pacing);

/// The workload that starts the running program again, as `first-tick SIZE` with device options.
inline constexpr const char* kProcessStartWorkload = "process-start";

/// The work of that child process: runs the first tick of a fire, and returns the text to print.
std::string reportFirstTick(const DeviceSettings& settings, Size size);

} // namespace wildfire::bench
