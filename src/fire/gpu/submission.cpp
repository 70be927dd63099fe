#include "fire/gpu/submission.hpp"

#include "gpu/context.hpp"

#include <algorithm>
#include <cstddef>

namespace wildfire::fire {
namespace {

static_assert(sizeof(CellDelta) == 8 && sizeof(TransportDelta) == 8,
              "emit.comp writes a delta of either kind as two words");

/// In `savedTileList_`: an element that the device has not used.
constexpr uint kNoTile = ~0U;

constexpr std::uint64_t kMinDeltaCapacity = 4096;

/// With more than this many eighths of the tiles awake, stepping all of them is faster.
constexpr std::uint64_t kDenseEighths = 7;

/// The range of `buffer` from `offset`, at most `maxBytes` long.
gpu::BufferRange getWindow(const gpu::Buffer& buffer, std::uint64_t offset,
                           std::uint64_t maxBytes) {
    return buffer.range(offset, std::min(buffer.size() - offset, maxBytes));
}

/// Twice the expected count, so that a growing fire seldom overflows. The margin stops at one
/// window.
std::uint64_t estimateDeltaCapacity(std::uint64_t perTick, std::size_t ticks) {
    const std::uint64_t doubled = std::min<std::uint64_t>(2 * perTick * ticks, kDeltasInWindow);
    return std::max({doubled, perTick, kMinDeltaCapacity});
}

} // namespace

GpuSubmission::GpuSubmission(const GpuStorage& storage, const FireSettings& settings,
                             SlotAllocator& slots, cpu::ThreadPool* threadPool)
    : Submission(slots),
      storage_(storage),
      settings_(settings),
      editList_(threadPool),
      probe_(storage),
      boxTransfers_(storage),
      commands_(*storage.context) {}

void GpuSubmission::prepare(const Batch& batch, const LoadEstimate& estimate) {
    assignBatch(batch);
    loadEstimate_ = estimate;
    filledDeltas_.clear();
    prepareNaturalTicks();
    reserveDeltas(estimate.deltas);
    gpu::reserve(*storage_.context, reports_, plans_.size() * sizeof(TickReport),
                 gpu::Memory::Coherent);
    std::ranges::fill(reports_.mapped<TickReport>().first(plans_.size()), TickReport{kTickSkipped});
    probe_.prepareSamples(batch.watched.indices, plans_.size());
}

void GpuSubmission::prepareSaves(GpuSlotPages& pages, std::size_t maxTileCount) {
    const gpu::Context& context = *storage_.context;
    slotPages_ = &pages;
    releaseSlots();
    slots_.allocate(maxTileCount, savedTiles_);
    pages.grow(slots_,
               [&](std::size_t bytes) { return gpu::Buffer(context, bytes, gpu::Memory::Device); });
    countBeforeBatch_ = std::exchange(countAfterBatch_, std::nullopt);
    gpu::reserve(context, savedTileCounter_, sizeof(uint), gpu::Memory::Device);
    gpu::reserve(context, savedTileList_, maxTileCount * sizeof(SavedTile), gpu::Memory::Readback);
    std::ranges::transform(savedTiles_, savedTileList_.mapped<SavedTile>().begin(),
                           [](const SavedTile& saved) { return SavedTile{kNoTile, saved.slot}; });
    savedTileList_.flush();
}

void GpuSubmission::readSavedTiles() {
    const std::span<const SavedTile> listed = savedTileList_.mapped<const SavedTile>();
    for (; savedCount_ < savedTiles_.size() && listed[savedCount_].tile != kNoTile; ++savedCount_)
        savedTiles_[savedCount_].tile = listed[savedCount_].tile;
    if (hasAllResults() && !savedTiles_.empty())
        countAfterBatch_ = countBeforeBatch_.value_or(0) + static_cast<uint>(savedCount_);
}

void GpuSubmission::prepareNaturalTicks() {
    std::shared_ptr<NaturalTables> tables =
        naturalTables_.empty() ? nullptr : naturalTables_.back();
    naturalTables_.clear();
    for (const TickPlan& plan : plans_) {
        if (!plan.rules.materialSpread)
            tables = nullptr;
        else if (!tables || !tables->matches(plan))
            tables = std::make_shared<NaturalTables>(*storage_.context, plan);
        if (tables && !naturalKernels_)
            naturalKernels_.emplace(*storage_.context, settings_);
        naturalTables_.push_back(tables);
    }
}

void GpuSubmission::uploadInputs() {
    wokenTileCount_ = 0;
    for (const TickPlan& plan : plans_)
        wokenTileCount_ += countWokenTiles(plan, storage_.shape);
    boxTransfers_.prepare(plans_);
    editList_.clear();
    for (const TickPlan& plan : plans_)
        editList_.addTick(plan.changes, plan.boxes, storage_.grid);
    const std::span<const Edit> edits = editList_.edits();
    gpu::reserve(*storage_.context, edits_, edits.size_bytes(), gpu::Memory::Upload);
    std::ranges::copy(edits, edits_.mapped<Edit>().begin());
}

void GpuSubmission::reserveDeltas(std::uint64_t perTick) {
    // Growing ahead of need is far cheaper than a halt.
    const std::uint64_t capacity = estimateDeltaCapacity(perTick, plans_.size());
    if (deltaCapacity() < capacity * 5 / 8)
        deltas_ =
            gpu::Buffer(*storage_.context, capacity * sizeof(CellDelta), gpu::Memory::Readback);
}

std::uint64_t GpuSubmission::getOverflowDeltaCount() const {
    const TickReport& halted = report(results_.size());
    return std::uint64_t{halted.cellDeltas} + halted.transportDeltas;
}

void GpuSubmission::growAfterOverflow(std::size_t tickIndex) {
    const std::uint64_t needed = getOverflowDeltaCount();
    const std::uint64_t capacity =
        std::max(estimateDeltaCapacity(needed, plans_.size() - tickIndex), deltaCapacity());
    gpu::Buffer grown(*storage_.context, capacity * sizeof(CellDelta), gpu::Memory::Readback);
    if (tickIndex > 0)
        filledDeltas_.push_back(std::move(deltas_));
    deltas_ = std::move(grown);
}

void GpuSubmission::start() {
    const std::size_t first = results_.size();
    const bool overflowed = report(first).status == kTickOverflowed;
    if (overflowed)
        growAfterOverflow(first);

    commands_.begin();
    bound_.reset();
    if (settings_.timing)
        commands_.startTimer();
    if (overflowed) {
        commands_.fill(storage_.control.range(offsetof(Control, halted), sizeof(uint)), 0);
        commands_.barrier();
    } else if (first == 0 && !savedTiles_.empty() && !countBeforeBatch_) {
        commands_.fill(savedTileCounter_.whole(), 0);
        commands_.barrier();
    }
    for (std::size_t tickIndex = first; tickIndex < plans_.size(); ++tickIndex) {
        if (tickIndex > first)
            commands_.barrier();
        if (tickIndex > first || !overflowed)
            recordStep(tickIndex);
        recordOutputs(tickIndex);
    }
    if (settings_.timing)
        commands_.stopTimer();
    commands_.submit();
    isRunning_ = true;
}

TickConstants GpuSubmission::makeConstants(std::size_t tickIndex) const {
    const TickPlan& plan = plans_[tickIndex];
    const auto tick = static_cast<uint>(plan.tick);
    TickConstants constants = {.shape = storage_.shape,
                               .step = static_cast<uint>(plan.step),
                               .flags = tick % 256 << kTickPhaseShift | static_cast<uint>(tickIndex)
                                                                            << kReportIndexShift,
                               .rotation = storage_.packRotation(plan.placement),
                               .indexBase = getIndexMap(storage_.shape, plan.placement).base,
                               .hashKey = getHashKey(tick, plan.seed),
                               .deltaCapacity = static_cast<uint>(deltaCapacity())};
    constants.flags |= plan.visitsEveryTile ? kVisitEveryTile : 0;
    constants.flags |= settings_.cellDeltas ? kReportCells : 0;
    constants.flags |= settings_.allTransportDeltas ? kReportAllTransport : 0;
    constants.flags |= tickIndex == results_.size() ? kStartsDeltaBuffer : 0;
    std::ranges::copy(plan.packedRules, std::begin(constants.rules));
    return constants;
}

std::array<gpu::BufferRange, kTickBufferCount>
GpuSubmission::getTickBuffers(std::size_t tickIndex, std::size_t editWindow,
                              std::uint64_t firstBoundDelta) const {
    constexpr std::uint64_t kEditWindowBytes = kEditsInWindow * sizeof(Edit);
    std::array<gpu::BufferRange, kTickBufferCount> buffers = {};
    auto next =
        std::ranges::copy(storage_.getGridBuffers(plans_[tickIndex].step), buffers.begin()).out;
    *next++ = getWindow(edits_, editWindow * kEditWindowBytes, kEditWindowBytes);
    *next++ = getWindow(deltas_, firstBoundDelta * sizeof(CellDelta),
                        kDeltasInWindow * sizeof(CellDelta));
    *next = reports_.whole();
    return buffers;
}

void GpuSubmission::bind(std::size_t tickIndex, std::size_t editWindow,
                         std::uint64_t firstBoundDelta) {
    const std::array<std::uint64_t, 3> binding = {tickIndex, editWindow, firstBoundDelta};
    if (std::exchange(bound_, binding) == binding)
        return;
    commands_.bind(*storage_.kernels.step, getTickBuffers(tickIndex, editWindow, firstBoundDelta),
                   {}, {}, storage_.runViews(plans_[tickIndex].step));
}

void GpuSubmission::recordEdits(const gpu::Kernel& kernel, std::size_t tickIndex, uint flags) {
    const std::size_t end = editList_.getTickOffset(tickIndex + 1);
    for (std::size_t next = editList_.getTickOffset(tickIndex); next < end;) {
        TickConstants constants = makeConstants(tickIndex);
        constants.flags |= flags;
        constants.firstEdit = static_cast<uint>(next % kEditsInWindow);
        constants.editCount = static_cast<uint>(
            std::min<std::size_t>(end - next, kEditsInWindow - constants.firstEdit));
        bind(tickIndex, next / kEditsInWindow, 0);
        commands_.push(kernel, constants);
        commands_.dispatch(kernel, divideUp(constants.editCount, kTileRuns));
        commands_.barrier();
        next += constants.editCount;
    }
}

/// An upper bound on the tiles that a tick visits, if it is known and small: a GPU launches a few
/// thousand empty workgroups faster than it reads an indirect dispatch's arguments.
std::optional<std::uint32_t> GpuSubmission::findMaxTileCount(std::size_t tickIndex) const {
    constexpr std::size_t kMaxTiles = 2048;
    if (tickIndex > 0 || !loadEstimate_.isCurrent || plans_[0].visitsEveryTile)
        return std::nullopt;
    const std::uint64_t tiles = loadEstimate_.awakeTiles + wokenTileCount_;
    if (tiles > kMaxTiles)
        return std::nullopt;
    return std::max(static_cast<uint>(tiles), 1U); // One workgroup updates the counters.
}

void GpuSubmission::dispatchOverTiles(const gpu::Kernel& kernel, std::size_t tickIndex) {
    commands_.push(kernel, makeConstants(tickIndex));
    const Shape shape = storage_.shape;
    if (plans_[tickIndex].visitsEveryTile)
        commands_.dispatch(kernel, tilesAlongX(shape), tilesAlongY(shape), tilesAlongZ(shape));
    else if (const std::optional<std::uint32_t> tiles = findMaxTileCount(tickIndex))
        commands_.dispatch(kernel, *tiles);
    else
        commands_.dispatchIndirect(kernel, storage_.control,
                                   getCountersOffset(plans_[tickIndex].step) +
                                       offsetof(TickCounters, awake));
}

void GpuSubmission::recordBarrierAfterTiles(std::size_t tickIndex) {
    // A shader-only barrier suffices unless an indirect dispatch follows.
    const bool isListDispatched = countReportedStreams() > 0 || settings_.digests;
    if (!isListDispatched || findMaxTileCount(tickIndex))
        commands_.kernelBarrier();
    else
        commands_.barrier();
}

void GpuSubmission::recordOverTiles(const gpu::Kernel& kernel, std::size_t tickIndex) {
    bind(tickIndex, 0, 0);
    dispatchOverTiles(kernel, tickIndex);
    recordBarrierAfterTiles(tickIndex);
}

bool GpuSubmission::shouldUseDenseStep(const TickPlan& plan) const {
    const bool isMostlyAwake =
        loadEstimate_.awakeTiles > std::uint64_t{tileCount(storage_.shape)} * kDenseEighths / 8;
    return storage_.kernels.denseStep.supports(plan.packedRules) &&
           (isMostlyAwake || settings_.dispatch == Dispatch::Full);
}

void GpuSubmission::recordDenseStep(std::size_t tickIndex) {
    const DenseStep& dense = storage_.kernels.denseStep;
    const Shape shape = storage_.shape;
    bind(tickIndex, 0, 0);
    commands_.push(*dense.kernel, makeConstants(tickIndex));
    commands_.dispatch(*dense.kernel, divideUp(tilesAlongX(shape), kTilesInDenseGroup),
                       tilesAlongY(shape), tilesAlongZ(shape));
    recordBarrierAfterTiles(tickIndex);
}

/// Every tile that an input writes is awake before any is written, so one pass saves them all.
void GpuSubmission::recordInputs(std::size_t tickIndex) {
    const TickPlan& plan = plans_[tickIndex];
    boxTransfers_.recordReadsAndWakes(commands_, plan, tickIndex);
    bound_.reset();
    if (!savedTiles_.empty()) {
        recordEdits(*storage_.kernels.apply, tickIndex, kOnlyWakes);
        TileCommands(storage_, commands_, plan.step, plan.step, plan.placement)
            .saveAwakeTiles({*slotPages_, savedTiles_, savedTileList_, savedTileCounter_,
                             countBeforeBatch_.value_or(0), getEpoch()},
                            findMaxTileCount(tickIndex));
        commands_.kernelBarrier();
    }
    boxTransfers_.recordWrites(commands_, plan, tickIndex);
    bound_.reset();
    recordEdits(*storage_.kernels.apply, tickIndex);
}

void GpuSubmission::recordNaturalStep(std::size_t tickIndex) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): prepareNaturalTicks() has set it.
    const NaturalKernels& kernels = *naturalKernels_;
    const NaturalTables& tables = *naturalTables_[tickIndex];
    if (tickIndex == 0 || &tables != naturalTables_[tickIndex - 1].get())
        tables.recordUpload(commands_);
    std::array<gpu::BufferRange, kTickBufferCount + 1> buffers = {};
    std::ranges::copy(getTickBuffers(tickIndex, 0, 0), buffers.begin());
    buffers.back() = tables.getRange();
    commands_.bind(*kernels.step, buffers, {}, {}, storage_.runViews(plans_[tickIndex].step));
    bound_.reset();
    dispatchOverTiles(*kernels.step, tickIndex);
    if (kernels.replaceMaterials && plans_[tickIndex].rules.burnThrough) {
        commands_.barrier();
        dispatchOverTiles(*kernels.replaceMaterials, tickIndex);
    }
    recordBarrierAfterTiles(tickIndex);
}

