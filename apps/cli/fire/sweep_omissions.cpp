#include "cli/fire/sweep.hpp"

#include "world/state.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

bool onlyAddsHeat(const FireChange& change) {
    return change == FireChange{.cell = change.cell, .addHeat = change.addHeat} ||
           change == FireChange{.cell = change.cell, .setHeat = shared::kHeatMax};
}

bool isIgnitionEvent(const WorldEvent& event) {
    const auto* change = std::get_if<FireChange>(&event.change);
    return std::holds_alternative<WorldIgnition>(event.change) ||
           (change != nullptr && onlyAddsHeat(*change));
}

/// `hasFeedback` says that a colony or a link queued changes for the next tick, which are no
/// events.
bool hasQueuedEvents(const FireSnapshot& fire, bool hasFeedback) {
    const std::uint64_t firstEventTick = fire.tick + (hasFeedback ? 2 : 0);
    const auto isEvent = [&](const auto& queued) {
        return queued.when.tick >= firstEventTick;
    };
    return std::ranges::any_of(fire.winds, isEvent) || !fire.rules.empty() ||
           std::ranges::any_of(fire.changes, [&](const ScheduledFireChange& queued) {
               return isEvent(queued) && !onlyAddsHeat(queued.change);
           });
}

bool hasScheduledEvents(const SceneDescription& scene) {
    if (!scene.save)
        return !std::ranges::all_of(scene.plan.events, isIgnitionEvent);
    const Save& save = *scene.save;
    if (save.fire && hasQueuedEvents(*save.fire, save.world || scene.hasColony()))
        return true;
    return save.world &&
           std::ranges::any_of(world::decodeState(*save.world).queued, [](const auto& queued) {
               return !std::holds_alternative<WorldIgnition>(queued.change);
           });
}

} // namespace

Names listOmittedParts(const SceneDescription& scene) {
    Names parts;
    if (scene.plan.forest)
        parts.emplace_back("the forest");
    if (scene.plan.water)
        parts.emplace_back(scene.water().scene.content.flows.empty() ? "the water's waves"
                                                                     : "the water's flow");
    if (scene.kind == SolverKind::World && scene.hasColony())
        parts.emplace_back("the colony");
    if (hasScheduledEvents(scene))
        parts.emplace_back("the scheduled events");
    return parts;
}

} // namespace wildfire::cli
