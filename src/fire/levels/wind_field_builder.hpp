#pragma once

#include "fire/levels/square_size.hpp"

#include <wildfire/level.hpp>

#include <functional>

namespace wildfire::scene {

/// Sums the local winds of a landscape, and the winds that are equivalent to its slopes.
class WindFieldBuilder {
public:
    /// `level` has its grid and georeference. It receives notices, and must outlive the builder.
    explicit WindFieldBuilder(Level& level);

    /// See LandscapeSettings::windSpeed. Throws BadFile if the extents differ or a value is out of
    /// range.
    void addWindRasters(const Raster& speed, const Raster& direction);

    /// Adds an uphill wind. `columnSides` are those of the level's columns, in the heights' unit.
    /// `getStrength` converts a slope's tangent to a fraction of full wind.
    void addSlopes(const Raster& elevation, SquareSides columnSides,
                   const std::function<double(double)>& getStrength);

    /// Empty if nothing was added.
    WindField build() const;

private:
    Level& level_;
    int spacing_;
    Grid samples_;
    std::optional<Georeference> georeference_; ///< Of the samples.
    std::vector<Wind> winds_;
};

} // namespace wildfire::scene
