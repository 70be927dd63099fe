#include "sand/scenarios/canvas.hpp"

#include "base/random.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildfire::scene {
namespace {

constexpr int kMaxFrameWidth = 2200;  ///< Its width, in thousandths of its height.
constexpr int kMaxFrameHeight = 1100; ///< Its height, in thousandths of its width.

/// The row at which the line from `from` to `to` crosses `column`. The points' x must differ.
int interpolateRow(SandPoint from, SandPoint to, int column) {
    return from.y +
           static_cast<int>(std::int64_t{to.y - from.y} * (column - from.x) / (to.x - from.x));
}

bool isInsidePolygon(const std::vector<SandPoint>& corners, SandPoint cell) {
    bool isInside = false;
    SandPoint before = corners.back();
    for (const SandPoint corner : corners) {
        if ((before.x > cell.x) != (corner.x > cell.x) &&
            interpolateRow(before, corner, cell.x) <= cell.y)
            isInside = !isInside;
        before = corner;
    }
    return isInside;
}

} // namespace

SandCanvas::SandCanvas(SandMap& map)
    : map_(map), width_(map.settings.width), height_(map.settings.height) {
    map.cells.assign(static_cast<std::size_t>(width_) * height_, kSandEmpty);
    frame_.width = std::clamp(scalePermille(height_, kMaxFrameWidth), 1, width_);
    frame_.height = std::clamp(scalePermille(width_, kMaxFrameHeight), 1, height_);
    frame_.x = (width_ - frame_.width) / 2;
}

SandPoint SandCanvas::toCell(CanvasPoint point) const {
    return {frame_.x + scalePermille(frame_.width, point.x),
            height_ - 1 - scalePermille(frame_.height, point.y)};
}

int SandCanvas::toCellCount(int length) const {
    return std::max(scalePermille(frame_.height, length), 1);
}

void SandCanvas::fill(const CanvasPaint& paint, SandPoint first, SandPoint last,
                      const Shape& covers) {
    const SandMaterials& set = map_.settings.materials;
    const SandId material = set.id(paint.material);
    const bool coversAnything = paint.over.empty();
    const SandId over = coversAnything ? kSandEmpty : set.id(paint.over);
    const std::uint32_t seed = map_.settings.seed + ++strokes_;
    for (int y = std::max(first.y, 0); y <= std::min(last.y, height_ - 1); ++y) {
        for (int x = std::max(first.x, 0); x <= std::min(last.x, width_ - 1); ++x) {
            SandId& cell = map_.cells[static_cast<std::size_t>(y) * width_ + x];
            if ((coversAnything || cell == over) && covers({x, y}) &&
                SeededRandom(seed, Stream::Fields, x, y).chance(paint.thousandths))
                cell = material;
        }
    }
}

void SandCanvas::fillBox(const CanvasPaint& paint, CanvasPoint minimum, CanvasPoint maximum) {
    fill(paint, toCell({minimum.x, maximum.y}), toCell({maximum.x, minimum.y}),
         [](SandPoint) { return true; });
}

void SandCanvas::fillPolygon(const CanvasPaint& paint, CanvasPoints corners) {
    std::vector<SandPoint> cells;
    for (const CanvasPoint corner : corners)
        cells.push_back(toCell(corner));
    const auto [left, right] = std::ranges::minmax(cells, {}, &SandPoint::x);
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &SandPoint::y);
    fill(paint, {left.x, top.y}, {right.x, bottom.y},
         [&](SandPoint cell) { return isInsidePolygon(cells, cell); });
}

void SandCanvas::drawLine(const CanvasPaint& paint, CanvasPoints points, int thickness) {
    // Thinner than two cells, a slanting line would leak through its corners.
    const int side = std::max(toCellCount(thickness), 2);
    SandPoint from = toCell(*points.begin());
    for (const CanvasPoint bend : points) {
        const SandPoint to = toCell(bend);
        const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
        for (int step = 0; step <= steps; step += std::max(side / 4, 1)) {
            const int x = interpolateRow({0, from.x}, {steps, to.x}, step) - side / 2;
            const int y = interpolateRow({0, from.y}, {steps, to.y}, step) - side / 2;
            fill(paint, {x, y}, {x + side - 1, y + side - 1}, [](SandPoint) { return true; });
        }
        from = to;
    }
}

void SandCanvas::fillBlob(const CanvasPaint& paint, CanvasPoint midpoint, int halfWidth,
                          int halfHeight) {
    const SandPoint centre = toCell(midpoint);
    const SandPoint half = {toCellCount(halfWidth), toCellCount(halfHeight)};
    const Noise edge(map_.settings.seed + strokes_, Stream::Scrub, std::max(half.y, 4));
    fill(paint, {centre.x - 2 * half.x, centre.y - 2 * half.y},
         {centre.x + 2 * half.x, centre.y + 2 * half.y}, [&](SandPoint cell) {
             const int across = kPermilleOne * (cell.x - centre.x) / half.x;
             const int down = kPermilleOne * (cell.y - centre.y) / half.y;
             return across * across + down * down <= 2 * kPermilleOne * edge.at(cell.x, cell.y);
         });
}

void SandCanvas::fillGround(const CanvasPaint& paint, CanvasPoints skyline, int roughness) {
    const Noise bumps(map_.settings.seed + strokes_, Stream::Hills, std::max(toCellCount(90), 4));
    std::vector<int> tops(width_, toCell(*skyline.begin()).y);
    SandPoint from = toCell(*skyline.begin());
    for (const CanvasPoint point : skyline) {
        const SandPoint to = toCell(point);
        for (int x = std::max(from.x, 0); x < width_; ++x)
            tops[x] = x < to.x ? interpolateRow(from, to, x) : to.y;
        from = to;
    }
    for (int x = 0; x < width_; ++x)
        tops[x] += scalePermille(2 * scalePermille(frame_.height, roughness),
                                 bumps.at(x, 0) - kPermilleOne / 2);
    fill(paint, {0, 0}, {width_, height_}, [&](SandPoint cell) { return cell.y >= tops[cell.x]; });
}

int SandCanvas::findTopRow(int column) const {
    int row = 0;
    while (row < height_ &&
           map_.cells[static_cast<std::size_t>(row) * width_ + column] == kSandEmpty)
        ++row;
    return row;
}

void SandCanvas::coatSurface(const CanvasPaint& paint, int left, int right, int depth) {
    for (int x = std::max(toCell({left}).x, 0); x <= std::min(toCell({right}).x, width_ - 1); ++x) {
        const int top = findTopRow(x);
        fill(paint, {x, top}, {x, top + toCellCount(depth) - 1}, [](SandPoint) { return true; });
    }
}

int SandCanvas::findSurface(int x) const {
    const int top = findTopRow(std::clamp(toCell({x}).x, 0, width_ - 1));
    return (height_ - 1 - top) * kPermilleOne / frame_.height;
}

} // namespace wildfire::scene
