#include "fire/gpu/backend.hpp"

#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

/// How many submissions behind an overflow grow with it. Each would otherwise overflow in turn, but
/// a short burst must not enlarge every submission of a long queue.
constexpr std::size_t kMaxGrownBehindOverflow = 8;

/// Fewer changes are uploaded sooner than a worker wakes.
constexpr std::size_t kMinBackgroundChangeCount = 4096;

GpuSubmission& toGpuSubmission(Submission& submission) {
    return static_cast<GpuSubmission&>(submission);
}

} // namespace

GpuBackend::GpuBackend(const Device& device, const FireSettings& settings,
                       const FireContent& content, const TickState& state)
    : SolverBackend(Torus(toShape(Grid(settings.size)))),
      settings_(settings),
      cpuContext_(cpu::getContext(device)),
      storage_(std::make_shared<GpuStorage>(gpu::getContext(device), settings, content, state)),
      reader_(*storage_, cpuContext_->threadPool()),
      slotPages_(tileCount(storage_->shape),
                 std::size_t{kTileRuns} * kRunCells *
                     (settings.transport ? sizeof(FireSample) : sizeof(Cell))),
      restoreCommands_(*storage_->context),
      jobQueue_(cpuContext_->threadPool()) {
    loadEstimate_ = {.awakeTiles = storage_->initialAwakeTileCount, .isCurrent = true};
}

std::unique_ptr<Submission> GpuBackend::createSubmission() {
    return std::make_unique<GpuSubmission>(*storage_, settings_, slots(),
                                           &cpuContext_->threadPool());
}

void GpuBackend::start(Submission& submission, const Batch& batch, ActiveSubmissions active) {
    finishStart();
    startDeferredSubmissions(active);
    for (TickPlan& plan : batch.plans)
        plan.visitsEveryTile = settings_.dispatch == Dispatch::Full;
    // The digest's table of tiles starts empty.
    batch.plans.front().visitsEveryTile |= settings_.digests && !hasSubmitted_;
    toGpuSubmission(submission).prepare(batch, loadEstimate_);
    prepareStartJob(toGpuSubmission(submission), active);
    if (isDraining_) {
        startJob_.uploadInputs();
        ++deferredCount_;
    } else if (!batch.isBlocking && submission.countChanges() >= kMinBackgroundChangeCount &&
               cpuContext_->threadPool().threadCount() > 1 &&
               gpu::acceptsBackgroundWork(*storage_->context)) {
        // A host with one thread may use its own queue without a lock.
        startJob_.leavesSubmit = storage_->context->isBorrowed();
        jobQueue_.push(startJob_, cpu::JobQueue::Start::OnWorker);
    } else {
        startJob_.run();
    }
    loadEstimate_.isCurrent = false;
    hasSubmitted_ = true;
}

void GpuBackend::prepareStartJob(GpuSubmission& submission, ActiveSubmissions active) {
    startJob_.submission = &submission;
    startJob_.sourceTileCount = loadEstimate_.awakeTiles;
    startJob_.tickCount = submission.size();
    if (loadEstimate_.isCurrent || submission.getEpoch() == 0)
        return;
    for (const std::unique_ptr<Submission>& earlier : active) {
        startJob_.sourceTileCount += toGpuSubmission(*earlier).getWokenTileCount();
        startJob_.tickCount += earlier->size();
    }
}

void GpuBackend::StartJob::uploadInputs() const {
    submission->resolvePlans(backend.storage_->hasTransport);
    submission->uploadInputs();
    if (submission->getEpoch() == 0)
        return;
    const std::uint64_t totalTileCount = tileCount(backend.storage_->shape);
    std::uint64_t reachableCount = sourceTileCount + submission->getWokenTileCount();
    // Activity moves at most one cell along each axis in a tick.
    for (const std::uint64_t tileSide : {kTileWidth, kTileHeight, kTileDepth})
        reachableCount = std::min(reachableCount, totalTileCount) *
                         (1 + 2 * ((tickCount + tileSide - 2) / tileSide));
    submission->prepareSaves(backend.slotPages_, std::min(reachableCount, totalTileCount));
}

void GpuBackend::StartJob::run() {
    uploadInputs();
    if (!leavesSubmit)
        submission->start();
}

void GpuBackend::finishStart() {
    waitForWorker();
    if (startJob_.leavesSubmit) {
        startJob_.submission->start();
        startJob_.leavesSubmit = false;
    }
}

