#include "water.hpp"

#include "checkpoint.hpp"
#include "fields.hpp"
#include "replay.hpp"

#include "formats/input_file.hpp"

#include <wildfire/water/files.hpp>
#include <wildfire/water/replay.hpp>
#include <wildfire/water/scenarios.hpp>

#include <cstddef>
#include <functional>

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(WaterMemory, WILDFIRE_FIELD(state), WILDFIRE_FIELD(transfers),
    WILDFIRE_FIELD(checkpoints))
// clang-format on

} // namespace wildfire

namespace wildfire::c {
namespace {

static_assert(offsetof(FloaterForce, force) == offsetof(WfFloaterForce, force));
static_assert(offsetof(FloaterForce, torque) == offsetof(WfFloaterForce, torque));

WfWaterEvent toCEvent(const WaterEvent& event) {
    return {fromEnum<WaterEventKind::Exited, WF_WATER_EVENT_EXITED>(event.kind), event.body,
            static_cast<std::uint32_t>(event.floater)};
}

WfWaterSample toCSample(const WaterSample& sample) {
    return {.body = sample.body ? static_cast<std::int32_t>(*sample.body) : -1,
            .height = sample.height,
            .normal = toCVector(sample.normal),
            .velocity = toCVector(sample.velocity),
            .ripple = sample.ripple,
            .foam = sample.foam,
            .cavitation = sample.cavitation};
}

WaterProbe fromCProbe(const WfWaterProbe& probe) {
    return {fromCVector<Vector3>(probe.position), probe.planar};
}

WaterObject createWater(WfDevice device, const WaterScene& scene, const WfWaterSettings* settings) {
    WaterObject object = WaterObject::make(*find(device), fromCSettings(settings), scene.content);
    for (const DelayedEmitter& delayed : scene.delayedEmitters)
        object.sim->queue(delayed.emitter, {.tick = delayed.tick});
    return object;
}

template <typename Value>
const Value& getElement(const std::vector<Value>& elements, std::uint32_t index, const char* name) {
    if (index >= elements.size())
        fail(ErrorCode::InvalidArgument, "index is {}, but it has {} {}", index, elements.size(),
             name);
    return elements[index];
}

} // namespace

const WfWaterTick* WaterReport::convertTick(const WaterTick& tick) {
    tick_ = {.structSize = sizeof(WfWaterTick),
             .awakeBodies = tick.awakeBodies,
             .tick = tick.tick,
             .forces = reinterpretArray<WfFloaterForce>(tick.forces.data()),
             .forceCount = tick.forces.size(),
             .events = convertInto(events_, tick.events, toCEvent),
             .eventCount = tick.events.size(),
             .watched = convertInto(watched_, tick.watched, toCSample),
             .watchedCount = tick.watched.size(),
             .digest = tick.digest.value_or(Digest{}).value,
             .ignoredChanges = tick.ignoredChanges,
             .gpuMicroseconds = tick.gpuMicroseconds.value_or(0),
             .awakeFlowTiles = tick.awakeFlowTiles};
    return &tick_;
}

extern "C" {

WF_API WfResult wfWaterCreate(WfDevice device, const WfWaterBody* bodies, size_t count,
                              const WfWaterSettings* settings, WfWater* water) {
    return create(__func__, water, [&] {
        const WaterContent content = {convertAll(toSpan(bodies, count, "bodies"), fromCBody)};
        return createWater(device, {.content = content}, settings);
    });
}

WF_API WfResult wfWaterCreateFromScn(WfDevice device, const char* text,
                                     const WfWaterSettings* settings, WfWater* water) {
    return create(__func__, water, [&] {
        return createWater(device, readScn({asBytes(toStringView(text, "text")), "text"}).scene,
                           settings);
    });
}

WF_API WfResult wfWaterCreateFromScnFile(WfDevice device, const char* path,
                                         const WfWaterSettings* settings, WfWater* water) {
    return create(__func__, water, [&] {
        const std::vector<std::byte> bytes = readInputFile(toPath(path));
        return createWater(device, readScn({bytes, path}).scene, settings);
    });
}

WF_API WfResult wfWaterCreateScenario(WfDevice device, const char* name,
                                      const WfScenarioSettings* scenario,
                                      const WfWaterSettings* settings, WfWater* water) {
    return create(__func__, water, [&] {
        const WaterScene scene =
            makeWaterScenario(toStringView(name, "name"), toScenarioSettings(scenario));
        return createWater(device, scene, settings);
    });
}

WF_API WfResult wfWaterLoad(WfDevice device, WfSave save, WfWater* water) {
    return loadSolver(__func__, device, save, water, &Save::water, "water");
}

WF_API WfResult wfWaterSave(WfWater water, WfSave save) {
    return saveSolver(__func__, water, save, &Save::water);
}

WF_API WfResult wfWaterCreateCheckpoint(WfWater water, WfCheckpoint* checkpoint) {
    return createSolverCheckpoint(__func__, water, checkpoint);
}

WF_API WfResult wfWaterSubscribeToRestores(WfWater water, WfRestoreListener listener, void* context,
                                           WfSubscription* subscription) {
    return subscribeToSolverRestores(__func__, water, listener, context, subscription);
}

WF_API WfResult wfWaterRestoreCheckpoint(WfWater water, WfCheckpoint checkpoint) {
    return restoreSolverCheckpoint(__func__, water, checkpoint);
}

WF_API WfResult wfWaterRestoreSave(WfWater water, WfSave save) {
    return restoreSolverSave(__func__, water, save, &Save::water, "water");
}

WF_API WfResult wfWaterDestroy(WfWater water) {
    return destroy(__func__, water);
}

WF_API WfResult wfWaterQueueMoves(WfWater water, const WfFloaterMove* moves, size_t count,
                                  const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto object = findMutable(water);
        object->queueAll(toSpan(moves, count, "moves"), fromCMove, when);
    });
}

