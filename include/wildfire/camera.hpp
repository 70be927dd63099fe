// An orbit camera. Space has the grid's axes: x east, y north and z up. One unit is one cell, and
// the cell (x, y, z) fills the cube from that point to (x + 1, y + 1, z + 1).
#pragma once

#include <wildfire/image.hpp>

#include <optional>

namespace wildfire {

struct Vector3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vector3&) const = default;
};

/// An axis-aligned box.
struct Bounds {
    Vector3 minCorner;
    Vector3 maxCorner;

    bool operator==(const Bounds&) const = default;
};

struct Ray {
    Vector3 origin;
    Vector3 direction; ///< Of length 1.
};

/// A position in pixels from an image's top left corner. The first pixel's centre is (0.5, 0.5).
struct ScreenPoint {
    float x = 0;
    float y = 0;
};

/// A viewing direction and zoom, independent of the subject. Angles are in degrees.
struct Viewpoint {
    float azimuth = 205;  ///< The camera's compass bearing from its subject: 180 looks north.
    float elevation = 27; ///< -90 to 90; 90 looks straight down.
    float zoom = 1; ///< 0.01 to 100; at 1 the subject just fits, and at 2 it is twice as near.

    bool operator==(const Viewpoint&) const = default;
};

struct Camera {
    Vector3 target;                          ///< The point at the centre of the image.
    float azimuth = Viewpoint{}.azimuth;     ///< As in Viewpoint.
    float elevation = Viewpoint{}.elevation; ///< As in Viewpoint.
    float distance = 100;                    ///< From the target; 0.01 to 1,000,000.
    float fieldOfView = 32;                  ///< Degrees from top to bottom; 1 to 150.

    Vector3 eye() const;
    Ray rayThrough(ScreenPoint point, Resolution resolution) const;

    /// Returns nothing for a point behind the camera. The result may lie outside the image.
    std::optional<ScreenPoint> project(Vector3 point, Resolution resolution) const;

    /// Interactive controls. Each clamps its result, so that the camera stays valid.
    void orbit(float azimuthDegrees, float elevationDegrees);
    void zoom(float factor);

    /// Moves the target horizontally, so that the ground follows a drag of (`right`, `down`)
    /// pixels.
    void pan(float right, float down, Resolution resolution);

    bool operator==(const Camera&) const = default;
};

/// Each throws if a value is out of range or not a number.
void validate(const Viewpoint& viewpoint);
void validate(const Camera& camera);

/// Returns the camera that fits `subject` into an image of `resolution`.
Camera frame(const Bounds& subject, Resolution resolution, const Viewpoint& viewpoint = {});

/// Smooths a changing subject's bounds over time, for a video.
class SteadyFraming {
public:
    /// Advances by `ticks`. The first call returns `subject` without smoothing.
    Bounds follow(const Bounds& subject, float ticks);

private:
    std::optional<Bounds> intermediate_;
    Bounds smoothed_;
};

} // namespace wildfire
