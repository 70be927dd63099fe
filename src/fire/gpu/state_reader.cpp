#include "fire/gpu/state_reader.hpp"

#include "fire/gpu/tile_commands.hpp"

#include <algorithm>
#include <cstring>

namespace wildfire::fire {
namespace {

constexpr std::size_t kMaxSamplesPerDispatch = 1U << 20U;
constexpr std::uint64_t kMaxRetainedSampleBytes = 1U << 20U;

/// The work of one group: a tile's cells.
constexpr std::size_t kMaxBytesInRead = sizeof(Cell) * kTileRuns * kRunCells;
constexpr std::size_t kReadsInCopyTask = 256;

} // namespace

template <typename Value>
void GpuStateReader::addReads(const TickState& state, const Box& box, uint valueKind,
                              std::span<Value> values) {
    constexpr std::size_t kMaxValueCount = kMaxBytesInRead / sizeof(Value);
    const auto [x, y, z] = toCoordinates(box.origin);
    const Shape size = toShape(Grid(box.size));
    for (std::size_t first = 0; first < values.size(); first += kMaxValueCount) {
        const std::span<std::byte> target = std::as_writable_bytes(
            values.subspan(first, std::min(values.size() - first, kMaxValueCount)));
        const auto wordCount = static_cast<uint>(getAlignedBytes(target.size()) / sizeof(uint));
        uint firstWord = reads_.empty() ? 0 : reads_.back().firstWord + reads_.back().wordCount;
        if (reads_.size() == kMaxGroups ||
            (firstWord + wordCount) * sizeof(uint) > staging_.size()) {
            flushReads(state);
            firstWord = 0;
        }
        reads_.push_back(
            {x, y, z, size, valueKind, static_cast<uint>(first), firstWord, wordCount});
        targets_.push_back(target);
    }
}

void GpuStateReader::flushReads(const TickState& state) {
    commands_.begin();
    TileCommands(storage_, commands_, state.step + 1, state.step, state.placement)
        .read(reads_, readList_, staging_);
    commands_.submitAndWait();

    const std::span<const uint> words = staging_.mapped<const uint>();
    threadPool_.parallelForRanges(
        reads_.size(), kReadsInCopyTask, [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index)
                std::memcpy(targets_[index].data(), &words[reads_[index].firstWord],
                            targets_[index].size());
        });
    reads_.clear();
    targets_.clear();
}

void GpuStateReader::read(const TickState& state, std::span<FireBox> boxes) {
    std::uint64_t totalBytes = 0;
    for (FireBox& values : boxes)
        forEachValueKind(values, [&](uint /*valueKind*/, auto span) {
            totalBytes += getAlignedBytes(span.size_bytes());
        });
    if (totalBytes == 0)
        return;
    gpu::reserve(*storage_.context, staging_, std::min(totalBytes, kMaxBoxStagingBytes),
                 gpu::Memory::Readback);

    reads_.clear();
    targets_.clear();
    for (FireBox& values : boxes)
        forEachValueKind(values, [&](uint valueKind, auto span) {
            addReads(state, values.box, valueKind, span);
        });
    flushReads(state);

    // These buffers add much to a small solver's memory, and many hosts read the whole grid only
    // once.
    const Grid& grid = storage_.grid;
    if (boxes.front().box.size == grid.size() && staging_.size() > grid.cellCount() / 4 &&
        !std::exchange(hasReadGrid_, true)) {
        staging_ = {};
        readList_ = {};
        releaseStorage(reads_, targets_);
    }
}

void GpuStateReader::query(const TickState& state, std::span<const std::uint32_t> indices,
                           std::span<FireSample> samples) {
    for (std::size_t first = 0; first < indices.size(); first += kMaxSamplesPerDispatch) {
        const std::size_t count = std::min(indices.size() - first, kMaxSamplesPerDispatch);
        commands_.begin();
        probe_.prepareSamples(indices.subspan(first, count), 1);
        probe_.recordSamples(commands_, state, 0);
        commands_.submitAndWait();
        std::ranges::copy(probe_.samples(0), samples.subspan(first).begin());
    }
    if (probe_.getSampleBufferBytes() > kMaxRetainedSampleBytes)
        probe_.releaseSampleBuffers();
}

void GpuStateReader::sumTileDigests(const TickState& state, std::span<DigestSums> sums) {
    summarise(state);
    const VkBufferCopy digestTables = {.size = sums.size_bytes()};
    gpu::reserve(*storage_.context, staging_, digestTables.size, gpu::Memory::Readback);
    commands_.begin();
    commands_.copy(probe_.getTileSums(), staging_, {&digestTables, 1});
    commands_.submitAndWait();
    const std::span<const uint> words = staging_.mapped<const uint>();
    for (std::size_t tile = 0; tile < sums.size(); ++tile)
        sums[tile] = {words[tile], words[sums.size() + tile]};
}

} // namespace wildfire::fire
