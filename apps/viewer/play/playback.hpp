#pragma once

#include <wildfire/cadence.hpp>

#include <array>

namespace wildfire::viewer {

/// Pause, single-step and speed control: converts elapsed time to tick counts.
class Playback {
public:
    /// In ticks a second.
    static constexpr std::array kSpeeds = {1, 2, 5, 10, 20, 30, 60, 120, 240, 480, 960};

    Playback() { setSpeed(speed_); }

    bool isPaused() const { return isPaused_; }
    bool isStopped() const { return isPaused_ && steps_ == 0; }
    void setPaused(bool isPaused);

    /// Pauses, and requests one tick.
    void step();

    /// An index into kSpeeds. setSpeed() clamps it.
    int speed() const { return speed_; }
    void setSpeed(int speed);
    void setNearestSpeed(int ticksPerSecond);

    /// Returns the number of ticks that are due after `seconds` more.
    int advance(double seconds);

    /// The value for RenderOptions::blend. It never decreases within a tick.
    float blend() const;

private:
    Cadence cadence_;
    int speed_ = 3;
    int steps_ = 0;
    bool isPaused_ = false;
    bool showsWholeTick_ = true;
};

} // namespace wildfire::viewer
