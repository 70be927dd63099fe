#include <wildfire/cadence.hpp>

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire {
namespace {

constexpr double kFastestRate = 1e6;

/// A tick may fall due this much of a tick early, and the next then repays it. Without it, sixty
/// rounded sixtieths of a second could come to just under one tick.
constexpr double kSlack = 1e-3;

/// Keeps the count of an absurdly long frame within the integers that a double holds.
constexpr double kMaxTicksInFrame = 1e12;

} // namespace

Cadence::Cadence(const CadenceSettings& settings) {
    setSettings(settings);
}

void Cadence::setSettings(const CadenceSettings& settings) {
    const double rate = settings.ticksPerSecond;
    if (std::isnan(rate) || rate <= 0 || rate > kFastestRate)
        fail(ErrorCode::InvalidArgument, "ticksPerSecond is {}; it must be above 0 and at most {}",
             rate, kFastestRate);
    requireRange("maxCatchUp", settings.maxCatchUp, 1, std::numeric_limits<int>::max());
    settings_ = settings;
}

int Cadence::advance(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0)
        fail(ErrorCode::InvalidArgument, "a frame took {} seconds; it must be finite and 0 or more",
             seconds);
    progress_ += std::min(seconds * settings_.ticksPerSecond, kMaxTicksInFrame);
    const double due = std::max(std::floor(progress_ + kSlack), 0.0);
    progress_ -= due;
    const double granted = std::min<double>(due, settings_.maxCatchUp);
    dropped_ += static_cast<std::uint64_t>(due - granted);
    return static_cast<int>(granted);
}

double Cadence::fraction() const {
    return std::max(progress_, 0.0);
}

} // namespace wildfire
