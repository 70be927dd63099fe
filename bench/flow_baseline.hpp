#pragma once

#include "water/flow/grid.hpp"

#include <wildfire/water.hpp>

namespace wildfire::bench {

/// The scheme of flowing water as plain scalar loops over the whole grid, written apart from the
/// rule's source. It has the same bits, without sources, edits or wakes.
class FlowBaseline {
public:
    /// Continues the first flow of `snapshot`.
    explicit FlowBaseline(const WaterSnapshot& snapshot);

    void tick();

    /// Whether its cells equal those of the first flow of `snapshot`.
    bool matches(const WaterSnapshot& snapshot) const;

private:
    /// The grid has a border of walls, one cell wide.
    int getIndex(int column, int row) const { return (row + 1) * strides_[1] + column + 1; }

    template <typename Visit>
    void forEachCell(const Visit& visit) const;

    int getFaceDepth(int cell, int axis, int velocity, const std::vector<int>& surfaces) const;
    int getFilledSurface(int cell, int& rain) const;
    int stepSurface(int cell) const;
    int stepContamination(int cell) const;
    int getAdvection(int cell, int axis) const;
    int stepVelocity(int cell, int axis) const;

    int columns_ = 0;
    int rows_ = 0;
    std::array<int, 2> strides_ = {};
    std::uint64_t tick_ = 0;
    flow::Scheme scheme_;
    flow::FlowParams params_ = {};

    std::vector<int> grounds_;
    std::vector<int> surfaces_;
    std::vector<int> nextSurfaces_;
    std::vector<int> contaminations_;
    std::vector<int> nextContaminations_;
    std::array<std::vector<int>, 2> velocities_;
    std::array<std::vector<int>, 2> nextVelocities_;
    std::array<std::vector<int>, 2> fluxes_;
};

} // namespace wildfire::bench
