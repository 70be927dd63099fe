#include "fire/cpu/state_reader.hpp"

#include "fire/cpu/boxes.hpp"

#include <limits>

namespace wildfire::fire {
namespace {

/// The amount of work that is worth a task: boxes to read, or tiles to summarise.
constexpr std::size_t kItemsInReadTask = 32;

struct ScalarDigestRule {
    using Uints = uint;
#include "fire/rule/digest.glsl"
};

DigestSums sumBoxDigest(const FireBox& values, IndexMap indexMap) {
    DigestSums sums = {};
    forEachCell(values.box, [&](Position position, std::size_t index) {
        const auto [cell, transport, material] = getBoxSample(values, index);
        const auto [low, high] = ScalarDigestRule().hashCellWords(
            mapIndex(indexMap, position.x, position.y, position.z),
            cell.bits() | uint{transport.bits()} << 16U, material.bits());
        addSums(sums, {low, high});
    });
    return sums;
}

} // namespace

void CpuStateReader::read(const TickState& state, std::span<FireBox> boxes) {
    const BoxAccess access = {storage_, threadPool_};
    threadPool_.parallelForRanges(boxes.size(), kItemsInReadTask,
                                  [&](std::size_t first, std::size_t end) {
                                      for (FireBox& values : boxes.subspan(first, end - first))
                                          access.read(state.step, values.box, values);
                                  });
}

void CpuStateReader::query(const TickState& state, std::span<const std::uint32_t> indices,
                           std::span<FireSample> samples) {
    std::ranges::transform(indices, samples.begin(), [&](std::uint32_t index) {
        return storage_.getSample(state.step, index);
    });
}

void CpuStateReader::addStaleTiles(int sign) {
    for (const uint storedIndex : staleTiles_) {
        const TileSummary& summary = tileSummaries_[storedIndex];
        addSums(digest_, {sign * summary.digest[0], sign * summary.digest[1]});
        for (uint counter = 0; counter < kSummaryCounterCount; ++counter)
            counters_[counter] += std::int64_t{sign} * summary.counters[counter];
    }
}

StateSummary CpuStateReader::summarise(const TickState& state) {
    const RuleConstants constants(storage_.layout.shape, state);
    tileSummaries_.resize(storage_.tiles.size());
    staleTiles_.clear();
    storage_.forEachChangedTile(state.step,
                                summarised_.canUpdateTo(state)
                                    ? state.step - summarised_.step
                                    : std::numeric_limits<std::uint64_t>::max(),
                                [&](uint storedIndex) { staleTiles_.push_back(storedIndex); });
    addStaleTiles(-1);
    threadPool_.parallelForRanges(
        staleTiles_.size(), kItemsInReadTask, [&](std::size_t first, std::size_t end) {
            kernels_.summariseTiles(storage_, constants,
                                    std::span(staleTiles_).subspan(first, end - first),
                                    tileSummaries_.data());
        });
    addStaleTiles(1);
    summarised_ = {state.step, state.rules};
    return {finishDigest(storage_.layout.shape, digest_), toFireCounts(counters_)};
}

void CpuStateReader::sumTileDigests(const TickState& state, std::span<DigestSums> sums) {
    const TileLayout& layout = storage_.layout;
    if (!layout.hasPhase()) {
        summarise(state);
        for (uint tile = 0; tile < sums.size(); ++tile)
            sums[tile] =
                tileSummaries_[layout.getStoredIndex(getCoordinates(layout.usedTiles, tile))]
                    .digest;
        return;
    }
    // The stored tiles are offset from the grid's, so their summaries do not apply.
    const Grid grid({static_cast<int>(layout.shape.width), static_cast<int>(layout.shape.height),
                     static_cast<int>(layout.shape.depth)});
    const IndexMap indexMap = getIndexMap(layout.shape, state.placement);
    threadPool_.parallelForRanges(
        sums.size(), kItemsInReadTask, [&](std::size_t first, std::size_t end) {
            FireBox values;
            for (auto tile = static_cast<uint>(first); tile < end; ++tile) {
                resizeFireBox(values, getTileBox(grid, tile), storage_.hasTransport);
                read(state, {&values, 1});
                sums[tile] = sumBoxDigest(values, indexMap);
            }
        });
}

} // namespace wildfire::fire