WF_API WfResult wfWaterQueueFloater(WfWater water, const WfFloater* floater,
                                    const WfSchedule* when) {
    return guard(__func__,
                 [&] { findMutable(water)->sim->queue(fromCFloater(floater), toSchedule(when)); });
}

WF_API WfResult wfWaterQueueSolid(WfWater water, const WfWaterSolid* solid,
                                  const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queue(fromCSolid(requireSized(solid, "solid")), toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueEmitter(WfWater water, const WfWaterEmitter* emitter,
                                    const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queue(fromCEmitter(requireSized(emitter, "emitter")),
                                       toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueSplash(WfWater water, const WfSplash* splash, const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queue(fromCSplash(requireSized(splash, "splash")),
                                       toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueRemoval(WfWater water, WfWaterThing kind, uint32_t id,
                                    const WfSchedule* when) {
    return guard(__func__, [&] {
        requireRange("kind", kind, WF_THING_FLOATER, WF_THING_EMITTER);
        const auto sim = findMutable(water)->sim;
        if (kind == WF_THING_FLOATER)
            sim->queueRemoval(FloaterId{id}, toSchedule(when));
        else if (kind == WF_THING_SOLID)
            sim->queueRemoval(SolidId{id}, toSchedule(when));
        else
            sim->queueRemoval(EmitterId{id}, toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueCamera(WfWater water, const WfVector3* position,
                                   const WfSchedule* when) {
    return guard(__func__, [&] {
        std::optional<Vector3> cameraPosition;
        if (position != nullptr)
            cameraPosition = fromCVector<Vector3>(*position);
        findMutable(water)->sim->queueCamera(cameraPosition, toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueBody(WfWater water, uint32_t index, const WfWaterBody* body,
                                 const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queueBody(index, fromCBody(required(body, "body")),
                                           toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueNewBody(WfWater water, uint32_t index, const WfWaterBody* body,
                                    const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(water)->sim->queueNewBody(index, fromCBody(required(body, "body")),
                                              toSchedule(when));
    });
}

WF_API WfResult wfWaterQueueBodyRemoval(WfWater water, uint32_t index, const WfSchedule* when) {
    return guard(__func__,
                 [&] { findMutable(water)->sim->queueBodyRemoval(index, toSchedule(when)); });
}

WF_API WfResult wfWaterHasBody(WfWater water, uint32_t index, bool* hasBody) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        const std::vector<WaterBody>& bodies = sim->content().bodies;
        required(hasBody, "hasBody") = index < bodies.size() && !bodies[index].removed;
    });
}

WF_API WfResult wfWaterTick(WfWater water, const WfWaterTick** tick) {
    return tickSolver(__func__, water, tick);
}

WF_API WfResult wfWaterSubmit(WfWater water, int32_t ticks) {
    return submitSolver(__func__, water, ticks);
}

WF_API WfResult wfWaterPoll(WfWater water, const WfWaterTick** tick) {
    return pollSolver(__func__, water, tick);
}

WF_API WfResult wfWaterWait(WfWater water, const WfWaterTick** tick) {
    return waitForSolver(__func__, water, tick);
}

WF_API WfResult wfWaterWatch(WfWater water, const WfWaterProbe* probes, size_t count) {
    return guard(__func__, [&] {
        const auto object = find(water);
        convertInto(object->report.probes, toSpan(probes, count, "probes"), fromCProbe);
        object->sim->watch(object->report.probes);
    });
}

WF_API WfResult wfWaterInfo(WfWater water, WfWaterInfo* info) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        const WaterContent& content = sim->content();
        requireSized(info, "info") = {.structSize = sizeof(WfWaterInfo),
                                      .bodies = static_cast<uint32_t>(content.bodies.size()),
                                      .floaters = static_cast<uint32_t>(content.floaters.size()),
                                      .solids = static_cast<uint32_t>(content.solids.size()),
                                      .tickCount = sim->tickCount(),
                                      .ticksInFlight = sim->ticksInFlight()};
    });
}

WF_API WfResult wfWaterBody(WfWater water, uint32_t index, WfWaterBody* body) {
    return guard(__func__, [&] {
        const auto sim = find(water)->sim;
        requireSized(body, "body") = toCBody(getElement(sim->content().bodies, index, "bodies"));
    });
}

WF_API WfResult wfWaterFloater(WfWater water, uint32_t index, WfFloater* floater) {
    return guard(__func__, [&] {
        const auto object = find(water);
        const std::size_t size = requireKnownSize<WfFloater>(
            required(floater, "floater").structSize, kVersion1FloaterSize, "floater");
        const Floater& found = getElement(object->sim->content().floaters, index, "floaters");
        writeStructPrefix(floater, size, toCFloater(found, object->report.hulls));
    });
}

WF_API WfResult wfWaterSolid(WfWater water, uint32_t index, WfWaterSolid* solid) {
    return guard(__func__, [&] {
        const auto object = find(water);
        WfWaterSolid& result = requireSized(solid, "solid");
        result = toCSolid(getElement(object->sim->content().solids, index, "solids"),
                          object->report.hulls);
    });
}

WF_API WfResult wfWaterQuery(WfWater water, const WfWaterProbe* probes, size_t count,
                             WfWaterSample* samples, size_t capacity) {
    return guard(__func__, [&] {
        const auto positions = convertAll(toSpan(probes, count, "probes"), fromCProbe);
        const auto found = find(water)->sim->query(positions);
        fill(samples, capacity, nullptr, found, toCSample);
    });
}

WF_API WfResult wfWaterHeights(WfWater water, uint32_t body, int32_t* columns, int32_t* heights,
                               size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const WaterField field = find(water)->sim->field(body);
        if (columns != nullptr)
            *columns = field.columns;
        fill(heights, capacity, count, field.heights, std::identity());
    });
}

WF_API WfResult wfWaterDigest(WfWater water, uint64_t* digest) {
    return digestSolver(__func__, water, digest);
}

WF_API WfResult wfWaterGetMemory(WfWater water, WfWaterMemory* memory) {
    return guard(__func__, [&] { writeSized(memory, "memory", find(water)->sim->memory()); });
}

WF_API WfResult wfWaterCreateRecorder(WfWater water, const char* name, WfRecorder* recorder) {
    return create(__func__, recorder,
                  [&] { return makeRecorder<WaterRecorder>(*find(water)->sim, toLogName(name)); });
}

WF_API WfResult wfWaterReplay(WfDevice device, WfReplayLog log, WfReplayResult* result) {
    return guard(__func__, [&] {
        requireSized(result, "result");
        *result = toCReplayResult(replayWater(*find(device), find(log)->log), WF_PART_WATER);
    });
}

} // extern "C"
} // namespace wildfire::c
