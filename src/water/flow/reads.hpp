// Reading a grid of flowing water: its cells, and its surface between them. The cells involved must
// have been fetched.
#pragma once

#include "water/flow/grid.hpp"

#include <wildfire/digest.hpp>

namespace wildfire::flow {

/// A larger radius of a sample or a wake is reduced to this many cells.
inline constexpr float kMaxRadiusCells = 128;

/// Also reads the four neighbours.
FlowCell getCell(const FlowGrid& grid, int column, int row);

/// Returns the number of cells in `rect`. Throws InvalidArgument unless it lies in the grid.
std::size_t requireInside(const FlowGrid& grid, FlowRect rect);

/// See WaterSim::readFlow. It fetches them.
void readCells(FlowGrid& grid, FlowRect rect, std::span<FlowCell> cells);

/// The water at a position, in world coordinates.
struct FlowSurface {
    float level = 0;
    float bottom = 0;
    Vector2 slope; ///< Along x and z.
    Vector3 velocity;
};

/// Averaged over `radius` metres. Empty outside the grid, and over a cell with only a film or less.
std::optional<FlowSurface> sampleSurface(const FlowGrid& grid, Vector3 position, float radius);

/// The cells within `radius` metres of `position`, and a margin. They include all that a sample or
/// a wake of that radius reads.
FlowRect getSurroundings(const FlowingWater& flow, Vector3 position, float radius);

/// Of the surface at a cell's centre, along x and z.
Vector2 getCellSlope(const FlowGrid& grid, int column, int row);

/// It fetches every cell.
FlowTotals computeTotals(FlowGrid& grid);

/// It fetches and hashes only the tiles that have changed since the last call.
Digest computeDigest(FlowGrid& grid);

} // namespace wildfire::flow
