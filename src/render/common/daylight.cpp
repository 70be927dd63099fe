#include "render/common/daylight.hpp"

#include "render/common/camera_basis.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace wildfire::render {
namespace {

struct Keyframe {
    float elevation;
    Vector3 sunlight;
    Vector3 zenith;
    Vector3 horizon;
    float firelight;
};

/// Degrees. Below this elevation the moon is the light source, on the opposite side of the sky.
constexpr float kSunset = -3;
constexpr float kMoonElevation = 38;
constexpr float kMinLightElevation =
    2; ///< Degrees. A sun that has just set still lights the hilltops.

constexpr std::array<Keyframe, 6> kKeyframes = {{
    {-10, {0.10F, 0.15F, 0.27F}, {0.014F, 0.024F, 0.060F}, {0.035F, 0.050F, 0.095F}, 1.15F},
    {kSunset, {0, 0, 0}, {0.050F, 0.075F, 0.180F}, {0.190F, 0.140F, 0.190F}, 1.1F},
    {4, {1.70F, 0.70F, 0.30F}, {0.085F, 0.140F, 0.300F}, {0.250F, 0.240F, 0.340F}, 1.05F},
    {17, {2.15F, 1.45F, 0.88F}, {0.120F, 0.210F, 0.420F}, {0.380F, 0.420F, 0.530F}, 1},
    {35, {1.50F, 1.30F, 1.02F}, {0.110F, 0.230F, 0.520F}, {0.440F, 0.530F, 0.660F}, 0.9F},
    {90, {1.00F, 0.95F, 0.85F}, {0.110F, 0.240F, 0.560F}, {0.460F, 0.570F, 0.720F}, 0.9F},
}};

} // namespace

Daylight computeDaylight(Sun sun) {
    const float elevation = std::max(sun.elevation, kKeyframes.front().elevation);
    std::size_t next = 1;
    while (kKeyframes.at(next).elevation < elevation)
        ++next;
    const Keyframe& from = kKeyframes.at(next - 1);
    const Keyframe& to = kKeyframes.at(next);
    const float fraction = (elevation - from.elevation) / (to.elevation - from.elevation);
    const auto mix = [&](Vector3 Keyframe::* colour) {
        return glm::mix(toGlm(from.*colour), toGlm(to.*colour), fraction);
    };
    return {.toSun = elevation < kSunset
                         ? getDirection(sun.azimuth + 180, kMoonElevation)
                         : getDirection(sun.azimuth, std::max(elevation, kMinLightElevation)),
            .night = 1 - glm::smoothstep(kKeyframes.front().elevation, kSunset, elevation),
            .sunlight = mix(&Keyframe::sunlight),
            .dusk = 1 - glm::smoothstep(4.0F, 35.0F, elevation),
            .zenith = mix(&Keyframe::zenith),
            .firelight = glm::mix(from.firelight, to.firelight, fraction),
            .horizon = mix(&Keyframe::horizon)};
}

Daylight applyOvercast(Daylight daylight, float rain) {
    const float cover = std::min(1.5F * rain, 1.0F);
    const float luminance = (daylight.horizon.r + daylight.horizon.g + daylight.horizon.b) / 3;
    const vec3 cloud = luminance * vec3(0.72F, 0.78F, 0.86F);
    daylight.sunlight *= 1 - 0.85F * cover;
    daylight.zenith += (cloud - daylight.zenith) * cover;
    daylight.horizon += (cloud - daylight.horizon) * cover;
    return daylight;
}

} // namespace wildfire::render
