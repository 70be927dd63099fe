#pragma once

#include "base/format.hpp"
#include "viewer/play/notifier.hpp"

#include <wildfire/image.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace wildfire::viewer {

/// Measures the frame rate over a number of ticks. It starts at the first frame, whose own time
/// includes compiling kernels.
class FrameRateMeter {
public:
    explicit FrameRateMeter(int tickCount) : remainingTicks_(tickCount) {}

    /// Counts a frame that shows `tick`. Returns the result once the ticks have been shown.
    std::optional<std::string> addFrame(std::uint64_t tick, Resolution resolution) {
        if (frameCount_++ == 0)
            start_ = Clock::now();
        else if (tick > lastTick_) // A restart goes back.
            remainingTicks_ -= static_cast<std::int64_t>(tick - lastTick_);
        lastTick_ = tick;
        if (remainingTicks_ > 0)
            return std::nullopt;
        const double seconds = secondsSince(start_);
        return formatText("{} frames in {:.1f} s, {:.1f} a second; the last was {}x{}, at tick {}",
                          frameCount_ - 1, seconds, (frameCount_ - 1) / seconds, resolution.width,
                          resolution.height, tick);
    }

private:
    std::int64_t remainingTicks_;
    std::uint64_t lastTick_ = 0;
    int frameCount_ = 0;
    Clock::time_point start_;
};

} // namespace wildfire::viewer
