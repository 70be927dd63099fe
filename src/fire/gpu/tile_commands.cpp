#include "fire/gpu/tile_commands.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace wildfire::fire {
namespace {

/// A buffer of values is bound from a multiple of this, for twice as much: the 128 MiB that every
/// device can bind. One dispatch covers at most half of it.
constexpr std::uint64_t kValueWindowBytes = std::uint64_t{64} << 20U;
constexpr std::size_t kMaxCellsInDispatch = std::size_t{1} << 23U;

/// A few dispatches take less time than a kernel's read of a list in host memory.
constexpr std::size_t kMinListedReadCount = 16;

std::uint64_t getValueSize(uint valueKind) {
    return valueKind == kMaterialValues ? sizeof(Material) : sizeof(Cell);
}

std::size_t countRows(const Box& box) {
    return static_cast<std::size_t>(box.size.height) * box.size.depth;
}

/// Calls `visit(pageIndex)` for each page that holds one of the slots.
template <typename Visit>
void forEachPage(const GpuSlotPages& pages, std::span<const SavedTile> tiles, const Visit& visit) {
    for (std::size_t page = 0; page < pages.pages().size(); ++page) {
        const auto isInPage = [&](const SavedTile& saved) {
            return saved.slot / pages.slotsInPage() == page;
        };
        if (std::ranges::any_of(tiles, isInPage))
            visit(static_cast<uint>(page));
    }
}

} // namespace

TileCommands::TileCommands(const GpuStorage& storage, gpu::Commands& commands,
                           std::uint64_t nextStep, std::uint64_t changedAt,
                           const Placement& placement)
    : storage_(storage),
      commands_(commands),
      nextStep_(nextStep),
      constants_{.shape = storage.shape,
                 .step = static_cast<uint>(nextStep),
                 .rotation = storage.packRotation(placement),
                 .changedAt = static_cast<uint>(changedAt)} {}

BoxConstants TileCommands::makeConstants(const Box& box) const {
    BoxConstants constants = constants_;
    constants.originX = box.origin.x;
    constants.originY = box.origin.y;
    constants.originZ = box.origin.z;
    constants.size = {static_cast<uint>(box.size.width), static_cast<uint>(box.size.height),
                      static_cast<uint>(box.size.depth)};
    return constants;
}

void TileCommands::bind(const gpu::Kernel& kernel,
                        std::initializer_list<gpu::BufferRange> extraBuffers) const {
    // Every tick kernel has the same layout, so the bindings that this one ignores need a buffer.
    std::array<gpu::BufferRange, kTickBufferCount> buffers = {};
    buffers.fill(storage_.control.whole());
    std::ranges::copy(storage_.getGridBuffers(nextStep_), buffers.begin());
    std::ranges::copy(extraBuffers, buffers.begin() + kGridBufferCount);
    commands_.bind(kernel, buffers, {}, {}, storage_.runViews(nextStep_));
}

void TileCommands::dispatchGroups(const gpu::Kernel& kernel, const BoxConstants& constants,
                                  uint groupCount) const {
    commands_.push(kernel, constants);
    commands_.dispatch(kernel, std::min(groupCount, kMaxGroups), divideUp(groupCount, kMaxGroups));
}

void TileCommands::dispatchOverValues(const gpu::Kernel& kernel, BoxConstants constants,
                                      BufferOffset values) const {
    const std::uint64_t windowStart = values.offset / kValueWindowBytes * kValueWindowBytes;
    constants.firstWord = static_cast<uint>((values.offset - windowStart) / sizeof(uint));
    constants.flags |= values.offset % sizeof(uint) != 0 ? kStartsInHighHalf : 0;
    if (values.buffer != nullptr)
        bind(kernel,
             {values.buffer->range(windowStart, std::min(values.buffer->size() - windowStart,
                                                         2 * kValueWindowBytes))});
    else
        bind(kernel, {});
    dispatchGroups(kernel, constants, divideUp(constants.count, kTileRuns));
}

