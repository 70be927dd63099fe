// Recognises the conventional no-data values that a raster does not declare.
#pragma once

#include <wildfire/raster.hpp>

namespace wildfire::formats {

/// What the writers store for a square without data.
inline constexpr int kWrittenNoData = -9999;

/// For the values of an `.asc` or a TIFF. Replaces the conventional voids with NaN.
void clearVoids(std::vector<float>& values);

/// For 16-bit samples that were decoded as unsigned. Converts them if they are two's complement,
/// replaces voids with NaN, and adds a notice for each change.
void interpret16BitSamples(Raster& raster);

} // namespace wildfire::formats
