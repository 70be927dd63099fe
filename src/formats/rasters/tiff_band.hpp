#pragma once

#include "formats/rasters/tiff_file.hpp"

#include <optional>

namespace wildfire::formats {

/// The samples of one band of the current image, row by row in the file's order. `band` counts from
/// 0. Samples equal to `noData` are NaN. Throws BadFile.
std::vector<float> decodeTiffBand(const TiffFile& file, int band, std::optional<double> noData);

} // namespace wildfire::formats
