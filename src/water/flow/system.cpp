#include "water/flow/system.hpp"

#include "base/checks.hpp"
#include "runtime/capacity.hpp"
#include "water/emitters.hpp"
#include "water/flow/solid_cover.hpp"
#include "water/flow/wake.hpp"

#include <utility>

namespace wildfire::flow {
namespace {

FlowingWater copyWithoutCells(const FlowingWater& flow) {
    return {.id = flow.id,
            .name = flow.name,
            .origin = flow.origin,
            .columns = flow.columns,
            .rows = flow.rows,
            .cellSize = flow.cellSize,
            .maxSpeed = flow.maxSpeed,
            .settings = flow.settings,
            .rain = flow.rain,
            .sources = flow.sources};
}

/// Whether a FlowGrid of one can take the description of the other.
bool haveEqualGrids(const FlowingWater& one, const FlowingWater& other) {
    return one.columns == other.columns && one.rows == other.rows &&
           one.cellSize == other.cellSize && one.maxSpeed == other.maxSpeed;
}

void applyToGrid(FlowGrid& grid, const FlowEdit& edit) {
    writeCellsUnderSolids(grid, edit.rect,
                          {edit.ground, edit.addsToGround, edit.level, edit.contamination});
}

void applyToGrid(FlowGrid& grid, const FlowPour& pour) {
    applyPour(grid, pour);
}

void applySettings(FlowGrid& grid, const FlowSettings& settings,
                   std::span<const WaterSolid> solids) {
    const FlowSettings previous = grid.description().settings;
    grid.modifyDescription([&](FlowingWater& flow) { flow.settings = settings; });
    if (settings.openBorders != previous.openBorders)
        updateOutlets(grid);
    if (settings.collision != previous.collision)
        setSolids(grid, solids);
}

void applyToGrid(FlowGrid& grid, const RainChange& change) {
    grid.modifyDescription([&](FlowingWater& flow) { flow.rain = change.rain; });
}

void applyToGrid(FlowGrid& grid, const SourcesChange& change) {
    grid.modifyDescription([&](FlowingWater& flow) { flow.sources = change.sources; });
    if (grid.description().settings.openBorders != FlowBorders{})
        updateOutlets(grid);
}

} // namespace

FlowSystem::Grids::const_iterator FlowSystem::findPosition(FlowId id) const {
    return std::ranges::partition_point(
        grids_, [&](const auto& grid) { return grid->description().id < id; });
}

FlowGrid* FlowSystem::findGrid(FlowId id) const {
    const auto position = findPosition(id);
    return position != grids_.end() && (*position)->description().id == id ? position->get()
                                                                           : nullptr;
}

const std::shared_ptr<FlowGrid>& FlowSystem::getGrid(FlowId id) const {
    if (findGrid(id) == nullptr)
        fail(ErrorCode::InvalidArgument, "there is no flowing water with the id {}",
             std::to_underlying(id));
    return *findPosition(id);
}

std::shared_ptr<FlowGrid> FlowSystem::createGrid(const FlowingWater& flow) {
    FlowingWater description = copyWithoutCells(flow);
    requireSupported(device_, description);
    return std::make_shared<FlowGrid>(device_, gravity_, std::move(description), clock_);
}

FlowGrid& FlowSystem::add(const FlowingWater& flow, std::span<const WaterSolid> solids) {
    std::shared_ptr<FlowGrid> created = createGrid(flow);
    if (findGrid(flow.id) != nullptr)
        grids_.erase(findPosition(flow.id));
    FlowGrid& grid = **grids_.insert(findPosition(flow.id), std::move(created));
    setSolids(grid, solids);
    if (!flow.ground.empty() || !flow.level.empty())
        writeCellsUnderSolids(grid, flow.getBounds(),
                              {flow.ground, false, flow.level, flow.contamination});
    updateOutlets(grid);
    grid.getLedger() = {};
    return grid;
}

void FlowSystem::describe(std::vector<FlowingWater>& flows) const {
    flows.resize(grids_.size());
    for (std::size_t index = 0; index < grids_.size(); ++index)
        flows[index] = grids_[index]->description();
}

void FlowSystem::beginTick() {
    wakes_.clear();
    stagedGrids_.clear(); // Those of a restore that failed.
    microseconds_.reset();
    for (const auto& grid : grids_)
        grid->finishStep();

    // A host that replaces its only checkpoint now and then keeps the copies.
    if (checkpointCount_ == 0 && ++ticksWithoutCheckpoint_ == ShrinkPolicy::kQuietTickCount) {
        releaseStorage(copyPool_);
        for (const auto& grid : grids_)
            grid->releaseCopies();
    }
}

void FlowSystem::requestFetch(Vector3 position, float radius) {
    for (const auto& grid : grids_)
        grid->requestFetch(getSurroundings(grid->description(), position, radius));
}

void FlowSystem::fetchRequested() {
    for (const auto& grid : grids_)
        grid->fetchRequested();
}

template <typename Source, typename ComputeWake>
void FlowSystem::addSourceWakes(const Source& source, const ComputeWake& computeWake) {
    for (const auto& grid : grids_) {
        const FlowingWater& flow = grid->description();
        if (source.planar || !interact(flow.settings.collision, source.collision))
            continue;
        grid->fetch(getSurroundings(flow, source.position, 0));
        const std::optional<FlowSurface> surface = sampleSurface(*grid, source.position, 0);
        if (!surface)
            continue;
        const float gap = std::abs(source.position.y - surface->level);
        const float depth = surface->level - surface->bottom;
        if (gap < source.radius && depth > 0)
            wakes_.push_back({flow.id, source.position,
                              computeWake({.depth = depth,
                                           .cellSize = flow.cellSize,
                                           .waveSpeed = std::sqrt(gravity_ * depth),
                                           .wakeStrength = flow.settings.wakeStrength},
                                          gap)});
    }
}

void FlowSystem::addWakes(const WaterEmitter& emitter, std::uint64_t age) {
    addSourceWakes(emitter, [&](const water::WakeMedium& medium, float gap) {
        return water::computeWake(emitter, age, medium, gap);
    });
}

void FlowSystem::addWakes(const Splash& splash) {
    addSourceWakes(splash, [&](const water::WakeMedium& medium, float gap) {
        return water::computeWake(splash, medium, gap);
    });
}

std::optional<FlowHit> FlowSystem::findSurface(Vector3 position, float top, float radius,
                                               LayerFilter filter) const {
    std::optional<FlowHit> hit;
    for (const auto& grid : grids_) {
        if (!interact(filter, grid->description().settings.collision))
            continue;
        const std::optional<FlowSurface> surface = sampleSurface(*grid, position, radius);
        if (surface && top > surface->bottom && (!hit || surface->level > hit->surface.level))
            hit = {&grid->description(), *surface};
    }
    return hit;
}

void FlowSystem::overlaySamples(std::span<const WaterProbe> probes, std::uint64_t tick,
                                std::span<WaterSample> samples) {
    constexpr LayerFilter kMatchAll = {.layers = 0, .mask = 0};
    if (isEmpty())
        return;
    for (const WaterProbe& probe : needsFetch() ? probes : std::span<const WaterProbe>())
        requestFetch(probe.position, 0);
    fetchRequested();
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const auto [position, planar] = probes[index];
        WaterSample& sample = samples[index];
        std::optional<FlowHit> hit = findSurface(position, position.y, 0, kMatchAll);
        if (!hit && !sample.body)
            hit = findSurface(position, std::numeric_limits<float>::max(), 0, kMatchAll);
        if (planar || !hit || (sample.body && sample.height >= hit->surface.level))
            continue;
        const FlowSurface& surface = hit->surface;
        sample = {.body = toBodyIndex(hit->flow->id),
                  .height = surface.level,
                  .normal = water::normalizeOr({-surface.slope.x, 1, -surface.slope.y}, {}),
                  .velocity = surface.velocity,
                  .foam = getFlowFoam(hit->flow->settings, water::length(surface.velocity)),
                  .tick = tick};
    }
}

