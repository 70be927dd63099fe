#include "sand/submission.hpp"

#include "sand/cpu/paint.hpp"

namespace wildfire::sand {
namespace {

std::uint32_t countChangedWords(const SandParams& grid) {
    return (((tilesAlong(grid.width) - 2) * (tilesAlong(grid.height) - 2)) + 31) / 32;
}

} // namespace

Submission::Submission(Storage& storage)
    : slots_(storage.slots()),
      storedTileCount_(storage.getStoredTileCount()),
      isSleepEnabled_(storage.isSleepEnabled()),
      changedWordCount_(countChangedWords(storage.getParams())) {}

void Submission::start(Start start, std::span<const TickInputs> inputs) {
    start_ = std::move(start);
    [](auto&... lists) {
        (lists.clear(), ...);
    }(ticks_, writePaints_, strokes_, rectWrites_, windowMoves_, passes_, inputWords_,
      departedCorners_, departed_, departedPaints_, effects_);
    for (const TickInputs& changes : inputs) {
        const SandParams previous = ticks_.empty() ? start_.grid : ticks_.back().grid;
        TickPlan tick = {.grid = previous,
                         .rules = ticks_.empty() ? start_.rules : ticks_.back().rules};
        ++tick.grid.tick;
        if (!changes.ruleTables.empty()) {
            tick.newIdsOffset = static_cast<std::uint32_t>(inputWords_.size());
            changes.ruleTables.back().change->appendKeptStates(*tick.rules, inputWords_);
            changes.ruleTables.back().change->appendNewIds(*tick.rules, inputWords_);
            tick.rules = changes.ruleTables.back().change;
        }
        copyPaints(changes, tick);
        makeJobs(changes.paints, previous, tick);
        addEffects(changes, tick);
        ticks_.push_back(std::move(tick));
    }
    finishedTickCount_ = 0;
    departedWords_.assign(departedCorners_.size() * kTileCellCount, 0);
    for (const auto [x, y] : departedCorners_)
        departed_.push_back(
            {{x, y, kTileSide, kTileSide},
             departedWords().subspan(departed_.size() * kTileCellCount, kTileCellCount)});
    releaseSlots();
    if (start_.epoch != 0)
        slots_.allocate(getMaxSavedTileCount(), reservedSlots_);
    try {
        launch();
    } catch (...) {
        releaseSlots();
        throw;
    }
}

void Submission::releaseSlots() noexcept {
    if (reservedSlots_.empty())
        return;
    slots_.release(reservedSlots_);
    reservedSlots_.clear();
}

std::uint64_t Submission::getMaxSavedTileCount() const {
    const auto hasNewRules = [](const TickPlan& tick) {
        return tick.newIdsOffset.has_value();
    };
    if (!start_.awakeTileCount || !isSleepEnabled_ || std::ranges::any_of(ticks_, hasNewRules))
        return storedTileCount_;
    std::uint64_t sourceCount = *start_.awakeTileCount;
    for (const PaintPass& pass : passes_)
        sourceCount += pass.jobCount;
    for (const TickPlan& tick : ticks_)
        sourceCount += tick.move.jobCount;
    // From each awake or painted tile, changes spread by at most one tile per tick.
    const std::uint64_t side = (2 * ticks_.size()) + 1;
    return std::min<std::uint64_t>(sourceCount * side * side, storedTileCount_);
}

void Submission::copyPaints(const TickInputs& inputs, TickPlan& tick) {
    tick.strokes.first = strokes_.size();
    tick.rectWrites.first = rectWrites_.size();
    tick.windowMoves.first = windowMoves_.size();
    for (const auto& [paint, key] : inputs.paints) {
        const std::size_t strokeCount = strokes_.size() - tick.strokes.first;
        if (paint.kind == PaintKind::Stroke) {
            strokes_.push_back(paint.stroke);
        } else if (paint.kind == PaintKind::WindowMove) {
            windowMoves_.push_back(
                {paint.worldOrigin, strokeCount, rectWrites_.size() - tick.rectWrites.first});
            moveParams(tick.grid, paint.worldOrigin);
        } else {
            writePaints_.push_back(paint);
            rectWrites_.push_back(
                {paint.getRect(), paint.getCells(), strokeCount, paint.getWords()});
        }
    }
    tick.strokes.end = strokes_.size();
    tick.rectWrites.end = rectWrites_.size();
    tick.windowMoves.end = windowMoves_.size();
}

void Submission::makeJobs(std::span<const PaintEntry> paints, const SandParams& previous,
                          TickPlan& tick) {
    const std::uint32_t outside = tick.rules->header().outside;
    tick.departed.first = departedCorners_.size();
    if (getWorldOrigin(previous) != getWorldOrigin(tick.grid)) {
        tick.move.jobsOffset = static_cast<std::uint32_t>(inputWords_.size());
        appendMoveJobs(previous, tick.grid, outside, inputWords_, departedCorners_);
        tick.move.jobCount =
            static_cast<std::uint32_t>(inputWords_.size() - tick.move.jobsOffset) / kJobWords;
    }
    tick.movedEnd = departedCorners_.size();

    tick.passes.first = passes_.size();
    bins_.add(paints, getWorldOrigin(previous), tick.grid, outside, inputWords_, passes_);
    tick.passes.end = passes_.size();

    // Both lists are sorted. A tile that was painted in a window between the tick's first and last,
    // and lies in neither, starts empty.
    tick.departedPaints.first = departedPaints_.size();
    std::size_t moved = tick.departed.first;
    for (const auto& [y, x, strokeOffset] : bins_.departingStrokes()) {
        while (moved < tick.movedEnd &&
               std::pair(departedCorners_[moved].y, departedCorners_[moved].x) < std::pair(y, x))
            ++moved;
        const bool wasMoved = moved < tick.movedEnd && departedCorners_[moved] == SandPoint{x, y};
        if (!wasMoved && (departedCorners_.size() == tick.movedEnd ||
                          departedCorners_.back() != SandPoint{x, y}))
            departedCorners_.push_back({x, y});
        departedPaints_.emplace_back(wasMoved ? moved : departedCorners_.size() - 1, strokeOffset);
    }
    tick.departedPaints.end = departedPaints_.size();
    tick.departed.end = departedCorners_.size();
}

void Submission::addEffects(const TickInputs& inputs, TickPlan& tick) {
    tick.effects.first = effects_.size();
    for (const auto& [effect, key] : inputs.effects)
        effects_.push_back(effect);
    tick.effects.end = effects_.size();
    if (tick.rules->usesState())
        bins_.addEffects(inputs.effects, tick.grid, inputWords_, passes_);
    tick.passes.end = passes_.size();
}

void Submission::finishDepartures(std::size_t tickIndex) {
    const TickPlan& tick = ticks_[tickIndex];
    if (tickIndex < finishedTickCount_ || tick.departed.first == tick.departed.end)
        return;
    readDepartedTiles({tick.departed.first, tick.movedEnd});
    for (const auto& [tile, strokeOffset] : tick.departedPaints.of(departedPaints_))
        paintDepartedTile(departedWords().subspan(tile * kTileCellCount, kTileCellCount),
                          departedCorners_[tile], tick.grid, *tick.rules,
                          inputWords().subspan(strokeOffset));
    finishedTickCount_ = tickIndex + 1;
}

SandTick Submission::readTick(std::size_t tickIndex) const {
    const TickPlan& plan = ticks_[tickIndex];
    SandTick tick = {.tick = start_.tick + tickIndex,
                     .changed = {.width = static_cast<int>(plan.grid.width),
                                 .height = static_cast<int>(plan.grid.height)},
                     .newMaterials = plan.newIdsOffset ? plan.rules->materials().get() : nullptr,
                     .strokes = plan.strokes.of(strokes_),
                     .rectWrites = plan.rectWrites.of(rectWrites_),
                     .windowMoves = plan.windowMoves.of(windowMoves_),
                     .departed = plan.departed.of(departed_),
                     .effects = plan.effects.of(effects_)};
    if (start_.hasWindow) {
        tick.previousWorldOrigin =
            getWorldOrigin(tickIndex == 0 ? start_.grid : ticks_[tickIndex - 1].grid);
        tick.worldOrigin = getWorldOrigin(plan.grid);
    }
    readReport(tickIndex, tick);
    return tick;
}

} // namespace wildfire::sand
