#include <wildfire/forest/growth.hpp>

#include "runtime/scenario_catalog.hpp"

#include <array>

namespace wildfire {
namespace {

/// An ignition line perpendicular to the wind, which blows along x.
ForestIgnition makeIgnitionLine(float x, float length) {
    return {.area = {.x = x, .z = -length / 2, .radius = 2.5F, .sweepZ = length}};
}

ForestRecipe buildSmallForest(std::uint32_t seed) {
    return {StandSettings{.cover = 0.85F,
                          .hills = 1.5F,
                          .counts = ForestCounts{269, 25'589, 192'085},
                          .seed = seed},
            {.air = {2.5F, 24, 8, 24}, .wind = {.x = 5}},
            {makeIgnitionLine(-20, 12)}};
}

ForestRecipe buildLargeForest(std::uint32_t seed) {
    return {StandSettings{.width = 200,
                          .cover = 0.85F,
                          .broadleaves = 0.14F,
                          .hills = 2.5F,
                          .counts = ForestCounts{3102, 204'690, 1'784'435},
                          .seed = seed},
            {.air = {2.5F, 88, 8, 24}, .wind = {.x = 8}},
            {makeIgnitionLine(-90, 24)}};
}

ForestRecipe buildFir(std::uint32_t seed) {
    return {FirSettings{.seed = seed}, {}, {ForestBurner{}}};
}

ForestRecipe buildSlope(std::uint32_t seed) {
    const StandSettings stand = {.width = 70, .length = 30, .height = 9, .slope = 20, .seed = seed};
    return {stand, {}, {makeIgnitionLine(-10, 16)}};
}

ForestRecipe buildFirebreak(std::uint32_t seed) {
    const ForestArea strip = {.x = 16, .z = -20, .radius = 11, .sweepZ = 40};
    const StandSettings stand = {
        .width = 90, .length = 30, .height = 9, .clearings = {strip}, .seed = seed};
    return {stand, {.wind = {.x = 5}}, {makeIgnitionLine(-38, 20)}};
}

struct NamedRecipe {
    ForestScenarioInfo info;
    ForestRecipe (*build)(std::uint32_t seed);
};

constexpr std::array kForestRecipes = std::to_array<NamedRecipe>({
    {{"forest-small", "269 trees on 50 x 50 m, lit upwind", 60}, buildSmallForest},
    {{"forest-large", "A crown fire runs downwind through 3,102 trees", 150}, buildLargeForest},
    {{"forest-fir", "One dry Douglas fir over a gas burner", 40}, buildFir},
    {{"forest-slope", "A wooded hillside of 20 degrees, in calm air", 90}, buildSlope},
    {{"forest-firebreak", "Wind drives a fire up to a cleared strip", 120}, buildFirebreak},
});

constexpr auto kForestInfos = scene::listScenarioInfos(kForestRecipes);

} // namespace

std::span<const ForestScenarioInfo> listForestScenarios() {
    return kForestInfos;
}

ForestRecipe forestRecipe(std::string_view name, std::uint32_t seed) {
    ForestRecipe recipe = scene::findScenario(kForestRecipes, "forest", name).build(seed);
    recipe.settings.seed = seed;
    return recipe;
}

ForestScenario makeForestScenario(const ForestRecipe& recipe) {
    const auto* stand = std::get_if<StandSettings>(&recipe.trees);
    const ForestPlan plan =
        stand != nullptr ? growStand(*stand) : growDouglasFir(std::get<FirSettings>(recipe.trees));
    return {Forest(plan), recipe.settings, recipe.ignition};
}

ForestScenario makeForestScenario(std::string_view name, std::uint32_t seed) {
    return makeForestScenario(forestRecipe(name, seed));
}

} // namespace wildfire
