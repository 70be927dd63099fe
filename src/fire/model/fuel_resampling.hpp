// Downsamples a fuel mask so that fire can reach the same regions as in the source.
#pragma once

#include "base/positions.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace wildfire::levels {

/// How much of a block, the source elements that become one cell, is fuel.
enum class FuelCoverage : std::uint8_t { None, Minority, Majority, Full };

struct FuelMask {
    Size size;
    std::function<bool(Position)> isFuel; ///< Called only for positions within `size`.
};

/// Returns whether each cell of `grid` is fuel. `coverage` has one element per cell.
///
/// A cell follows the majority of its block, with two exceptions. Two adjacent cells are both fuel
/// only if their fuel is face-connected nearby in the source, so a barrier of any width and
/// direction stays closed. A cell with a minority of fuel stays fuel if it is the only local
/// connection between its neighbours, so a gap or a bridge stays open.
std::vector<bool> resampleFuel(const FuelMask& source, int factor, const Grid& grid,
                               std::vector<FuelCoverage> coverage);

/// The source elements that become `cell`, clipped to `sourceSize`.
Box getBlock(Position cell, int factor, Size sourceSize);

/// Weighted votes for the few distinct values of one block.
template <typename Value>
class Histogram {
public:
    void add(Value value, std::uint64_t weight) {
        totalWeight_ += weight;
        const auto bin = std::ranges::find(bins_, value, &Bin::first);
        if (bin == bins_.end())
            bins_.emplace_back(value, weight);
        else
            bin->second += weight;
    }

    void clear() {
        bins_.clear();
        totalWeight_ = 0;
    }

    std::uint64_t totalWeight() const { return totalWeight_; }

    /// The value with the most weight, or a value-initialised one if there is none.
    Value findMode() const {
        return bins_.empty() ? Value{} : std::ranges::max_element(bins_, {}, &Bin::second)->first;
    }

private:
    using Bin = std::pair<Value, std::uint64_t>;

    std::vector<Bin> bins_;
    std::uint64_t totalWeight_ = 0;
};

/// The coverage of a block from the total weights of its fuel and its other elements.
constexpr FuelCoverage classifyCoverage(std::uint64_t fuelWeight, std::uint64_t otherWeight) {
    if (fuelWeight == 0)
        return FuelCoverage::None;
    if (otherWeight == 0)
        return FuelCoverage::Full;
    return fuelWeight >= otherWeight ? FuelCoverage::Majority : FuelCoverage::Minority;
}

} // namespace wildfire::levels
