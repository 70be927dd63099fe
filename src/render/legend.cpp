#include <wildfire/render_options.hpp>

#include "render/sand/looks.h"

#include <wildfire/shared/words.h>

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace {

/// Zero is the same grey in every overlay, and no other value is grey.
constexpr Pixel kZeroColour = {84, 88, 96};

std::uint8_t mixChannel(std::uint8_t from, std::uint8_t to, double fraction) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, fraction)));
}

/// Maps the values 1 to `maxValue` onto a gradient through `stops`.
Legend makeGradientLegend(std::string title, unsigned maxValue, const std::vector<Pixel>& stops) {
    Legend legend = {std::move(title), {{"0", kZeroColour}}};
    for (unsigned value = 1; value <= maxValue; ++value) {
        const double position =
            (value - 1.0) / (maxValue - 1) * static_cast<double>(stops.size() - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(position), stops.size() - 2);
        const double fraction = position - static_cast<double>(stop);
        const Pixel from = stops[stop];
        const Pixel to = stops[stop + 1];
        legend.entries.push_back(
            {std::to_string(value),
             {mixChannel(from.red, to.red, fraction), mixChannel(from.green, to.green, fraction),
              mixChannel(from.blue, to.blue, fraction)}});
    }
    return legend;
}

Legend makeTemperatureLegend() {
    Legend legend = {"Temperature (Celsius)", {}};
    for (int stop = 0; stop < render::kTemperatureStopCount; ++stop) {
        const std::uint32_t colour = render::getStopColour(stop);
        legend.entries.push_back(
            {std::to_string(render::getStopCelsius(stop)),
             {static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(colour >> 8U),
              static_cast<std::uint8_t>(colour >> 16U)}});
    }
    return legend;
}

} // namespace

Legend legendOf(Overlay overlay) {
    using namespace shared;
    switch (overlay) {
    case Overlay::Heat:
        return makeGradientLegend("Heat", kHeatMax,
                                  {{78, 40, 140}, {190, 50, 90}, {248, 140, 30}, {255, 246, 160}});
    case Overlay::Fuel:
        return makeGradientLegend("Fuel", kFuelMax,
                                  {{40, 70, 130}, {30, 150, 135}, {120, 205, 80}, {250, 232, 60}});
    case Overlay::Water:
        return makeGradientLegend("Water", kWaterMax,
                                  {{170, 225, 225}, {70, 165, 230}, {30, 80, 215}});
    case Overlay::Ash:
        return makeGradientLegend("Ash", kAshMax,
                                  {{165, 125, 80}, {220, 190, 130}, {255, 248, 225}});
    case Overlay::Contamination:
        return makeGradientLegend("Contamination", kContaminationMax,
                                  {{105, 50, 150}, {215, 60, 190}, {255, 205, 235}});
    case Overlay::ActiveTiles:
        return {"Tiles", {{"asleep", kZeroColour}, {"awake", {255, 170, 40}}}};
    case Overlay::Temperature:
        return makeTemperatureLegend();
    default:
        return {};
    }
}

} // namespace wildfire
