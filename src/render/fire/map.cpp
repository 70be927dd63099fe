#include <wildfire/fire/picture.hpp>

#include "base/checks.hpp"
#include "render/map/flames.hpp"
#include "render/map/layout.hpp"
#include "render/map/lighting.hpp"
#include "render/map/palette.hpp"

namespace wildfire {
namespace {

using namespace render;

constexpr int kDefaultSide = 1024; ///< Pixels.

/// Values that are constant over a column, and so have sharp edges.
struct Tile {
    Colour colour;
    float height = 0;
    float sunOnSlope = 0;
};

/// Values that are interpolated between column centres.
struct Atmosphere {
    float shadowHeight = 0;
    float surroundingHeight = 0;
    float glow = 0;
    float flame = 0;

    Atmosphere operator+(const Atmosphere& other) const {
        return {shadowHeight + other.shadowHeight, surroundingHeight + other.surroundingHeight,
                glow + other.glow, flame + other.flame};
    }

    Atmosphere operator*(float scale) const {
        return {shadowHeight * scale, surroundingHeight * scale, glow * scale, flame * scale};
    }
};

/// The position of a pixel's centre along one axis, in columns.
struct Sample {
    float position = 0;
    int column = 0; ///< The column that contains it.
    int before = 0; ///< The two columns to interpolate between.
    int after = 0;
    float blend = 0; ///< The weight of `after`.
};

std::vector<Sample> sampleAxis(int pixels, int columns) {
    std::vector<Sample> samples;
    samples.reserve(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double position = (pixel + 0.5) * columns / pixels;
        const double fromFirstCentre = std::max(position - 0.5, 0.0);
        const int before = static_cast<int>(fromFirstCentre);
        samples.push_back({static_cast<float>(position), static_cast<int>(position), before,
                           std::min(before + 1, columns - 1),
                           static_cast<float>(fromFirstCentre - before)});
    }
    return samples;
}

/// A whole number of pixels a cell, unless the grid is too large for one.
Resolution getDefaultResolution(const Grid& grid) {
    const int longer = std::max(grid.width(), grid.height());
    const int scale = (kDefaultSide + longer / 2) / longer;
    if (scale == 0)
        return fitResolution({kDefaultSide, kDefaultSide}, grid.width(), grid.height());
    return {grid.width() * scale, grid.height() * scale};
}

Array2d<Tile> computeTiles(const Array2d<MapColumn>& columns) {
    const Array2d<float> sun = computeSlopeLighting(columns);
    return columns.transform([&](int x, int y) {
        return Tile{getSurfaceColour(columns, x, y), columns.at(x, y).height, sun.at(x, y)};
    });
}

Array2d<Atmosphere> computeAtmosphere(const Array2d<MapColumn>& columns) {
    const Array2d<float> shadows = computeShadowHeights(columns);
    const Array2d<float> surroundings = computeMeanHeights(columns);
    const Array2d<float> glow = computeFireGlow(columns);
    return columns.transform([&](int x, int y) {
        return Atmosphere{shadows.at(x, y), surroundings.at(x, y), glow.at(x, y),
                          columns.at(x, y).flame};
    });
}

/// Draws `columns` into a rectangle of `size` pixels that is centred in `image`.
void draw(const Array2d<MapColumn>& columns, Resolution size, std::uint64_t frame, Image& image) {
    const Array2d<Tile> tiles = computeTiles(columns);
    const Array2d<Atmosphere> atmosphere = computeAtmosphere(columns);
    const std::vector<Sample> xSamples = sampleAxis(size.width, columns.width());
    const int left = (image.width() - size.width) / 2;
    int row = (image.height() + size.height) / 2;

    std::vector<Atmosphere> line(columns.width());
    for (const Sample& y : sampleAxis(size.height, columns.height())) {
        for (int x = 0; x < columns.width(); ++x)
            line[x] = mix(atmosphere.at(x, y.before), atmosphere.at(x, y.after), y.blend);
        --row;
        Pixel* pixel = &image.pixels()[static_cast<std::size_t>(row) * image.width() + left];
        for (const Sample& x : xSamples) {
            const Tile& tile = tiles.at(x.column, y.column);
            const Atmosphere air = mix(line[x.before], line[x.after], x.blend);
            const Colour light = getDaylight(tile.sunOnSlope, air.shadowHeight - tile.height,
                                             air.surroundingHeight - tile.height);
            Colour colour = applyGlow(tile.colour * light, tile.colour, air.glow);
            if (air.flame > 0)
                colour = applyFlame(colour, air.flame, x.position, y.position, frame);
            *pixel++ = colour.pixel();
        }
    }
}

void requireOnePerCell(const char* name, std::size_t count, const Grid& grid) {
    if (count != grid.cellCount())
        fail(ErrorCode::InvalidArgument, "a {} grid needs {} {}, not {}", toString(grid.size()),
             grid.cellCount(), name, count);
}

} // namespace

Image drawMap(const Grid& grid, std::span<const Cell> cells, std::span<const Material> materials,
              const FireRules& rules, const MapOptions& options) {
    requireOnePerCell("cells", cells.size(), grid);
    if (!materials.empty())
        requireOnePerCell("materials", materials.size(), grid);

    Image image(options.resolution.value_or(getDefaultResolution(grid)));
    std::ranges::fill(image.pixels(), kBackground.pixel());

    // Each column gets at least one pixel, so that no burning cell is skipped.
    const Resolution size = fitResolution(image.resolution(), grid.width(), grid.height());
    const int stride = std::max((grid.width() + size.width - 1) / size.width,
                                (grid.height() + size.height - 1) / size.height);
    draw(scanColumns({grid, cells, materials, rules}, stride), size, options.frame, image);
    const Bounds ground = {{},
                           {static_cast<float>(grid.width()), static_cast<float>(grid.height())}};
    for (const Marker& marker : options.markers)
        drawMapMarker(marker, ground, size, image);
    return image;
}

} // namespace wildfire
