#include "cli/preview.hpp"
#include "cli/fire/exported_grid.hpp"
#include "cli/solvers.hpp"
#include "cli/water/flow_preview.hpp"
#include "cli/world/grid_rasterizer.hpp"
#include "world/area_changes.hpp"
#include "world/scheduler.hpp"

namespace wildfire::cli {
namespace {

/// The world's queued changes, and then those of the options.
std::vector<WorldEvent> listEvents(const SceneDescription& scene) {
    std::vector<WorldEvent> events = scene.plan.events;
    if (scene.save && scene.save->world) {
        for (const auto& queued : world::decodeState(*scene.save->world).queued)
            std::visit([&](const auto& change) { events.push_back({queued.when.tick, change}); },
                       queued.change);
    }
    for (const WorldChange& change : scene.worldChanges)
        events.push_back({scene.startTick + 1, change});
    return events;
}

/// Applies the wind and the events of the next tick to `grid`. Returns the parts that it cannot
/// hold.
Names applyWorldToGrid(const SceneDescription& scene, WorldFire& grid) {
    WorldSettings settings = scene.plan.settings;
    const world::Ground ground = world::makeGround(grid.map, settings.placement);
    const world::GridMirror mirror(grid.map.grid, getFireContent(grid.map));
    std::size_t laterCount = 0;
    const bool hasForest = scene.plan.forest.has_value();
    if (scene.save && scene.save->fire)
        laterCount = applyDueChanges(*scene.save->fire, grid);

    // A world queues the changes of its areas after those that go straight to its grid.
    std::vector<FireChange> areaChanges;
    for (const auto& [tick, change] : listEvents(scene)) {
        if (tick > scene.startTick + 1)
            ++laterCount;
        else if (const auto* cellChange = std::get_if<FireChange>(&change))
            applyChange(grid.map, *cellChange);
        else if (const auto* ignition = std::get_if<WorldIgnition>(&change))
            world::addCellChanges(ground, mirror, *ignition, hasForest, areaChanges);
        else if (const auto* dousing = std::get_if<WorldDousing>(&change))
            world::addCellChanges(ground, mirror, *dousing, areaChanges);
        else if (const auto* wind = std::get_if<WorldWind>(&change))
            settings.wind = *wind;
        else if (const auto* links = std::get_if<WorldLinks>(&change))
            settings.links = *links;
        else if (const auto* conditions = std::get_if<FireConditions>(&change))
            grid.rules = applyConditions(grid.rules, *conditions);
    }
    for (const FireChange& change : areaChanges)
        applyChange(grid.map, change);
    if (settings.links.wind)
        grid.map.wind = world::getGridWind(settings);

    Names omitted;
    if (laterCount > 0)
        omitted.push_back(formatCount(laterCount, "later change"));
    if (hasForest)
        omitted.emplace_back("the forest");
    if (scene.hasColony())
        omitted.emplace_back("the colony");
    return omitted;
}

} // namespace

void previewWorld(Input& input, SceneDescription& scene) {
    const WorldPlan& plan = scene.plan;
    std::string title =
        formatText("{}\n{} ticks a second", describeScene(scene), scene.worldTickRate);
    if (plan.forest)
        title += formatText("; {} of {}", formatCount(plan.forest->forest.trees().size(), "tree"),
                            formatCount(plan.forest->forest.modules().size(), "module"));
    if (plan.water)
        title += formatText("; {} with {}",
                            formatCount(plan.water->scene.content.bodies.size() +
                                            plan.water->scene.content.flows.size(),
                                        "water surface"),
                            formatCount(plan.water->scene.content.floaters.size(), "floater"));
    if (!plan.fire) {
        input.console.print(title + "\n" + drawFlowCharts(scene, input.console));
        return;
    }

    WorldFire& grid = scene.fire();
    rasterizeWater(scene);
    WorldFire shown = grid;
    if (plan.forest)
        rasterizeTrees(shown.map, plan.settings.placement, plan.forest->forest);
    input.options.fire.isTopView = !input.options.fire.layer;
    const Names omittedParts = applyWorldToGrid(scene, grid);
    previewGrid(input, title, shown, grid, omittedParts);
}

} // namespace wildfire::cli
