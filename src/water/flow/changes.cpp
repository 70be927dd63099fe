#include "water/flow/changes.hpp"

#include "base/fields.hpp"

#include <bitset>
#include <utility>

namespace wildfire::flow {
namespace {

constexpr std::size_t kMaxSourceCount = 1U << 16U;

void validateSourceCount(std::span<const FlowSource> sources) {
    if (sources.size() > kMaxSourceCount)
        fail(ErrorCode::LimitExceeded, "there are {} sources; the limit is {}", sources.size(),
             kMaxSourceCount);
}

/// `Owner` is a FlowingWater or a FlowEdit.
template <typename Owner>
void validateListSizes(const Owner& owner, FlowRect rect) {
    const std::size_t cellCount = static_cast<std::size_t>(rect.columns) * rect.rows;
    for (const auto& [name, size] :
         {std::pair("ground", owner.ground.size()), std::pair("level", owner.level.size()),
          std::pair("contamination", owner.contamination.size())}) {
        if (size > 1 && size != cellCount)
            fail(ErrorCode::InvalidArgument,
                 "{} has {} values, expected 0, 1, or {} for {}x{} cells", name, size, cellCount,
                 rect.columns, rect.rows);
    }
}

template <typename Change>
void validateAlternative(const Change& change, FlowId id) try {
    requireRange("id", std::to_underlying(id), 0, flow_limits::kIdCount - 1);
    validateFields(change);
    if constexpr (std::is_same_v<Change, FlowingWater>)
        validateListSizes(change, change.getBounds());
    if constexpr (std::is_same_v<Change, FlowEdit>)
        validateListSizes(change, change.rect);
    if constexpr (requires { change.sources; })
        validateSourceCount(change.sources);
} catch (const Error& error) {
    fail(error.code(), "flowing water {}: {}", std::to_underlying(id), error.what());
}

} // namespace

void validate(const FlowChange& change) {
    std::visit(
        []<typename Change>(const Change& alternative) {
            if constexpr (std::is_same_v<Change, FlowingWater>)
                validateAlternative(alternative, alternative.id);
            else
                validateAlternative(alternative, alternative.flow);
        },
        change.value);
}

void validateFlows(std::span<const FlowingWater> flows) {
    std::bitset<flow_limits::kIdCount> isUsed;
    for (const FlowingWater& flow : flows) {
        wildfire::validate(flow);
        if (isUsed[std::to_underlying(flow.id)])
            fail(ErrorCode::InvalidArgument, "two flows have the id {}",
                 std::to_underlying(flow.id));
        isUsed.set(std::to_underlying(flow.id));
    }
}

} // namespace wildfire::flow

void wildfire::validate(const FlowingWater& flow) {
    flow::validateAlternative(flow, flow.id);
}
