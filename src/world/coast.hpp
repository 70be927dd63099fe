#pragma once

#include "world/water_layout.hpp"

namespace wildfire::world {

/// The columns in which 3D water at rest lies over the ground, and the shore around them.
class Coast {
public:
    /// A column's nearest open water.
    struct Shore {
        std::uint32_t water = 0; ///< That column, which may be its own.
        float distance = 0;      ///< Metres between their centres.
        float level = 0;         ///< The world's y of that water.
    };

    Coast(const Ground& ground, const WaterLayout& layout, float shoreWidth);

    /// Nothing for a column that is farther inland than the shore's width.
    const std::optional<Shore>& findShore(std::uint32_t column) const { return shores_[column]; }

    bool isOpenWater(std::uint32_t column) const {
        const std::optional<Shore>& shore = shores_[column];
        return shore && shore->water == column;
    }

private:
    void spreadInland(const Ground& ground, float shoreWidth);

    std::vector<std::optional<Shore>> shores_;
};

} // namespace wildfire::world