void GpuSubmission::recordStep(std::size_t tickIndex) {
    const GpuKernels& kernels = storage_.kernels;
    recordInputs(tickIndex);
    if (naturalTables_[tickIndex])
        recordNaturalStep(tickIndex);
    else if (shouldUseDenseStep(plans_[tickIndex]))
        recordDenseStep(tickIndex);
    else
        recordOverTiles(*kernels.step, tickIndex);
    recordEdits(*kernels.restore, tickIndex);
    if (kernels.updateDigest)
        recordOverTiles(*kernels.updateDigest, tickIndex);
}

void GpuSubmission::recordOutputs(std::size_t tickIndex) {
    const TickPlan& plan = plans_[tickIndex];
    const gpu::Kernel& emit = *storage_.kernels.emit;
    for (std::uint64_t first = 0; first < deltaCapacity(); first += kDeltasInWindow) {
        if (first > 0)
            commands_.barrier();
        TickConstants constants = makeConstants(tickIndex);
        constants.firstBoundDelta = static_cast<uint>(first);
        bind(tickIndex, 0, first);
        commands_.push(emit, constants);
        if (countReportedStreams() == 0)
            commands_.dispatch(emit, 1); // Only the report.
        else if (const std::optional<std::uint32_t> tiles = findMaxTileCount(tickIndex))
            commands_.dispatch(emit, countReportedStreams() * *tiles);
        else
            commands_.dispatchIndirect(emit, storage_.control,
                                       getCountersOffset(plan.step) +
                                           offsetof(TickCounters, changed));
    }

    probe_.recordSamples(commands_, plan, tickIndex, getWatchOffset(tickIndex));
}