void FlowSystem::applyWakes() {
    for (const FlowWake& wake : wakes_)
        applyWake(*getGrid(wake.flow), wake.position, wake.wake, wake.damping);
}

void FlowSystem::applySolidChanges(std::span<const WaterSolid> solids,
                                   std::span<const SolidId> changedIds) {
    for (const auto& grid : grids_)
        updateSolids(*grid, solids, changedIds);
}

bool FlowSystem::applyChange(const FlowChange& change, std::span<const WaterSolid> solids) {
    const auto apply = [&]<typename Change>(const Change& alternative) {
        if constexpr (std::is_same_v<Change, FlowingWater>) {
            add(alternative, solids);
        } else {
            FlowGrid* grid = findGrid(alternative.flow);
            if (grid == nullptr)
                return false;
            if constexpr (std::is_same_v<Change, Removal>)
                grids_.erase(findPosition(alternative.flow));
            else if constexpr (std::is_same_v<Change, SettingsChange>)
                applySettings(*grid, alternative.settings, solids);
            else
                applyToGrid(*grid, alternative);
        }
        return true;
    };
    return std::visit(apply, change.value);
}

void FlowSystem::startSteps(std::uint64_t tick, bool isTimed, bool canFailLater,
                            WaterTick& result) {
    for (const auto& grid : grids_) {
        applySources(*grid, tick);
        const std::uint32_t awakeCount =
            grid->startStep(tick, isTimed, canFailLater || grid != grids_.back());
        result.awakeFlowTiles += awakeCount;
        if (isTimed && awakeCount > 0)
            microseconds_ = microseconds_.value_or(0) + grid->getStepMicroseconds();
    }
}

