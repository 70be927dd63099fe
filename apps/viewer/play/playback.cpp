#include "viewer/play/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wildfire::viewer {

void Playback::setPaused(bool isPaused) {
    isPaused_ = isPaused;
    showsWholeTick_ = showsWholeTick_ || isPaused;
}

void Playback::step() {
    setPaused(true);
    ++steps_;
}

void Playback::setSpeed(int speed) {
    constexpr double kMaxCatchUpSeconds = 0.5;
    speed_ = std::clamp(speed, 0, static_cast<int>(kSpeeds.size()) - 1);
    const double rate = kSpeeds[speed_];
    cadence_.setSettings({.ticksPerSecond = rate,
                          .maxCatchUp = static_cast<int>(std::ceil(rate * kMaxCatchUpSeconds))});
}

void Playback::setNearestSpeed(int ticksPerSecond) {
    const int* nearest = &*std::ranges::min_element(
        kSpeeds, {}, [&](int rate) { return std::abs(rate - ticksPerSecond); });
    setSpeed(static_cast<int>(nearest - kSpeeds.data()));
}

int Playback::advance(double seconds) {
    const int due = cadence_.advance(isPaused_ ? 0 : seconds);
    if (due > 0)
        showsWholeTick_ = false;
    return due + std::exchange(steps_, 0);
}

float Playback::blend() const {
    return showsWholeTick_ ? 1 : static_cast<float>(cadence_.fraction());
}

} // namespace wildfire::viewer
