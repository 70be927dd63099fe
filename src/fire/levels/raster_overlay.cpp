#include "fire/levels/raster_overlay.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire::scene {
namespace {

struct SquareRange {
    int first;
    int end;
};

/// Along one axis, the squares of each column. `start` is the first column's edge, and `step` the
/// columns' spacing, both in squares.
std::vector<SquareRange> mapAxis(int columnCount, int squareCount, double start, double step) {
    const auto clampIndex = [&](double index) {
        return index > 0 ? static_cast<int>(std::min<double>(index, squareCount)) : 0;
    };
    std::vector<SquareRange> ranges;
    for (int column = 0; column < columnCount; ++column) {
        const double edge = start + column * step;
        const double first = step > 1 ? std::ceil(edge - 0.5) : std::floor(edge + step / 2);
        const double end = step > 1 ? std::ceil(edge + step - 0.5) : first + 1;
        ranges.push_back({clampIndex(first), clampIndex(end)});
    }
    return ranges;
}

float computeMean(const Raster& raster, SquareRange columns, SquareRange rows) {
    double sum = 0;
    int count = 0;
    for (int y = rows.first; y < rows.end; ++y) {
        for (int x = columns.first; x < columns.end; ++x) {
            if (std::isfinite(raster.at(x, y))) {
                sum += raster.at(x, y);
                ++count;
            }
        }
    }
    return count > 0 ? static_cast<float>(sum / count) : std::numeric_limits<float>::quiet_NaN();
}

} // namespace

std::vector<float> overlayRaster(const Raster& raster, const Grid& grid,
                                 const std::optional<Georeference>& georeference) {
    validate(raster);
    const bool isLocated = raster.georeference && georeference;
    const Georeference source =
        isLocated ? *raster.georeference
                  : Georeference{0, 0, static_cast<double>(grid.width()) / raster.width,
                                 static_cast<double>(grid.height()) / raster.height};
    const Georeference target = isLocated ? *georeference : Georeference();
    const std::vector columns =
        mapAxis(grid.width(), raster.width, (target.west - source.west) / source.cellWidth,
                target.cellWidth / source.cellWidth);
    const std::vector rows =
        mapAxis(grid.height(), raster.height, (target.south - source.south) / source.cellHeight,
                target.cellHeight / source.cellHeight);
    if (columns.front().first == columns.back().end || rows.front().first == rows.back().end)
        fail(ErrorCode::BadFile,
             "{}: it starts at {}, {} and does not overlap the level, which starts at {}, {}; both "
             "must be in one coordinate system",
             raster.name, source.west, source.south, target.west, target.south);

    std::vector<float> means;
    means.reserve(columns.size() * rows.size());
    for (const SquareRange rowRange : rows) {
        for (const SquareRange columnRange : columns)
            means.push_back(computeMean(raster, columnRange, rowRange));
    }
    return means;
}

} // namespace wildfire::scene
