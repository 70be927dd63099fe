#include <wildfire/fire/visual_field.hpp>

#include "fire/visual/cpu/tile_scan.hpp"
#include "runtime/field_copy.hpp"

#if WILDFIRE_WITH_VULKAN
#include "fire/visual/gpu/field.hpp"
#endif

#include <numeric>

namespace wildfire {
namespace {

static_assert(sizeof(VisualTexel) == 4, "the kernels write a texel as one word");

constexpr Size kPatchTile = {fire::kTileWidth, fire::kTileHeight, fire::kTileDepth};

VisualUpdate toVisualUpdate(const fire::ScanResult& result) {
    return {.tick = result.tick, .tilesWritten = result.tiles};
}

} // namespace

/// On the Vulkan back end a kernel paints `gpuField`. On the CPU back end a job paints `texels`,
/// and each update is uploaded to `gpuField` once vulkanHandles() has created it.
struct VisualField::Impl {
    Impl(const FireSim& sim, const VisualFieldSettings& settings)
        : device(getImpl(sim).device()),
          grid(sim.grid()),
          form(settings.form),
          hasEffects(settings.channels == VisualChannels::Effects) {
#if WILDFIRE_WITH_VULKAN
        if (device.info().backend == Backend::Vulkan)
            createGpuScan(sim);
#endif
        if (!scan)
            createCpuScan(sim);
        if (form == VisualForm::Host)
            hostCopy.emplace(grid.size());
    }

    void createCpuScan(const FireSim& sim) {
        texels = cpu::ZeroedArray<VisualTexel>(grid.cellCount());
        const auto paint = [field = texels.data(),
                            kernelIndex = hasEffects ? 1U : 0U](const fire::TileChunk& chunk) {
            chunk.kernels.paintTiles[kernelIndex](chunk.storage, chunk.constants, chunk.tiles,
                                                  field);
        };
        fire::TileScan::Callbacks callbacks = {[this](const fire::ScanResult& result) {
#if WILDFIRE_WITH_VULKAN
            if (gpuField)
                gpuField->upload(texels.span(), result.tileIndices);
#endif
            copyTiles(texels.span(), result.tileIndices);
        }};
#if WILDFIRE_WITH_VULKAN
        callbacks.canFinish = [this] {
            return !gpuField || gpuField->canStartUpload();
        };
#endif
        scan = std::make_unique<fire::CpuTileScan>(sim, paint, std::move(callbacks));
    }

    void copyTiles(std::span<const VisualTexel> field, std::span<const std::uint32_t> tiles) {
        if (hostCopy)
            hostCopy->absorbTiles(field, tiles);
    }

    std::vector<VisualTexel> readTexels(const Box& box, std::size_t count) const {
        std::vector<VisualTexel> boxTexels;
        boxTexels.reserve(count);
        for (int z = box.origin.z; z < box.origin.z + box.size.depth; ++z) {
            for (int y = box.origin.y; y < box.origin.y + box.size.height; ++y) {
                const VisualTexel* row = &texels[grid.index(box.origin.x, y, z)];
                boxTexels.insert(boxTexels.end(), row, row + box.size.width);
            }
        }
        return boxTexels;
    }

    Device device;
    Grid grid;
    VisualForm form;
    bool hasEffects;
    cpu::ZeroedArray<VisualTexel> texels;
    std::optional<FieldCopy<VisualTexel, kPatchTile>> hostCopy; ///< For the Host form.

#if WILDFIRE_WITH_VULKAN
    void createGpuScan(const FireSim& sim) {
        gpuField = std::make_unique<fire::GpuField>(device, grid, form);
        const auto onFinished = [this](const fire::ScanResult& result) {
            if (hostCopy)
                copyTiles(gpuField->getMappedTexels(), result.tileIndices);
        };
        fire::TileKernel kernel = gpuField->getPaintKernel();
        kernel.paintsEffects = hasEffects;
        scan =
            std::make_unique<fire::GpuTileScan>(sim, kernel, fire::TileScan::Callbacks{onFinished});
    }

    void createUploadedField() {
        scan->finishRun();
        std::vector<std::uint32_t> tiles(fire::tileCount(fire::toShape(grid)));
        std::iota(tiles.begin(), tiles.end(), 0U);
        auto field = std::make_unique<fire::GpuField>(device, grid, form);
        field->upload(texels.span(), tiles);
        field->waitForUpload();
        gpuField = std::move(field);
    }

    std::unique_ptr<fire::GpuField> gpuField;
#endif

    std::unique_ptr<fire::TileScan> scan;
};

VisualField::VisualField(const FireSim& fire, const VisualFieldSettings& settings)
    : impl_(std::make_unique<Impl>(fire, settings)) {}

VisualField::~VisualField() = default;
VisualField::VisualField(VisualField&&) noexcept = default;
VisualField& VisualField::operator=(VisualField&&) noexcept = default;

VisualUpdate VisualField::update(const FireSim& fire) {
    const VisualUpdate result = toVisualUpdate(impl_->scan->update(fire));
#if WILDFIRE_WITH_VULKAN
    if (impl_->gpuField)
        impl_->gpuField->waitForUpload();
#endif
    return result;
}

void VisualField::request(const FireSim& fire) {
    impl_->scan->request(fire);
}

std::optional<VisualUpdate> VisualField::poll(const FireSim& fire) {
    return impl_->scan->poll(fire).transform(toVisualUpdate);
}

bool VisualField::pending() const {
#if WILDFIRE_WITH_VULKAN
    if (impl_->gpuField && impl_->gpuField->isUploading())
        return true;
#endif
    return impl_->scan->pending();
}

std::vector<VisualTexel> VisualField::read(const Box& box) const {
    const std::size_t count = fire::countCellsInBox(box, impl_->grid);
    if (count == 0)
        return {};
    if (impl_->device.info().backend == Backend::Cpu)
        impl_->scan->finishRun();
#if WILDFIRE_WITH_VULKAN
    if (impl_->gpuField)
        return impl_->gpuField->read(box, count);
#endif
    return impl_->readTexels(box, count);
}

std::vector<VisualTexel> VisualField::read() const {
    return read({.size = impl_->grid.size()});
}

FieldChanges<VisualTexel> VisualField::changes() {
    if (!impl_->hostCopy)
        refuseChanges();
    return impl_->hostCopy->takeChanges();
}

#if WILDFIRE_WITH_VULKAN
VulkanVisualField vulkanHandles(const VisualField& field) {
    if (!field.impl_->gpuField)
        field.impl_->createUploadedField();
    return field.impl_->gpuField->getHandles();
}
#endif

} // namespace wildfire
