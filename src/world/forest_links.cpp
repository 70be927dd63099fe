// The scheduler's links that span the whole forest: its weather, its smoke and its trees' entities.
#include "world/forest_smoke.hpp"
#include "world/scheduler.hpp"

#include <algorithm>

namespace wildfire::world {

void WorldScheduler::addTreeEntities(const TreeTemplates& templates) {
    if (!solvers_.forest || !solvers_.consequences)
        fail(ErrorCode::InvalidState, "the world has no {}, so its trees cannot be entities",
             solvers_.forest ? "consequences" : "forest");
    if (!state_.treeEntities.empty())
        fail(ErrorCode::InvalidState, "the world's trees have entities already");
    requireInStep();
    state_.treeEntities = createTreeEntities(solvers_.forest->forest(), gridState_->ground,
                                             templates, *solvers_.consequences);
}

/// Takes the rain and humidity that `conditions` sets.
void WorldScheduler::setWeather(const FireConditions& conditions) {
    if (!solvers_.forest || (!conditions.rain && !conditions.humidity))
        return;
    ForestWeather weather;
    if (conditions.rain) {
        state_.weather.rain = conditions.rain;
        const auto rate = static_cast<float>(*conditions.rain * state_.settings.fullRain);
        weather.rain = std::min(rate / kFullRain, ForestWeather::kMaxRain);
    }
    if (conditions.humidity) {
        state_.weather.humidity = conditions.humidity;
        weather.humidity = static_cast<float>(*conditions.humidity);
    }
    if (state_.settings.links.weather)
        solvers_.forest->queue(weather);
}

/// The host may also change the weather through the grid's rules. Their humidity of 0 is a default,
/// so it counts only as a change from another value.
void WorldScheduler::followGridWeather() {
    if (!solvers_.fire || !solvers_.fire->rules().materialSpread)
        return;
    const auto findChange = [](int value, std::optional<int> known) {
        return value != known.value_or(0) ? std::optional(value) : std::nullopt;
    };
    const FireRules& rules = solvers_.fire->rules();
    setWeather({.rain = findChange(rules.rain, state_.weather.rain),
                .humidity = findChange(rules.humidity, state_.weather.humidity)});
}

bool WorldScheduler::needsForestSummary() const {
    return forestSummary_ && (state_.settings.links.treesSmokeGrid || !state_.treeEntities.empty());
}

void WorldScheduler::applyForestSummary(const LinkContext& context) {
    const forest::Summary summary = forestSummary_->wait();
    if (state_.settings.links.treesSmokeGrid)
        emitForestSmoke(context, summary);
    if (!state_.treeEntities.empty())
        syncTreeEntities(state_.treeEntities, summary, *solvers_.forest, *solvers_.consequences);
}

} // namespace wildfire::world
