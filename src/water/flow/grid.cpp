#include "water/flow/grid.hpp"

#include "runtime/capacity.hpp"
#include "water/flow/solid_cover.hpp"

#include <utility>

namespace wildfire::flow {
namespace {

std::unique_ptr<Stepper> createStepper(const Device& device, HostTiles& tiles) {
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan)
        return createGpuStepper(device, tiles);
#endif
    return createCpuStepper(device, tiles);
}

std::uint64_t getSum(const TileResult& result, int word) {
    return result[word] + (std::uint64_t{result[word + 1]} << 16U);
}

} // namespace

void requireSupported([[maybe_unused]] const Device& device, const FlowingWater& flow) {
    wildfire::validate(flow);
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan)
        requireFitsGpu(device, flow);
#endif
}

std::uint64_t getShareBytes(const TileCopies& copies) {
    std::uint64_t bytes = 0;
    for (const std::shared_ptr<TileCopy>& copy : copies) {
        if (const long ownerCount = copy.use_count(); ownerCount > 0)
            bytes += sizeof(TileCopy) / ownerCount;
    }
    return bytes;
}

FlowGrid::FlowGrid(const Device& device, float gravity, FlowingWater description,
                   std::uint64_t& clock)
    : description_(std::move(description)),
      gravity_(gravity),
      scheme_(makeScheme(description_, gravity)),
      tiles_(description_.columns, description_.rows),
      solidCover_(std::make_shared<const SolidCover>()),
      disturbed_(tiles_),
      edited_(tiles_),
      requested_(tiles_),
      isWet_(tiles_.size()),
      undo_{UndoLog(tiles_)},
      clock_(clock),
      revision_(++clock),
      groundRevision_(revision_),
      tileRevisions_(tiles_.size(), revision_),
      stepper_(createStepper(device, tiles_)) {
    for (int row = 0; row < tiles_.rows * kTileSide; ++row) {
        const int firstWall = row < description_.rows ? description_.columns : 0;
        for (int column = firstWall; column < tiles_.columns * kTileSide; ++column) {
            const auto [tile, cell] = locate(column, row);
            tiles_.ground[tile][cell] = kMaxSurface;
        }
    }
    disturbed_.insertAll();
    edited_.insertAll();
    awakeTiles_.reserve(tiles_.size());
    tileList_.reserve(tiles_.size());
    backupTiles_.reserve(tiles_.size());
}

void FlowGrid::updateScheme() {
    const Scheme previous = std::exchange(scheme_, makeScheme(description_, gravity_));
    if (scheme_.params.frictionLog != previous.params.frictionLog)
        disturbed_.insertAll();
}

void FlowGrid::requestFetch(FlowRect rect) {
    rect = intersect(rect, description_.getBounds());
    if (!needsFetch() || rect.columns == 0 || rect.rows == 0)
        return;
    for (int row = rect.row / kTileSide; row < countTiles(rect.row + rect.rows); ++row) {
        for (int column = rect.column / kTileSide; column < countTiles(rect.column + rect.columns);
             ++column)
            requested_.insert(row * tiles_.columns + column);
    }
}

void FlowGrid::fetchRequested() {
    if (requested_.isEmpty())
        return;
    requested_.list(tileList_);
    requested_.clear();
    stepper_->fetch(tileList_);
}

void FlowGrid::markEdited(std::uint32_t tile) {
    disturbed_.insert(tile);
    edited_.insert(tile);
    tileRevisions_[tile] = revision_ = ++clock_;
}

void FlowGrid::markChanged(std::span<const std::uint32_t> tiles) {
    revision_ = ++clock_;
    for (const std::uint32_t tile : tiles)
        tileRevisions_[tile] = revision_;
}

void FlowGrid::setWords(int column, int row, const CellWords& words) {
    const auto [tile, cell] = locate(column, row);
    if (undo_.recordsTiles)
        undo_.tiles.recordEdit(tiles_, tile);
    markEdited(tile);
    if (std::exchange(tiles_.ground[tile][cell], words.ground) != words.ground)
        groundRevision_ = revision_;
    TileCells& cells = tiles_.cells[tile];
    const int rise = words.depth - std::exchange(cells[kDepthWord][cell], words.depth);
    (rise > 0 ? ledger_.volumeIn : ledger_.volumeOut) += std::abs(rise);
    cells[kVelocityXWord][cell] = words.velocityX;
    cells[kVelocityZWord][cell] = words.velocityZ;
    cells[kContaminationWord][cell] = words.contamination;
}

void FlowGrid::discardCells() {
    finishStep();
    tileList_.clear();
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        tileList_.push_back(tile);
        markEdited(tile);
    }
    groundRevision_ = revision_;
    stepper_->discard(tileList_);
}

void FlowGrid::finishStep() {
    if (awakeTiles_.empty())
        return;
    const std::span<const TileResult> results = stepper_->wait();
    for (std::size_t index = 0; index < awakeTiles_.size(); ++index) {
        const TileResult& result = results[index];
        ledger_.volumeIn += getSum(result, kGainResult);
        ledger_.volumeOut += getSum(result, kLossResult);
        isWet_[awakeTiles_[index]] = (result[kFlagsResult] & kTileWet) != 0 ? 1 : 0;
        if ((result[kFlagsResult] & kTileMoved) != 0)
            disturbed_.insert(awakeTiles_[index]);
    }
    awakeTiles_.clear();
}

