#pragma once

#include <wildfire/fire/rules.hpp>

#include <optional>

namespace wildfire {

/// The terms of FireRules::natural() that change during play. An absent one keeps its value.
struct FireConditions {
    std::optional<int> rain = {};
    std::optional<int> humidity = {};
    std::optional<int> spreadBudget = {};

    bool operator==(const FireConditions&) const = default;
};

// Append new fields: saves number them by their position here.
// clang-format off
WILDFIRE_FIELDS(FireConditions,
    WILDFIRE_FIELD(rain, {0, 100}, "", "Wets what is open to the sky; 100 is a downpour"),
    WILDFIRE_FIELD(humidity, {0, 100}, "", "Slows fire, to a fifth of its speed at 100"),
    WILDFIRE_FIELD(spreadBudget, {0, 4096}, "", "Cells that an ignition spreads; 0 is no limit"))
// clang-format on

/// Rules without FireRules::materialSpread have no such terms, and are returned unchanged.
constexpr FireRules applyConditions(FireRules rules, const FireConditions& conditions) {
    if (rules.materialSpread) {
        rules.rain = conditions.rain.value_or(rules.rain);
        rules.humidity = conditions.humidity.value_or(rules.humidity);
        rules.spreadBudget = conditions.spreadBudget.value_or(rules.spreadBudget);
    }
    return rules;
}

} // namespace wildfire
