#include "fire/cpu/stepper.hpp"

#include "fire/cpu/resting_tiles.hpp"

#include <numeric>
#include <ranges>

namespace wildfire::fire {
namespace {

/// A shorter work list takes less time than sharing it between threads.
constexpr std::size_t kMinParallelTileCount = 64;
constexpr std::size_t kMinTilesInChunk = 16;

/// Enough for stealing to balance the threads.
constexpr std::size_t kMaxChunksPerThread = 32;

std::size_t countChunks(std::size_t workTileCount, std::size_t threadCount) {
    if (threadCount == 1 || workTileCount < kMinParallelTileCount)
        return 1;
    return std::min(workTileCount / kMinTilesInChunk, threadCount * kMaxChunksPerThread);
}

/// The amount of work that is worth a task.
constexpr std::size_t kEditsInTask = 2048;

/// A row of a tile that consecutive edits change.
struct EditedRow {
    uint getColumn(const Edit& edit) const { return edit.index - firstIndex; }

    Coordinates tile;
    uint storedIndex;
    uint row;
    std::size_t offset; ///< In a plane.
    uint firstIndex;    ///< Of its first cell, which may be padding.
    bool isConcurrent;  ///< Other threads may visit its tile.
};

template <typename Edits, typename Visit>
void visitEditedRows(const TileLayout layout, const Edits& edits, bool isConcurrent,
                     const Visit& visit) {
    for (auto first = edits.begin(); first != edits.end();) {
        const Coordinates cell = layout.getCellPosition(first->index);
        const uint column = layout.getColumn(cell);
        const uint minIndex = first->index - std::min(column, cell.x);
        const uint cellCount =
            first->index + std::min(kTileWidth - column, layout.shape.width - cell.x) - minIndex;
        const auto end = std::find_if(first + 1, edits.end(), [&](const Edit& edit) {
            return edit.index - minIndex >= cellCount;
        });
        const Coordinates tile = layout.getTile(cell);
        const uint storedIndex = layout.getStoredIndex(tile);
        const uint row = layout.getRow(cell);
        visit(EditedRow{tile, storedIndex, row,
                        storedIndex * layout.tileBytes + TileLayout::getRowOffset(row),
                        first->index - column, isConcurrent},
              std::ranges::subrange(first, end));
        first = end;
    }
}

/// Calls `visit(row, rowEdits)` for each sequence of edits within one row of a tile, in the order
/// of the view `order`. Many edits of distinct cells are visited in parallel.
template <typename Order, typename Visit>
void forEachEditedRow(cpu::ThreadPool& threadPool, const TileLayout& layout, TickEdits edits,
                      Order order, const Visit& visit) {
    const std::size_t count = edits.edits.size();
    if (!edits.hasDistinctCells || count < 2 * kEditsInTask) {
        visitEditedRows(layout, order(edits.edits), false, visit);
        return;
    }
    threadPool.parallelForRanges(count, kEditsInTask, [&](std::size_t first, std::size_t end) {
        visitEditedRows(layout, order(edits.edits.subspan(first, end - first)), true, visit);
    });
}

} // namespace

CpuStepper::CpuStepper(CpuStorage& storage, cpu::ThreadPool& threadPool, const CpuKernels& kernels,
                       const FireSettings& settings, const TickState& state)
    : storage_(storage),
      threadPool_(threadPool),
      kernels_(kernels),
      reportedBits_{settings.cellDeltas ? 0xffffU : 0,
                    settings.allTransportDeltas ? 0xffffU : kAshBits},
      visitsEveryTile_(settings.dispatch == Dispatch::Full) {
    chunks_.reserve(countChunks(storage.tiles.size(), threadPool.threadCount()));
    chunksByY_.reserve(chunks_.capacity());
    firstDeltas_.resize(chunks_.capacity());
    if (settings.digests)
        initialiseDigest(state);
}

void CpuStepper::makeChunks() {
    chunks_.resize(countChunks(tiles_.size(), threadPool_.threadCount()));
    // Each thread gets a band along x through all layers. Whole layers would share far more rows.
    chunksByY_.clear();
    for (uint chunk = 0; chunk < chunks_.size(); ++chunk) {
        const std::span<const uint> tiles = getChunkTiles(chunk);
        chunksByY_.emplace_back(
            tiles.empty() ? 0 : storage_.layout.getTilePosition(tiles[tiles.size() / 2]).y, chunk);
    }
    std::ranges::sort(chunksByY_);
}

template <typename Visit>
void CpuStepper::forEachChunk(const Visit& visit) {
    threadPool_.parallelFor(chunksByY_.size(), [&](std::size_t index, std::size_t) {
        visit(chunksByY_[index].second);
    });
}

void CpuStepper::initialiseDigest(const TickState& state) {
    runDigests_ = cpu::ZeroedArray<DigestSums>(storage_.tiles.size() * kTileRows);
    std::vector<uint> allTiles(storage_.tiles.size());
    std::iota(allTiles.begin(), allTiles.end(), 0);
    for (TileState& tile : storage_.tiles.span())
        tile.isOverwritten = true;
    constants_ = {storage_.layout.shape, state};
    tiles_ = allTiles;
    makeChunks();
    updateDigest(digest_.emplace());
    tiles_ = {};
}

void CpuStepper::updateDigest(DigestSums& digest) {
    const CpuTick tick = makeTick();
    forEachChunk([&](std::size_t chunk) {
        chunks_[chunk].digestChange =
            kernels_.updateDigest(tick, getChunkTiles(chunk), runDigests_.data());
    });
    for (const ChunkTotals& chunk : chunks_)
        addSums(digest, chunk.digestChange);
}

CpuTick CpuStepper::makeTick() const {
    return {storage_, constants_, reportedBits_, chunks_.size() > 1, traitTable_.data()};
}

std::span<const uint> CpuStepper::getChunkTiles(std::size_t chunk) const {
    const std::size_t first = tiles_.size() * chunk / chunks_.size();
    return tiles_.subspan(first, tiles_.size() * (chunk + 1) / chunks_.size() - first);
}

void CpuStepper::applyEdits(TickEdits edits) const {
    const auto applyRow = [&](const EditedRow& row, auto rowEdits) {
        std::uint8_t* const cells = storage_.getPlane(kCellStream, constants_.step - 1);
        // If the row is at rest, the step still copies it to the new planes.
        for (StreamChanges& changes : storage_.tiles[row.storedIndex].changes)
            setBits(changes.rows, RowSet{1} << row.row, row.isConcurrent);
        storage_.markChanged(row.storedIndex, constants_.step);
        for (Edit& edit : rowEdits) {
            const std::size_t offset = row.offset + row.getColumn(edit);
            if ((edit.adds & kSetsMaterial) != 0) {
                storeWord(storage_.materialLowPlane() + offset, edit.material);
                storeWord(storage_.materialHighPlane() + offset, edit.material >> 16U);
            }
            edit.before = loadWord(cells + offset);
            storeWord(cells + offset, applyToCell(edit.before, edit));
            if ((edit.adds & kEditsTransport) != 0) {
                std::uint8_t* word =
                    storage_.getPlane(kTransportStream, constants_.step - 1) + offset;
                const uint before = loadWord(word);
                edit.before |= before << 16U;
                storeWord(word, applyToTransport(before, edit));
            }
        }
    };
    forEachEditedRow(threadPool_, storage_.layout, edits, std::views::all, applyRow);
}

void CpuStepper::revertEdits(TickEdits edits) {
    const auto revertRow = [&](const EditedRow& row, const auto& rowEdits) {
        TileState& state = storage_.tiles[row.storedIndex];
        for (uint stream = 0; stream < (storage_.hasTransport ? 2U : 1U); ++stream) {
            std::uint8_t* const oldRow =
                storage_.getPlane(stream, constants_.step - 1) + row.offset;
            const std::uint8_t* const newRow =
                storage_.getPlane(stream, constants_.step) + row.offset;
            const uint reportedBits = reportedBits_[stream];
            uint countChange = 0;
            uint hasDelta = 0;
            for (const Edit& edit : rowEdits) {
                if (stream == kTransportStream && (edit.adds & kEditsTransport) == 0)
                    continue;
                const uint x = row.getColumn(edit);
                const uint before = edit.before >> (16 * stream);
                const uint after = loadWord(newRow + x);
                const uint isDelta = ((before ^ after) & reportedBits) != 0 ? 1 : 0;
                countChange +=
                    isDelta - (((loadWord(oldRow + x) ^ after) & reportedBits) != 0 ? 1 : 0);
                hasDelta |= isDelta;
                storeWord(oldRow + x, before);
            }
            setBits(state.changes[stream].rows, RowSet{1} << row.row, row.isConcurrent);
            setBits(state.changes[stream].deltaRows, hasDelta << row.row, row.isConcurrent);
            if (countChange != 0)
                std::atomic_ref(chunks_[state.chunk].deltaCounts[stream])
                    .fetch_add(countChange, std::memory_order_relaxed);
        }
        storage_.frontier.wake(storage_.layout.getTileIndex(row.tile), 0, row.isConcurrent);
    };
    forEachEditedRow(threadPool_, storage_.layout, edits, std::views::reverse, revertRow);
}

std::span<const uint> CpuStepper::startTick(TickEdits edits) {
    const auto wakeAroundRow = [&](const EditedRow& row, auto rowEdits) {
        uint columns = 0;
        for (const Edit& edit : rowEdits)
            columns |= 1U << row.getColumn(edit);
        const auto [x, y, z] = row.tile;
        const uint rowY = row.row % kTileHeight;
        const uint rowZ = row.row / kTileHeight;
        storage_.frontier.wakeBox({x - min(x, columns & 1U), y - min(y, rowY == 0 ? 1U : 0U),
                                   z - min(z, rowZ == 0 ? 1U : 0U)},
                                  {x + (columns >> (kTileWidth - 1)), y + (rowY + 1) / kTileHeight,
                                   z + (rowZ + 1) / kTileDepth},
                                  row.isConcurrent);
    };
    forEachEditedRow(threadPool_, storage_.layout, edits, std::views::all, wakeAroundRow);
    if (visitsEveryTile_)
        storage_.frontier.wakeBox({}, {~0U, ~0U, ~0U}, false);
    tiles_ = storage_.frontier.takeTiles();
    makeChunks();
    return tiles_;
}

TickTotals CpuStepper::step(const TickState& state, TickEdits edits, bool hasBulkWrites) {
    constants_ = {storage_.layout.shape, state};
    applyEdits(edits);
    if (hasBulkWrites && !visitsEveryTile_)
        skipRestingTiles(storage_, threadPool_, tiles_, state);
    const CpuTick tick = makeTick();
    if (constants_.isNatural)
        traitTable_.update(tick);
    forEachChunk([&](std::size_t chunk) {
        chunks_[chunk] = kernels_.stepTiles(tick, getChunkTiles(chunk), static_cast<uint>(chunk));
    });
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        if (chunks_[chunk].hasBurntThrough)
            replaceMaterials(tick, getChunkTiles(chunk));
    }
    revertEdits(edits);

