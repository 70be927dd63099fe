// The Vulkan back end of flowing water. The host's tiles are a cache of the device's: a step makes
// its awake tiles stale, and downloads those that the host fetched since the step before.
#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "gpu/kernel.hpp"
#include "water/flow/gpu/dispatch.h"
#include "water/flow/stepper.hpp"

#include <utility>

namespace wildfire::flow {
namespace {

constexpr std::uint32_t kFlowStepCode[] = {
#include "flow_step.comp.inc"
};

/// A step downloads at most this many tiles unasked, and larger staging buffers are not kept.
constexpr std::size_t kMaxStagedTileCount = 512;
constexpr std::uint64_t kMaxStagingBytes = 2 * kMaxStagedTileCount * sizeof(TileCells);

class GpuStepper final : public Stepper {
public:
    GpuStepper(std::shared_ptr<gpu::Context> context, HostTiles& tiles);

    void start(const StepWork& work) override;
    std::span<const TileResult> wait() override;
    std::optional<double> getMicroseconds() const override { return microseconds_; }
    bool isRemote() const override { return true; }
    void fetch(std::span<const std::uint32_t> tiles) override;
    void fetchBackup(std::span<const std::uint32_t> tiles) override;
    void discard(std::span<const std::uint32_t> tiles) override;
    std::uint64_t getMemoryBytes() const override;

private:
    struct CacheEntry {
        bool isStale = false;
        std::uint64_t lastFetch = 0; ///< `stepCount_` at the time.
    };

    template <typename Tile>
    void recordUpload(std::span<const std::uint32_t> tiles, const cpu::ZeroedArray<Tile>& source,
                      std::uint64_t offset, const gpu::Buffer& target);
    void recordBackup(std::span<const std::uint32_t> tiles);
    void recordSubsteps(const StepWork& work);

    /// Records a download of `requestedTiles_` from `source`, and submits all that is recorded.
    void submitWithDownload(const gpu::Buffer& source, bool isTimed);
    void download(const gpu::Buffer& source);
    void finishSubmission();

    std::shared_ptr<gpu::Context> context_;
    HostTiles& tiles_;
    std::shared_ptr<const gpu::Kernel> kernel_;
    std::array<gpu::Buffer, 2>
        planes_; ///< The current one first. A sleeping tile is equal in both.
    gpu::Buffer ground_;
    gpu::Buffer backup_; ///< Laid out as a plane. Empty until a step needs it.
    gpu::Buffer awakeTiles_;
    gpu::Buffer results_;
    gpu::Buffer stagedAwakeTiles_;
    gpu::Buffer stagedResults_;
    gpu::Buffer uploads_;
    gpu::Buffer downloads_;

