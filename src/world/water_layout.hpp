#pragma once

#include "world/ground.hpp"

#include <wildfire/water.hpp>

#include <functional>

namespace wildfire::world {

/// The world's y of the highest 3D rest surface at a point's x and z, if there is one.
std::optional<float> findRestLevel(std::span<const WaterBody> bodies, Vector3 point);

/// Where one body's outline contains the centre of one column.
struct WaterColumn {
    std::uint32_t body = 0;
    std::uint32_t column = 0;
    float level = 0;     ///< The world's y of the rest surface.
    float bottom = 0;    ///< Likewise, of the body's underside.
    bool isLand = false; ///< Land reaches the rest surface here; see land_heights.hpp.
};

/// The part of a water's content that decides where it lies on a grid.
struct WaterLayout {
    std::vector<WaterBody> bodies = {};
    std::vector<WaterSolid> land = {};

    static WaterLayout fromContent(const WaterContent& content);

    /// Whether `content` fills the same space.
    bool matches(const WaterContent& content) const;

    /// Visits the 3D bodies in order.
    void forEachWaterColumn(const Ground& ground,
                            const std::function<void(const WaterColumn&)>& visit) const;
};

} // namespace wildfire::world
