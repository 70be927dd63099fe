#pragma once

#include "life_cycle.hpp"

#include <wildfire/forest.hpp>

namespace wildfire::c {

class ForestReport {
public:
    const WfForestTick* convertTick(const ForestTick& tick);

private:
    std::vector<WfForestEvent> events_;
    WfForestTick tick_ = {};
};

using ForestObject = SolverObject<ForestSim, ForestReport>;

template <>
struct Kind<WfForest> {
    using Object = ForestObject;
    static constexpr const char* kName = "WfForest";
};

ForestArea toForestArea(const WfForestArea* given);
WfForestEvent toCForestEvent(const ForestEvent& event);

} // namespace wildfire::c
