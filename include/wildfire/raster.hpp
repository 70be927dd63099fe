// 2D rasters, such as heightmaps, and their file formats. Link wildfire::import.
#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/grid.hpp>
#include <wildfire/import.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wildfire {

/// The three key tags of a GeoTIFF, which describe its coordinate system.
struct GeoKeys {
    std::vector<std::uint16_t> directory = {};
    std::vector<double> doubles = {};
    std::string text = {};

    bool operator==(const GeoKeys&) const = default;
};

/// A raster's position and cell size, in its source's coordinate system.
struct Georeference {
    double west = 0; ///< The outer corner of the south-west cell.
    double south = 0;
    double cellWidth = 1;
    double cellHeight = 1;
    std::string wkt = {}; ///< The coordinate system as the text of a `.prj`; empty if unknown.
    GeoKeys geoKeys = {}; ///< Of a GeoTIFF source. writeGeoTiff prefers them to `wkt`.

    bool operator==(const Georeference&) const = default;
};

struct Raster {
    static constexpr std::uint64_t kMaxValues = std::uint64_t{8193} * 8193;

    std::string name; ///< Of its file, for messages.
    int width = 0;
    int height = 0;
    std::vector<float> values = {}; ///< At x + y * width, the south row first. NaN is no data.
    std::optional<Georeference> georeference = {};
    std::vector<std::string> notices = {}; ///< The reader's warnings, one sentence each.

    float at(int x, int y) const { return values[x + static_cast<std::size_t>(y) * width]; }
};

/// Throws InvalidArgument unless both sides are in range and `values` has width * height elements.
void validate(const Raster& raster);

/// How the pixels of a PNG hold heights.
enum class HeightEncoding {
    Gray,      ///< Brightness: up to 65,535 with 16 bits a channel, and 255 with fewer.
    Terrarium, ///< Metres: 256 R + G + B / 256 - 32,768.
    Mapbox,    ///< Metres: (65,536 R + 256 G + B) / 10 - 10,000.
};

/// `name` is "gray", "terrarium" or "mapbox". Throws InvalidArgument.
HeightEncoding parseHeightEncoding(std::string_view name);

/// A PNG of any kind, north up. A fully transparent pixel has no data.
Raster decodeHeightmap(const Source& source, HeightEncoding encoding);

/// The same, with the encoding detected. Throws BadFile for a colour image that is neither a
/// Terrain-RGB tile nor a ramp from dark to light.
Raster readHeightmap(const Source& source);

struct RawHeightmapSettings {
    std::optional<int> width = {}; ///< If absent, the map must be square.
    bool isBigEndian = false;      ///< If false, the byte order is detected.
    bool allows8Bit = false;       ///< Without `width`, also accepts a square of 8-bit heights.
};

// clang-format off
WILDFIRE_FIELDS(RawHeightmapSettings,
    WILDFIRE_FIELD(width, {1, Grid::kMaxSide}, "heights", "the row length, if not square"),
    WILDFIRE_FIELD(isBigEndian, {}, "", "the high byte comes first", "bigEndian"))
// clang-format on

/// An `.r16` or `.raw` file: 16 bits a height, with no header, the north row first.
Raster readRawHeightmap(const Source& source, const RawHeightmapSettings& settings = {});

/// An Esri ASCII grid.
Raster readAsc(const Source& source);
std::string writeAsc(const Raster& raster);

/// The `.prj` file beside an `.asc`, for Georeference::wkt.
std::string readPrj(const Source& source);

/// One band of a TIFF or BigTIFF, counted from 1; by default the first. It loads libtiff, and for a
/// coordinate system libgeotiff and PROJ, and throws BadFile if they are not installed.
Raster readGeoTiff(const Source& source, std::optional<int> band = {});

/// 32-bit floats, with -9999 for no data. Throws unless canWriteGeoTiff().
std::vector<std::byte> writeGeoTiff(const Raster& raster);

/// Whether this build has GeoTIFF support, and libtiff is installed.
bool canWriteGeoTiff();

} // namespace wildfire
