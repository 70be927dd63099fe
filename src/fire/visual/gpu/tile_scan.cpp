#include "fire/visual/gpu/tile_scan.hpp"

#include "fire/view.hpp"
#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

constexpr std::uint32_t kListChangedTilesCode[] = {
#include "list_changed_tiles.comp.inc"
};

} // namespace

GpuTileScan::GpuTileScan(const FireSim& sim, const TileKernel& work, Callbacks callbacks)
    : TileScan(sim, std::move(callbacks)),
      context_(gpu::getContext(getImpl(sim).device())),
      work_(work),
      listKernel_(context_->kernel({.name = "list_changed_tiles",
                                    .words = kListChangedTilesCode,
                                    .bufferCount = kViewBuffers + 1})),
      workKernel_(context_->kernel({.name = work.name,
                                    .words = work.code,
                                    .bufferCount = kViewBuffers + (work.buffer ? 2 : 1),
                                    .storedCount = work.texture ? 1U : 0U})),
      list_(*context_, sizeof(ScanHeader) + tileCount(toShape(sim.grid())) * sizeof(uint),
            gpu::Memory::Device),
      header_(*context_, work.reportsTiles ? list_.size() : sizeof(ScanHeader),
              gpu::Memory::Readback),
      commands_(*context_) {}

bool GpuTileScan::isOnSameDevice(const Solver& solver) const {
    return solver.device().info().backend == Backend::Vulkan &&
           gpu::getContext(solver.device()) == context_;
}

bool GpuTileScan::canStartRun() const {
    return gpu::acceptsWork(*context_);
}

void GpuTileScan::startRun(const FireSim& sim, std::optional<std::uint64_t> sinceStep,
                           bool /*isBlocking*/) {
    const View state = view(sim);
    const ScanConstants constants = {.params = state.params,
                                     .sinceStep = static_cast<uint>(sinceStep.value_or(0)),
                                     .listsEveryTile = sinceStep ? 0U : 1U,
                                     .tilesInGroup = work_.tilesInGroup,
                                     .paintsEffects = work_.paintsEffects ? 1U : 0U};
    std::vector<gpu::BufferRange> buffers(state.buffers.begin(), state.buffers.end());
    buffers.push_back(list_.whole());

    commands_.begin();
    if (work_.hasHostReaders)
        commands_.waitForReaders();
    commands_.fill(list_.range(0, sizeof(ScanHeader)), 0);
    commands_.barrier();
    commands_.bind(*listKernel_, buffers);
    commands_.push(*listKernel_, constants);
    const uint groups = divideUp(tileCount(state.params.shape), kScanThreads);
    commands_.dispatch(*listKernel_, std::min(groups, kScanGroupsInRow),
                       divideUp(groups, kScanGroupsInRow));
    commands_.barrier();
    commands_.copy(list_, header_);

    if (work_.buffer)
        buffers.push_back(work_.buffer->whole());
    commands_.bind(*workKernel_, buffers, {}, {&work_.texture, work_.texture ? 1U : 0U});
    commands_.push(*workKernel_, constants);
    commands_.dispatchIndirect(*workKernel_, list_, 0);
    commands_.submit();
    storageInUse_ = state.storage;
}

std::optional<ScanResult> GpuTileScan::readRun() {
    storageInUse_.reset();
    const ScanHeader header = header_.mapped<const ScanHeader>().front();
    if (header.isCurrent == 0)
        return std::nullopt;
    ScanResult result = {.tiles = header.count};
    if (work_.reportsTiles)
        result.tileIndices =
            header_.mapped<const uint>().subspan(sizeof(header) / sizeof(uint), header.count);
    return result;
}

} // namespace wildfire::fire
