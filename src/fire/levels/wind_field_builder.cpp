#include "fire/levels/wind_field_builder.hpp"

#include "base/checks.hpp"
#include "base/integers.hpp"
#include "fire/levels/fuel_grid.hpp"
#include "fire/levels/raster_overlay.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace wildfire::scene {
namespace {

void requireValuesWithin(const Raster& raster, float min, float max, const char* meaning) {
    for (const float value : raster.values) {
        if (value < min || value > max)
            fail(ErrorCode::BadFile, "{}: it has the value {}, but {} must be {} to {}",
                 raster.name, value, meaning, min, max);
    }
}

/// The east and north components, as fractions of full wind.
std::pair<Raster, Raster> convertToComponents(const Raster& speed, const Raster& direction) {
    std::pair components = {speed, speed};
    for (std::size_t square = 0; square < speed.values.size(); ++square) {
        const double strength = std::min(speed.values[square] / kLandscapeFullWind, 1.0F);
        const double bearing = direction.values[square] * std::numbers::pi / 180;
        components.first.values[square] = static_cast<float>(-strength * std::sin(bearing));
        components.second.values[square] = static_cast<float>(-strength * std::cos(bearing));
    }
    return components;
}

/// The rise for each step from `before` over `centre` to `after`, any of which may be NaN.
double computeRise(double before, double centre, double after) {
    for (const double rise : {(after - before) / 2, after - centre, centre - before}) {
        if (!std::isnan(rise))
            return rise;
    }
    return 0;
}

/// Limits its length to 1, and rounds it to the solver's resolution.
Wind normaliseWind(Wind wind) {
    constexpr float kStepCount = 256;
    const float scale = kStepCount / std::max(std::sqrt(wind.x * wind.x + wind.y * wind.y), 1.0F);
    return {std::round(wind.x * scale) / kStepCount, std::round(wind.y * scale) / kStepCount};
}

constexpr int kMaxWindSamplesPerSide = 1024;

} // namespace

WindFieldBuilder::WindFieldBuilder(Level& level)
    : level_(level),
      spacing_(divideRoundingUp(std::max(level.map.grid.width(), level.map.grid.height()),
                                kMaxWindSamplesPerSide)),
      samples_({divideRoundingUp(level.map.grid.width(), spacing_),
                divideRoundingUp(level.map.grid.height(), spacing_), 1}),
      georeference_(level.georeference) {
    if (georeference_) {
        georeference_->cellWidth *= spacing_;
        georeference_->cellHeight *= spacing_;
    }
}

void WindFieldBuilder::addWindRasters(const Raster& speed, const Raster& direction) {
    validate(speed);
    requireSameExtent(direction, speed);
    requireValuesWithin(speed, 0, 120, "a wind speed in m/s");
    requireValuesWithin(direction, -360, 360, "a wind direction in degrees");
    const auto [eastRaster, northRaster] = convertToComponents(speed, direction);
    const std::vector<float> east = overlayRaster(eastRaster, samples_, georeference_);
    const std::vector<float> north = overlayRaster(northRaster, samples_, georeference_);
    winds_.resize(samples_.cellCount());
    double missingCount = 0;
    for (std::size_t sample = 0; sample < winds_.size(); ++sample) {
        if (std::isnan(east[sample]))
            ++missingCount;
        else
            winds_[sample] = {winds_[sample].x + east[sample], winds_[sample].y + north[sample]};
    }

    if (std::ranges::any_of(speed.values, [](float value) { return value > kLandscapeFullWind; }))
        level_.notices.push_back(formatText("the wind speeds of {} above {} m/s count as that",
                                            speed.name, kLandscapeFullWind));
    if (missingCount > 0)
        level_.notices.push_back(
            formatText("the wind rasters have no data for {:.3g}% of it, which is calm",
                       100 * missingCount / samples_.cellCount()));
}

void WindFieldBuilder::addSlopes(const Raster& elevation, SquareSides columnSides,
                                 const std::function<double(double)>& getStrength) {
    const std::vector<float> heights = overlayRaster(elevation, samples_, georeference_);
    const auto getHeight = [&](int x, int y) {
        return samples_.contains(x, y, 0) ? heights[samples_.index(x, y, 0)]
                                          : std::numeric_limits<float>::quiet_NaN();
    };
    winds_.resize(samples_.cellCount());
    for (std::uint32_t sample = 0; sample < winds_.size(); ++sample) {
        const auto [x, y, z] = samples_.position(sample);
        const double east = computeRise(getHeight(x - 1, y), heights[sample], getHeight(x + 1, y)) /
                            (columnSides.width * spacing_);
        const double north =
            computeRise(getHeight(x, y - 1), heights[sample], getHeight(x, y + 1)) /
            (columnSides.height * spacing_);
        const double tangent = std::sqrt(east * east + north * north);
        if (!std::isnormal(tangent))
            continue;
        const double scale = std::min(getStrength(tangent), 1.0) / tangent;
        winds_[sample].x += static_cast<float>(east * scale);
        winds_[sample].y += static_cast<float>(north * scale);
    }
}

WindField WindFieldBuilder::build() const {
    if (winds_.empty())
        return {};
    std::vector<Wind> winds(winds_.size());
    std::ranges::transform(winds_, winds.begin(), normaliseWind);
    return {{samples_.width(), samples_.height(), spacing_}, winds};
}

} // namespace wildfire::scene
