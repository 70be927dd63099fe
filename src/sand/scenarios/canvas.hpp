#pragma once

#include <wildfire/sand/map.hpp>

#include <functional>
#include <initializer_list>

namespace wildfire::scene {

/// A point in the canvas's frame, in thousandths from its bottom left corner. It may lie outside.
struct CanvasPoint {
    int x = 0;
    int y = 0;
};

using CanvasPoints = std::initializer_list<CanvasPoint>;

/// The material to draw. If `over` is not empty, only cells of that material are replaced.
struct CanvasPaint {
    std::string_view material;
    std::string_view over = {};
    int thousandths = 1000; ///< The chance of painting each cell.
};

/// Draws on a sand map of any size, in integer arithmetic. Lengths are in thousandths of the
/// frame's height.
class SandCanvas {
public:
    /// The frame is centred at the bottom of `map`, and as large as fits within a limited aspect
    /// ratio.
    explicit SandCanvas(SandMap& map);

    void fillBox(const CanvasPaint& paint, CanvasPoint minimum, CanvasPoint maximum);
    void fillPolygon(const CanvasPaint& paint, CanvasPoints corners);
    void drawLine(const CanvasPaint& paint, CanvasPoints points, int thickness);

    /// An ellipse with a noisy outline.
    void fillBlob(const CanvasPaint& paint, CanvasPoint midpoint, int halfWidth, int halfHeight);

    /// Fills everything below the noisy polyline `skyline`, extended horizontally from each end.
    void fillGround(const CanvasPaint& paint, CanvasPoints skyline, int roughness);

    /// Paints the top `depth` of each column from `left` to `right`.
    void coatSurface(const CanvasPaint& paint, int left, int right, int depth);

    /// The height of the top non-empty cell at `x`.
    int findSurface(int x) const;

private:
    using Shape = std::function<bool(SandPoint)>;

    SandPoint toCell(CanvasPoint point) const;
    int toCellCount(int length) const;
    int findTopRow(int column) const;
    void fill(const CanvasPaint& paint, SandPoint first, SandPoint last, const Shape& covers);

    SandMap& map_;
    int width_;
    int height_;
    SandRect frame_;
    std::uint32_t strokes_ = 0;
};

} // namespace wildfire::scene
