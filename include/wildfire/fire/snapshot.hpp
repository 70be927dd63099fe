#pragma once

#include <wildfire/fire/box.hpp>
#include <wildfire/fire/change.hpp>
#include <wildfire/fire/settings.hpp>

#include <cstdint>
#include <vector>

namespace wildfire {

struct ScheduledWind {
    Wind wind;
    Schedule when;

    bool operator==(const ScheduledWind&) const = default;
};

struct ScheduledWindField {
    WindField windField;
    Schedule when;

    bool operator==(const ScheduledWindField&) const = default;
};

struct ScheduledRules {
    FireRules rules;
    Schedule when;

    bool operator==(const ScheduledRules&) const = default;
};

/// The complete state of a solver, from which another continues exactly. Plain data; it needs no
/// GPU.
struct FireSnapshot {
    FireSettings settings = {}; ///< With the rules, wind and world origin of the last tick.
    std::uint64_t tick = 0;     ///< The last tick.

    /// As in FireContent: a value for every cell, or none for all zeros.
    std::vector<Cell> cells = {};
    std::vector<Material> materials = {};
    std::vector<Transport> transport = {};

    /// The queued inputs, by tick and then in the order queued.
    std::vector<ScheduledFireChange> changes = {};
    std::vector<ScheduledWind> winds = {};
    std::vector<ScheduledRules> rules = {};
    std::vector<ScheduledBulkInput> bulkInputs = {};
    std::vector<ScheduledWindField> windFields = {};

    bool operator==(const FireSnapshot&) const = default;
};

} // namespace wildfire
