
#include "base/checks.hpp"
#include "cli/solvers.hpp"
#include "cli/value_parsers.hpp"
#include "scene/field_range.hpp"

#include <wildfire/forest/growth.hpp>

#include <algorithm>

namespace wildfire::cli {
namespace {

template <typename Change>
Change validateChange(const Change& change) {
    validate(ForestChange(change));
    return change;
}

ForestWind parseForestWind(std::string_view text) {
    const auto parts = parseNumbers<float>(text, {2}, "metres a second as X,Z, such as 6,-2");
    return validateChange(ForestWind{parts[0], parts[1]});
}

ForestIgnition parseForestIgnition(std::string_view text) {
    const auto parts = parseNumbers<float>(
        text, {2, 3}, "a position on the ground in metres, as X,Z or X,Z,HEIGHT, such as -20,0");
    ForestIgnition ignition = {.area = {.x = parts[0], .z = parts[1]}};
    if (parts.size() == 3)
        ignition.height = parts[2];
    return validateChange(ignition);
}

ForestBurner parseBurner(std::string_view text) {
    constexpr float kWattsPerKilowatt = 1000;
    auto parts =
        parseNumbers<float>(text, {2, 4}, "KILOWATTS,SECONDS and any position X,Z, such as 30,10");
    parts.resize(4);
    return validateChange(
        ForestBurner{{parts[2], 0, parts[3]}, kWattsPerKilowatt * parts[0], parts[1]});
}

OptionGroup listForestFireOptions(SolverOptions& options) {
    ForestOptions& forest = options.forest;
    const auto parseSvgPath = makePathParser(".svg", "the format of plots");
    const auto parsePlyPath =
        makePathParser(".ply", "by which a forest is known when it is loaded");
    return {
        "Forest (metres, with y up and the plot centred on 0,0)",
        {
            {"--wind X,Z", "Where it blows to, in metres a second",
             store(forest.wind, parseForestWind), kForScene},
            {"--rain MM", "Millimetres an hour",
             store(forest.weather.rain, numberRange(0, ForestWeather::kMaxRain)), kForScene},
            {"--humidity PERCENT", "Of the air; the litter follows it in about an hour",
             store(forest.weather.humidity, numberRange(0, 100)), kForScene},
            {"--time-lag S", "Seconds instead of that hour",
             store(forest.weather.timeLag, numberRange(1, 36'000)), kForScene},
            {"--firebrands N", "For each kilogram burnt (default 1)",
             store(forest.firebrands,
                   numberRange(0, getFieldRange<ForestPhysics>("firebrands").max)),
             kForScene},
            {"--ignite X,Z[,HEIGHT]", "Light here, not the scenario's fire",
             storeEach(forest.ignitions, parseForestIgnition), kForScene},
            {"--burner KW,S[,X,Z]", "The same with a gas burner, for S seconds",
             storeEach(forest.burners, parseBurner), kForScene},
            {"--unlit", "Leave out the scenario's fire", storeFlag(options.isUnlit), kForScene},
            {"--changes FILE.jsonl", R"(Lines like {"time":5,"water":{"x":0,"z":0}})",
             store(options.changes, parsePath), kForSession},
            makeSecondsOption(options),
            {"--time-step S", "Seconds a tick (default suits the cells)",
             store(forest.timeStep, numberRange(0.001, 10)), kForScene},
            {"--cell-size M", "Of the air (default suits the forest)",
             store(forest.cellSize, numberRange(0.05, 100)), kForScene},
            {"--temperature C", "Of the air (default 20)",
             store(forest.temperature, numberRange(-60, 60)), kForScene},
            {"--mass-loss FILE.csv", "Mass, its loss and the heat released, a row a tick",
             store(forest.massLoss, parsePath)},
            {"--plot FILE.svg", "Plot the mass loss over time", store(forest.plot, parseSvgPath)},
            {"--measured FILE.csv", "Plot a measured curve beside it",
             store(forest.measured, parsePath)},
            {"--measured-case NAME", "Which of that file's curves", store(forest.measuredCase)},
            {"--export-fixture FILE", "Write the forest as .ply",
             store(options.exportFixture, parsePlyPath), kForPreview},
        }};
}

/// The generator checks the narrower ranges that depend on the scenario.
Option makeGrowthOption(const char* usage, const char* help, std::optional<float>& target,
                        FieldRange range) {
    const bool isShare = std::string_view(usage).ends_with("SHARE");
    const auto parse = [=](std::string_view text) {
        try {
            return numberRange(range.min, range.max)(text);
        } catch (const Error& error) {
            fail(error.code(), "{}{}", error.what(), isShare ? ", where 1 is 100%" : "");
        }
    };
    return {usage, help, store(target, parse), kForScene};
}

OptionGroup listTreeOptions(ForestOptions& options) {
    return {
        "Forest: a scenario's trees",
        {
            makeGrowthOption("--width M", "Of the plot along x, or of the fir's crown",
                             options.width, {0.3, 2000}),
            makeGrowthOption("--height M", "Of a tall tree, or of the fir", options.height,
                             {0.5, 40}),
            makeGrowthOption("--moisture SHARE", "Water over dry mass, such as 0.15; also for .ply",
                             options.moisture, getFieldRange<StandSettings>("moisture")),
        }};
}

OptionGroup listStandOptions(ForestOptions& options) {
    return {
        "Forest: a scenario's stand",
        {
            makeGrowthOption("--depth M", "Of the plot along z", options.depth,
                             getFieldRange<StandSettings>("length")),
            makeGrowthOption("--cover SHARE", "Of the plot that is under crowns, 0 to 0.98",
                             options.cover, getFieldRange<StandSettings>("cover")),
            makeGrowthOption("--broadleaves SHARE", "Of the trees, 0 to 1; the rest are conifers",
                             options.broadleaves, getFieldRange<StandSettings>("broadleaves")),
            makeGrowthOption("--undergrowth N", "Shrubs and saplings a square metre, 0 to 1",
                             options.undergrowth, getFieldRange<StandSettings>("undergrowth")),
            makeGrowthOption("--litter-moisture SHARE",
                             "Default a quarter of --moisture; also for .ply",
                             options.litterMoisture, getFieldRange<StandSettings>("moisture")),
            makeGrowthOption("--slope DEGREES", "Uphill along x, -45 to 45", options.slope,
                             getFieldRange<StandSettings>("slope")),
            makeGrowthOption("--hills M", "From a hollow to a crest", options.hills,
                             getFieldRange<StandSettings>("hills")),
        }};
}

OptionGroup listFirOptions(ForestOptions& options) {
    return {
        "Forest: the fir of forest-fir",
        {
            makeGrowthOption("--crown-height M", "From its lowest limbs to its top",
                             options.crownHeight, getFieldRange<FirSettings>("crownHeight")),
            makeGrowthOption("--mass KG", "With its water", options.mass,
                             getFieldRange<FirSettings>("mass")),
            makeGrowthOption("--fine-fuel SHARE", "Of the mass that is not trunk (default 0.48)",
                             options.fineFuel, getFieldRange<FirSettings>("fineFuel")),
        }};
}

Names listOptionNames(OptionGroup (*listGroup)(ForestOptions&)) {
    ForestOptions unused;
    Names names;
    std::ranges::transform(listGroup(unused).options, std::back_inserter(names), &Option::name);
    return names;
}

} // namespace

OptionTable listForestOptions(SolverOptions& options) {
    return {listForestFireOptions(options), listTreeOptions(options.forest),
            listStandOptions(options.forest), listFirOptions(options.forest)};
}

Names listStandOptionNames() {
    return listOptionNames(listStandOptions);
}

Names listFirOptionNames() {
    return listOptionNames(listFirOptions);
}

} // namespace wildfire::cli
