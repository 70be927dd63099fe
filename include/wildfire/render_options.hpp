// Rendering options common to all solvers. docs/rendering.md is the guide.
#pragma once

#include <wildfire/camera.hpp>
#include <wildfire/image.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wildfire {

enum class Quality {
    Draft,  ///< Coarse volumes, and no reflections or distant sparks, for a slow device.
    Normal, ///< One ray a pixel, with smoothed edges.
    High,   ///< Four rays a pixel.
    Best,   ///< Sixteen.
};

/// The elevation sets the sky and light colours: 50 is day, 12 evening, and -10 a moonlit night.
struct Sun {
    float azimuth = 290;  ///< Its compass bearing, in degrees: 270 is west.
    float elevation = 12; ///< -90 to 90 degrees.

    bool operator==(const Sun&) const = default;
};

enum class MarkerShape { Box, Capsule };

/// A host object, such as a creature. It is lit and occluded like the rest of the scene.
struct Marker {
    Vector3 foot;                      ///< The centre of its base.
    Vector3 size = {0.6F, 0.6F, 1.0F}; ///< A capsule's diameter is the smallest side.
    Pixel colour = {255, 255, 255};
    MarkerShape shape = MarkerShape::Capsule;
};

/// The value shown in false colour instead of the materials. An overlay hides flames and smoke.
/// Temperature is for sand, and the others are for a fire grid.
enum class Overlay { None, Heat, Fuel, Water, Ash, Contamination, ActiveTiles, Temperature };

struct RenderOptions {
    static constexpr int kMaxMarkers = 16384;

    Resolution resolution = {1280, 720};
    Quality quality = Quality::Normal;

    /// If unset, the camera frames findAction(), which waits for the solver and reads it back.
    std::optional<Camera> camera = {};

    Sun sun = {};
    float exposure = 0; ///< In stops, -10 to 10.

    /// Interpolates between the state after the previous tick (0) and after the last tick (1).
    float blend = 1;

    /// Animates flames, smoke and ripples, in ticks. If unset, it follows the tick count and
    /// `blend`. A viewer can keep it running while the solver is paused.
    std::optional<double> clock = {};

    Overlay overlay = Overlay::None;
    std::optional<int> layer = {}; ///< Draws this layer of cells alone.
    bool legend = true;            ///< Draws the overlay's key and the layer's index in a corner.

    std::span<const Marker> markers = {};

    /// Spreads a fire's scene update over 3 to 14 frames, by its size, for a slow device. The fire
    /// then lags its solver by up to twice that, and is not interpolated between ticks.
    bool amortizesUpdate = false;
};

/// The key to an overlay, for a host that draws its own.
struct Legend {
    struct Entry {
        std::string label;
        Pixel colour;
    };

    std::string title;
    std::vector<Entry> entries; ///< In ascending order of value. None for Overlay::None.
};

Legend legendOf(Overlay overlay);

} // namespace wildfire
