// The fire's box writes and reads, window moves and checkpoints.
#include "checkpoint.hpp"
#include "fire.hpp"

#include <cstddef>

namespace wildfire::c {
namespace {

static_assert(offsetof(RestoredCell, before) == offsetof(WfRestoredCell, before));
static_assert(offsetof(RestoredCell, after) == offsetof(WfRestoredCell, after));

FireContent toFireContent(const WfFireBox& values) {
    return {
        toSpan(reinterpretArray<Cell>(values.cells), values.cellCount, "cells"),
        toSpan(reinterpretArray<Material>(values.materials), values.materialCount, "materials"),
        toSpan(reinterpretArray<Transport>(values.transport), values.transportCount, "transport")};
}

} // namespace

const WfFireBox* FireReport::keepBoxes(std::vector<FireBox> boxes) {
    convertInto(readBoxViews_, boxes, toCFireBox);
    readBoxes_ = std::move(boxes);
    return readBoxViews_.data();
}

extern "C" {

WF_API WfResult wfFireQueueBox(WfFire fire, const WfFireBox* values, WfBoxDeltas deltas,
                               const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto object = findMutable(fire);
        const WfFireBox& input = required(values, "values");
        object->sim->queueBox(toBox(input.box), toFireContent(input), toSchedule(when),
                              toEnum<BoxDeltas::Report, WF_BOX_DELTAS_REPORT>(deltas, "deltas"));
    });
}

WF_API WfResult wfFireQueueWindowMove(WfFire fire, const WfPosition* worldOrigin,
                                      const WfSchedule* when) {
    return guard(__func__, [&] {
        findMutable(fire)->sim->queueWindowMove(toPosition(required(worldOrigin, "worldOrigin")),
                                                toSchedule(when));
    });
}

WF_API WfResult wfFireWorldOrigin(WfFire fire, WfPosition* worldOrigin) {
    return guard(__func__, [&] {
        const std::optional<Position> origin = find(fire)->sim->settings().worldOrigin;
        required(worldOrigin, "worldOrigin");
        if (!origin)
            fail(ErrorCode::InvalidState, "the fire was created without a world origin");
        *worldOrigin = toCPosition(*origin);
    });
}

WF_API WfResult wfFireReadBoxes(WfFire fire, const WfBox* boxes, size_t count,
                                const WfFireBox** values) {
    return guard(__func__, [&] {
        const auto object = find(fire);
        required(values, "values");
        *values = object->report.keepBoxes(
            object->sim->readBoxes(convertAll(toSpan(boxes, count, "boxes"), toBox)));
    });
}

WF_API WfResult wfFireCreateCheckpoint(WfFire fire, WfCheckpoint* checkpoint) {
    return createSolverCheckpoint(__func__, fire, checkpoint);
}

WF_API WfResult wfFireSubscribeToRestores(WfFire fire, WfRestoreListener listener, void* context,
                                          WfSubscription* subscription) {
    return subscribeToSolverRestores(__func__, fire, listener, context, subscription);
}

WF_API WfResult wfFireRestoreCheckpoint(WfFire fire, WfCheckpoint checkpoint) {
    return restoreSolverCheckpoint(__func__, fire, checkpoint);
}

WF_API WfResult wfFireRestoreCheckpointWithChanges(WfFire fire, WfCheckpoint checkpoint,
                                                   const WfRestoredCell** cells, size_t* count) {
    return guard(__func__, [&] {
        const auto object = find(fire);
        required(cells, "cells");
        required(count, "count");
        FireSim& solver = getRestorableSolver(*object);
        std::vector<RestoredCell>& restoredCells = object->report.restoredCells();
        solver.restoreCheckpoint(findCheckpoint(solver, checkpoint), restoredCells);
        *cells = reinterpretArray<WfRestoredCell>(restoredCells.data());
        *count = restoredCells.size();
    });
}

WF_API WfResult wfFireRestoreSave(WfFire fire, WfSave save) {
    return restoreSolverSave(__func__, fire, save, &Save::fire, "fire");
}

WF_API WfResult wfFireComputeTileDigests(WfFire fire, WfTileDigest* digests, size_t capacity,
                                         size_t* count) {
    return guard(__func__, [&] {
        fill(digests, capacity, count, find(fire)->sim->computeTileDigests(),
             [](const TileDigest& tile) {
                 return WfTileDigest{toCBox(tile.box), tile.digest.value};
             });
    });
}

} // extern "C"
} // namespace wildfire::c
