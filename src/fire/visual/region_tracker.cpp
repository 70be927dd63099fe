#include <wildfire/fire/regions.hpp>

#include "base/fields.hpp"
#include "fire/visual/cpu/tile_scan.hpp"
#include "fire/visual/region_finder.hpp"

#if WILDFIRE_WITH_VULKAN
#include "fire/visual/gpu/block_summaries.hpp"
#endif

namespace wildfire {
namespace {

/// In empty cells. A front is ragged, and smoke moves as parcels, so any in the next block joins.
constexpr std::int64_t kMaxFireGap = 2;
constexpr std::int64_t kMaxSmokeGap = 2 * std::int64_t{fire::kBlockSide - 1};

} // namespace

struct RegionTracker::Impl {
    Impl(const FireSim& sim, fire::Shape shape, const RegionSettings& settings)
        : fireFinder(shape, {.kind = &fire::BlockSummary::fire,
                             .maxGap = kMaxFireGap,
                             .limit = static_cast<std::size_t>(settings.maxFire)}),
          smokeFinder(shape, {.kind = &fire::BlockSummary::smoke,
                              .maxGap = kMaxSmokeGap,
                              .limit = static_cast<std::size_t>(settings.maxSmoke)}) {
        validateFields(settings);
#if WILDFIRE_WITH_VULKAN
        if (getImpl(sim).device().info().backend == Backend::Vulkan) {
            gpuSummaries.emplace(getImpl(sim).device(), shape);
            const auto onFinished = [this](const fire::ScanResult& result) {
                updateRegions(gpuSummaries->getSummaries(), result);
            };
            scan = std::make_unique<fire::GpuTileScan>(sim, gpuSummaries->getKernel(),
                                                       fire::TileScan::Callbacks{onFinished});
            return;
        }
#endif
        cpuSummaries =
            cpu::ZeroedArray<fire::BlockSummary>(std::size_t{tileCount(shape)} * fire::kTileBlocks);
        const auto summarise = [summaries = cpuSummaries.data()](const fire::TileChunk& chunk) {
            chunk.kernels.summariseBlocks(chunk.storage, chunk.constants, chunk.tiles,
                                          summaries + chunk.firstEntry * fire::kTileBlocks);
        };
        const auto onFinished = [this](const fire::ScanResult& result) {
            updateRegions(cpuSummaries.span(), result);
        };
        scan = std::make_unique<fire::CpuTileScan>(sim, summarise,
                                                   fire::TileScan::Callbacks{onFinished});
    }

    void updateRegions(std::span<const fire::BlockSummary> summaries,
                       const fire::ScanResult& result) {
        const auto changed = summaries.first(std::size_t{result.tiles} * fire::kTileBlocks);
        const Position offset = fire::getWindowOffset(
            std::exchange(worldOrigin, result.worldOrigin), result.worldOrigin);
        fireFinder.shift(offset);
        smokeFinder.shift(offset);
        regions.fire = fireFinder.update(changed, lastId);
        regions.smoke = smokeFinder.update(changed, lastId);
        regions.tick = result.tick;
    }

    cpu::ZeroedArray<fire::BlockSummary> cpuSummaries;
#if WILDFIRE_WITH_VULKAN
    std::optional<fire::GpuBlockSummaries> gpuSummaries;
#endif
    fire::RegionFinder fireFinder;
    fire::RegionFinder smokeFinder;
    std::uint64_t lastId = 0;
    std::optional<Position> worldOrigin; ///< Of `regions`.
    Regions regions;
    std::unique_ptr<fire::TileScan> scan;
};

RegionTracker::RegionTracker(const FireSim& fire, const RegionSettings& settings)
    : impl_(std::make_unique<Impl>(fire, fire::toShape(fire.grid()), settings)) {}

RegionTracker::~RegionTracker() = default;
RegionTracker::RegionTracker(RegionTracker&&) noexcept = default;
RegionTracker& RegionTracker::operator=(RegionTracker&&) noexcept = default;

Regions RegionTracker::update(const FireSim& fire) {
    impl_->scan->update(fire);
    return impl_->regions;
}

void RegionTracker::request(const FireSim& fire) {
    impl_->scan->request(fire);
}

std::optional<Regions> RegionTracker::poll(const FireSim& fire) {
    if (!impl_->scan->poll(fire))
        return std::nullopt;
    return impl_->regions;
}

bool RegionTracker::pending() const {
    return impl_->scan->pending();
}

} // namespace wildfire
