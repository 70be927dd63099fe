// The changes that a host can queue to a ForestSim.
#pragma once

#include <wildfire/forest/plan.hpp>
#include <wildfire/schedule.hpp>

#include <optional>
#include <variant>

namespace wildfire {

/// A vertical cylinder around (x, z), optionally swept along a horizontal vector. In metres.
struct ForestArea {
    float x = 0;
    float z = 0;
    float radius = 2;
    float sweepX = 0; ///< From the start of the sweep to its end.
    float sweepZ = 0;

    bool operator==(const ForestArea&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestArea,
    WILDFIRE_FIELD(x, kForestCoordinateRange, "m"),
    WILDFIRE_FIELD(z, kForestCoordinateRange, "m"),
    WILDFIRE_FIELD(radius, {0, 2 * kMaxForestCoordinate}, "m"),
    WILDFIRE_FIELD(sweepX, {-2 * kMaxForestCoordinate, 2 * kMaxForestCoordinate}, "m"),
    WILDFIRE_FIELD(sweepZ, {-2 * kMaxForestCoordinate, 2 * kMaxForestCoordinate}, "m"))
// clang-format on

/// Dries and ignites the litter, foliage and twigs in an area.
struct ForestIgnition {
    ForestArea area = {};
    float height = 1000; ///< Maximum height above the ground. 0 ignites only the litter.

    bool operator==(const ForestIgnition&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestIgnition,
    WILDFIRE_FIELD(area),
    WILDFIRE_FIELD(height, {0, kMaxForestCoordinate}, "m"))
// clang-format on

/// An external heat source, such as a gas burner, a campfire or a burning house.
struct ForestBurner {
    ForestPoint position = {};
    float watts = 30'000;
    float seconds = 10; ///< Duration; at least one substep.

    bool operator==(const ForestBurner&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestBurner,
    WILDFIRE_FIELD(position),
    WILDFIRE_FIELD(watts, {0, 1e9}, "W"),
    WILDFIRE_FIELD(seconds, {0, 1e7}, "s"))
// clang-format on

/// Water from above. It cools and soaks the trees and the litter.
struct ForestWater {
    ForestArea area = {};
    float litres = 5; ///< Per square metre.

    bool operator==(const ForestWater&) const = default;
};

WILDFIRE_FIELDS(ForestWater, WILDFIRE_FIELD(area), WILDFIRE_FIELD(litres, {0, 1000}, "l/m2"))

/// Removes each tree whose base is in an area.
struct ForestFelling {
    ForestArea area = {};
    bool clearsLitter = true;

    bool operator==(const ForestFelling&) const = default;
};

WILDFIRE_FIELDS(ForestFelling, WILDFIRE_FIELD(area), WILDFIRE_FIELD(clearsLitter))

/// The wind velocity above the canopy, in m/s.
struct ForestWind {
    float x = 0;
    float z = 0;

    bool operator==(const ForestWind&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestWind,
    WILDFIRE_FIELD(x, {-60, 60}, "m/s"),
    WILDFIRE_FIELD(z, {-60, 60}, "m/s"))
// clang-format on

/// The weather over the whole forest, until the next change. An absent field keeps its value.
struct ForestWeather {
    static constexpr float kMaxRain = 10'000;
    static constexpr float kDefaultTimeLag = 3600; ///< That of fine dead fuel.

    std::optional<float> rain = {}; ///< In mm/h. It cools and wets the trees and the litter.

    /// Relative humidity, in percent. Once it is set, the litter tends to its equilibrium moisture,
    /// and water on the trees dries.
    std::optional<float> humidity = {};

    std::optional<float> timeLag = {}; ///< The time constant of both, in seconds.

    bool operator==(const ForestWeather&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestWeather,
    WILDFIRE_FIELD(rain, {0, ForestWeather::kMaxRain}, "mm/h"),
    WILDFIRE_FIELD(humidity, {0, 100}, "%"),
    WILDFIRE_FIELD(timeLag, {1, 36'000}, "s"))
// clang-format on

/// Returns `weather` with the fields that `change` sets.
constexpr ForestWeather applyWeather(const ForestWeather& weather, const ForestWeather& change) {
    return {change.rain ? change.rain : weather.rain,
            change.humidity ? change.humidity : weather.humidity,
            change.timeLag ? change.timeLag : weather.timeLag};
}

using ForestChange = std::variant<ForestIgnition, ForestBurner, ForestWater, ForestFelling,
                                  ForestWind, ForestWeather>;

/// Throws InvalidArgument, naming the value that is out of range.
void validate(const ForestChange& change);

struct ScheduledForestChange {
    ForestChange change = {};
    Schedule when = {};

    bool operator==(const ScheduledForestChange&) const = default;
};

WILDFIRE_FIELDS(ScheduledForestChange, WILDFIRE_FIELD(change), WILDFIRE_FIELD(when))

} // namespace wildfire
