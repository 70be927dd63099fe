#pragma once

#include "fire/gpu/storage.hpp"
#include "runtime/slot_pages.hpp"

namespace wildfire::fire {

using GpuSlotPages = SlotPages<gpu::Buffer>;

/// Allocating mapped memory costs far more than the round trips that a larger buffer would save.
constexpr std::uint64_t kMaxBoxStagingBytes = std::uint64_t{2} << 20U;

/// Calls `visit(valueKind, values)` for each kind of value that a FireContent or a FireBox has.
template <typename Values, typename Visit>
void forEachValueKind(Values& values, const Visit& visit) {
    if (!values.cells.empty())
        visit(kCellValues, std::span(values.cells));
    if (!values.materials.empty())
        visit(kMaterialValues, std::span(values.materials));
    if (!values.transport.empty())
        visit(kTransportValues, std::span(values.transport));
}

/// The bytes that values take in a buffer: a whole number of words.
inline std::uint64_t getAlignedBytes(std::uint64_t bytes) {
    return (bytes + sizeof(uint) - 1) / sizeof(uint) * sizeof(uint);
}

struct BufferOffset {
    const gpu::Buffer* buffer = nullptr;
    std::uint64_t offset = 0; ///< In bytes, a multiple of 4.
};

/// Consecutive cells or rows of a box.
struct ItemRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Where a batch saves tiles for checkpoints.
struct TileSaves {
    const GpuSlotPages& pages;
    std::span<const SavedTile> slots;
    const gpu::Buffer& list;    ///< A copy of `slots`.
    const gpu::Buffer& counter; ///< One word, incremented for each tile.
    std::uint32_t firstCount;   ///< The counter's value before the batch.
    std::uint64_t epoch;
};

/// Records reads and writes of boxes and tiles, between the last step and `nextStep`. They do
/// nothing while the device is halted. The caller adds the barriers.
class TileCommands {
public:
    /// What they write counts as changed at step `changedAt`.
    TileCommands(const GpuStorage& storage, gpu::Commands& commands, std::uint64_t nextStep,
                 std::uint64_t changedAt, const Placement& placement);

    void wakeAround(const Box& box) const;
    void markEveryTileChanged() const;

    /// `source` starts with the first of `rows`. `flags` may have kWakesActiveTiles.
    void write(const Box& box, uint valueKind, BufferOffset source, ItemRange rows,
               uint flags = 0) const;
    void write(const Box& box, uint valueKind, BufferOffset source) const;
    void clear(const Box& box) const;

    /// `cells.first` is even.
    void read(const Box& box, uint valueKind, BufferOffset target, ItemRange cells) const;

    /// At most kMaxGroups reads. Many take one dispatch, for which it overwrites `list`.
    void read(std::span<const BoxRead> reads, gpu::Buffer& list, const gpu::Buffer& target) const;

    /// Adds `offset` to the position of every cell, and clears those that enter. It marks no tile
    /// as changed, and ends with a barrier.
    void shift(Position offset) const;

    /// Saves the awake tiles that the epoch has not saved yet, each to the slot of the next element
    /// of `saves.list`, whose tile it sets. Without `maxTileCount`, the dispatch is indirect.
    void saveAwakeTiles(const TileSaves& saves, std::optional<std::uint32_t> maxTileCount) const;

    /// `list` holds `tiles` from element `firstEntry`. `flags` may have kLoadsTiles.
    void copyTiles(const GpuSlotPages& pages, std::span<const SavedTile> tiles,
                   const gpu::Buffer& list, std::size_t firstEntry, uint flags) const;

private:
    BoxConstants makeConstants(const Box& box) const;

    /// `extraBuffers` follow the grid's.
    void bind(const gpu::Kernel& kernel,
              std::initializer_list<gpu::BufferRange> extraBuffers) const;
    void dispatchGroups(const gpu::Kernel& kernel, const BoxConstants& constants,
                        uint groupCount) const;
    void dispatchOverValues(const gpu::Kernel& kernel, BoxConstants constants,
                            BufferOffset values) const;

    const GpuStorage& storage_;
    gpu::Commands& commands_;
    std::uint64_t nextStep_;
    BoxConstants constants_;
};

/// Overwrites the whole grid with `content`, where an empty span leaves its values, and waits.
/// `staging` comes from createContentStaging.
void uploadContent(const GpuStorage& storage, gpu::Commands& commands, const gpu::Buffer& staging,
                   const TickState& state, const FireContent& content, uint flags);

/// Coherent, and large enough for a Control too.
gpu::Buffer createContentStaging(const GpuStorage& storage);

} // namespace wildfire::fire
