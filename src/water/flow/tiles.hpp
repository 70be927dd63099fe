// The tiles of a grid of flowing water, in host memory.
#pragma once

#include "cpu/zeroed_array.hpp"
#include "water/flow/layout.h"

#include <wildfire/water/flow.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace wildfire::flow {

static_assert(kTileSide == kFlowTileSide && kFilmDepth == FlowCell::kFilmDepth &&
              1 << kHeightBits == FlowCell::kUnitsPerMetre);

inline constexpr int kMaxGround = static_cast<int>(flow_limits::kHeight.max) << kHeightBits;

using TileWords = std::array<std::int32_t, kTileCells>;
using TileCells = std::array<TileWords, kCellWords>;

struct TileCopy {
    TileCells cells;
    TileWords ground;
};

using TileResult = std::array<std::uint32_t, kResultWords>;

constexpr int countTiles(int cells) {
    return (cells + kTileSide - 1) / kTileSide;
}

/// The cells of both. Either side is 0 if there are none.
constexpr FlowRect intersect(FlowRect one, FlowRect other) {
    const int column = std::max(one.column, other.column);
    const int row = std::max(one.row, other.row);
    return {column, row,
            std::max(std::min(one.column + one.columns, other.column + other.columns) - column, 0),
            std::max(std::min(one.row + one.rows, other.row + other.rows) - row, 0)};
}

/// Tiles are numbered row by row.
struct HostTiles {
    HostTiles(int cellColumns, int cellRows)
        : columns(countTiles(cellColumns)),
          rows(countTiles(cellRows)),
          cells(static_cast<std::size_t>(columns) * rows),
          ground(cells.size()) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(cells.size()); }

    int columns = 0;
    int rows = 0;
    cpu::ZeroedArray<TileCells> cells;
    cpu::ZeroedArray<TileWords> ground;
};

/// A set of tiles, with a bit for each.
class TileSet {
public:
    explicit TileSet(const HostTiles& tiles)
        : columns_(tiles.columns), rows_(static_cast<std::size_t>(tiles.rows)) {}

    bool isEmpty() const { return isEmpty_; }
    void insert(std::uint32_t tile);
    void insertAll();
    void clear();

    /// Adds the eight neighbours of each tile.
    void dilate();

    /// Overwrites `tiles` with the members, ascending.
    void list(std::vector<std::uint32_t>& tiles) const;

private:
    using Row = std::array<std::uint64_t, 2>;
    static_assert(countTiles(flow_limits::kMaxSide) <= 128);

    std::uint32_t columns_;
    std::vector<Row> rows_; ///< Bits past the last column may be set.
    bool isEmpty_ = true;
};

} // namespace wildfire::flow
