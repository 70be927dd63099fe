#pragma once

#include "render/common/frame.h"

#include <glm/common.hpp>
#include <glm/ext/vector_double2.hpp>

#include <optional>

namespace wildfire::render {

/// Integrates the wind into an offset of the smoke noise that is continuous when the wind changes.
class SmokeDrift {
public:
    /// `velocity` is in noise cells per tick of `clock`.
    vec2 getOffset(double clock, glm::dvec2 velocity) {
        if (lastClock_ && clock >= *lastClock_)
            offset_ += (lastVelocity_ - velocity) * *lastClock_;
        else
            offset_ = {};
        lastVelocity_ = velocity;
        lastClock_ = clock;
        return glm::mod(velocity * clock + offset_, double{kDriftPeriod});
    }

private:
    glm::dvec2 lastVelocity_ = {};
    glm::dvec2 offset_ = {};
    std::optional<double> lastClock_;
};

} // namespace wildfire::render
