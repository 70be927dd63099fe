#pragma once

#include <wildfire/import.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wildfire {

struct CaptureTick {
    std::vector<CellDelta> cells;               ///< By ascending index.
    std::vector<TransportDelta> transport = {}; ///< Likewise.

    bool operator==(const CaptureTick&) const = default;
};

/// A whole run: every delta of every tick, and the grid at the end. It holds 8 bytes a delta.
///
///     Capture capture{.name = map.name, .seed = map.seed, .grid = map.grid};
///     capture.addTick(fire.tick().cells);
///     capture.finalCells = fire.cells();
///     const std::string json = writeCapture(capture);
struct Capture {
    /// Appends the next tick. Its deltas may come in any order.
    void addTick(std::span<const CellDelta> deltas, std::span<const TransportDelta> transport = {});

    /// The grid before the first tick: the final cells with the deltas undone.
    std::vector<Cell> inputCells() const;

    std::string name = {};
    std::uint32_t seed = 1;
    Grid grid = Grid();
    std::vector<CaptureTick> ticks = {};        ///< From `firstTick` on.
    std::vector<Cell> finalCells = {};          ///< One a cell, in the grid's order.
    std::vector<Transport> finalTransport = {}; ///< Likewise, or none for a capture of cells alone.
    std::uint64_t firstTick = 1;                ///< Later for a run that went on from a save.

    bool operator==(const Capture&) const = default;
};

Capture readCapture(const Source& source);

/// Throws unless the final words and the deltas fit the grid.
std::string writeCapture(const Capture& capture);

} // namespace wildfire
