// The changes that the fire's brushes make to the cells under them.
#pragma once

#include "session/session.hpp"

namespace wildfire::viewer {

enum class Brush { Fire, Water, Fuel, Firebreak, Build, Dig };

/// A disc swept along a line. It affects every layer of a column, or only `layer`.
struct Stroke {
    Brush brush = Brush::Fire;
    Position from = {};
    Position to = {};
    int radius = 0;
    std::optional<int> layer = {};
    Cell cell = {}; ///< With `material`, what Brush::Build fills empty cells with.
    Material material = {};
    int firstLayer = 0; ///< With `endLayer`, which is excluded, the layers that it may affect.
    int endLayer = Grid::kMaxSide;
};

bool coversColumn(const Stroke& stroke, int x, int y);

/// Returns the box of the columns under `stroke`.
Box getStrokeBox(const Stroke& stroke, const Grid& grid);

/// Reads the cells from the device, and queues the changes. Returns the number of changes.
std::size_t paintStroke(Session& session, const Stroke& stroke);

} // namespace wildfire::viewer
