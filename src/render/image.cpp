#include <wildfire/image.hpp>

#include "base/checks.hpp"

namespace wildfire {

void validate(Resolution resolution) {
    requireRange("picture width", resolution.width, 1, Resolution::kMaxSide);
    requireRange("picture height", resolution.height, 1, Resolution::kMaxSide);
}

Image::Image(Resolution resolution) : resolution_(resolution) {
    validate(resolution);
    pixels_.resize(static_cast<std::size_t>(width()) * height());
}

Pixel Image::at(int column, int row) const {
    requireRange("pixel column", column, 0, width() - 1);
    requireRange("pixel row", row, 0, height() - 1);
    return pixels_[static_cast<std::size_t>(row) * width() + column];
}

} // namespace wildfire
