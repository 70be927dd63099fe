#pragma once

#include "cli/console.hpp"

#include <chrono>
#include <cstdint>

namespace wildfire::cli {

/// A bar on the console's status line, with the time left.
class Progress {
public:
    /// `unit` is what is counted, such as "tick".
    Progress(Console& console, const char* unit, std::uint64_t total)
        : console_(console), unit_(unit), total_(total) {}

    /// Whether it is time to draw again. Ticks come far faster than a terminal can show them.
    bool isDue() const { return Clock::now() >= nextDraw_; }

    void draw(std::uint64_t done, std::string_view detail = {});

    double elapsedMicroseconds() const;

private:
    using Clock = std::chrono::steady_clock;

    Console& console_;
    const char* unit_;
    std::uint64_t total_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point nextDraw_ = start_;
};

} // namespace wildfire::cli