    std::vector<CacheEntry> cache_;
    std::vector<std::uint32_t> downloadingTiles_; ///< By the submission in flight.
    std::vector<std::uint32_t> requestedTiles_;   ///< Scratch storage, as is the next.
    std::vector<VkBufferCopy> regions_;
    std::uint64_t stepCount_ = 1;
    std::size_t awakeCount_ = 0;
    bool isTimed_ = false;
    std::optional<double> microseconds_;
    gpu::Commands commands_;
};

GpuStepper::GpuStepper(std::shared_ptr<gpu::Context> context, HostTiles& tiles)
    : context_(std::move(context)),
      tiles_(tiles),
      kernel_(context_->kernel({.name = "flow step", .words = kFlowStepCode, .bufferCount = 5})),
      planes_{gpu::Buffer(*context_, tiles.cells.sizeBytes(), gpu::Memory::Device),
              gpu::Buffer(*context_, tiles.cells.sizeBytes(), gpu::Memory::Device)},
      ground_(*context_, tiles.ground.sizeBytes(), gpu::Memory::Device),
      awakeTiles_(*context_, tiles.size() * sizeof(std::uint32_t), gpu::Memory::Device),
      results_(*context_, tiles.size() * sizeof(TileResult), gpu::Memory::Device),
      stagedAwakeTiles_(*context_, awakeTiles_.size(), gpu::Memory::Upload),
      stagedResults_(*context_, results_.size(), gpu::Memory::Readback),
      cache_(tiles.size()),
      commands_(*context_) {
    downloadingTiles_.reserve(tiles.size());
    requestedTiles_.reserve(tiles.size());
    regions_.reserve(tiles.size());
}

template <typename Tile>
void GpuStepper::recordUpload(std::span<const std::uint32_t> tiles,
                              const cpu::ZeroedArray<Tile>& source, std::uint64_t offset,
                              const gpu::Buffer& target) {
    regions_.clear();
    for (const std::uint32_t tile : tiles) {
        std::ranges::copy(std::as_bytes(source.span().subspan(tile, 1)),
                          &uploads_.mapped<std::byte>()[offset]);
        regions_.push_back({offset, tile * sizeof(Tile), sizeof(Tile)});
        offset += sizeof(Tile);
    }
    commands_.copy(uploads_, target, regions_);
}

void GpuStepper::recordBackup(std::span<const std::uint32_t> tiles) {
    if (tiles.empty())
        return;
    if (backup_.size() == 0)
        backup_ = gpu::Buffer(*context_, planes_[0].size(), gpu::Memory::Device);
    regions_.clear();
    for (const std::uint32_t tile : tiles) {
        const std::uint64_t offset = tile * sizeof(TileCells);
        if (regions_.empty() || regions_.back().srcOffset + regions_.back().size != offset)
            regions_.push_back({offset, offset, 0});
        regions_.back().size += sizeof(TileCells);
    }
    commands_.barrier();
    commands_.copy(planes_[0], backup_, regions_);
}

void GpuStepper::recordSubsteps(const StepWork& work) {
    const std::span<std::uint32_t> staged = stagedAwakeTiles_.mapped<std::uint32_t>();
    const auto columns = static_cast<std::uint32_t>(tiles_.columns);
    std::ranges::transform(work.awakeTiles, staged.begin(), [&](std::uint32_t tile) {
        return tile / columns << 16U | tile % columns;
    });
    const VkBufferCopy listRegion = {.size = work.awakeTiles.size_bytes()};
    commands_.copy(stagedAwakeTiles_, awakeTiles_, {&listRegion, 1});
    const VkBufferCopy resultRegion = {.size = work.awakeTiles.size() * sizeof(TileResult)};
    commands_.fill(results_.range(0, resultRegion.size), 0);
    commands_.barrier();
    for (int substep = 0; substep < work.scheme.substeps; ++substep) {
        if (substep > 0)
            commands_.kernelBarrier();
        commands_.bind(*kernel_,
                       std::array{planes_[substep % 2].whole(), planes_[1 - substep % 2].whole(),
                                  ground_.whole(), awakeTiles_.whole(), results_.whole()});
        commands_.push(*kernel_, StepConstants{work.scheme.getSubstepParams(work.tick, substep),
                                               tiles_.columns, tiles_.rows});
        commands_.dispatch(*kernel_, kPatchesPerTile,
                           static_cast<std::uint32_t>(work.awakeTiles.size()));
    }
    commands_.barrier();
    commands_.copy(results_, stagedResults_, {&resultRegion, 1});
}

void GpuStepper::submitWithDownload(const gpu::Buffer& source, bool isTimed) {
    if (!requestedTiles_.empty()) {
        gpu::reserve(*context_, downloads_, requestedTiles_.size() * sizeof(TileCells),
                     gpu::Memory::Readback);
        regions_.clear();
        for (const std::uint32_t tile : requestedTiles_)
            regions_.push_back(
                {tile * sizeof(TileCells), regions_.size() * sizeof(TileCells), sizeof(TileCells)});
        commands_.copy(source, downloads_, regions_);
    }
    if (isTimed)
        commands_.stopTimer();
    commands_.submit();
    downloadingTiles_.swap(requestedTiles_);
}

void GpuStepper::start(const StepWork& work) {
    finishSubmission();
    commands_.begin();
    if (work.isTimed)
        commands_.startTimer();
    if (const std::size_t count = work.editedTiles.size(); count > 0) {
        gpu::reserve(*context_, uploads_, count * (sizeof(TileCells) + sizeof(TileWords)),
                     gpu::Memory::Upload);
        recordUpload(work.editedTiles, tiles_.cells, 0, planes_[0]);
        recordUpload(work.editedTiles, tiles_.ground, count * sizeof(TileCells), ground_);
    }
    recordBackup(work.backupTiles);
    recordSubsteps(work);
    requestedTiles_.clear();
    for (const std::uint32_t tile : work.awakeTiles) {
        if (cache_[tile].lastFetch == stepCount_ && requestedTiles_.size() < kMaxStagedTileCount)
            requestedTiles_.push_back(tile);
    }
    const int resultPlane = work.scheme.substeps % 2;
    submitWithDownload(planes_[resultPlane], work.isTimed);

    if (resultPlane != 0)
        std::swap(planes_[0], planes_[1]);
    for (const std::uint32_t tile : work.awakeTiles)
        cache_[tile].isStale = true;
    awakeCount_ = work.awakeTiles.size();
    ++stepCount_;
    isTimed_ = work.isTimed;
}

void GpuStepper::finishSubmission() {
    commands_.wait();
    if (std::exchange(isTimed_, false))
        microseconds_ = commands_.gpuMicroseconds();
    const std::span<const TileCells> downloaded = downloads_.mapped<const TileCells>();
    for (std::size_t index = 0; index < downloadingTiles_.size(); ++index) {
        tiles_.cells[downloadingTiles_[index]] = downloaded[index];
        cache_[downloadingTiles_[index]].isStale = false;
    }
    downloadingTiles_.clear();
    for (gpu::Buffer* staging : {&uploads_, &downloads_}) {
        if (staging->size() > kMaxStagingBytes)
            *staging = {};
    }
}

std::span<const TileResult> GpuStepper::wait() {
    finishSubmission();
    return stagedResults_.mapped<const TileResult>().first(awakeCount_);
}

void GpuStepper::fetch(std::span<const std::uint32_t> tiles) {
    bool hasStaleTile = false;
    for (const std::uint32_t tile : tiles) {
        cache_[tile].lastFetch = stepCount_;
        hasStaleTile |= cache_[tile].isStale;
    }
    if (!hasStaleTile)
        return;
    finishSubmission();
    requestedTiles_.clear();
    std::ranges::copy_if(tiles, std::back_inserter(requestedTiles_),
                         [&](std::uint32_t tile) { return cache_[tile].isStale; });
    download(planes_[0]);
}

void GpuStepper::fetchBackup(std::span<const std::uint32_t> tiles) {
    finishSubmission();
    requestedTiles_.assign(tiles.begin(), tiles.end());
    download(backup_);
}

void GpuStepper::download(const gpu::Buffer& source) {
    if (requestedTiles_.empty())
        return;
    commands_.begin();
    submitWithDownload(source, false);
    finishSubmission();
}

void GpuStepper::discard(std::span<const std::uint32_t> tiles) {
    finishSubmission();
    for (const std::uint32_t tile : tiles)
        cache_[tile].isStale = false;
}

std::uint64_t GpuStepper::getMemoryBytes() const {
    return 2 * (planes_[0].size() + awakeTiles_.size() + results_.size()) + ground_.size() +
           backup_.size() + uploads_.size() + downloads_.size();
}

} // namespace

std::unique_ptr<Stepper> createGpuStepper(const Device& device, HostTiles& tiles) {
    return std::make_unique<GpuStepper>(gpu::getContext(device), tiles);
}

void requireFitsGpu(const Device& device, const FlowingWater& flow) {
    gpu::requireBindable(*gpu::getContext(device),
                         sizeof(TileCells) * countTiles(flow.columns) * countTiles(flow.rows),
                         "the grid of flowing water");
}

} // namespace wildfire::flow
