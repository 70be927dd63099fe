// The changes that a host queues for flowing water, and their validation.
#pragma once

#include <wildfire/water/flow.hpp>

#include <span>
#include <variant>

namespace wildfire::flow {

struct SettingsChange {
    FlowId flow = {};
    FlowSettings settings;
};

struct RainChange {
    FlowId flow = {};
    float rain = 0;
};

struct SourcesChange {
    FlowId flow = {};
    std::vector<FlowSource> sources;
};

struct Removal {
    FlowId flow = {};
};

/// Saves and logs store the variant's index.
struct FlowChange {
    std::variant<FlowingWater, Removal, FlowEdit, FlowPour, SettingsChange, RainChange,
                 SourcesChange>
        value;

    bool changesAppearance() const {
        return std::holds_alternative<FlowingWater>(value) ||
               std::holds_alternative<Removal>(value) ||
               std::holds_alternative<SettingsChange>(value);
    }
};

// clang-format off
WILDFIRE_FIELDS(SettingsChange, WILDFIRE_FIELD(flow), WILDFIRE_FIELD(settings))
WILDFIRE_FIELDS(RainChange,
    WILDFIRE_FIELD(flow), WILDFIRE_FIELD(rain, flow_limits::kRainRate, "mm/h"))
WILDFIRE_FIELDS(SourcesChange, WILDFIRE_FIELD(flow), WILDFIRE_FIELD(sources))
WILDFIRE_FIELDS(Removal, WILDFIRE_FIELD(flow))
WILDFIRE_FIELDS(FlowChange, WILDFIRE_FIELD(value))
// clang-format on

void validate(const FlowChange& change);

/// Also requires their ids to differ.
void validateFlows(std::span<const FlowingWater> flows);

constexpr bool isFlowBody(std::uint32_t index) {
    return index >= kFirstFlowBody && index < kFirstFlowBody + flow_limits::kIdCount;
}

constexpr FlowId toFlowId(std::uint32_t bodyIndex) {
    return FlowId{bodyIndex - kFirstFlowBody};
}

} // namespace wildfire::flow
