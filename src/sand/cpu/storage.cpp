#include "sand/cpu/storage.hpp"

#include "sand/cpu/paint.hpp"
#include "sand/cpu/submission.hpp"
#include "sand/materials/compiler.hpp"

#include <algorithm>
#include <bit>

namespace wildfire::sand {
namespace {

// The sizes of a parallel loop's tasks, each of which takes at least several microseconds.
constexpr std::size_t kMinStripsPerTask = 128;
constexpr std::size_t kTilesPerTask = 16;
constexpr std::size_t kMoveJobsPerTask = 64;
constexpr std::size_t kCellsPerTask = 65536;

/// Enough for threads to balance their load by stealing.
constexpr std::size_t kTasksPerThread = 16;

constexpr std::uint32_t kTilesInHistogram = 16;

std::uint32_t countHistograms(const CellGrid& grid) {
    return (grid.tileCount() + kTilesInHistogram - 1) / kTilesInHistogram;
}

std::array<std::uint16_t, kMaterialMask + 1> countGroup(const CellGrid& grid, std::uint32_t group) {
    // Neighbouring cells use different histograms, or each increment would wait for the last.
    std::array<std::array<std::uint16_t, kMaterialMask + 1>, 4> histograms = {};
    const std::uint32_t end = std::min((group + 1) * kTilesInHistogram, grid.tileCount());
    for (std::uint32_t tile = group * kTilesInHistogram; tile < end; ++tile) {
        const std::uint16_t* cells = grid.getStoredTileCells(tile);
        for (std::size_t row = 0; row < kTileSide; ++row, cells += grid.pitch()) {
            for (std::size_t x = 0; x < kTileSide; ++x)
                ++histograms[x % histograms.size()][getCellMaterial(cells[x])];
        }
    }
    for (const auto& other : std::span(histograms).subspan(1)) {
        for (std::size_t id = 0; id <= kMaterialMask; ++id)
            histograms[0][id] += other[id];
    }
    return histograms[0];
}

/// The cells of a kept tile that touch the side of the window across which tiles have departed.
ChangedRows findCellsAtNewWall(const SandParams& grid, std::uint32_t tile,
                               SandPoint previousOrigin) {
    const SandPoint origin = getWorldOrigin(grid);
    const auto [x, y] = getTileCorner(grid, tile);
    std::uint32_t rows = 0;
    if (y == 0 && origin.y > previousOrigin.y)
        rows = 1U;
    if (y + kTileSide == grid.height && origin.y < previousOrigin.y)
        rows = 1U << (kTileSide - 1);
    ChangedRows cells = {.seam = {rows, rows}, .interior = {rows, rows}};
    if (x == 0 && origin.x > previousOrigin.x)
        cells.seam[0] = ~0U;
    if (x + kTileSide == grid.width && origin.x < previousOrigin.x)
        cells.interior[1] = ~0U;
    return cells;
}

void runMoveJob(const CellGrid& grid, std::span<const std::uint32_t> job,
                std::span<SandWord> departedWords) {
    if (job[1] == kKeepsCells)
        return;
    std::uint16_t* cells = grid.getStoredTileCells(getJobStoredTile(grid.params(), job[0]));
    for (std::size_t row = 0; row < kTileSide; ++row, cells += grid.pitch()) {
        const std::span<std::uint32_t> states = grid.getStates({cells, kTileSide});
        if (job[2] != kDoesNotDepart) {
            SandWord* words =
                &departedWords[(job[2] * std::size_t{kTileCellCount}) + (row * kTileSide)];
            std::copy_n(cells, kTileSide, words);
            for (std::size_t x = 0; x < states.size(); ++x)
                words[x] |= packWord(0, states[x]);
        }
        std::fill_n(cells, kTileSide, static_cast<std::uint16_t>(job[1]));
        std::ranges::fill(states, 0);
    }
}

/// These two copy between a row and the two parts in which it is stored.
template <typename Value>
void splitRow(const std::vector<Value>& row, std::span<Value> first, std::span<Value> second) {
    std::copy_n(row.data(), first.size(), first.data());
    std::copy_n(row.data() + first.size(), second.size(), second.data());
}

template <typename Value>
std::span<const Value> joinRow(std::span<Value> first, std::span<Value> second,
                               std::vector<Value>& row) {
    if (second.empty())
        return first;
    return {row.begin(), std::ranges::copy(second, std::ranges::copy(first, row.begin()).out).out};
}

} // namespace

CpuStorage::CpuStorage(std::shared_ptr<cpu::Context> context, const SandSettings& settings,
                       const RowSource& source)
    : Storage(settings),
      context_(std::move(context)),
      kernels_(selectCpuKernels(context_->instructionSet())),
      grid_(getParams(), settings.worldOrigin.has_value()),
      tileSlots_(grid_, context_->threadPool()),
      activity_(grid_.tileColumns(), grid_.tileRows(), settings.worldOrigin.has_value()),
      wrappedRow_(settings.worldOrigin ? settings.width : 0),
      staleMirrorTiles_(grid_.tileCount()),
      staleDigestTiles_(grid_.tileCount()),
      tileSums_(grid_.tileCount()),
      groupHistograms_(countHistograms(grid_)),
      staleHistograms_(countHistograms(grid_)),
      jobs_(context_->threadPool()) {
    updates_.reserve(grid_.tileCount());
    taskStarts_.reserve(grid_.tileCount());
    if (!settings.sleep)
        activity_.disableSleep();
    std::ranges::fill(grid_.words(),
                      static_cast<std::uint16_t>(settings.materials.materials.size()));
    if (usesState(settings.materials))
        createStates();
    write(source);
}

void CpuStorage::createStates() {
    if (grid_.hasStates())
        return;
    jobs_.waitForAll();
    wrappedStates_.resize(wrappedRow_.size());
    grid_.createStates();
}

template <typename Body>
void CpuStorage::runChunks(std::size_t count, std::size_t chunkSize, const Body& body) {
    context_->threadPool().parallelFor(
        (count + chunkSize - 1) / chunkSize, [&](std::size_t chunk, std::size_t thread) {
            body(chunk * chunkSize, std::min((chunk + 1) * chunkSize, count), thread);
        });
}

RuleTablePointer CpuStorage::compileRules(const SandMaterials& set) const {
    return std::make_shared<CpuRuleTable>(set);
}

std::unique_ptr<Submission> CpuStorage::createSubmission() {
    return std::make_unique<CpuSubmission>(*this);
}

void CpuStorage::markStale(std::uint32_t tile) {
    const std::uint32_t storedTile = toStoredTile(grid_.params(), tile);
    staleMirrorTiles_.insert(storedTile);
    staleDigestTiles_.insert(storedTile);
    staleHistograms_.insert(storedTile / kTilesInHistogram);
}

void CpuStorage::setWindow(const SandParams& params) {
    activity_.moveWindow(grid_.params(), params);
    grid_.setParams(params);
}

void CpuStorage::write(const RowSource& source) {
    const SandParams& params = grid_.params();
    for (int y = 0; std::cmp_less(y, params.height); ++y) {
        const auto [first, second] = grid_.getRowParts({0, y}, params.width);
        if (second.empty()) {
            source(y, first, grid_.getStates(first));
        } else {
            source(y, wrappedRow_, wrappedStates_);
            splitRow(wrappedRow_, first, second);
            splitRow(wrappedStates_, grid_.getStates(first), grid_.getStates(second));
        }
    }
    activity_.scheduleAll();
    for (std::uint32_t tile = 0; tile < grid_.tileCount(); ++tile)
        markStale(tile);
}

void CpuStorage::restore(const Restore& restore) {
    jobs_.waitForAll();
    tileSlots_.grow(slots());
    tileSlots_.save(restore.savedTiles);
    if (restore.hasMoved)
        setWindow(restore.grid);
    if (restore.source != nullptr) {
        std::ranges::fill(grid_.words(), static_cast<std::uint16_t>(restore.outside));
        std::ranges::fill(grid_.states(), 0);
        write(*restore.source);
        return;
    }
    updates_.resize(restore.loadedTiles.size());
    tileSlots_.load(restore.loadedTiles, updates_);
    activity_.renewAwakeTiles();
    for (const auto& [tile, strips, changes] : updates_) {
        // Equal cells at another world position have another digest.
        if (!changes.isEmpty() || restore.hasMoved)
            markStale(tile);
        if (changes.isEmpty() || !isGridTile(restore.grid, tile))
            continue;
        activity_.recordChanges(tile, changes);
        if (restore.changedTiles != nullptr)
            restore.changedTiles->push_back(toStoredTile(restore.grid, tile));
    }
    for (std::uint32_t tile = 0; restore.hasMoved && tile < grid_.tileCount(); ++tile) {
        if (isEdgeTile(restore.grid, tile % grid_.tileColumns(), tile / grid_.tileColumns()))
            activity_.recordChanges(tile, ChangedRows::all());
    }
    activity_.finishTick();
    if (restore.hasNewRules)
        activity_.scheduleAll();
}

void CpuStorage::read(const SandRect& rect, const RowSink& sink) {
    jobs_.waitForAll();
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        const auto [first, second] = grid_.getRowParts({rect.x, y}, rect.width);
        sink(joinRow(first, second, wrappedRow_),
             joinRow(grid_.getStates(first), grid_.getStates(second), wrappedStates_));
    }
}