    TickTotals totals = {.awakeTiles = storage_.frontier.countAwakeTiles()};
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        firstDeltas_[chunk] = totals.deltaCounts;
        for (const uint stream : {kCellStream, kTransportStream})
            totals.deltaCounts[stream] += chunks_[chunk].deltaCounts[stream];
        totals.burningCells += chunks_[chunk].burningCells;
    }
    if (digest_) {
        DigestSums& digest = *digest_;
        updateDigest(digest);
        totals.digest = finishDigest(storage_.layout.shape, digest);
    }
    return totals;
}

void CpuStepper::emitDeltas(std::span<CellDelta> cellDeltas,
                            std::span<TransportDelta> transportDeltas) {
    if (cellDeltas.empty() && transportDeltas.empty())
        return;
    const CpuTick tick = makeTick();
    forEachChunk([&](std::size_t chunk) {
        const auto emit = [&](uint stream, auto deltas) {
            const uint count = chunks_[chunk].deltaCounts[stream];
            if (count > 0)
                kernels_.emitDeltas(
                    tick, stream, getChunkTiles(chunk),
                    std::as_writable_bytes(deltas.subspan(firstDeltas_[chunk][stream], count)));
        };
        emit(kCellStream, cellDeltas);
        emit(kTransportStream, transportDeltas);
    });
}

} // namespace wildfire::fire
