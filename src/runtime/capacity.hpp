// Measuring and releasing the storage that solvers reuse from tick to tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace wildfire {

/// The heap bytes of these vectors, not counting what their elements own.
template <typename... Vectors>
std::uint64_t getCapacityBytes(const Vectors&... vectors) {
    return (std::uint64_t{0} + ... + (vectors.capacity() * sizeof(typename Vectors::value_type)));
}

/// The bytes of the elements that these vectors or spans hold.
template <typename... Ranges>
std::uint64_t getSizeBytes(const Ranges&... ranges) {
    return (std::uint64_t{0} + ... + (ranges.size() * sizeof(typename Ranges::value_type)));
}

/// Empties these vectors and frees their storage.
template <typename... Vectors>
void releaseStorage(Vectors&... vectors) {
    (Vectors().swap(vectors), ...);
}

/// Frees the capacity that these vectors do not use.
template <typename... Vectors>
void shrinkStorage(Vectors&... vectors) {
    (vectors.shrink_to_fit(), ...);
}

/// Decides when reused storage is released: once the load has stayed below a quarter of its peak
/// for kQuietTickCount ticks. A steady load, or one that recurs sooner, keeps its storage.
class ShrinkPolicy {
public:
    static constexpr std::uint64_t kQuietTickCount = 128;

    /// A smaller peak is not worth releasing.
    static constexpr std::uint64_t kMinPeakBytes = std::uint64_t{256} << 10U;

    /// An estimate of the bookkeeping of one tick in flight, for callers to add to their load.
    static constexpr std::uint64_t kBytesPerTick = 1024;

    /// `loadBytes` is proportional to the storage that some work needs.
    void recordLoad(std::uint64_t loadBytes) {
        peakBytes_ = std::max(peakBytes_, loadBytes);
        isBusy_ = isBusy_ || loadBytes >= peakBytes_ / 4;
    }

    /// Counts ticks, after their load has been recorded. Returns true, once for each burst, when
    /// the storage should be released.
    bool advanceTicks(std::uint64_t tickCount) {
        quietTickCount_ = std::exchange(isBusy_, false) ? 0 : quietTickCount_ + tickCount;
        const bool isDue = peakBytes_ >= kMinPeakBytes && quietTickCount_ >= kQuietTickCount;
        if (isDue)
            *this = {};
        return isDue;
    }

private:
    std::uint64_t peakBytes_ = 0;
    std::uint64_t quietTickCount_ = 0;
    bool isBusy_ = false; ///< A load near the peak was recorded since the last advanceTicks.
};

} // namespace wildfire
