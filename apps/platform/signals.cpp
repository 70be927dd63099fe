#include "platform/signals.hpp"

#include "platform/internal.hpp"

#include <atomic>
#include <chrono>

namespace wildfire::platform {
namespace {

std::atomic<int> firstSignal = 0;
std::atomic<std::chrono::steady_clock::time_point> firstSignalTime;

} // namespace

bool recordInterrupt(int signal) {
    // One request can arrive as two signals: timeout(1) signals both the process and its group.
    constexpr std::chrono::milliseconds kDebounceInterval(500);
    const auto now = std::chrono::steady_clock::now();
    if (firstSignal != 0)
        return now - firstSignalTime.load() < kDebounceInterval;
    firstSignalTime = now;
    firstSignal = signal;
    return true;
}

std::optional<int> getInterruptSignal() {
    return firstSignal == 0 ? std::nullopt : std::optional(firstSignal.load());
}

} // namespace wildfire::platform
