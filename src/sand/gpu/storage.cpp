#include "sand/gpu/storage.hpp"

#include "base/format.hpp"
#include "gpu/context.hpp"
#include "sand/gpu/submission.hpp"
#include "sand/materials/compiler.hpp"

#include <algorithm>
#include <array>

namespace wildfire::sand {
namespace {

/// A GPU starts this many workgroups at once. Those without a tile return sooner than it would read
/// the arguments of an indirect dispatch.
constexpr std::uint32_t kMaxDirectGroups = 512;

std::uint32_t getHalfWordShift(std::uint32_t x) {
    return 16 * (x & 1U);
}

} // namespace

gpu::Buffer createCellBuffer(const gpu::Context& context, const SandParams& grid) {
    const std::uint64_t bytes = kWordBytes * kTileWords * storedTiles(grid);
    gpu::requireBindable(context, bytes,
                         formatText("a sand grid of {}x{}", grid.width, grid.height));
    return {context, bytes, gpu::Memory::Device};
}

gpu::Buffer createStateBuffer(const gpu::Context& context, const SandParams& grid) {
    const std::uint64_t bytes = kStateTileBytes * storedTiles(grid);
    gpu::requireBindable(context, bytes,
                         formatText("a sand grid of {}x{} with heat, pressure or momentum",
                                    grid.width, grid.height));
    return {context, bytes, gpu::Memory::Device};
}

GpuStorage::GpuStorage(std::shared_ptr<gpu::Context> device, const SandSettings& settings,
                       std::uint64_t tick, const RowSource& source)
    : Storage(settings),
      context(std::move(device)),
      cells(createCellBuffer(*context, getParams())),
      states(usesState(settings.materials) ? createStateBuffer(*context, getParams())
                                           : gpu::Buffer()),
      tiles(*context, kWordBytes * ((kTileTableCount * storedTiles(getParams())) + 1),
            gpu::Memory::Device),
      frontiers(*context, 2 * sizeof(Frontier), gpu::Memory::Device),
      totals(*context, kTotalWords * kWordBytes, gpu::Memory::Device),
      tileSlots(*context, getParams(), cells, states, tiles),
      planKernel(getPlanKernel(*context)),
      paintKernel(getPaintKernel(*context)),
      digestKernel(settings.digests ? getTotalsKernel(*context, Total::Digest) : nullptr),
      isSmallGrid_(countSteppedBundles(getParams()) <= kMaxDirectGroups),
      transfer_(*context),
      materialReader_(*context),
      commands_(*context) {
    write(getParams(), static_cast<std::uint32_t>(settings.materials.materials.size()), source);
    commands_.begin();
    commands_.fill(tiles.whole(), 0);
    commands_.barrier();
    recordWakeAll(tick);
    commands_.submitAndWait();
}

void GpuStorage::createStates() {
    if (states.size() != 0)
        return;
    gpu::Buffer created = createStateBuffer(*context, getParams());
    commands_.wait();
    commands_.begin();
    commands_.fill(created.whole(), 0);
    tileSlots.recordStateClear(commands_, slots());
    commands_.barrier();
    commands_.submitAndWait();
    states = std::move(created);
}

void GpuStorage::recordWakeAll(std::uint64_t tick) {
    for (const std::uint32_t table : {kLastChangeTable, kLastActiveTable})
        commands_.fill(tileTable(table), static_cast<std::uint32_t>(tick));
    commands_.barrier();
}

void GpuStorage::restore(const Restore& restore) {
    commands_.wait();
    tileSlots.prepare(slots(), restoreList_, restore.savedTiles, restore.loadedTiles);
    const auto savedCount = static_cast<std::uint32_t>(restore.savedTiles.size());
    CopyConstants params = {};
    params.grid = restore.grid;
    params.hasMoved = restore.hasMoved ? 1 : 0;
    params.plannedTick = static_cast<std::uint32_t>(restore.replacedTick + 1);

    commands_.begin();
    if (restore.hasNewRules)
        recordWakeAll(restore.grid.tick);
    else
        tileSlots.recordRebase(commands_, params);
    params.mode = kSaveListed;
    params.count = savedCount;
    tileSlots.recordCopy(commands_, params, restoreList_, restoreList_.buffer.whole());
    params.mode = kLoadListed;
    params.offset = savedCount;
    params.count = static_cast<std::uint32_t>(restore.loadedTiles.size());
    tileSlots.recordCopy(commands_, params, restoreList_, restoreList_.buffer.whole());
    commands_.submit();

    if (restore.source != nullptr)
        write(restore.grid, restore.outside, *restore.source);
    if (restore.changedTiles == nullptr)
        return;
    commands_.wait();
    for (const SavedTile& loaded :
         restoreList_.buffer.mapped<const SavedTile>().subspan(savedCount, params.count)) {
        if ((loaded.tile & kTileChanged) != 0)
            restore.changedTiles->push_back(loaded.tile & ~kTileChanged);
    }
}

void GpuStorage::releaseSlotStorage() {
    if (tileSlots.getBytes() == 0)
        return;
    commands_.wait(); // For the last restore.
    tileSlots.release(slots());
}

void GpuStorage::write(const SandParams& grid, std::uint32_t outside, const RowSource& source) {
    const std::uint32_t tileColumns = tilesAlong(grid.width);
    const std::uint32_t tileRows = tilesAlong(grid.height);
    // So that each band starts with a whole bundle.
    const std::uint32_t bandRows = countBundles(kTilesPerBand / tileColumns) * kBundleTiles;
    std::vector<std::uint16_t> row(grid.width);
    std::vector<std::uint32_t> rowStates(states.size() != 0 ? grid.width : 0);
    std::vector<std::uint32_t> band;
    std::vector<std::uint32_t> stateBand;
    for (std::uint32_t top = 0; top < tileRows; top += bandRows) {
        const std::uint32_t end = std::min(top + bandRows, tileRows);
        const std::uint32_t firstWord = top * tileColumns * kTileWords;
        band.assign(std::size_t{countBundles((end - top) * tileColumns)} * kBundleWords,
                    outside | (outside << 16U));
        const std::uint32_t firstState = top * tileColumns * kTileCellCount;
        stateBand.assign(rowStates.empty() ? 0 : band.size() / kTileWords * kTileCellCount, 0);

        for (std::uint32_t storedY = top * kTileSide; storedY < end * kTileSide; ++storedY) {
            // The first row of tiles is the border, whose y wraps to a large value.
            const std::uint32_t y = addModulo(storedY, (tileRows - getRotationY(grid)) * kTileSide,
                                              tileRows * kTileSide) -
                                    kTileSide;
            if (y >= grid.height)
                continue;
            source(static_cast<int>(y), row, rowStates);
            for (std::uint32_t x = 0; x < rowStates.size(); ++x)
                stateBand[getCellStateAddress(grid, x, y) - firstState] = rowStates[x];
            for (std::uint32_t x = 0; x < grid.width; ++x)
                band[cellAddress(grid, x, y) - firstWord] ^= (row[x] ^ outside)
                                                             << getHalfWordShift(x);
        }
        const gpu::Extent extent = {firstWord * kWordBytes, band.size() * kWordBytes};
        transfer_.upload(std::as_bytes(std::span(band)), cells, {&extent, 1});
        const gpu::Extent stateExtent = {firstState * kWordBytes, stateBand.size() * kWordBytes};
        if (!stateBand.empty())
            transfer_.upload(std::as_bytes(std::span(stateBand)), states, {&stateExtent, 1});
    }
    transfer_.trim();
}

void GpuStorage::readStates(std::span<gpu::Extent> extents, std::vector<std::uint32_t>& band) {
    constexpr std::uint64_t kStateBundleBytes = kBundleTiles * kStateTileBytes;
    std::uint64_t totalBytes = 0;
    for (auto& [offset, bytes] : extents) {
        offset = offset / kBundleBytes * kStateBundleBytes;
        bytes = bytes / kBundleBytes * kStateBundleBytes;
        totalBytes += bytes;
    }
    band.resize(totalBytes / kWordBytes);
    transfer_.download(states, extents, std::as_writable_bytes(std::span(band)));
}

void GpuStorage::read(const SandRect& rect, const RowSink& sink) {
    if (rect.width == 0 || rect.height == 0)
        return;
    const std::uint32_t right = rect.x + rect.width;
    const std::uint32_t bottom = rect.y + rect.height;
    const SandParams grid = getParams();
    const std::uint32_t tileColumns = tilesAlong(grid.width);
    const auto getStoredColumn = [&](std::uint32_t x) {
        return addModulo((x / kTileSide) + 1, getRotationX(grid), tileColumns);
    };
    // If the rectangle wraps around the storage, whole rows of tiles are read.
    const bool wraps = getStoredColumn(right - 1) < getStoredColumn(rect.x);
    const std::uint32_t firstColumn = wraps ? 0 : getStoredColumn(rect.x);
    const std::uint32_t columns =
        wraps ? tileColumns : getStoredColumn(right - 1) + 1 - firstColumn;
    const std::uint32_t bandHeight = kTilesPerBand / (columns + kBundleTiles) * kTileSide;

    std::vector<std::uint16_t> row(rect.width);
    std::vector<std::uint32_t> band;
    std::vector<std::uint32_t> rowStates(states.size() != 0 ? rect.width : 0);
    std::vector<std::uint32_t> stateBand;
    std::vector<gpu::Extent> extents;
    std::vector<std::uint32_t> firstTiles; // Where each row of tiles starts in the band.
    for (std::uint32_t top = rect.y / kTileSide * kTileSide; top < bottom; top += bandHeight) {
        const std::uint32_t end = std::min(top + bandHeight, bottom);
        extents.clear();
        firstTiles.clear();
        std::uint32_t bundlesInBand = 0;
        for (std::uint32_t y = top; y < end; y += kTileSide) {
            const std::uint32_t first =
                getStoredTileOfCell(grid, rect.x, y) - getStoredColumn(rect.x) + firstColumn;
            const std::uint32_t bundles = countBundles((first % kBundleTiles) + columns);
            extents.push_back({first / kBundleTiles * kBundleBytes, bundles * kBundleBytes});
            firstTiles.push_back((bundlesInBand * kBundleTiles) + (first % kBundleTiles));
            bundlesInBand += bundles;
        }
        band.resize(std::size_t{bundlesInBand} * kBundleWords);
        transfer_.download(cells, extents, std::as_writable_bytes(std::span(band)));
        if (!rowStates.empty())
            readStates(extents, stateBand);

        for (std::uint32_t y = std::max<std::uint32_t>(top, rect.y); y < end; ++y) {
            const std::uint32_t first = firstTiles[(y - top) / kTileSide];
            for (std::uint32_t x = rect.x; x < right; ++x) {
                const std::uint32_t tile = first + getStoredColumn(x) - firstColumn;
                const std::uint32_t address = wordAddress(tile, x % kTileSide, y % kTileSide);
                row[x - rect.x] = static_cast<std::uint16_t>(band[address] >> getHalfWordShift(x));
                if (!rowStates.empty())
                    rowStates[x - rect.x] =
                        stateBand[getStateAddress(tile, x % kTileSide, y % kTileSide)];
            }
            sink(row, rowStates);
        }
    }
}

void GpuStorage::readMixed(std::span<const SandRect> rects, std::size_t wordRectCount,
                           std::vector<SandWord>& words, std::vector<SandId>& materials) {
    materialReader_.read({cells, states, getParams(), words, materials}, rects, wordRectCount);
}

RuleTablePointer GpuStorage::compileRules(const SandMaterials& set) const {
    return std::make_shared<GpuRuleTable>(*context, set, isSmallGrid_);
}

std::unique_ptr<Submission> GpuStorage::createSubmission() {
    return std::make_unique<GpuSubmission>(*this);
}

gpu::BufferRange GpuStorage::tileTable(std::uint32_t table) const {
    const std::uint64_t tableBytes = storedTiles(getParams()) * kWordBytes;
    return tiles.range(table * tableBytes, tableBytes);
}

std::uint64_t GpuStorage::bytes() const {
    return cells.size() + states.size() + tiles.size() + frontiers.size() + totals.size();
}

void GpuStorage::recordTotals(gpu::Commands& commands, const gpu::Kernel& kernel,
                              const SandParams& grid, const gpu::Buffer& sums) const {
    commands.fill(sums.whole(), 0);
    commands.barrier();
    commands.bind(kernel, std::array{cells.whole(), getStateRange(states, cells), sums.whole()});
    commands.push(kernel, grid);
    commands.dispatch(kernel, countGroups(grid.width), tilesAlong(grid.height) - 2);
    commands.barrier();
}

std::vector<std::uint64_t> GpuStorage::countMaterials(std::size_t materialCount) {
    const std::vector<std::uint32_t> words = readTotals<std::uint32_t>(Total::Counts, totals);
    const auto counts = std::span(words).subspan(kDigestWords, materialCount);
    return {counts.begin(), counts.end()};
}

Digest GpuStorage::computeDigest() {
    const std::vector<std::uint32_t> words = readTotals<std::uint32_t>(Total::Digest, totals);
    return finishDigest({words[0], words[1]});
}

std::vector<DigestSums> GpuStorage::computeTileSums() {
    if (tileSums_.size() == 0)
        tileSums_ = {*context, getStoredTileCount() * sizeof(DigestSums), gpu::Memory::Device};
    return readTotals<DigestSums>(Total::TileDigests, tileSums_);
}

template <typename Value>
std::vector<Value> GpuStorage::readTotals(Total total, const gpu::Buffer& sums) {
    commands_.begin();
    lastTotals_ = getTotalsKernel(*context, total);
    recordTotals(commands_, *lastTotals_, getParams(), sums);
    commands_.submit();
    return transfer_.download<Value>(sums);
}

} // namespace wildfire::sand
