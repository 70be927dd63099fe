// Flowing water whose cells are the columns of a fire grid. The links and the renderer share this
// header, and the renderer does not link the world.
#pragma once

#include <wildfire/water/flow.hpp>
#include <wildfire/world/placement.hpp>

#include <span>

namespace wildfire::world {

/// The FlowingWater::origin of such water. Its rows run south, against the grid's y.
inline Vector3 getGridFlowOrigin(Size size, const GridPlacement& placement) {
    return placement.toWorld({0, static_cast<float>(size.height), 0});
}

/// Whether `flow` has the grid's columns, and can hold ground as high as the grid.
inline bool isOnGrid(const FlowingWater& flow, Size size, const GridPlacement& placement) {
    return flow.columns == size.width && flow.rows == size.height &&
           flow.cellSize == placement.cellSize &&
           flow.origin == getGridFlowOrigin(size, placement) &&
           static_cast<float>(size.depth) * flow.cellSize <= flow_limits::kHeight.max;
}

/// The first of `flows` that is on the grid, or null.
inline const FlowingWater* findGridFlow(std::span<const FlowingWater> flows, Size size,
                                        const GridPlacement& placement) {
    for (const FlowingWater& flow : flows) {
        if (isOnGrid(flow, size, placement))
            return &flow;
    }
    return nullptr;
}

/// Converts the index of a grid's column to that of its flowing water's cell, and back.
inline std::uint32_t flipRows(Size size, std::uint32_t index) {
    const auto width = static_cast<std::uint32_t>(size.width);
    return index % width + (static_cast<std::uint32_t>(size.height) - 1 - index / width) * width;
}

/// The cells of flowing water over a box of the grid.
inline FlowRect toFlowRect(Size size, const Box& box) {
    return {box.origin.x, size.height - box.origin.y - box.size.height, box.size.width,
            box.size.height};
}

} // namespace wildfire::world
