#include "render/map/layout.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::render {

Resolution fitResolution(Resolution maxSize, double width, double height) {
    const double scale = std::min(maxSize.width / width, maxSize.height / height);
    const auto pixels = [scale](double side) {
        return std::max(static_cast<int>(std::lround(side * scale)), 1);
    };
    return {pixels(width), pixels(height)};
}

void drawMapMarker(const Marker& marker, const Bounds& ground, Resolution size, Image& image) {
    constexpr float kMinRadius = 1.5F; // Pixels.
    constexpr Pixel kRim = {20, 16, 14};
    const Vector3 foot = {marker.foot.x - ground.minCorner.x, marker.foot.y - ground.minCorner.y};
    const float width = ground.maxCorner.x - ground.minCorner.x;
    const float height = ground.maxCorner.y - ground.minCorner.y;
    const bool isOnMap = foot.x >= 0 && foot.x <= width && foot.y >= 0 && foot.y <= height;
    if (!isOnMap || !std::isfinite(marker.size.x))
        return;

    const float scale = static_cast<float>(size.width) / width;
    const float radius = std::max(std::min(marker.size.x, width) * scale / 2, kMinRadius);
    const float x = static_cast<float>(image.width() - size.width) / 2 + foot.x * scale;
    const float y = static_cast<float>(image.height() + size.height) / 2 - foot.y * scale;
    const int reach = static_cast<int>(radius) + 2;
    const int lastRow = std::min(static_cast<int>(y) + reach, image.height() - 1);
    const int lastColumn = std::min(static_cast<int>(x) + reach, image.width() - 1);
    for (int row = std::max(static_cast<int>(y) - reach, 0); row <= lastRow; ++row) {
        for (int column = std::max(static_cast<int>(x) - reach, 0); column <= lastColumn;
             ++column) {
            const float away = std::hypot(static_cast<float>(column) + 0.5F - x,
                                          static_cast<float>(row) + 0.5F - y);
            if (away <= radius + 1)
                image.pixels()[static_cast<std::size_t>(row) * image.width() + column] =
                    away <= radius ? marker.colour : kRim;
        }
    }
}

} // namespace wildfire::render
