#include "water/body_lookup_grid.hpp"

namespace wildfire::water {

BodyLookupGrid::BodyLookupGrid(std::span<const BodyGrid> grids, bool planar) {
    Bounds worldBounds = makeEmptyBounds();
    for (const BodyGrid& grid : grids) {
        if (grid.planar == planar && !grid.isRemoved()) {
            extend(worldBounds, grid.bounds.minCorner);
            extend(worldBounds, grid.bounds.maxCorner);
        }
    }
    if (worldBounds.minCorner.x > worldBounds.maxCorner.x)
        return;
    const Vector3 size = worldBounds.maxCorner - worldBounds.minCorner;
    origin_ = worldBounds.minCorner;
    cellsPerMetre_ = {kSide / std::max(size.x, 1.0F), 0, kSide / std::max(size.z, 1.0F)};

    const auto overlaps = [](std::size_t cellIndex, float from, float to, float perMetre) {
        return getCellCoordinate(from, perMetre) <= cellIndex &&
               cellIndex <= getCellCoordinate(to, perMetre);
    };
    for (std::size_t cellIndex = 0; cellIndex < kSide * kSide; ++cellIndex) {
        for (std::uint32_t body = 0; body < grids.size(); ++body) {
            const Vector3 from = grids[body].bounds.minCorner - origin_;
            const Vector3 to = grids[body].bounds.maxCorner - origin_;
            if (grids[body].planar == planar && !grids[body].isRemoved() &&
                overlaps(cellIndex % kSide, from.x, to.x, cellsPerMetre_.x) &&
                overlaps(cellIndex / kSide, from.z, to.z, cellsPerMetre_.z))
                bodies_.push_back(body);
        }
        offsets_[cellIndex + 1] = static_cast<std::uint32_t>(bodies_.size());
    }
}

} // namespace wildfire::water
