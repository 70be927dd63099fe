#pragma once

#include "life_cycle.hpp"

#include <wildfire/water.hpp>

namespace wildfire::c {

class WaterReport {
public:
    const WfWaterTick* convertTick(const WaterTick& tick);

    /// Backs the hull pointers of the last floater or solid returned.
    std::vector<WfHull> hulls;

    /// The watched probes.
    std::vector<WaterProbe> probes;

    std::vector<FlowRect> flowTiles; ///< Scratch storage.

private:
    std::vector<WfWaterEvent> events_;
    std::vector<WfWaterSample> watched_;
    WfWaterTick tick_ = {};
};

using WaterObject = SolverObject<WaterSim, WaterReport, FloaterMove>;

template <>
struct Kind<WfWater> {
    using Object = WaterObject;
    static constexpr const char* kName = "WfWater";
};

/// The size of WfFloater in the header of release 0.1.
inline constexpr std::size_t kVersion1FloaterSize = offsetof(WfFloater, drag);

WaterSettings fromCSettings(const WfWaterSettings* given);
WaterBody fromCBody(const WfWaterBody& given);
Floater fromCFloater(const WfFloater* source);
WaterSolid fromCSolid(const WfWaterSolid& given);
WaterEmitter fromCEmitter(const WfWaterEmitter& given);
Splash fromCSplash(const WfSplash& given);
FloaterMove fromCMove(const WfFloaterMove& given);

/// Each points into its argument, and into `hulls`.
WfWaterBody toCBody(const WaterBody& body);
WfFloater toCFloater(const Floater& floater, std::vector<WfHull>& hulls);
WfWaterSolid toCSolid(const WaterSolid& solid, std::vector<WfHull>& hulls);
WfMotion toCMotion(Motion motion);

} // namespace wildfire::c
