// The key directory of a GeoTIFF: a header and then one entry for each key, of four shorts each.
#pragma once

#include <wildfire/raster.hpp>

namespace wildfire::formats {

enum GeoTag : std::uint16_t {
    PixelScaleTag = 33550,
    TiepointTag = 33922,
    TransformationTag = 34264,
    KeyDirectoryTag = 34735,
    KeyDoublesTag = 34736,
    KeyTextTag = 34737,
    GdalMetadataTag = 42112,
    GdalNoDataTag = 42113,
};

/// Precedes well-known text in a citation key, for a coordinate system that has no other keys.
inline constexpr std::string_view kEsriCitationPrefix = "ESRI PE String = ";

/// The coordinate system that `keys` describe, as Esri's well-known text. Empty if they describe
/// none that PROJ knows.
std::string convertGeoKeysToWkt(const GeoKeys& keys);

} // namespace wildfire::formats
