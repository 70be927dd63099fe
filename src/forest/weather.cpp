#include "forest/weather.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::forest {
namespace {

constexpr float kSecondsPerHour = 3600;

/// Simard's (1968) equilibrium moisture content, as the US National Fire Danger Rating System uses
/// it. `humidity` and the result are in percent.
float computeEquilibriumPercent(float humidity, float fahrenheit) {
    if (humidity < 10)
        return 0.03229F + humidity * (0.281073F - 0.000578F * fahrenheit);
    if (humidity < 50)
        return 2.22749F + 0.160107F * humidity - 0.014784F * fahrenheit;
    return 21.0606F + humidity * (0.005565F * humidity - 0.00035F * fahrenheit - 0.483199F);
}

} // namespace

WeatherStep makeWeatherStep(const ForestWeather& weather, float temperature, float substepSeconds) {
    // A millimetre of rain is a kilogram on each square metre.
    WeatherStep step = {.rain = weather.rain.value_or(0) * substepSeconds / kSecondsPerHour};
    if (weather.humidity) {
        const float percent = computeEquilibriumPercent(*weather.humidity, 1.8F * temperature + 32);
        const float timeLag = weather.timeLag.value_or(ForestWeather::kDefaultTimeLag);
        step.equilibriumMoisture = std::max(percent, 0.0F) / 100;
        step.relaxation = -std::expm1(-substepSeconds / timeLag);
    }
    return step;
}

} // namespace wildfire::forest
