#pragma once

#include <wildfire/fire.hpp>

#include <array>
#include <span>
#include <vector>

namespace wildfire::bench {

/// The fire's baseline on the CPU back end: scalar code on one thread that steps only the hot cells
/// and their neighbours, and lists its deltas. It has no smoke, ash, wind or submerged fuel.
class ActiveList {
public:
    ActiveList(const FireSettings& settings, std::span<const Cell> cells);

    /// Runs one tick and reads its deltas. Returns the microseconds.
    double timeTick();

    /// Throws DeviceFailure unless `fire` has the same cells.
    void requireSameCells(const FireSim& fire) const;

private:
    static constexpr int kDirectionCount = 6;

    /// Bit d of a cell's flags is set if it has no neighbour at `sourceOffsets_[d]`.
    static constexpr std::uint8_t kBoundaryFlags = (1U << kDirectionCount) - 1;
    static constexpr std::uint8_t kCandidateFlag = 1U << kDirectionCount;

    void tick();
    void listCandidates();

    template <bool kIsInterior>
    int exchangeHeat(std::uint32_t index, std::uint32_t boundaryFlags) const;
    int countContacts(std::uint32_t index, std::uint32_t burningDirections) const;
    bool burnsFuel(std::uint32_t index, Cell cell, int heat, int water) const;
    Cell stepCell(std::uint32_t index, int heat) const;

    FireRules rules_;
    std::uint32_t seed_;
    std::uint32_t tick_ = 0;

    /// From a cell to the neighbour whose flame moves east, west, north, south, up or down.
    std::array<int, kDirectionCount> sourceOffsets_ = {};

    /// By the bits of a cell below heatLoss: its heat, plus 256 if it is burning.
    std::array<std::uint16_t, 1U << shared::kHeatLossShift> emissions_ = {};
    std::vector<std::uint8_t> mixedHeats_; ///< A weighted sum of heats, divided by keep + 1.

    std::vector<Cell> cells_;
    std::vector<std::uint8_t> flags_;
    std::vector<std::uint32_t> hotCells_;
    std::vector<std::uint32_t> candidates_;
    std::vector<CellDelta> deltas_;
};

} // namespace wildfire::bench
