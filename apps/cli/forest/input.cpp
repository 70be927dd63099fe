#include "base/checks.hpp"
#include "cli/solvers.hpp"
#include "scene/forest_adjustments.hpp"

#include <wildfire/forest/files.hpp>
#include <wildfire/forest/growth.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wildfire::cli {
namespace {

void scaleArea(ForestArea& area, float scaleX, float scaleZ) {
    area.x *= scaleX;
    area.sweepX *= scaleX;
    area.z *= scaleZ;
    area.sweepZ *= scaleZ;
}

/// The ignitions and the clearings keep their relative positions.
void resizePlot(ForestRecipe& recipe, StandSettings& stand, float width, float length) {
    const float scaleX = width / std::exchange(stand.width, width);
    const float scaleZ = length / std::exchange(stand.length, length);
    for (ForestArea& clearing : stand.clearings)
        scaleArea(clearing, scaleX, scaleZ);
    for (ForestChange& change : recipe.ignition) {
        if (auto* ignition = std::get_if<ForestIgnition>(&change))
            scaleArea(ignition->area, scaleX, scaleZ);
    }
}

void applyStandOptions(ForestRecipe& recipe, StandSettings& stand, const ForestOptions& options) {
    const bool isResized = options.width || options.depth || options.height;
    if (isResized || options.cover || options.undergrowth)
        stand.counts.reset();
    if (isResized || options.slope || options.hills)
        recipe.settings.air = {};
    resizePlot(recipe, stand, options.width.value_or(stand.width),
               options.depth.value_or(stand.length));
    stand.height = options.height.value_or(stand.height);
    stand.moisture = options.moisture.value_or(stand.moisture);
    if (options.litterMoisture)
        stand.litterMoisture = options.litterMoisture;
    stand.cover = options.cover.value_or(stand.cover);
    stand.broadleaves = options.broadleaves.value_or(stand.broadleaves);
    stand.undergrowth = options.undergrowth.value_or(stand.undergrowth);
    stand.slope = options.slope.value_or(stand.slope);
    stand.hills = options.hills.value_or(stand.hills);
}

/// Dimensions that are not given scale with the height. --moisture keeps the dry mass.
void applyFirOptions(ForestRecipe& recipe, FirSettings& fir, const ForestOptions& options) {
    const FirSettings defaults = fir;
    if (options.height || options.width)
        recipe.settings.air = {};
    fir.height = options.height.value_or(defaults.height);
    fir.moisture = options.moisture.value_or(defaults.moisture);
    const float scale = fir.height / defaults.height;
    const float moistureFactor = (1 + fir.moisture) / (1 + defaults.moisture);
    fir.crownHeight =
        options.crownHeight.value_or(defaults.crownHeight + (fir.height - defaults.height));
    fir.crownWidth = options.width.value_or(std::min(defaults.crownWidth * scale, 12.0F));
    fir.mass =
        options.mass.value_or(std::min(defaults.mass * scale * scale * moistureFactor, 1000.0F));
    fir.fineFuel = options.fineFuel.value_or(defaults.fineFuel);
}

ForestScenario growScenario(const Input& input) {
    ForestRecipe recipe = forestRecipe(input.source, input.seed.value_or(1));
    if (auto* stand = std::get_if<StandSettings>(&recipe.trees)) {
        input.rejectOptions(listFirOptionNames(), "is for --scenario forest-fir");
        applyStandOptions(recipe, *stand, input.options.forest);
    } else {
        input.rejectOptions(listStandOptionNames(),
                            "is for a stand, such as --scenario forest-small");
        applyFirOptions(recipe, std::get<FirSettings>(recipe.trees), input.options.forest);
    }
    return makeForestScenario(recipe);
}

ForestScenario readForestFile(Input& input) {
    const std::vector<std::byte> bytes = std::exchange(input.bytes, {});
    ForestScenario scenario = readPlyScenario({bytes, input.source});
    scenario.settings.seed = input.seed.value_or(scenario.settings.seed);
    const ForestOptions& options = input.options.forest;
    scenario.forest =
        scenefile::replaceMoistures(scenario.forest, options.moisture, options.litterMoisture);
    for (const std::string& warning : scenefile::checkForestAxes(scenario.forest))
        input.console.warn(formatText("{}: {}", input.source, warning));
    return scenario;
}

/// Sets `ignitions` to those of the scenario or the file.
SceneDescription loadForestSource(Input& input, std::vector<ForestChange>& ignitions) {
    Names standNames = listStandOptionNames();
    std::erase(standNames, "--litter-moisture");
    for (const Names& names : {Names{"--width", "--height"}, standNames, listFirOptionNames()})
        input.rejectUnlessScenario(names);
    input.rejectForSave({"--seed", "--moisture", "--litter-moisture", "--time-step", "--cell-size",
                         "--temperature", "--firebrands"});
    if (input.savedScene)
        return std::move(*input.savedScene);
    ForestScenario scenario = input.file ? readForestFile(input) : growScenario(input);
    ignitions = std::move(scenario.ignition);
    SceneDescription scene = WorldForest{std::move(scenario.forest), scenario.settings};
    scene.plan.name = input.name;
    return scene;
}

void applyForestSettings(WorldForest& forest, const ForestOptions& options) {
    ForestSettings& settings = forest.settings;
    settings.wind = options.wind.value_or(settings.wind);
    settings.ambientTemperature = options.temperature.value_or(settings.ambientTemperature);
    settings.physics.firebrands = options.firebrands.value_or(settings.physics.firebrands);
    if (options.cellSize) {
        settings.air = {.cellSize = *options.cellSize};
        settings.timeStep = 0;
    }
    settings.timeStep = options.timeStep.value_or(settings.timeStep);
    settings = resolve(settings, forest.forest);
}

void requireOnPlot(const char* option, float x, float z, const ForestGround& ground) {
    if (2 * std::abs(x) > ground.width || 2 * std::abs(z) > ground.length)
        fail(ErrorCode::InvalidArgument,
             "{0}: {1},{2} is outside the plot, where x is -{3} to {3} and z is -{4} to {4}",
             option, x, z, ground.width / 2, ground.length / 2);
}

std::vector<ForestChange> listRequestedIgnitions(const ForestOptions& options,
                                                 const ForestGround& ground) {
    std::vector<ForestChange> changes;
    for (const ForestIgnition& ignition : options.ignitions) {
        requireOnPlot("--ignite", ignition.area.x, ignition.area.z, ground);
        changes.emplace_back(ignition);
    }
    for (ForestBurner burner : options.burners) {
        auto& [x, y, z] = burner.position;
        requireOnPlot("--burner", x, z, ground);
        y = ground.heightAt(x, z);
        changes.emplace_back(burner);
    }
    return changes;
}

void warnIfOffPlot(Input& input, const Path& path, const ScheduledForestChange& scheduled,
                   const ForestGround& ground) {
    std::visit(
        [&](const auto& change) {
            if constexpr (requires { change.area; }) {
                if (const auto warning = scenefile::checkAreaOnPlot(change.area, ground))
                    input.console.warn(formatText("{}: the change at {:g},{:g} {}", path.string(),
                                                  change.area.x, change.area.z, *warning));
            }
        },
        scheduled.change);
}

/// Skips the changes that a save has passed or queued, so that a resumed run can take the same
/// file.
void loadForestChanges(Input& input, const Path& path, SceneDescription& scene) {
    std::vector<ScheduledForestChange> queued;
    if (scene.save && scene.save->forest) {
        for (const auto& [change, when] : inspect(*scene.save->forest).queued)
            queued.push_back({change, {.tick = when.tick}});
    }
    std::size_t skippedCount = 0;
    for (const ScheduledForestChange& change :
         readForestChanges({input.files.read("--changes", path), path.string()},
                           scene.forest().settings.timeStep)) {
        warnIfOffPlot(input, path, change, scene.forest().forest.ground());
        const auto match = std::ranges::find(queued, change);
        if (match == queued.end() && change.when.tick > scene.startTick) {
            scene.forestChanges.push_back(change);
            continue;
        }
        ++skippedCount;
        if (match != queued.end())
            queued.erase(match);
    }
    if (skippedCount > 0)
        input.console.warn(
            formatText("{}: skipping {} that the save has passed or has queued already",
                       path.string(), formatCount(skippedCount, "change")));
}

} // namespace

