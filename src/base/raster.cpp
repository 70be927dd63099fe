#include <wildfire/raster.hpp>

#include "base/checks.hpp"

namespace wildfire {

void validate(const Raster& raster) {
    requireRange("a raster's width", raster.width, 1, Grid::kMaxSide);
    requireRange("a raster's height", raster.height, 1, Grid::kMaxSide);
    if (raster.values.size() != static_cast<std::size_t>(raster.width) * raster.height)
        fail(ErrorCode::InvalidArgument, "a raster of {}x{} has {} values", raster.width,
             raster.height, raster.values.size());
}

} // namespace wildfire
