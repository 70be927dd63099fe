#include "cli/solvers.hpp"
#include "cli/value_parsers.hpp"

namespace wildfire::cli {
namespace {

Vector2 parseWaterWind(std::string_view text) {
    const auto parts = parseNumbers<float>(text, {2}, "two numbers X,Z, such as 1,0.3");
    return {parts[0], parts[1]};
}

WaterQuality parseWaterQuality(std::string_view text) {
    using enum WaterQuality;
    return parseChoice<WaterQuality>(
        "tier", text, {{"low", Low}, {"medium", Medium}, {"high", High}, {"ultra", Ultra}});
}

Surroundings parseSurroundings(std::string_view text) {
    using enum Surroundings;
    return parseChoice<Surroundings>(
        "surroundings", text, {{"landscape", Landscape}, {"cutaway", Cutaway}, {"none", None}});
}

} // namespace

OptionTable listWaterOptions(SolverOptions& options) {
    const auto metres = integerRange(1);
    ScenarioSettings& size = options.scenario;
    WaterOptions& water = options.water;
    return {
        {"Water",
         {
             {"--width N", "The scenario's metres along x", store(size.width, metres), kForScene},
             {"--height N", "The scenario's metres along z, or along y in 2D",
              store(size.height, metres), kForScene},
             {"--depth N", "The scenario's metres of depth", store(size.depth, metres), kForScene},
             {"--wind X,Z", "The direction of every body's idle waves",
              store(water.wind, parseWaterWind), kForScene},
             {"--water-quality TIER", "For every body: low, medium, high or ultra",
              store(water.quality, parseWaterQuality), kForScene},
             makeSecondsOption(options),
             makeTraceOption(options),
             {"--surroundings KIND", "landscape (default), cutaway or none",
              store(water.picture.surroundings, parseSurroundings), kForSession},
             {"--debug-water", "Draw every body in its debug view", storeFlag(water.picture.debug),
              kForSession},
         }}};
}

} // namespace wildfire::cli
