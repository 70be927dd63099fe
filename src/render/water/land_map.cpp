#include "render/water/land_map.hpp"

#include "water/gpu/view.hpp"
#include "world/land_heights.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/water.hpp>

namespace wildfire::render {

LandMap::LandMap(const Ensemble& ensemble) {
    const Grid& grid = ensemble.fire->grid();
    const GridPlacement& placement = ensemble.placement;
    const Vector3 origin = toCameraSpace(placement.origin);
    values_ = {origin.x,
               origin.y,
               origin.z,
               placement.cellSize,
               static_cast<float>(grid.width()),
               static_cast<float>(grid.height())};
    const std::vector<float> heights =
        world::rasterizeLand(grid, placement, ensemble.water->content().solids);
    values_.insert(values_.end(), heights.begin(), heights.end());
}

bool LandMap::contains(vec3 point) const {
    const vec2 column = glm::floor((vec2(point) - vec2(values_[0], values_[1])) / values_[3]);
    if (column.x < 0 || column.y < 0 || column.x >= values_[4] || column.y >= values_[5])
        return false;
    const std::size_t index =
        static_cast<std::size_t>(column.x) +
        static_cast<std::size_t>(column.y) * static_cast<std::size_t>(values_[4]);
    return values_[kHeaderSize + index] >= point.z;
}

std::shared_ptr<const LandMap> LandMapCache::getMap(const Ensemble& ensemble) {
    if (ensemble.fire == nullptr || ensemble.water == nullptr)
        return nullptr;
    const water::View view = water::view(*ensemble.water);
    const Size size = ensemble.fire->grid().size();
    if (storage_.lock() == view.storage && revision_ == view.revision &&
        placement_ == ensemble.placement && size_ == size)
        return map_;
    if (LandMap map(ensemble); !map_ || *map_ != map)
        map_ = std::make_shared<const LandMap>(std::move(map));
    storage_ = view.storage;
    revision_ = view.revision;
    placement_ = ensemble.placement;
    size_ = size;
    return map_;
}

} // namespace wildfire::render
