#include "render/common/marker_bins.hpp"

#include "render/common/camera_basis.hpp"

#include <glm/common.hpp>

#include <bit>
#include <limits>

namespace wildfire::render {
namespace {

constexpr auto kBinSide = static_cast<int>(kMarkerBinSide);

/// From `first` up to, but not including, `end`.
struct BinRange {
    ivec2 first;
    ivec2 end;
};

BinRange findCoveredBins(const MarkerInstance& body, const Camera& camera, Resolution resolution,
                         ivec2 bins) {
    vec2 minCorner(std::numeric_limits<float>::max());
    vec2 maxCorner = -minCorner;
    int cornersBehind = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
        const vec3 point = body.centre + body.halfSize * (2.0F * side - 1.0F);
        if (const std::optional<ScreenPoint> projected =
                camera.project(fromGlm(point), resolution)) {
            minCorner = glm::min(minCorner, vec2(projected->x, projected->y));
            maxCorner = glm::max(maxCorner, vec2(projected->x, projected->y));
        } else {
            ++cornersBehind;
        }
    }
    if (cornersBehind > 0)
        return {ivec2(0), cornersBehind == 8 ? ivec2(0) : bins};
    const auto getBin = [&](vec2 pixel) {
        return ivec2(glm::clamp(pixel / static_cast<float>(kBinSide), vec2(0), vec2(bins)));
    };
    return {getBin(minCorner), getBin(maxCorner + static_cast<float>(kBinSide))};
}

} // namespace

MarkerBins binMarkers(std::span<const Marker> markers, const Camera& camera,
                      Resolution resolution) {
    MarkerBins result;
    if (markers.empty())
        return result;
    const ivec2 bins = (ivec2(resolution.width, resolution.height) + kBinSide - 1) / kBinSide;
    std::vector<std::vector<std::uint32_t>> lists(static_cast<std::size_t>(bins.x) * bins.y);
    for (const Marker& marker : markers) {
        const vec3 half = toGlm(marker.size) / 2.0F;
        const MarkerInstance body = {.centre = toGlm(marker.foot) + vec3(0, 0, half.z),
                                     .colour = std::bit_cast<std::uint32_t>(marker.colour),
                                     .halfSize = half,
                                     .isCapsule = marker.shape == MarkerShape::Capsule};
        const BinRange range = findCoveredBins(body, camera, resolution, bins);
        for (int y = range.first.y; y < range.end.y; ++y) {
            for (int x = range.first.x; x < range.end.x; ++x)
                lists[y * bins.x + x].push_back(static_cast<std::uint32_t>(result.bodies.size()));
        }
        result.bodies.push_back(body);
    }

    result.words.assign(lists.size() + 1, static_cast<std::uint32_t>(lists.size() + 1));
    for (std::size_t bin = 0; bin < lists.size(); ++bin) {
        result.words.insert(result.words.end(), lists[bin].begin(), lists[bin].end());
        result.words[bin + 1] = static_cast<std::uint32_t>(result.words.size());
    }
    return result;
}

} // namespace wildfire::render
