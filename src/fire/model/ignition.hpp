// Selects the cells in which a fire starts.
#pragma once

#include <wildfire/fire/cell.hpp>
#include <wildfire/grid.hpp>

#include <span>
#include <vector>

namespace wildfire::fire {

/// The burnable ones of `indices`, in ascending order. A single cell may fail to catch, so one
/// with none of the others in an adjacent column is joined by the fuel beside it.
std::vector<std::uint32_t> widenIgnition(std::span<const std::uint32_t> indices, const Grid& grid,
                                         std::span<const Cell> cells);

/// Maps random numbers to indices, each with a probability in proportion to its weight.
class WeightedChoice {
public:
    /// Throws InvalidArgument if the weights sum to 0.
    explicit WeightedChoice(std::span<const std::uint32_t> weights);

    /// `high` and `low` are two independent random words.
    std::size_t selectIndex(std::uint32_t high, std::uint32_t low) const;

private:
    std::vector<std::uint64_t> runningSums_;
};

} // namespace wildfire::fire