std::uint32_t FlowGrid::startStep(std::uint64_t tick, bool isTimed, bool needsBackup) {
    finishStep();
    if (scheme_.rain.getAmount(tick) > 0) {
        disturbed_.insertAll();
    } else if (scheme_.evaporation.getAmount(tick) > 0) {
        for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
            if (isWet_[tile] != 0)
                disturbed_.insert(tile);
        }
    }
    if (disturbed_.isEmpty())
        return 0;
    disturbed_.dilate();
    disturbed_.list(awakeTiles_);
    edited_.list(tileList_);
    const bool isReversible = needsBackup && undo_.recordsTiles;
    undo_.tiles.findUnsteppedTiles(isReversible ? awakeTiles_ : std::span<std::uint32_t>(),
                                   backupTiles_);
    stepper_->start({scheme_, tick, tileList_, awakeTiles_, backupTiles_, isTimed});
    undo_.tiles.recordStep(backupTiles_);
    undo_.hasIrreversibleStep |= !isReversible;
    disturbed_.clear();
    edited_.clear();
    markChanged(awakeTiles_);
    return static_cast<std::uint32_t>(awakeTiles_.size());
}

/// The CPU back end records no tile: its ticks fail only when host memory runs out.
void FlowGrid::beginUndoRecord() {
    undo_.ledger = getLedger();
    undo_.solidCover = solidCover_;
    undo_.hasDescription = undo_.hasIrreversibleStep = false;
    undo_.recordsTiles = stepper_->isRemote();
    undo_.phase = UndoPhase::Recording;
}

void FlowGrid::endUndoRecord() {
    undo_.tiles.clear();
    undo_.recordsTiles = false;
    undo_.phase = UndoPhase::Idle;
}

void FlowGrid::rollBack() {
    undo_.phase = UndoPhase::RollingBack;
    if (undo_.hasDescription)
        modifyDescription([&](FlowingWater& flow) { flow = undo_.description; });
    awakeTiles_.clear();
    ledger_ = undo_.ledger;
    solidCover_ = undo_.solidCover;
}

void FlowGrid::completeRollback() {
    if (undo_.phase != UndoPhase::RollingBack)
        return;
    stepper_->fetchBackup(undo_.tiles.getSteppedTiles());
    undo_.tiles.restoreTiles(tiles_, [&](std::uint32_t tile) { markEdited(tile); });
    endUndoRecord();
}

double FlowGrid::getStepMicroseconds() {
    finishStep();
    return stepper_->getMicroseconds().value_or(0);
}

std::uint64_t FlowGrid::findChanges(std::uint64_t revision, std::vector<FlowRect>& rects) const {
    rects.clear();
    for (int tile = 0; revision < revision_ && std::cmp_less(tile, tiles_.size()); ++tile) {
        if (tileRevisions_[tile] > revision)
            rects.push_back(intersect({tile % tiles_.columns * kTileSide,
                                       tile / tiles_.columns * kTileSide, kTileSide, kTileSide},
                                      description_.getBounds()));
    }
    return revision_;
}

void FlowGrid::saveTiles(TileCopies& copies, TileCopies& pool) {
    tileList_.clear();
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        if (tileRevisions_[tile] > copiedRevision_)
            tileList_.push_back(tile);
    }
    stepper_->fetch(tileList_);
    copies_.resize(tiles_.size());
    for (const std::uint32_t tile : tileList_) {
        std::shared_ptr<TileCopy>& copy = copies_[tile];
        if (copy.use_count() != 1 && pool.empty()) {
            copy = std::make_shared<TileCopy>();
        } else if (copy.use_count() != 1) {
            copy = std::move(pool.back());
            pool.pop_back();
        }
        copy->cells = tiles_.cells[tile];
        copy->ground = tiles_.ground[tile];
    }
    copiedRevision_ = revision_;
    copies = copies_;
}

void FlowGrid::restoreTiles(const TileCopies& copies) {
    finishStep();
    copies_.resize(tiles_.size());
    tileList_.clear();
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        if (tileRevisions_[tile] > copiedRevision_ || copies_[tile] != copies[tile])
            tileList_.push_back(tile);
    }
    stepper_->discard(tileList_);
    for (const std::uint32_t tile : tileList_) {
        markEdited(tile);
        if (tiles_.ground[tile] != copies[tile]->ground)
            groundRevision_ = revision_;
        tiles_.cells[tile] = copies[tile]->cells;
        tiles_.ground[tile] = copies[tile]->ground;
    }
    copies_ = copies;
    copiedRevision_ = revision_;
}

void FlowGrid::releaseCopies() {
    releaseStorage(copies_);
    copiedRevision_ = 0;
}

std::uint64_t FlowGrid::getMemoryBytes() const {
    std::uint64_t solidBytes = getCapacityBytes(solidCover_->cells);
    for (const auto& solid : solidCover_->solids)
        solidBytes += getCapacityBytes(solid->spans);
    return solidBytes + tiles_.cells.sizeBytes() + tiles_.ground.sizeBytes() +
           stepper_->getMemoryBytes() + undo_.tiles.getMemoryBytes() +
           getCapacityBytes(awakeTiles_, isWet_, tileList_, backupTiles_, tileRevisions_, copies_,
                            tileDigests_.sums, tileDigests_.staleTiles);
}

} // namespace wildfire::flow
