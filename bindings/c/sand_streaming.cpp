// The sand's rectangle writes, batched reads, window moves and checkpoints.
#include "checkpoint.hpp"
#include "sand.hpp"

namespace wildfire::c {

std::span<const SandRect> SandReport::convertRects(std::span<const WfSandRect> rects) {
    return {convertInto(rects_, rects, toSandRect), rects.size()};
}

const WfSandRectCells* SandReport::convertResults(std::span<const SandRectCells> results) {
    return convertInto(results_, results, [](const SandRectCells& result) {
        return WfSandRectCells{toCSandRect(result.rect), result.cells.data(), result.cells.size()};
    });
}

extern "C" {

WF_API WfResult wfSandQueueRect(WfSand sand, const WfSandRect* rect, const uint8_t* cells,
                                size_t count, const WfSchedule* when) {
    return guard(__func__, [&] {
        find(sand)->sim->queueRect(toSandRect(required(rect, "rect")),
                                   toSpan(cells, count, "cells"), toSchedule(when));
    });
}

WF_API WfResult wfSandQueueWords(WfSand sand, const WfSandRect* rect, const uint64_t* words,
                                 size_t count, const WfSchedule* when) {
    return guard(__func__, [&] {
        find(sand)->sim->queueWords(toSandRect(required(rect, "rect")),
                                    toSpan(words, count, "words"), toSchedule(when));
    });
}

WF_API WfResult wfSandQueueWindowMove(WfSand sand, const WfSandPoint* worldOrigin,
                                      const WfSchedule* when) {
    return guard(__func__, [&] {
        const auto [x, y] = required(worldOrigin, "worldOrigin");
        find(sand)->sim->queueWindowMove({x, y}, toSchedule(when));
    });
}

WF_API WfResult wfSandWorldOrigin(WfSand sand, WfSandPoint* worldOrigin) {
    return guard(__func__, [&] {
        const std::optional<SandPoint> origin = find(sand)->sim->settings().worldOrigin;
        if (!origin)
            fail(ErrorCode::InvalidState, "the sand was created without a worldOrigin");
        required(worldOrigin, "worldOrigin") = toCSandPoint(*origin);
    });
}

WF_API WfResult wfSandReadRects(WfSand sand, const WfSandRect* rects, size_t count,
                                const WfSandRectCells** results) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        required(results, "results");
        *results = object->report.convertResults(
            object->sim->readRects(object->report.convertRects(toSpan(rects, count, "rects"))));
    });
}

WF_API WfResult wfSandReadTiles(WfSand sand, const uint32_t* tileBits, size_t wordCount,
                                const WfSandRectCells** results, size_t* count) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        required(results, "results");
        required(count, "count");
        SandSim& sim = *object->sim;
        const auto tiles =
            sim.readTiles({sim.width(), sim.height(), toSpan(tileBits, wordCount, "tileBits")});
        *results = object->report.convertResults(tiles);
        *count = tiles.size();
    });
}

WF_API WfResult wfSandCreateCheckpoint(WfSand sand, WfCheckpoint* checkpoint) {
    return createSolverCheckpoint(__func__, sand, checkpoint);
}

WF_API WfResult wfSandSubscribeToRestores(WfSand sand, WfRestoreListener listener, void* context,
                                          WfSubscription* subscription) {
    return subscribeToSolverRestores(__func__, sand, listener, context, subscription);
}

WF_API WfResult wfSandRestoreCheckpoint(WfSand sand, WfCheckpoint checkpoint) {
    return restoreSolverCheckpoint(__func__, sand, checkpoint);
}

WF_API WfResult wfSandRestoreCheckpointWithChanges(WfSand sand, WfCheckpoint checkpoint,
                                                   const WfSandRect** tiles, size_t* count) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        required(tiles, "tiles");
        required(count, "count");
        SandSim& solver = getRestorableSolver(*object);
        std::vector<SandRect>& restoredTiles = object->report.restoredTiles();
        solver.restoreCheckpoint(findCheckpoint(solver, checkpoint), restoredTiles);
        *tiles = reinterpretArray<WfSandRect>(restoredTiles.data());
        *count = restoredTiles.size();
    });
}

WF_API WfResult wfSandRestoreSave(WfSand sand, WfSave save) {
    return restoreSolverSave(__func__, sand, save, &Save::sand, "sand");
}

WF_API WfResult wfSandComputeTileDigests(WfSand sand, WfSandTileDigest* digests, size_t capacity,
                                         size_t* count) {
    return guard(__func__, [&] {
        fill(digests, capacity, count, find(sand)->sim->computeTileDigests(),
             [](const SandTileDigest& tile) {
                 return WfSandTileDigest{toCSandRect(tile.rect), tile.digest.value};
             });
    });
}

} // extern "C"
} // namespace wildfire::c
