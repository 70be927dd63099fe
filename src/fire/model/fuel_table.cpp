// The built-in tables of fuel codes.
#include <wildfire/level.hpp>

#include "fire/model/fuel_models.hpp"

namespace wildfire {
namespace {

MaterialRule makeCodeRule(int first, int last, MaterialKind kind) {
    return {.first = first, .last = last, .kind = kind};
}

/// Appends LANDFIRE's non-burnable codes: urban, snow, agriculture, water and barren.
std::vector<MaterialRule> appendLandfireNonFuel(std::vector<MaterialRule> rules) {
    using enum MaterialKind;
    rules.insert(rules.end(), {makeCodeRule(91, 91, Path), makeCodeRule(92, 93, Soil),
                               makeCodeRule(98, 98, Water), makeCodeRule(99, 99, Rock)});
    return rules;
}

/// Appends the non-fuel codes of Prometheus and Cell2Fire: not available, non-fuel, water, unknown,
/// unclassified and vegetated non-fuel.
std::vector<MaterialRule> appendPrometheusNonFuel(std::vector<MaterialRule> rules) {
    using enum MaterialKind;
    rules.insert(rules.end(), {makeCodeRule(100, 101, Rock), makeCodeRule(102, 102, Water),
                               makeCodeRule(103, 104, Rock), makeCodeRule(105, 105, Soil)});
    return rules;
}

std::vector<MaterialRule> listFbpRules() {
    using enum MaterialKind;
    std::vector<MaterialRule> rules = {makeCodeRule(1, 7, Foliage), makeCodeRule(11, 13, Foliage),
                                       makeCodeRule(21, 23, Brush), makeCodeRule(31, 32, Grass)};
    // The mixedwoods are 40 to 90. Ten times that, plus a percentage, gives their composition.
    for (int code = 40; code <= 90; code += 10) {
        rules.push_back(makeCodeRule(code, code, Foliage));
        rules.push_back(makeCodeRule(10 * code, 10 * code + 99, Foliage));
    }
    return appendPrometheusNonFuel(std::move(rules));
}

std::optional<FuelTable> findPresetKinds(std::string_view name) {
    using enum MaterialKind;
    if (name == "anderson")
        return FuelTable{
            "anderson",
            appendLandfireNonFuel({makeCodeRule(1, 3, Grass), makeCodeRule(4, 7, Brush),
                                   makeCodeRule(8, 10, Foliage), makeCodeRule(11, 13, Brush)})};
    if (name == "scott-burgan")
        return FuelTable{"scott-burgan", appendLandfireNonFuel({makeCodeRule(101, 124, Grass),
                                                                makeCodeRule(141, 149, Brush),
                                                                makeCodeRule(161, 204, Foliage)})};
    if (name == "fbp")
        return FuelTable{"fbp", listFbpRules()};
    if (name == "kitral")
        return FuelTable{"kitral", appendPrometheusNonFuel(
                                       {makeCodeRule(1, 4, Grass), makeCodeRule(5, 5, Crop),
                                        makeCodeRule(6, 13, Brush), makeCodeRule(14, 29, Foliage),
                                        makeCodeRule(30, 31, Brush), makeCodeRule(32, 34, Soil)})};
    return std::nullopt;
}

} // namespace

std::optional<FuelTable> FuelTable::findPreset(std::string_view name) {
    std::optional<FuelTable> table = findPresetKinds(name);
    if (table)
        table->models = levels::listFuelModels(name);
    return table;
}

} // namespace wildfire