void TileCommands::wakeAround(const Box& box) const {
    const Box tiles = getTilesAround(box, storage_.shape);
    BoxConstants constants = makeConstants(tiles);
    constants.count = static_cast<uint>(countCells(tiles.size));
    dispatchOverValues(*storage_.kernels.wakeBox, constants, {});
}

void TileCommands::markEveryTileChanged() const {
    const std::uint64_t tableBytes = std::uint64_t{tileCount(storage_.shape)} * sizeof(uint);
    commands_.fill(storage_.tiles.range(kChangedAtTable * tableBytes, tableBytes),
                   constants_.changedAt);
}

void TileCommands::write(const Box& box, uint valueKind, BufferOffset source, ItemRange rows,
                         uint flags) const {
    const std::size_t maxRowCount = kMaxCellsInDispatch / (box.size.width + 2);
    const uint pairsInRow = divideUp(box.origin.x % 2 + box.size.width, 2);
    BoxConstants constants = makeConstants(box);
    constants.valueKind = valueKind;
    constants.flags = flags;
    for (std::size_t done = 0; done < rows.count; done += maxRowCount) {
        constants.first = static_cast<uint>(rows.first + done);
        constants.count = static_cast<uint>(std::min(rows.count - done, maxRowCount) * pairsInRow);
        dispatchOverValues(
            *storage_.kernels.writeBox, constants,
            {source.buffer, source.offset + done * box.size.width * getValueSize(valueKind)});
    }
}

void TileCommands::write(const Box& box, uint valueKind, BufferOffset source) const {
    write(box, valueKind, source, {0, countRows(box)});
}

void TileCommands::clear(const Box& box) const {
    for (const uint valueKind : {kCellValues, kMaterialValues, kTransportValues}) {
        if (valueKind == kCellValues || storage_.hasTransport)
            write(box, valueKind, {}, {0, countRows(box)}, kWritesZeros);
    }
}

void TileCommands::read(const Box& box, uint valueKind, BufferOffset target,
                        ItemRange cells) const {
    BoxConstants constants = makeConstants(box);
    constants.valueKind = valueKind;
    for (std::size_t done = 0; done < cells.count; done += kMaxCellsInDispatch) {
        const std::size_t cellCount = std::min(cells.count - done, kMaxCellsInDispatch);
        constants.first = static_cast<uint>(cells.first + done);
        constants.count =
            static_cast<uint>(getAlignedBytes(cellCount * getValueSize(valueKind)) / sizeof(uint));
        dispatchOverValues(*storage_.kernels.readBox, constants,
                           {target.buffer, target.offset + done * getValueSize(valueKind)});
    }
}

void TileCommands::read(std::span<const BoxRead> reads, gpu::Buffer& list,
                        const gpu::Buffer& target) const {
    const gpu::Kernel& kernel = *storage_.kernels.readBox;
    BoxConstants constants = constants_;
    if (reads.size() >= kMinListedReadCount) {
        gpu::reserve(*storage_.context, list, reads.size_bytes(), gpu::Memory::Upload);
        std::ranges::copy(reads, list.mapped<BoxRead>().begin());
        constants.flags = kReadsList;
        bind(kernel, {target.whole(), list.whole()});
        dispatchGroups(kernel, constants, static_cast<uint>(reads.size()));
        return;
    }
    bind(kernel, {target.whole()});
    for (const BoxRead& boxRead : reads) {
        std::tie(constants.originX, constants.originY, constants.originZ, constants.size,
                 constants.valueKind, constants.first, constants.firstWord, constants.count) =
            std::tie(boxRead.originX, boxRead.originY, boxRead.originZ, boxRead.size,
                     boxRead.valueKind, boxRead.first, boxRead.firstWord, boxRead.wordCount);
        dispatchGroups(kernel, constants, divideUp(boxRead.wordCount, kTileRuns));
    }
}