SceneDescription loadForest(Input& input) {
    const ForestOptions& options = input.options.forest;
    if (!options.plot)
        input.rejectOptions({"--measured"}, "needs --plot");
    if (!options.measured)
        input.rejectOptions({"--measured-case"}, "needs --measured");
    input.rejectCombination("--ignite", "--unlit");
    input.rejectCombination("--burner", "--unlit");

    std::vector<ForestChange> changes;
    SceneDescription scene = loadForestSource(input, changes);
    applyForestSettings(scene.forest(), options);
    if (input.options.isUnlit || !options.ignitions.empty() || !options.burners.empty())
        changes = listRequestedIgnitions(options, scene.forest().forest.ground());
    if (scene.save && options.wind)
        changes.emplace_back(*options.wind);
    if (options.weather != ForestWeather())
        changes.emplace_back(options.weather);
    for (const ForestChange& change : changes)
        scene.forestChanges.push_back({change, {.tick = scene.startTick + 1}});
    if (const std::optional<Path>& path = input.options.changes)
        loadForestChanges(input, *path, scene);
    return scene;
}

std::string describeForest(const SceneDescription& scene) {
    const ForestGround& ground = scene.forest().forest.ground();
    const ForestWind wind = scene.forest().settings.wind;
    std::string line = formatText("{}, {:g} x {:g} m, seed {}", escapeUnprintable(scene.name()),
                                  ground.width, ground.length, scene.seed());
    if (wind != ForestWind())
        line += formatText(", wind {:.3g},{:.3g} m/s", wind.x, wind.z);
    return line;
}

} // namespace wildfire::cli
