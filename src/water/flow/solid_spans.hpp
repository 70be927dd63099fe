// The vertical extent of a solid in each cell of a flow.
#pragma once

#include <wildfire/water/flow.hpp>
#include <wildfire/water/objects.hpp>

#include <compare>

namespace wildfire::flow {

/// An interval of heights, in the units of FlowCell::ground, that a solid fills in one cell.
struct SolidSpan {
    std::uint32_t cell = 0; ///< `row * columns + column`.
    std::int32_t bottom = 0;
    std::int32_t top = 0;

    auto operator<=>(const SolidSpan&) const = default;
};

struct SolidSpans {
    SolidId id = {};
    FlowRect rect = {};                ///< Contains the cells of all `spans`.
    std::vector<SolidSpan> spans = {}; ///< Sorted.
};

/// A cell has the solid's extent at its centre. A wall that passes between two centres is assigned
/// to the nearer. There are no spans if `solid` does not interact with `flow`.
SolidSpans rasterizeSolid(const FlowingWater& flow, const WaterSolid& solid);

} // namespace wildfire::flow
