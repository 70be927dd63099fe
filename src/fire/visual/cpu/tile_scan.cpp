#include "fire/visual/cpu/tile_scan.hpp"

#include "fire/cpu/grid_tiles.hpp"

#include <limits>

namespace wildfire::fire {
namespace {

/// Fewer tiles take less time than waking a worker.
constexpr std::size_t kMinTilesInScanTask = 64;

CpuBackend& getCpuBackend(const Solver& solver) {
    return static_cast<CpuBackend&>(solver.backend());
}

} // namespace

CpuTileScan::CpuTileScan(const FireSim& sim, Kernel kernel, Callbacks callbacks)
    : TileScan(sim, std::move(callbacks)),
      context_(cpu::getContext(getImpl(sim).device())),
      kernel_(std::move(kernel)) {
    tiles_.reserve(tileCount(toShape(sim.grid())));
}

CpuTileScan::~CpuTileScan() {
    if (cpu::JobQueue* queue = findJobQueue())
        queue->remove(*this);
}

cpu::JobQueue* CpuTileScan::findJobQueue() const {
    const std::shared_ptr<Solver> solver = solver_.lock();
    return solver ? &getCpuBackend(*solver).jobQueue() : nullptr;
}

bool CpuTileScan::isOnSameDevice(const Solver& solver) const {
    return cpu::getContext(solver.device()) == context_;
}

void CpuTileScan::startRun(const FireSim& sim, std::optional<std::uint64_t> sinceStep,
                           bool isBlocking) {
    const Solver& solver = getImpl(sim);
    CpuBackend& backend = getCpuBackend(solver);
    solver_ = solver.getWeakPointer();
    storage_ = &backend.storage();
    constants_ = {toShape(solver.grid()), solver.state()};
    recentStepCount_ =
        sinceStep ? solver.state().step - *sinceStep : std::numeric_limits<std::uint64_t>::max();

    areTilesListed_ = backend.jobQueue().isIdle();
    if (areTilesListed_)
        listChangedGridTiles(*storage_, constants_.step, recentStepCount_, tiles_);
    const bool isShort = areTilesListed_ && tiles_.size() < kMinTilesInScanTask;
    using enum cpu::JobQueue::Start;
    backend.jobQueue().push(*this, isBlocking || isShort ? Inline : OnWorker);
}

void CpuTileScan::run() {
    if (!areTilesListed_)
        listChangedGridTiles(*storage_, constants_.step, recentStepCount_, tiles_);
    const CpuVisualKernels& kernels = getCpuVisualKernels(context_->instructionSet());
    context_->threadPool().parallelForRanges(
        tiles_.size(), kMinTilesInScanTask, [&](std::size_t first, std::size_t end) {
            kernel_({kernels, *storage_, constants_, std::span(tiles_).subspan(first, end - first),
                     first});
        });
}

bool CpuTileScan::isRunFinished() {
    cpu::JobQueue* queue = findJobQueue();
    return queue == nullptr || queue->poll(*this);
}

void CpuTileScan::waitForRun() {
    if (cpu::JobQueue* queue = findJobQueue())
        queue->wait(*this);
}

std::optional<ScanResult> CpuTileScan::readRun() {
    if (solver_.expired())
        return std::nullopt;
    return ScanResult{.tiles = static_cast<std::uint32_t>(tiles_.size()), .tileIndices = tiles_};
}

} // namespace wildfire::fire
