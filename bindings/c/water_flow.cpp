// The calls of flowing water.
#include "fields.hpp"
#include "water.hpp"

#include <utility>

namespace wildfire::c {
namespace {

static_assert(WF_FIRST_FLOW_BODY == kFirstFlowBody &&
              WF_FLOW_UNITS_PER_METRE == FlowCell::kUnitsPerMetre &&
              WF_FULL_FLOW_CONTAMINATION == FlowCell::kFullContamination);

WfFlowingWater toCFlow(const FlowingWater& flow) {
    auto result = copyToC<WfFlowingWater, 7>(flow);
    result.structSize = sizeof(WfFlowingWater);
    result.id = std::to_underlying(flow.id);
    return result;
}

FlowEdit fromCFlowEdit(const WfFlowEdit& given) {
    const auto copyList = [](const float* values, std::size_t count, const char* name) {
        return convertAll(toSpan(values, count, name), [](float value) { return value; });
    };
    auto edit = copyFromC<FlowEdit, 4>(given);
    edit.flow = FlowId{given.flow};
    edit.ground = copyList(given.ground, given.groundCount, "ground");
    edit.level = copyList(given.level, given.levelCount, "level");
    edit.contamination = copyList(given.contamination, given.contaminationCount, "contamination");
    return edit;
}

} // namespace

extern "C" {

WF_API WfResult wfDefaultFlowingWater(WfFlowingWater* flow, size_t size) {
    return guard(__func__, [&] { writeDefault(flow, size, toCFlow({})); });
}

WF_API WfResult wfDefaultFlowSettings(WfFlowSettings* settings, size_t size) {
    return guard(__func__,
                 [&] { writeDefault(settings, size, copyToC<WfFlowSettings, 1>(FlowSettings())); });
}

WF_API WfResult wfDefaultFlowEdit(WfFlowEdit* edit, size_t size) {
    return guard(__func__, [&] { writeDefault(edit, size, copyToC<WfFlowEdit, 4>(FlowEdit())); });
}

WF_API WfResult wfDefaultFlowPour(WfFlowPour* pour, size_t size) {
    return guard(__func__, [&] { writeDefault(pour, size, copyToC<WfFlowPour, 1>(FlowPour())); });
}

WF_API WfResult wfWaterQueueFlow(WfWater water, const WfFlowingWater* flow,
                                 const WfSchedule* when) {
    return guard(__func__, [&] {
        auto converted = copyFromC<FlowingWater, 7>(requireSized(flow, "flow"));
        converted.id = FlowId{flow->id};
        findMutable(water)->sim->queue(converted, toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueFlowRemoval(WfWater water, uint32_t flow, const WfSchedule* when) {
    return guard(__func__,
                 [&] { findMutable(water)->sim->queueRemoval(FlowId{flow}, toSchedule(when)); });
}

WF_API WfResult wfWaterQueueFlowEdit(WfWater water, const WfFlowEdit* edit,
                                     const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queue(fromCFlowEdit(requireSized(edit, "edit")), toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueFlowPour(WfWater water, const WfFlowPour* pour,
                                     const WfSchedule* when) {
    return guard(__func__, [&] {
        auto converted = copyFromC<FlowPour, 1>(requireSized(pour, "pour"));
        converted.flow = FlowId{pour->flow};
        findMutable(water)->sim->queue(converted, toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueFlowSettings(WfWater water, uint32_t flow,
                                         const WfFlowSettings* settings, const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queueFlowSettings(
            FlowId{flow}, copyFromC<FlowSettings, 1>(requireSized(settings, "settings")),
            toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueRain(WfWater water, uint32_t flow, float millimetresPerHour,
                                 const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queueRain(FlowId{flow}, millimetresPerHour, toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueSources(WfWater water, uint32_t flow, const WfFlowSource* sources,
                                    size_t count, const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queueSources(
            FlowId{flow},
            convertAll(toSpan(sources, count, "sources"), copyFromC<FlowSource, 0, WfFlowSource>),
            toSchedule(when));
    });
}

WF_API WfResult wfWaterListFlows(WfWater water, WfFlowingWater* flows, size_t capacity,
                                 size_t* count) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        if (capacity > 0)
            requireSized(flows, "flows");
        fill(flows, capacity, count, sim->content().flows, toCFlow);
    });
}

WF_API WfResult wfWaterGetFlowSettings(WfWater water, uint32_t flow, WfFlowSettings* settings) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        writeStructPrefix(&requireSized(settings, "settings"), sizeof(WfFlowSettings),
                          copyToC<WfFlowSettings, 1>(sim->getFlow(FlowId{flow}).settings));
    });
}

WF_API WfResult wfWaterListFlowSources(WfWater water, uint32_t flow, WfFlowSource* sources,
                                       size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        fill(sources, capacity, count, sim->getFlow(FlowId{flow}).sources,
             copyToC<WfFlowSource, 0, FlowSource>);
    });
}

WF_API WfResult wfWaterReadFlow(WfWater water, uint32_t flow, const WfFlowRect* rect,
                                WfFlowCell* cells, size_t capacity) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        const auto converted = copyFromC<FlowRect>(required(rect, "rect"));
        validateFields(converted, "rect");
        const std::size_t count = static_cast<std::size_t>(rect->columns) * rect->rows;
        requireCapacity(cells, capacity, count);
        static_assert(sizeof(FlowCell) == sizeof(WfFlowCell));
        sim->readFlow(FlowId{flow}, converted, {reinterpret_cast<FlowCell*>(cells), count});
    });
}

WF_API WfResult wfWaterFindFlowChanges(WfWater water, uint32_t flow, uint64_t* revision,
                                       WfFlowRect* tiles, size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const auto object = find(water);
        std::vector<FlowRect>& changed = object->report.flowTiles;
        const std::uint64_t next =
            object->sim->findFlowChanges(FlowId{flow}, required(revision, "revision"), changed);
        fill(tiles, capacity, &required(count, "count"), changed, copyToC<WfFlowRect, 0, FlowRect>);
        *revision = next;
    });
}

WF_API WfResult wfWaterGetFlowTotals(WfWater water, uint32_t flow, WfFlowTotals* totals) {
    return guard(__func__, [&] {
        writeSized(totals, "totals", find(water)->sim->getFlowTotals(FlowId{flow}));
    });
}

WF_API WfResult wfWaterGetFlowGroundRevision(WfWater water, uint32_t flow, uint64_t* revision) {
    return guard(__func__, [&] {
        required(revision, "revision") = find(water)->sim->getFlowGroundRevision(FlowId{flow});
    });
}

} // extern "C"
} // namespace wildfire::c
