#pragma once

#include <wildfire/forest/change.hpp>

namespace wildfire::forest {

/// The effect of the weather in one substep. The default is none.
struct WeatherStep {
    float rain = 0; ///< kg/m2.
    float equilibriumMoisture = 0;
    float relaxation = 0; ///< The fraction of the way to the equilibrium that a moisture moves.

    bool operator==(const WeatherStep&) const = default;
};

/// `temperature` is the air's, in degrees Celsius.
WeatherStep makeWeatherStep(const ForestWeather& weather, float temperature, float substepSeconds);

} // namespace wildfire::forest
