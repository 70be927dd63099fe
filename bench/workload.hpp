// The workload registry, and timing helpers.
#pragma once

#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace wildfire::bench {

/// The `solver` of the rows that time calls other than a tick. They run only if selected by name.
inline constexpr const char* kCallGroup = "calls";
inline constexpr const char* kApiGroup = "api";

struct Workload {
    const char* solver;
    const char* name;
    std::vector<Size> cpuSizes; ///< The default rows without a GPU.
    std::vector<Size> gpuSizes;
    Result (*run)(const Device& device, const Case& row, Pacing pacing);
};

std::vector<Workload> fireWorkloads();
std::vector<Workload> saveWorkloads();
std::vector<Workload> startUpWorkloads();
std::vector<Workload> consequenceWorkloads();
std::vector<Workload> structureWorkloads();
std::vector<Workload> levelWorkloads();
std::vector<Workload> sweepWorkloads();
std::vector<Workload> renderWorkloads();
std::vector<Workload> sandWorkloads();
std::vector<Workload> forestWorkloads();
std::vector<Workload> forestLoadWorkloads();
std::vector<Workload> waterWorkloads();
std::vector<Workload> flowWorkloads();
std::vector<Workload> worldWorkloads();
std::vector<Workload> steadyWorkloads();
std::vector<Workload> callWorkloads();
std::vector<Workload> sandCallWorkloads();
std::vector<Workload> apiWorkloads();

template <typename Work>
double measureMicroseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto elapsed = std::chrono::steady_clock::now() - start;
    return std::chrono::duration<double, std::micro>(elapsed).count();
}

/// Times `create()`, without the destruction of its result.
template <typename Create>
double measureCreation(const Create& create) {
    std::optional<decltype(create())> result;
    const double microseconds = measureMicroseconds([&] { result.emplace(create()); });
    // The address escapes, so that the compiler cannot elide a copy.
    [[maybe_unused]] const void* const volatile sink = &result;
    return microseconds;
}

/// Reads each delta as a host would, in a way that the compiler cannot skip.
template <typename Deltas, typename Read>
void readAll(const Deltas& deltas, const Read& read) {
    std::uint32_t sum = 0;
    for (const auto& delta : deltas)
        sum += read(delta);
    [[maybe_unused]] const volatile std::uint32_t sink = sum;
}

/// Times, in microseconds.
class Samples {
public:
    void add(std::optional<double> time) {
        if (time)
            times_.push_back(*time);
    }

    /// Both return nullopt if there are no samples.
    std::optional<double> median() const { return percentile(50); }

    /// The smallest sample that more than `percent` of the samples do not exceed.
    std::optional<double> percentile(std::size_t percent) const {
        if (times_.empty())
            return std::nullopt;
        std::vector<double> sorted = times_;
        std::ranges::sort(sorted);
        return sorted[sorted.size() * percent / 100];
    }

private:
    std::vector<double> times_;
};

} // namespace wildfire::bench