void FlowSystem::beginUndoRecord() {
    // All waits come first, so that a failure leaves no grid recording.
    for (const auto& grid : grids_)
        grid->finishStep();
    undoGrids_ = grids_;
    for (const auto& grid : grids_)
        grid->beginUndoRecord();
}

void FlowSystem::endUndoRecord() {
    for (const auto& grid : undoGrids_)
        grid->endUndoRecord();
    undoGrids_.clear();
}

bool FlowSystem::canRollBack() const {
    return std::ranges::all_of(undoGrids_, &FlowGrid::canRollBack);
}

void FlowSystem::rollBack() {
    grids_ = std::exchange(undoGrids_, {});
    for (const auto& grid : grids_)
        grid->rollBack();
}

void FlowSystem::completeRollback() {
    for (const auto& grid : grids_)
        grid->completeRollback();
}

void FlowSystem::saveCheckpoint(FlowCheckpoint& checkpoint) {
    describe(checkpoint.descriptions);
    checkpoint.tiles.resize(grids_.size());
    checkpoint.ledgers.resize(grids_.size());
    checkpoint.solidCovers.resize(grids_.size());
    for (std::size_t index = 0; index < grids_.size(); ++index) {
        checkpoint.ledgers[index] = grids_[index]->getLedger();
        checkpoint.solidCovers[index] = grids_[index]->solidCover();
        grids_[index]->saveTiles(checkpoint.tiles[index], copyPool_);
    }
    ++checkpointCount_;
    ticksWithoutCheckpoint_ = 0;
}

void FlowSystem::releaseCheckpoint(FlowCheckpoint& checkpoint) {
    constexpr std::size_t kMaxPooledCount = 1024;
    --checkpointCount_;
    checkpoint.solidCovers.clear();
    for (TileCopies& copies : checkpoint.tiles) {
        for (std::shared_ptr<TileCopy>& copy : copies) {
            if (copy.use_count() == 1 && copyPool_.size() < kMaxPooledCount)
                copyPool_.push_back(std::move(copy));
        }
        copies.clear();
    }
}

void FlowSystem::stageGrids(std::span<const FlowingWater> flows) {
    stagedGrids_.clear();
    for (const FlowingWater& flow : flows) {
        const FlowGrid* existing = findGrid(flow.id);
        const bool isReusable =
            existing != nullptr && haveEqualGrids(flow, existing->description());
        stagedGrids_.push_back(isReusable ? getGrid(flow.id) : createGrid(flow));
    }
}

void FlowSystem::adoptStagedGrids(std::span<const FlowingWater> flows) {
    grids_ = stagedGrids_;
    stagedGrids_.clear();
    for (std::size_t index = 0; index < flows.size(); ++index)
        grids_[index]->modifyDescription([&](FlowingWater& flow) { flow = flows[index]; });
}

void FlowSystem::restoreCheckpoint(const FlowCheckpoint& checkpoint) {
    adoptStagedGrids(checkpoint.descriptions);
    for (std::size_t index = 0; index < grids_.size(); ++index) {
        grids_[index]->restoreTiles(checkpoint.tiles[index]);
        grids_[index]->getLedger() = checkpoint.ledgers[index];
        grids_[index]->setSolidCover(checkpoint.solidCovers[index]);
    }
}

std::vector<SavedCells> FlowSystem::saveCells() {
    std::vector<SavedCells> cells;
    cells.reserve(grids_.size());
    for (const auto& grid : grids_)
        cells.push_back(flow::saveCells(*grid));
    return cells;
}

void FlowSystem::load(std::span<const FlowingWater> flows, std::span<const SavedCells> cells,
                      std::span<const WaterSolid> solids) {
    adoptStagedGrids(flows);
    for (std::size_t index = 0; index < grids_.size(); ++index)
        loadCells(*grids_[index], cells[index], solids);
}

Digest FlowSystem::appendDigest(Digest digest) {
    for (const auto& grid : grids_)
        digest = combine(digest, computeDigest(*grid));
    return digest;
}

void FlowSystem::addMemory(WaterMemory& memory) const {
    for (const auto& grid : grids_) {
        memory.state += grid->getMemoryBytes();
        memory.checkpoints += getShareBytes(grid->copies());
    }
    memory.transfers += getCapacityBytes(wakes_);
    memory.checkpoints += getShareBytes(copyPool_);
}

void FlowSystem::shrinkToFit() {
    releaseStorage(wakes_, copyPool_);
}

} // namespace wildfire::flow