void CpuStorage::readMixed(std::span<const SandRect> rects, std::size_t wordRectCount,
                           std::vector<SandWord>& words, std::vector<SandId>& materials) {
    for (const SandRect& rect : rects.first(wordRectCount))
        read(rect, [&](auto row, auto states) { appendWords(words, row, states); });
    for (const SandRect& rect : rects.subspan(wordRectCount))
        read(rect, [&](auto row, auto /*states*/) { appendMaterials(materials, row); });
}

std::vector<std::uint64_t> CpuStorage::countMaterials(std::size_t materialCount) {
    jobs_.waitForAll();
    const std::span<const std::uint32_t> groups = staleHistograms_.tiles();
    for (const std::uint32_t group : groups)
        std::ranges::transform(materialCounts_, groupHistograms_[group], materialCounts_.begin(),
                               std::minus());
    runChunks(groups.size(), 1, [&](std::size_t index, std::size_t, std::size_t) {
        groupHistograms_[groups[index]] = countGroup(grid_, groups[index]);
    });
    for (const std::uint32_t group : groups)
        std::ranges::transform(materialCounts_, groupHistograms_[group], materialCounts_.begin(),
                               std::plus());
    staleHistograms_.clear();
    const auto counts = std::span(materialCounts_).first(materialCount);
    return {counts.begin(), counts.end()};
}

