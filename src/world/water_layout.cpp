#include "world/water_layout.hpp"

#include "water/vectors.hpp"
#include "world/land_heights.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace wildfire::world {
namespace {

/// A 3D body's rest surface.
class RestSurface {
public:
    explicit RestSurface(const WaterBody& body)
        : body_(body), rotation_(water::toMatrix(body.transform.rotation)) {}

    /// The world's y over a point, if the body reaches there.
    std::optional<float> findLevel(Vector3 point) const {
        const auto [x, y, z] = body_.transform.position;
        const Vector3 rising = water::multiplyTransposed(rotation_, {0, 1, 0});
        const Vector3 start = water::multiplyTransposed(rotation_, {point.x - x, 0, point.z - z});
        const float rise = -start.y / rising.y;
        const Vector3 scale = body_.transform.scale;
        const float u = std::abs(2 * (start.x + rise * rising.x) / (body_.size.x * scale.x));
        const float v = std::abs(2 * (start.z + rise * rising.z) / (body_.size.y * scale.z));
        const bool isRound = body_.shape == WaterShape::Cylinder;
        if (isRound ? u * u + v * v <= 1 : u <= 1 && v <= 1)
            return y + rise;
        return std::nullopt;
    }

private:
    const WaterBody& body_;
    water::Matrix rotation_;
};

} // namespace

std::optional<float> findRestLevel(std::span<const WaterBody> bodies, Vector3 point) {
    std::optional<float> maxLevel;
    for (const WaterBody& body : bodies) {
        if (!isPlanar(body.shape) && !body.removed)
            maxLevel = std::max(maxLevel, RestSurface(body).findLevel(point));
    }
    return maxLevel;
}

WaterLayout WaterLayout::fromContent(const WaterContent& content) {
    WaterLayout layout = {content.bodies};
    std::ranges::copy_if(content.solids, std::back_inserter(layout.land), water::isLand);
    return layout;
}

bool WaterLayout::matches(const WaterContent& content) const {
    const auto fillsSameSpace = [](const WaterBody& first, const WaterBody& second) {
        return first.shape == second.shape && first.size == second.size &&
               first.depth == second.depth && first.transform == second.transform &&
               first.removed == second.removed;
    };
    return std::ranges::equal(bodies, content.bodies, fillsSameSpace) &&
           std::ranges::equal(land, content.solids | std::views::filter(water::isLand));
}

void WaterLayout::forEachWaterColumn(const Ground& ground,
                                     const std::function<void(const WaterColumn&)>& visit) const {
    const std::vector<float> landHeights = rasterizeLand(ground.grid, ground.placement, land);
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        const WaterBody& body = bodies[index];
        if (isPlanar(body.shape) || body.removed)
            continue;
        const RestSurface surface(body);
        const float depth = body.depth * std::abs(body.transform.scale.y);
        for (std::uint32_t column = 0; column < ground.columnCount(); ++column) {
            if (const std::optional<float> level = surface.findLevel(ground.getCellCentre(column)))
                visit({index, column, *level, *level - depth, landHeights[column] >= *level});
        }
    }
}

} // namespace wildfire::world
