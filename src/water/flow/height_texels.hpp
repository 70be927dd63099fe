// A HeightField of flowing water, which the host evaluates on both back ends.
#pragma once

#include "water/flow/grid.hpp"

#include <wildfire/water/height_field.hpp>

namespace wildfire::flow {

/// What some texels were evaluated from.
struct HeightVersion {
    std::weak_ptr<FlowGrid> grid = {};
    std::uint64_t revision = 0;
    float foamSpeed = 0;

    /// Whether the texels of both are equal over the tiles that did not change between them.
    bool isComparableTo(const HeightVersion& other) const {
        return !grid.expired() && grid.lock() == other.grid.lock() && foamSpeed == other.foamSpeed;
    }
};

/// Keeps one array of texels up to date, by evaluating only those over tiles that have changed.
class HeightTexels {
public:
    void update(const Device& device, const std::shared_ptr<FlowGrid>& grid, Size size,
                std::span<HeightTexel> texels);

    const HeightVersion& version() const { return version_; }

    /// Boxes that cover the texels that differ from those of `earlier`, or every texel if this has
    /// had no update. They are valid until the next call.
    std::span<const Box> findChanges(const HeightVersion& earlier, Size size);

private:
    HeightVersion version_;
    std::vector<FlowRect> changedTiles_; ///< These two are scratch storage.
    std::vector<Box> changedBoxes_;
};

} // namespace wildfire::flow