bool GpuSubmission::pollResults(bool mayBlock) {
    if (mayBlock)
        commands_.wait();
    if (!commands_.finished())
        return false;
    if (isRunning_)
        readResults();
    isRunning_ = false;
    return true;
}

void GpuSubmission::readResults() {
    std::optional<double> microseconds = commands_.gpuMicroseconds();
    if (microseconds)
        *microseconds /= static_cast<double>(plans_.size() - results_.size());

    while (!hasAllResults() && report(results_.size()).status == kTickDone) {
        const std::size_t tickIndex = results_.size();
        const TickReport finishedReport = report(tickIndex);
        if (naturalTables_[tickIndex])
            naturalTables_[tickIndex]->finishUpload();
        if (std::optional<MovePlan>& move = plans_[tickIndex].move)
            boxTransfers_.readDeparted(*move, tickIndex);
        addResult({
            .cells = deltas_.mapped<const CellDelta>().subspan(finishedReport.firstDelta,
                                                               finishedReport.cellDeltas),
            .transport = deltas_.mapped<const TransportDelta>().subspan(
                finishedReport.firstDelta + finishedReport.cellDeltas,
                finishedReport.transportDeltas),
            .watched = probe_.samples(tickIndex),
            .burningCells = finishedReport.burningCells,
            .awakeTiles = finishedReport.awakeTiles,
            .digest = settings_.digests
                          ? std::optional(finishDigest(storage_.shape, finishedReport.digest))
                          : std::nullopt,
            .gpuMicroseconds = microseconds,
        });
    }
    readSavedTiles();
}

std::uint64_t GpuSubmission::getDeltaBytes() const {
    std::uint64_t total = deltas_.size();
    for (const gpu::Buffer& filled : filledDeltas_)
        total += filled.size();
    return total;
}

std::uint64_t GpuSubmission::getChangeBytes() const {
    return edits_.size() + editList_.getHeapBytes() + reports_.size() + boxTransfers_.getBytes() +
           savedTileList_.size() + probe_.getSampleBufferBytes() + Submission::getChangeBytes();
}

} // namespace wildfire::fire