Digest CpuStorage::computeDigest() {
    jobs_.waitForAll();
    return updateDigest();
}

std::vector<DigestSums> CpuStorage::computeTileSums() {
    computeDigest();
    return tileSums_;
}

Digest CpuStorage::updateDigest() {
    const std::span<const std::uint32_t> tiles = staleDigestTiles_.tiles();
    runChunks(tiles.size(), kTilesPerTask, [&](std::size_t begin, std::size_t end, std::size_t) {
        DigestSums difference;
        for (const std::uint32_t storedTile : tiles.subspan(begin, end - begin)) {
            const std::uint32_t tile = fromStoredTile(grid_.params(), storedTile);
            const DigestSums sums = isGridTile(grid_.params(), tile)
                                        ? kernels_.hashCells(grid_, grid_.getTileRect(tile))
                                        : DigestSums();
            const DigestSums previous = std::exchange(tileSums_[storedTile], sums);
            difference.low += sums.low - previous.low;
            difference.high += sums.high - previous.high;
        }
        std::atomic_ref(gridSums_.low) += difference.low;
        std::atomic_ref(gridSums_.high) += difference.high;
    });
    staleDigestTiles_.clear();
    return finishDigest(gridSums_);
}

void CpuStorage::renumber(std::span<const std::uint32_t> inputWords, const RuleTable& rules) {
    if (tileSlots_.isSaving()) {
        for (std::uint32_t tile = 0; tile < grid_.tileCount(); ++tile)
            tileSlots_.assign(tile);
        tileSlots_.saveAssigned();
    }
    // Not the ghost cells, which may hold the ids of another set.
    const std::size_t rowSize = std::size_t{grid_.tileColumns()} * kTileSide;
    const auto renumberOne = [&](std::uint16_t& cell) {
        const std::uint32_t id = getCellMaterial(cell);
        const std::uint32_t newId = inputWords[kKeptStateWords + id];
        cell = static_cast<std::uint16_t>(renumberCell(cell, newId));
        if (grid_.hasStates() && ((inputWords[id / 32] >> (id % 32)) & 1U) == 0)
            *grid_.getStates(&cell) = rules.getNewState(newId);
    };
    runChunks(std::size_t{grid_.tileRows()} * kTileSide, (kCellsPerTask / rowSize) + 1,
              [&](std::size_t begin, std::size_t end, std::size_t) {
                  for (std::size_t row = begin; row < end; ++row)
                      std::ranges::for_each(grid_.words().subspan(row * grid_.pitch(), rowSize),
                                            renumberOne);
              });
    activity_.scheduleAll();
    for (std::uint32_t group = 0; group < countHistograms(grid_); ++group)
        staleHistograms_.insert(group); // The id of the border has changed too.
}

