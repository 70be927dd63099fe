// The land that excludes water from a grid's columns, for the water's and the fire's render passes.
#pragma once

#include "render/common/frame.h"

#include <wildfire/ensemble.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace wildfire::render {

/// The height of the land in each column of a grid, in the camera's space.
class LandMap {
public:
    /// Creates a map without columns.
    LandMap() = default;

    /// The ensemble must have a grid and water.
    explicit LandMap(const Ensemble& ensemble);

    /// Whether land reaches the height of a point.
    bool contains(vec3 point) const;

    /// The buffer of land_map.glsl.
    std::span<const std::byte> bytes() const { return std::as_bytes(std::span(values_)); }

    bool operator==(const LandMap&) const = default;

private:
    static constexpr std::size_t kHeaderSize = 6;

    /// The origin's x, y and z, the cell size, the width and the height; then the columns.
    std::vector<float> values_ = {0, 0, 0, 1, 0, 0};
};

/// Keeps a LandMap until the water's solids or the grid's placement change.
class LandMapCache {
public:
    /// Returns the same pointer for as long as the map is equal. Null without a grid or water.
    std::shared_ptr<const LandMap> getMap(const Ensemble& ensemble);

private:
    std::weak_ptr<const void> storage_;
    std::uint64_t revision_ = 0;
    GridPlacement placement_;
    Size size_;
    std::shared_ptr<const LandMap> map_;
};

} // namespace wildfire::render
