#include "cli/fire/input.hpp"
#include "base/checks.hpp"
#include "cli/fire/ignition.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/world/scenarios.hpp>
#include <wildfire/world/scene_file.hpp>

#include <algorithm>

namespace wildfire::cli {
namespace {

constexpr float kIgnitionRadius = 1.5F; ///< In cells, or in metres without a grid.

WorldChange makeIgnitionChange(IgnitionPoint point, const WorldPlan& plan) {
    if (!plan.fire) {
        if (point.z)
            fail(ErrorCode::InvalidArgument, "--ignite: a world with no grid takes X,Y in metres");
        return WorldIgnition{
            {static_cast<float>(point.x), -static_cast<float>(point.y), kIgnitionRadius}};
    }
    const Grid& grid = plan.fire->map.grid;
    const Position position = {point.x, point.y, point.z.value_or(0)};
    if (!grid.contains(position.x, position.y, position.z))
        fail(ErrorCode::InvalidArgument, "--ignite: {},{},{} is outside the {} grid", position.x,
             position.y, position.z, toString(grid.size()));
    if (point.z)
        return FireChange{.cell = grid.index(position), .addHeat = shared::kHeatMax};
    const GridPlacement& placement = plan.settings.placement;
    const Vector3 centre = placement.getCellCentre(position);
    return WorldIgnition{{centre.x, centre.z, kIgnitionRadius * placement.cellSize}};
}

SceneDescription loadWorldSource(Input& input) {
    const Names sizeOptions = {"--width", "--height", "--depth"};
    if (input.savedScene) {
        input.rejectUnlessScenario(sizeOptions);
        input.rejectForSave({"--seed"});
        return std::move(*input.savedScene);
    }
    if (!input.file)
        return makeWorldScenario(input.source, input.options.scenario);

    input.rejectOptions(sizeOptions, "is for a --scenario; in a scene, write size = [W, H, D]");
    const auto readFile = [&](const Path& path) {
        return input.files.read("a file of the scene", path);
    };
    // Other rules replace the scene's after it is read, so that its weather stays valid.
    std::optional<FireRules> rules = loadNamedRules(input);
    if (rules && !rules->materialSpread)
        rules.reset();
    SceneFile file = readScene(input.content(), {readFile, input.seed, rules});
    for (const std::string& notice : file.notices)
        input.console.note(notice);
    SceneDescription scene = std::move(file.plan);
    scene.georeference = file.georeference;
    return scene;
}

void applyGridOptions(Input& input, SceneDescription& scene) {
    WorldFire& fire = scene.fire();
    applyRuleOptions(input, fire, scene.plan.forest.has_value());
    const auto isConditions = [](const WorldEvent& event) {
        return std::holds_alternative<FireConditions>(event.change);
    };
    if (!fire.rules.materialSpread && !scene.plan.forest &&
        std::ranges::any_of(scene.plan.events, isConditions))
        input.console.warn("events of rain, humidity and spreadBudget need --rules natural, and "
                           "have no effect under these rules");
    applyNaturalFireOptions(input, fire);
    fire.dispatch = input.options.dispatch.value_or(fire.dispatch);
    if (fire.settlement && !fire.consequences)
        fire.consequences = defaultConsequences();
    if (scene.save && scene.save->fire) {
        scene.save->fire->settings.rules = fire.rules;
        scene.save->fire->settings.fireMaterials = fire.map.fireMaterials;
        scene.save->fire->settings.dispatch = fire.dispatch;
    }
    loadFireChanges(input, scene);
}

} // namespace

void applyWindAndLinks(const WorldOptions& options, SceneDescription& scene) {
    WorldSettings& settings = scene.plan.settings;
    const WorldSettings original = settings;
    settings.wind = options.wind.value_or(settings.wind);
    for (const auto& [link, isEnabled] : options.links)
        settings.links.*link = isEnabled;
    if (options.wind && !settings.links.wind)
        fail(ErrorCode::InvalidArgument, "--wind does nothing while the link \"wind\" is off");

    // A save resumes with its own settings, so the new ones are queued.
    if (scene.save && settings.links != original.links)
        scene.worldChanges.emplace_back(settings.links);
    if (scene.save && settings.wind != original.wind)
        scene.worldChanges.emplace_back(settings.wind);
}

SceneDescription loadWorld(Input& input) {
    SceneDescription scene = loadWorldSource(input);
    applyWindAndLinks(input.options.world, scene);
    if (scene.plan.fire)
        applyGridOptions(input, scene);
    else
        input.rejectOptions({"--rules", "--spread-budget", "--dispatch", "--changes", "--capture",
                             "--overlay", "--layer", "--scale", "--export-fixture", "--export-sand",
                             "--slice", "--fire-materials", "--collapse"},
                            "needs a fire grid, and this world has none");
    if (!scene.plan.fire && !scene.plan.forest)
        input.rejectOptions({"--rain", "--humidity"}, "needs a fire grid or a forest");
    if (const FireConditions& conditions = input.options.fire.conditions;
        scene.plan.forest && (conditions.rain || conditions.humidity))
        scene.worldChanges.emplace_back(FireConditions{conditions.rain, conditions.humidity});
    if (!scene.save)
        validate(scene.plan);
    if (!input.startsSession())
        return scene;
    for (const scenefile::Ignition& area : resolveIgnitions(input, scene)) {
        for (const std::uint32_t cell : selectIgnitedCells(area, scene.fire().map, scene.seed()))
            scene.worldChanges.emplace_back(FireChange{.cell = cell, .setHeat = shared::kHeatMax});
    }
    for (const IgnitionPoint point : input.options.fire.ignitions)
        scene.worldChanges.push_back(makeIgnitionChange(point, scene.plan));
    return scene;
}

std::string describeWorld(const SceneDescription& scene) {
    const WorldSettings& settings = scene.plan.settings;
    std::string line = escapeUnprintable(scene.name());
    if (scene.plan.fire)
        line += formatText(", {} cells of {:g} m", toString(scene.fire().map.grid.size()),
                           settings.placement.cellSize);
    line += formatText(", seed {}", settings.seed);
    if (settings.links.wind && settings.wind != WorldWind())
        line += formatText(", wind {:.3g},{:.3g} m/s", settings.wind.east, settings.wind.north);

    Names disabledLinks;
    for (const WorldLinkField& field : worldLinkFields()) {
        if (!(settings.links.*field.member))
            disabledLinks.emplace_back(field.name);
    }
    if (settings.links == WorldLinks::none())
        line += ", with no links";
    else if (!disabledLinks.empty())
        line += formatText(", without {}", formatJoined(disabledLinks, ", "));
    return line;
}

} // namespace wildfire::cli