void CpuStorage::markEveryTileChanged() {
    forEachGridTile(grid_.params(),
                    [&](std::uint32_t tile) { activity_.recordChanges(tile, ChangedRows::all()); });
}

void CpuStorage::moveWindow(const SandParams& params, std::span<const std::uint32_t> jobWords,
                            std::span<SandWord> departedWords) {
    const SandPoint previousOrigin = getWorldOrigin(grid_.params());
    setWindow(params);
    const std::size_t jobCount = jobWords.size() / kJobWords;
    for (std::size_t job = 0; job < jobCount; ++job) {
        const std::uint32_t tile = getJobTile(params, jobWords[job * kJobWords]);
        if (jobWords[(job * kJobWords) + 1] == kKeepsCells) {
            activity_.recordChanges(tile, findCellsAtNewWall(params, tile, previousOrigin));
            activity_.markChanged(tile);
            continue;
        }
        if (isGridTile(params, tile))
            activity_.recordChanges(tile, ChangedRows::all());
        markStale(tile);
        if (tileSlots_.isSaving())
            tileSlots_.assign(tile);
    }
    tileSlots_.saveAssigned();
    runChunks(jobCount, kMoveJobsPerTask, [&](std::size_t begin, std::size_t end, std::size_t) {
        for (std::size_t job = begin; job < end; ++job)
            runMoveJob(grid_, jobWords.subspan(job * kJobWords, kJobWords), departedWords);
    });
}

void CpuStorage::paint(const SandParams& params, std::span<const std::uint32_t> inputWords,
                       const PaintPass& pass, const RuleTable& rules) {
    if (tileSlots_.isSaving()) {
        for (std::uint32_t job = 0; job < pass.jobCount; ++job)
            tileSlots_.assign(getJobTile(params, inputWords[pass.jobsOffset + (job * kJobWords)]));
        tileSlots_.saveAssigned();
    }
    updates_.resize(pass.jobCount);
    runChunks(pass.jobCount, kTilesPerTask, [&](std::size_t begin, std::size_t end, std::size_t) {
        for (std::size_t job = begin; job < end; ++job)
            updates_[job] =
                paintTile(grid_, params, rules, inputWords, pass.jobsOffset + (job * kJobWords));
    });
    for (const TileUpdate& update : updates_)
        activity_.recordChanges(update.tile, update.changes);
}

