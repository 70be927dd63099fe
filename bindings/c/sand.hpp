#pragma once

#include "life_cycle.hpp"

#include <wildfire/sand.hpp>
#include <wildfire/sand/bodies.hpp>

namespace wildfire::c {

/// Owns the C form of the sand's results, and reuses that memory. Each result is valid until the
/// next call of the same function.
class SandReport {
public:
    const WfSandTick* convertTick(const SandTick& tick);
    void clearLastTick() { strokes_ = {}; }

    /// The strokes of the tick just collected, and the materials that each excludes.
    std::span<const WfSandStroke> convertStrokes();
    std::span<const WfSandIdSet> convertFilters();

    const WfSandBodyUpdate* convertBodyUpdate(const SandBodyUpdate& update);
    std::span<const SandRect> convertRects(std::span<const WfSandRect> rects);
    const WfSandRectCells* convertResults(std::span<const SandRectCells> results);

    /// Storage for the tiles that a restore changed.
    std::vector<SandRect>& restoredTiles() { return restoredTiles_; }

private:
    WfSandTick tick_ = {};
    std::vector<WfSandRectWords> departed_;
    std::span<const SandStroke> strokes_;
    ConvertedList<WfSandStroke> convertedStrokes_;
    ConvertedList<WfSandIdSet> convertedFilters_;
    WfSandBodyUpdate bodyUpdate_ = {};
    std::vector<WfSandBodyReport> bodies_;
    std::vector<WfSandOutline> outlines_;
    std::vector<SandRect> restoredTiles_;
    std::vector<SandRect> rects_;
    std::vector<WfSandRectCells> results_;
};

using SandObject = SolverObject<SandSim, SandReport, SandStroke>;

template <>
struct Kind<WfSand> {
    using Object = SandObject;
    static constexpr const char* kName = "WfSand";
};

inline SandRect toSandRect(const WfSandRect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline WfSandRect toCSandRect(const SandRect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline WfSandPoint toCSandPoint(SandPoint point) {
    return {point.x, point.y};
}

SandIdSet toSandIdSet(const WfSandIdSet& inC);
WfSandIdSet toCSandIdSet(const SandIdSet& ids);

} // namespace wildfire::c
