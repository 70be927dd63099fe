#pragma once

#include "water/floater_shape.hpp"

namespace wildfire::water {

/// The parameter interval in which a line is inside a solid.
struct LineInterval {
    double enter = 0;
    double leave = 0;

    bool isEmpty() const { return enter > leave; }
};

/// A convex solid, prepared for line intersection tests.
class SolidCollider {
public:
    explicit SolidCollider(const WaterSolid& solid);

    /// Intersects the infinite line start + t * step, and returns the interval of t.
    LineInterval intersectLine(Vector3 start, Vector3 step) const;

private:
    struct Face {
        Vector3 normal;
        float offset = 0;
    };

    Part part_;
    Matrix inverseAxes_; ///< Transposed.
    std::vector<Face> faces_;
};

} // namespace wildfire::water
