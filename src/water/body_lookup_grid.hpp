#pragma once

#include "water/body_grid.hpp"

#include <span>

namespace wildfire::water {

/// A coarse broad-phase grid over the 2D or the 3D bodies.
class BodyLookupGrid {
public:
    BodyLookupGrid() = default;
    BodyLookupGrid(std::span<const BodyGrid> grids, bool planar);

    /// The indices, ascending, of the bodies that may contain the position.
    std::span<const std::uint32_t> getCandidates(float x, float z) const {
        const std::size_t cellIndex = getCellCoordinate(z - origin_.z, cellsPerMetre_.z) * kSide +
                                      getCellCoordinate(x - origin_.x, cellsPerMetre_.x);
        return {bodies_.data() + offsets_[cellIndex], bodies_.data() + offsets_[cellIndex + 1]};
    }

private:
    static constexpr std::size_t kSide = 32;

    static std::size_t getCellCoordinate(float offset, float perMetre) {
        return static_cast<std::size_t>(
            static_cast<int>(std::clamp(offset * perMetre, 0.0F, kSide - 1.0F)));
    }

    Vector3 origin_;
    Vector3 cellsPerMetre_;
    std::vector<std::uint32_t> offsets_ = std::vector<std::uint32_t>(kSide * kSide + 1);
    std::vector<std::uint32_t> bodies_;
};

} // namespace wildfire::water
