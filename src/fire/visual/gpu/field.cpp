#include "fire/visual/gpu/field.hpp"

#include "base/checks.hpp"
#include "fire/cpu/tile_layout.hpp"
#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace wildfire::fire {
namespace {

static_assert(kScanThreads == kTileRuns, "paint.glsl gives a thread to each run of a tile");

constexpr std::uint32_t kPaintTextureCode[] = {
#include "paint_texture.comp.inc"
};
constexpr std::uint32_t kPaintBufferCode[] = {
#include "paint_buffer.comp.inc"
};
constexpr std::uint32_t kReadTextureCode[] = {
#include "read_texture.comp.inc"
};
constexpr std::uint32_t kReadBufferCode[] = {
#include "read_buffer.comp.inc"
};
constexpr std::uint32_t kUploadTextureCode[] = {
#include "upload_texture.comp.inc"
};
constexpr std::uint32_t kUploadBufferCode[] = {
#include "upload_buffer.comp.inc"
};

constexpr std::size_t kMaxTexelsPerDispatch = 1U << 20U;

/// Allocating a staging buffer takes much longer than a small read, so a field keeps that one.
constexpr std::size_t kMaxRetainedTexels = 1U << 18U;

/// Small enough for the 128 MiB that every device can bind.
constexpr std::size_t kMaxStagedTiles = 30000;

VkExtent3D toExtent(Size size) {
    return {static_cast<uint>(size.width), static_cast<uint>(size.height),
            static_cast<uint>(size.depth)};
}

std::string describeField(const Grid& grid) {
    return formatText("the visual field of a {} grid", toString(grid.size()));
}

gpu::Texture makeFieldTexture(const gpu::Context& context, const Grid& grid) {
    return {context, {.size = toExtent(grid.size())}, describeField(grid)};
}

gpu::Buffer makeFieldBuffer(const gpu::Context& context, const Grid& grid, VisualForm form) {
    const std::uint64_t bytes = std::uint64_t{grid.cellCount()} * sizeof(VisualTexel);
    gpu::requireBindable(context, bytes, describeField(grid));
    return {context, bytes, form == VisualForm::Host ? gpu::Memory::Readback : gpu::Memory::Device};
}

void stageTile(const TileLayout& layout, std::span<const VisualTexel> texels, uint tile,
               StagedTile& staged) {
    const Coordinates position = layout.getTilePosition(tile);
    const uint cellCount = std::min(layout.shape.width - position.x * kTileWidth, kTileWidth);
    staged.tile = tile;
    for (RowSet rows = layout.getValidRows(position); rows != 0; rows &= rows - 1) {
        const auto row = static_cast<uint>(std::countr_zero(rows));
        std::memcpy(&staged.texels[std::size_t{row} * kTileWidth],
                    &texels[layout.getCellIndex(layout.getRowStart(position, row))],
                    cellCount * sizeof(VisualTexel));
    }
}

} // namespace

GpuField::GpuField(const Device& device, const Grid& grid, VisualForm form)
    : context_(gpu::getContext(device)), grid_(grid), form_(form), commands_(*context_) {
    if (form == VisualForm::Texture)
        texture_ = makeFieldTexture(*context_, grid);
    else
        buffer_ = makeFieldBuffer(*context_, grid, form);
    commands_.begin();
    if (form == VisualForm::Texture)
        commands_.clear(texture_);
    else
        commands_.fill(buffer_.whole(), 0);
    commands_.submitAndWait();
}

TileKernel GpuField::getPaintKernel() const {
    if (form_ == VisualForm::Texture)
        return {.name = "paint_texture",
                .code = kPaintTextureCode,
                .texture = &texture_,
                .hasHostReaders = true};
    return {.name = "paint_buffer",
            .code = kPaintBufferCode,
            .buffer = &buffer_,
            .hasHostReaders = true,
            .reportsTiles = form_ == VisualForm::Host};
}

VulkanVisualField GpuField::getHandles() const {
    return {.image = texture_.handle(),
            .view = texture_.descriptor().imageView,
            .sampler = texture_.descriptor().sampler,
            .buffer = buffer_.handle(),
            .bufferBytes = buffer_.size()};
}

std::vector<VisualTexel> GpuField::read(const Box& box, std::size_t count) {
    const bool isTexture = form_ == VisualForm::Texture;
    const auto kernel =
        isTexture
            ? context_->kernel({.name = "read_texture",
                                .words = kReadTextureCode,
                                .bufferCount = 1,
                                .storedCount = 1})
            : context_->kernel({.name = "read_buffer", .words = kReadBufferCode, .bufferCount = 2});
    std::vector<VisualTexel> texels(count);
    for (std::size_t first = 0; first < count; first += kMaxTexelsPerDispatch) {
        const auto batchCount = static_cast<uint>(std::min(count - first, kMaxTexelsPerDispatch));
        gpu::reserve(*context_, readback_, batchCount * sizeof(VisualTexel), gpu::Memory::Readback);
        commands_.begin();
        bind(*kernel, readback_);
        commands_.push(*kernel, ReadConstants{.grid = toShape(grid_),
                                              .x = box.origin.x,
                                              .y = box.origin.y,
                                              .z = box.origin.z,
                                              .width = static_cast<uint>(box.size.width),
                                              .height = static_cast<uint>(box.size.height),
                                              .first = static_cast<uint>(first),
                                              .count = batchCount});
        commands_.dispatch(*kernel, divideUp(batchCount, kScanThreads));
        commands_.submitAndWait();
        std::ranges::copy(readback_.mapped<const VisualTexel>().first(batchCount), &texels[first]);
    }
    if (count > kMaxRetainedTexels)
        readback_ = {};
    return texels;
}

void GpuField::bind(const gpu::Kernel& kernel, const gpu::Buffer& staging) {
    if (form_ == VisualForm::Texture)
        commands_.bind(kernel, std::array{staging.whole()}, {},
                       std::array<const gpu::Texture*, 1>{&texture_});
    else
        commands_.bind(kernel, std::array{staging.whole(), buffer_.whole()});
}

bool GpuField::canStartUpload() {
    return !isUploading() && gpu::acceptsWork(*context_);
}

void GpuField::upload(std::span<const VisualTexel> texels, std::span<const uint> tiles) {
    const bool isTexture = form_ == VisualForm::Texture;
    const auto kernel =
        isTexture ? context_->kernel({.name = "upload_texture",
                                      .words = kUploadTextureCode,
                                      .bufferCount = 1,
                                      .storedCount = 1})
                  : context_->kernel(
                        {.name = "upload_buffer", .words = kUploadBufferCode, .bufferCount = 2});
    const TileLayout layout(toShape(grid_));
    while (!tiles.empty()) {
        const std::size_t count = std::min(tiles.size(), kMaxStagedTiles);
        waitForUpload();
        gpu::reserve(*context_, staging_, count * sizeof(StagedTile), gpu::Memory::Upload);
        const std::span<StagedTile> staged = staging_.mapped<StagedTile>();
        for (std::size_t entry = 0; entry < count; ++entry)
            stageTile(layout, texels, tiles[entry], staged[entry]);
        tiles = tiles.subspan(count);

        commands_.begin();
        commands_.waitForReaders();
        bind(*kernel, staging_);
        commands_.push(*kernel, layout.shape);
        commands_.dispatch(*kernel, static_cast<uint>(count));
        commands_.submit();
    }
}

} // namespace wildfire::fire
