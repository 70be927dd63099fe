#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace wildfire::test {

/// Polls `condition` until it is true. The timeout only turns a hang into a failure.
inline bool waitUntil(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 200s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

} // namespace wildfire::test