void GpuBackend::restore(const Restore& restore) {
    const gpu::Context& context = *storage_->context;
    const Box whole = {{}, storage_->grid.size()};
    restoreCommands_.wait();
    slotPages_.grow(slots(), [&](std::size_t bytes) {
        return gpu::Buffer(context, bytes, gpu::Memory::Device);
    });
    gpu::reserve(context, restoreList_, getSizeBytes(restore.savedTiles, restore.loadedTiles),
                 gpu::Memory::Upload);
    std::ranges::copy(
        restore.loadedTiles,
        std::ranges::copy(restore.savedTiles, restoreList_.mapped<SavedTile>().begin()).out);
    const gpu::Buffer staging = restore.content ? createContentStaging(*storage_) : gpu::Buffer();

    const TickState& state = restore.state;
    const TileCommands tiles(*storage_, restoreCommands_, state.step + 1, state.step,
                             state.placement);
    restoreCommands_.begin();
    restoreCommands_.fill(storage_->control.range(offsetof(Control, lastStep), sizeof(uint)),
                          static_cast<uint>(state.step));
    if (restore.hasMoved)
        tiles.markEveryTileChanged();
    restoreCommands_.barrier();
    tiles.copyTiles(slotPages_, restore.savedTiles, restoreList_, 0, 0);
    restoreCommands_.kernelBarrier();
    tiles.copyTiles(slotPages_, restore.loadedTiles, restoreList_, restore.savedTiles.size(),
                    kLoadsTiles);
    if (restore.content) {
        tiles.clear(whole);
        tiles.wakeAround(whole);
    }
    restoreCommands_.submit();
    loadEstimate_.awakeTiles = std::min<std::uint64_t>(
        loadEstimate_.awakeTiles +
            (restore.content ? storage_->grid.cellCount() : restore.loadedTiles.size()),
        tileCount(storage_->shape));
    if (restore.content)
        uploadContent(
            *storage_, restoreCommands_, staging, state,
            storage_->hasTransport ? *restore.content : FireContent{restore.content->cells}, 0);
}

void GpuBackend::releaseSlotStorage() {
    if (restoreCommands_.finished())
        slotPages_.release(slots());
}

std::uint64_t GpuBackend::getSlotBytes() const {
    return slotPages_.pages().size() * slotPages_.slotsInPage() * slotPages_.slotBytes();
}

void GpuBackend::startDeferredSubmissions(ActiveSubmissions active) {
    for (; !isDraining_ && deferredCount_ > 0; --deferredCount_)
        toGpuSubmission(*active.last(deferredCount_).front()).start();
}

bool GpuBackend::advance(ActiveSubmissions active, std::size_t index, bool mayBlock) {
    if (!mayBlock && (!jobQueue_.isIdle() || startJob_.leavesSubmit) &&
        !(gpu::acceptsWork(*storage_->context) && jobQueue_.poll(startJob_)))
        return false;
    finishStart();
    startDeferredSubmissions(active);
    const ActiveSubmissions submissions = active.subspan(index);
    GpuSubmission& oldest = toGpuSubmission(*submissions.front());
    if (!oldest.pollResults(mayBlock))
        return false;
    if (oldest.hasAllResults())
        return true;
    isDraining_ = true;
    if (!mayBlock && !gpu::acceptsWork(*storage_->context))
        return false;
    for (std::size_t later = 1; later + deferredCount_ < submissions.size(); ++later) {
        if (!toGpuSubmission(*submissions[later]).pollResults(mayBlock))
            return false;
    }
    const std::size_t lastGrown = std::min(kMaxGrownBehindOverflow, submissions.size() - 1);
    for (std::size_t later = 1; later <= lastGrown; ++later)
        toGpuSubmission(*submissions[later]).reserveDeltas(oldest.getOverflowDeltaCount());
    isDraining_ = false;
    deferredCount_ = submissions.size();
    startDeferredSubmissions(active);
    return true;
}

void GpuBackend::onTickCollected(const FireTick& tick, bool isLatest) {
    loadEstimate_ = {.deltas = tick.cells.size() + tick.transport.size(),
                     .awakeTiles = tick.awakeTiles,
                     .isCurrent = isLatest};
}

std::unique_ptr<SolverBackend> createGpuBackend(const Device& device, const FireSettings& settings,
                                                const FireContent& content,
                                                const TickState& state) {
    return std::make_unique<GpuBackend>(device, settings, content, state);
}

} // namespace wildfire::fire
