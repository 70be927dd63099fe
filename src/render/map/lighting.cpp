#include "render/map/lighting.hpp"

namespace wildfire::render {
namespace {

constexpr float kShadowFall = 1.25F;  ///< Height that a shadow loses over a diagonal step.
constexpr float kHillEmphasis = 2.2F; ///< Exaggerates gentle slopes to make them visible.
constexpr int kHillSmoothing = 2;     ///< Blur radius in columns; removes a hillside's steps.
constexpr float kSteepestProp = 1.2F; ///< Maximum slope for shading a crown or roof.

float getSunIntensity(float riseEast, float riseNorth) {
    constexpr float kSunAcross = 1.1F / kShadowFall;
    const float facing = 1 + (riseEast - riseNorth) * kSunAcross;
    return std::max(facing / std::sqrt(1 + riseEast * riseEast + riseNorth * riseNorth), 0.1F);
}

/// The slope of a crown or roof along one axis.
float getPropSlope(const MapColumn& before, const MapColumn& column, const MapColumn& after) {
    // A roof ends at its eaves, while a crown curves down at its edge.
    const auto getHeight = [&](const MapColumn& other) {
        const bool isRoofEdge = column.kind == MaterialKind::Building &&
                                (other.kind != column.kind || other.material != column.material);
        return isRoofEdge ? column.height : other.height;
    };
    return std::clamp((getHeight(after) - getHeight(before)) / 2, -kSteepestProp, kSteepestProp);
}

} // namespace

Array2d<float> computeSlopeLighting(const Array2d<MapColumn>& columns) {
    const Array2d<float> hills =
        blur(columns.transform([&](int x, int y) { return columns.at(x, y).groundHeight; }),
             kHillSmoothing);
    return columns.transform([&](int x, int y) {
        const MapColumn& column = columns.at(x, y);
        if (column.kind == MaterialKind::Water || column.kind == MaterialKind::Air)
            return 1.0F;
        const auto rise = [](float before, float after) {
            return std::clamp((after - before) / 2 * kHillEmphasis, -0.6F, 0.6F);
        };
        const float onHill =
            getSunIntensity(rise(hills.atClamped(x - 1, y), hills.atClamped(x + 1, y)),
                            rise(hills.atClamped(x, y - 1), hills.atClamped(x, y + 1)));
        if (!isStanding(column.kind))
            return onHill;
        const float onProp = getSunIntensity(
            getPropSlope(columns.atClamped(x - 1, y), column, columns.atClamped(x + 1, y)),
            getPropSlope(columns.atClamped(x, y - 1), column, columns.atClamped(x, y + 1)));
        // Trees take their hillside's shade, or a closed canopy would hide the relief.
        const bool isTree =
            column.kind == MaterialKind::Trunk || column.kind == MaterialKind::Foliage;
        return isTree ? onProp * onHill : onProp;
    });
}

Array2d<float> computeShadowHeights(const Array2d<MapColumn>& columns) {
    Array2d<float> shadows(columns.width(), columns.height());
    for (int y = columns.height() - 2; y >= 0; --y) {
        for (int x = 1; x < columns.width(); ++x) {
            const float caster =
                std::max(columns.at(x - 1, y + 1).height, shadows.at(x - 1, y + 1));
            shadows.at(x, y) = caster - kShadowFall;
        }
    }
    return shadows;
}

Array2d<float> computeMeanHeights(const Array2d<MapColumn>& columns) {
    return blur(columns.transform([&](int x, int y) { return columns.at(x, y).height; }), 1);
}

} // namespace wildfire::render