void CpuStorage::saveSteppedTiles(std::uint32_t tick) {
    // The strips that reach into the next tile, at an odd offset.
    const std::uint32_t rightStrips = getPhaseOffsetX(tick) != 0 ? 0xaaaaaaaaU : 0;
    const std::uint32_t bottomStrips = getPhaseOffsetY(tick) != 0 ? 3U << 30U : 0;
    for (const TileUpdate& update : updates_) {
        tileSlots_.assign(update.tile);
        if ((update.strips & rightStrips) != 0)
            tileSlots_.assign(update.tile + 1);
        if ((update.strips & bottomStrips) != 0)
            tileSlots_.assign(update.tile + grid_.tileColumns());
        if ((update.strips & rightStrips & bottomStrips) != 0)
            tileSlots_.assign(update.tile + grid_.tileColumns() + 1);
    }
    tileSlots_.saveAssigned();
}

template <typename Visit>
void CpuStorage::forEachGhostCell(std::uint32_t tick, const Visit& visit) {
    if (grid_.params().rotation == 0)
        return;
    for (const TileUpdate& update : updates_)
        grid_.forEachGhostCell(update.tile, tick, visit);
}

void CpuStorage::step(const SandParams& params, const RuleTable& rules) {
    updates_.clear();
    activity_.takeSteps(params.tick, updates_);
    if (updates_.empty())
        return;
    if (tileSlots_.isSaving())
        saveSteppedTiles(params.tick);

    cpu::ThreadPool& pool = context_->threadPool();
    const std::size_t stripsPerTask =
        std::max(kMinStripsPerTask, updates_.size() * std::popcount(kAllStrips) /
                                        (kTasksPerThread * pool.threadCount()));
    taskStarts_.assign(1, 0);
    std::size_t stripCount = 0;
    for (std::uint32_t end = 1; end <= updates_.size(); ++end) {
        stripCount += std::popcount(updates_[end - 1].strips);
        if (stripCount >= stripsPerTask || end == updates_.size()) {
            taskStarts_.push_back(end);
            stripCount = 0;
        }
    }
    forEachGhostCell(params.tick, [&](auto& ghost, auto& cell) { grid_.copyCell(cell, ghost); });
    pool.parallelFor(taskStarts_.size() - 1, [&](std::size_t task, std::size_t) {
        const std::size_t begin = taskStarts_[task];
        kernels_.stepTiles(grid_, static_cast<const CpuRuleTable&>(rules), params,
                           std::span(updates_).subspan(begin, taskStarts_[task + 1] - begin));
    });
    forEachGhostCell(params.tick, [&](auto& ghost, auto& cell) { grid_.copyCell(ghost, cell); });
    for (const TileUpdate& update : updates_)
        activity_.recordStep(params.tick, update);
}

bool CpuStorage::finishTick(std::span<std::uint32_t> changedBits) {
    const bool hasChanges = !activity_.changedTiles().empty();
    if (hasChanges)
        std::ranges::fill(changedBits, 0);
    const std::uint32_t columns = grid_.tileColumns();
    for (const std::uint32_t tile : activity_.changedTiles()) {
        const std::uint32_t bit = (((tile / columns) - 1) * (columns - 2)) + (tile % columns) - 1;
        changedBits[bit / 32] |= 1U << (bit % 32);
        markStale(tile);
    }
    activity_.finishTick();
    return hasChanges;
}

std::uint64_t CpuStorage::bytes() const {
    return grid_.words().size_bytes() + grid_.states().size_bytes() + activity_.bytes() +
           staleMirrorTiles_.bytes() + staleDigestTiles_.bytes() + staleHistograms_.bytes() +
           groupHistograms_.sizeBytes() +
           getCapacityBytes(updates_, taskStarts_, wrappedRow_, wrappedStates_, tileSums_);
}

} // namespace wildfire::sand