void TileCommands::shift(Position offset) const {
    BoxConstants constants = makeConstants({.origin = offset});
    bind(*storage_.kernels.shift, {});
    // The materials come first, since they overwrite the new planes.
    for (const uint valueKind : {kMaterialValues, kCellValues}) {
        if (valueKind == kMaterialValues && !storage_.hasTransport)
            continue;
        for (const uint flags : {0U, kCopiesBack}) {
            constants.valueKind = valueKind;
            constants.flags = flags;
            dispatchGroups(*storage_.kernels.shift, constants, tileCount(storage_.shape));
            commands_.kernelBarrier();
        }
    }
}

void TileCommands::saveAwakeTiles(const TileSaves& saves,
                                  std::optional<std::uint32_t> maxTileCount) const {
    const GpuSlotPages& pages = saves.pages;
    const gpu::Kernel& kernel = *storage_.kernels.copyTiles;
    BoxConstants constants = constants_;
    constants.flags = kSavesAwakeTiles | kAssignsSlots;
    constants.first = saves.firstCount;
    constants.epoch = static_cast<uint>(saves.epoch);
    constants.slotCount = pages.slotsInPage();
    forEachPage(pages, saves.slots, [&](uint page) {
        if ((constants.flags & kAssignsSlots) == 0)
            commands_.kernelBarrier();
        constants.firstSlot = page * pages.slotsInPage();
        bind(kernel, {pages.pages()[page].whole(), saves.list.whole(), saves.counter.whole()});
        commands_.push(kernel, constants);
        if (maxTileCount)
            commands_.dispatch(kernel, *maxTileCount);
        else
            commands_.dispatchIndirect(kernel, storage_.control,
                                       getCountersOffset(nextStep_) +
                                           offsetof(TickCounters, awake));
        constants.flags = kSavesAwakeTiles;
    });
}

void TileCommands::copyTiles(const GpuSlotPages& pages, std::span<const SavedTile> tiles,
                             const gpu::Buffer& list, std::size_t firstEntry, uint flags) const {
    BoxConstants constants = constants_;
    constants.flags = flags;
    constants.first = static_cast<uint>(firstEntry);
    constants.count = static_cast<uint>(tiles.size());
    constants.slotCount = pages.slotsInPage();
    forEachPage(pages, tiles, [&](uint page) {
        constants.firstSlot = page * pages.slotsInPage();
        bind(*storage_.kernels.copyTiles, {pages.pages()[page].whole(), list.whole()});
        dispatchGroups(*storage_.kernels.copyTiles, constants, constants.count);
    });
}

gpu::Buffer createContentStaging(const GpuStorage& storage) {
    const std::uint64_t bytes = std::uint64_t{storage.grid.cellCount()} * sizeof(Material);
    return {*storage.context,
            std::clamp<std::uint64_t>(bytes, sizeof(Control), kMaxBoxStagingBytes),
            gpu::Memory::Upload};
}

void uploadContent(const GpuStorage& storage, gpu::Commands& commands, const gpu::Buffer& staging,
                   const TickState& state, const FireContent& content, uint flags) {
    const Box whole = {{}, storage.grid.size()};
    const TileCommands tiles(storage, commands, state.step + 1, state.step, state.placement);
    forEachValueKind(content, [&](uint valueKind, auto values) {
        const std::size_t rowBytes = whole.size.width * sizeof(values[0]);
        const std::size_t maxRowCount = staging.size() / rowBytes;
        for (std::size_t row = 0; row < countRows(whole); row += maxRowCount) {
            const std::size_t rowCount = std::min(countRows(whole) - row, maxRowCount);
            std::memcpy(staging.mapped<std::byte>().data(), &values[row * whole.size.width],
                        rowCount * rowBytes);
            commands.begin();
            tiles.write(whole, valueKind, {&staging}, {row, rowCount}, flags);
            commands.submitAndWait();
        }
    });
}

} // namespace wildfire::fire
