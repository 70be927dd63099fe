#pragma once

#include "cpu/zeroed_array.hpp"
#include "sand/tile_geometry.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace wildfire::sand {

static_assert(std::endian::native == std::endian::little, "two cells are read as one 32-bit word");

/// The CPU back end's cell words, row by row, with the border and the rotation of tiles.h. A row of
/// a tile is one cache line.
///
/// With a window, blocks can straddle the edge of the storage. Ghost cells follow its last column
/// and its last row, so that a tile is always stepped with one pointer and one pitch.
class CellGrid {
public:
    CellGrid(const SandParams& params, bool hasWindow)
        : params_(params),
          tileColumns_(tilesAlong(params.width)),
          tileRows_(tilesAlong(params.height)),
          pitch_(std::size_t{tileColumns_ + (hasWindow ? 1 : 0)} * kTileSide),
          words_(pitch_ * ((tileRows_ * kTileSide) + (hasWindow ? 1 : 0))) {}

    /// Its tick and seed are not maintained.
    const SandParams& params() const { return params_; }
    void setParams(const SandParams& params) { params_ = params; }

    std::uint32_t tileColumns() const { return tileColumns_; }
    std::uint32_t tileRows() const { return tileRows_; }
    std::uint32_t tileCount() const { return tileColumns_ * tileRows_; }

    /// The distance between rows, in cells.
    std::size_t pitch() const { return pitch_; }

    std::span<std::uint16_t> words() const { return words_.span(); }

    /// A state word for each of words(). Empty until createStates().
    std::span<std::uint32_t> states() const { return states_.span(); }
    bool hasStates() const { return states_.size() != 0; }
    void createStates() { states_ = cpu::ZeroedArray<std::uint32_t>(words_.size()); }

    /// The state word of `cell`, an element of words(). Null without states.
    std::uint32_t* getStates(const std::uint16_t* cell) const {
        return hasStates() ? &states_[cell - words_.data()] : nullptr;
    }

    /// The state words of a part of words(). Empty without states.
    std::span<std::uint32_t> getStates(std::span<const std::uint16_t> cells) const {
        return {getStates(cells.data()), hasStates() ? cells.size() : 0};
    }

    /// Copies one element of words() to another, with its state word.
    void copyCell(const std::uint16_t& source, std::uint16_t& target) const {
        target = source;
        if (hasStates())
            *getStates(&target) = *getStates(&source);
    }

    /// The address of a cell. Those of the border have negative or excessive coordinates.
    std::uint16_t* getCells(SandPoint position) const {
        const std::uint32_t y = addModulo(position.y + kTileSide, getRotationY(params_) * kTileSide,
                                          tileRows_ * kTileSide);
        return &words_[(y * pitch_) + getStoredX(position.x)];
    }

    /// The `count` cells from `position`, in two parts if the row wraps around the storage.
    std::array<std::span<std::uint16_t>, 2> getRowParts(SandPoint position,
                                                        std::uint32_t count) const {
        const std::uint32_t storedX = getStoredX(position.x);
        const std::uint32_t firstCount = std::min(count, (tileColumns_ * kTileSide) - storedX);
        std::uint16_t* const first = getCells(position);
        return {{{first, firstCount}, {first - storedX, count - firstCount}}};
    }

    SandPoint getTileCorner(std::uint32_t tile) const { return sand::getTileCorner(params_, tile); }
    SandRect getTileRect(std::uint32_t tile) const { return sand::getTileRect(params_, tile); }

    std::uint16_t* getStoredTileCells(std::uint32_t storedTile) const {
        return &words_[((storedTile / tileColumns_ * pitch_) + (storedTile % tileColumns_)) *
                       kTileSide];
    }

    /// Calls `visit(ghost, cell)` for each cell that stepping `tile` in `tick` accesses as a ghost.
    template <typename Visit>
    void forEachGhostCell(std::uint32_t tile, std::uint32_t tick, const Visit& visit) const {
        constexpr int kSide = kTileSide;
        const std::uint32_t storedTile = toStoredTile(params_, tile);
        const SandPoint corner = getTileCorner(tile);
        const SandPoint offset = {static_cast<int>(getPhaseOffsetX(tick)),
                                  static_cast<int>(getPhaseOffsetY(tick))};
        const auto visitCell = [&](int x, int y) {
            visit(getStoredTileCells(storedTile)[(y * pitch_) + x],
                  *getCells({corner.x + x, corner.y + y}));
        };
        if (offset.x != 0 && storedTile % tileColumns_ + 1 == tileColumns_) {
            for (int y = offset.y; y < offset.y + kSide; ++y)
                visitCell(kSide, y);
        }
        if (offset.y != 0 && storedTile / tileColumns_ + 1 == tileRows_) {
            for (int x = offset.x; x < offset.x + kSide; ++x)
                visitCell(x, kSide);
        }
    }

private:
    std::uint32_t getStoredX(int x) const {
        return addModulo(x + kTileSide, getRotationX(params_) * kTileSide,
                         tileColumns_ * kTileSide);
    }

    SandParams params_;
    std::uint32_t tileColumns_;
    std::uint32_t tileRows_;
    std::size_t pitch_;
    cpu::ZeroedArray<std::uint16_t> words_;
    cpu::ZeroedArray<std::uint32_t> states_;
};

} // namespace wildfire::sand
