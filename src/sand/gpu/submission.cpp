#include "sand/gpu/submission.hpp"

#include "gpu/context.hpp"

#include <array>
#include <numeric>

namespace wildfire::sand {
namespace {

constexpr std::uint32_t kPlanBitWords = kGroupSize / 32;

std::uint64_t getFrontierOffset(std::uint32_t tick) {
    return (tick & 1U) * sizeof(Frontier);
}

} // namespace

GpuSubmission::GpuSubmission(GpuStorage& storage)
    : Submission(storage),
      storage_(storage),
      planGroups_(countGroups(steppedTiles(storage_.getParams()))),
      reportWords_((planGroups_ * (1 + kPlanBitWords)) + kDigestWords),
      commands_(*storage_.context) {}

void GpuSubmission::launch() {
    fillBuffers();
    commands_.begin();
    commands_.startTimer();
    const gpu::BufferRange savedCount = storage_.savedCountWord();
    if (!reservedSlots().empty()) {
        commands_.fill(savedCount, 0);
        commands_.barrier();
    }
    for (std::size_t tickIndex = 0; tickIndex < size(); ++tickIndex)
        recordTick(tickIndex);
    if (!reservedSlots().empty()) {
        const VkBufferCopy region = {savedCount.offset, reservedSlots().size_bytes(), kWordBytes};
        commands_.copy(storage_.tiles, savedList_.buffer, {&region, 1});
    }
    commands_.stopTimer();
    commands_.submit();
}

void GpuSubmission::fillBuffers() {
    const gpu::Context& context = *storage_.context;
    const std::uint64_t inputBytes = inputWords().size() * kWordBytes;
    const std::uint64_t reportBytes = countReportWords() * kWordBytes;
    gpu::requireBindable(context, inputBytes, "painting so many strokes at once");
    gpu::requireBindable(context, reportBytes, "submitting so many ticks at once");
    gpu::reserve(context, inputs_, inputBytes, gpu::Memory::Upload);
    gpu::reserve(context, reports_, reportBytes, gpu::Memory::Readback);
    std::ranges::copy(inputWords(), inputs_.mapped<std::uint32_t>().begin());
    if (!reservedSlots().empty())
        storage_.tileSlots.prepare(storage_.slots(), savedList_, reservedSlots());
}

std::span<const SavedTile> GpuSubmission::getSavedTiles() const {
    if (reservedSlots().empty())
        return {};
    const auto list = savedList_.buffer.mapped<const SavedTile>();
    return list.first(list[reservedSlots().size()].tile);
}

void GpuSubmission::recordSave(const TickPlan& tick, const SandParams& grid, std::uint32_t mode,
                               std::uint32_t count, std::uint32_t offset) {
    if (reservedSlots().empty())
        return;
    CopyConstants params = {};
    params.grid = grid;
    params.plannedTick = grid.tick;
    params.mode = mode;
    params.offset = offset;
    params.count = count;
    params.epoch = static_cast<std::uint32_t>(getEpoch());
    storage_.tileSlots.recordCopy(
        commands_, params, savedList_,
        inputs_.range(0, std::max<std::uint64_t>(inputWords().size(), 1) * kWordBytes));
    bind(static_cast<const GpuRuleTable&>(*tick.rules));
}

void GpuSubmission::bind(const GpuRuleTable& rules) {
    const auto used = [](const gpu::Buffer& buffer, std::size_t words) {
        return buffer.range(0, std::max<std::uint64_t>(words, 1) * kWordBytes);
    };
    commands_.bind(*storage_.planKernel,
                   std::array{storage_.cells.whole(), storage_.tiles.whole(),
                              storage_.frontiers.whole(), rules.table().whole(),
                              used(inputs_, inputWords().size()),
                              used(reports_, countReportWords()),
                              getStateRange(storage_.states, storage_.cells)});
}

void GpuSubmission::recordTick(std::size_t tickIndex) {
    const TickPlan& tick = ticks()[tickIndex];
    const auto& rules = static_cast<const GpuRuleTable&>(*tick.rules);
    const SandParams& grid = tick.grid;
    const TickConstants params = {.grid = grid,
                                  .header = rules.header(),
                                  .key = tickKey(grid.tick, grid.seed),
                                  .isSleepEnabled = storage_.isSleepEnabled() ? 1U : 0U,
                                  .reportOffset =
                                      static_cast<std::uint32_t>(tickIndex * reportWords_),
                                  .stepLayers = rules.stepLayerCount()};

    const bool hasNewRules = tick.newIdsOffset || (tickIndex == 0 && getStart().isFirstSubmission);
    if (hasNewRules)
        rules.recordUpload(commands_);
    if (tickIndex == 0 || hasNewRules || storage_.reportsDigests())
        bind(rules);
    // The previous tick listed this tick's tiles. Changes can wake more, so they are listed again.
    if (hasNewRules || tick.move.jobCount > 0 || !getPasses(tick).empty()) {
        recordChanges(tick, params);
        commands_.fill(storage_.frontiers.range(getFrontierOffset(grid.tick), sizeof(Frontier)), 0);
        commands_.barrier();
        recordPlan(params, grid.tick);
    }

    recordSave(tick, grid, kSaveAwake, storedTiles(grid));
    commands_.push(rules.step(), params);
    if (storage_.isSmallGrid())
        commands_.dispatch(rules.step(), countSteppedBundles(grid), 1, params.stepLayers);
    else
        commands_.dispatchIndirect(rules.step(), storage_.frontiers, getFrontierOffset(grid.tick));
    commands_.kernelBarrier();
    recordPlan(params, grid.tick + 1);
    if (storage_.reportsDigests())
        recordDigest(params);
}

void GpuSubmission::recordChanges(const TickPlan& tick, TickConstants params) {
    if (tick.newIdsOffset) {
        if (!renumber_)
            renumber_ = getRenumberKernel(*storage_.context);
        recordSave(tick, params.grid, kSaveAll, storedTiles(params.grid));
        params.inputOffset = *tick.newIdsOffset;
        commands_.push(*renumber_, params);
        dispatchGroups(commands_, *renumber_,
                       countGroups(storedTiles(params.grid) * kTileRunWords));
        commands_.fill(storage_.tileTable(kLastChangeTable), params.grid.tick);
        commands_.barrier();
    }
    if (tick.move.jobCount > 0) {
        if (!move_)
            move_ = getMoveKernel(*storage_.context);
        params.reportOffset = static_cast<std::uint32_t>(getDepartedOffset());
        recordJobs(tick, *move_, tick.move, params);
    }
    for (const PaintPass& pass : getPasses(tick))
        recordJobs(tick, *storage_.paintKernel, pass, params);
}

void GpuSubmission::recordJobs(const TickPlan& tick, const gpu::Kernel& kernel,
                               const PaintPass& pass, TickConstants params) {
    recordSave(tick, params.grid, kSavePainted, pass.jobCount, pass.jobsOffset);
    params.inputOffset = pass.jobsOffset;
    params.jobCount = pass.jobCount;
    commands_.push(kernel, params);
    dispatchGroups(commands_, kernel, pass.jobCount, countGroups(kTileRunWords));
    commands_.barrier();
}

void GpuSubmission::recordPlan(TickConstants params, std::uint32_t plannedTick) {
    params.plannedTick = plannedTick;
    commands_.push(*storage_.planKernel, params);
    commands_.dispatch(*storage_.planKernel, planGroups_);
    commands_.barrier();
}

void GpuSubmission::recordDigest(const TickConstants& params) {
    storage_.recordTotals(commands_, *storage_.digestKernel, params.grid, storage_.totals);
    const VkBufferCopy region = {.dstOffset = (params.reportOffset + reportWords_ - kDigestWords) *
                                              kWordBytes,
                                 .size = kDigestWords * kWordBytes};
    commands_.copy(storage_.totals, reports_, {&region, 1});
    commands_.barrier();
}

void GpuSubmission::readDepartedTiles(Range tiles) {
    const auto words = reports_.mapped<const SandWord>().subspan(getDepartedOffset() / 2);
    const std::size_t first = tiles.first * kTileCellCount;
    std::ranges::copy(words.subspan(first, (tiles.end - tiles.first) * kTileCellCount),
                      departedWords().subspan(first).begin());
}

void GpuSubmission::readReport(std::size_t tickIndex, SandTick& tick) const {
    const auto report =
        reports_.mapped<const std::uint32_t>().subspan(tickIndex * reportWords_, reportWords_);
    const auto awakeCounts = report.first(planGroups_);
    tick.changed.bits = report.subspan(planGroups_, changedWordCount());
    tick.awakeTiles = std::reduce(awakeCounts.begin(), awakeCounts.end());
    tick.gpuMicroseconds = commands_.gpuMicroseconds().transform(
        [&](double total) { return total / static_cast<double>(size()); });
    if (storage_.reportsDigests()) {
        const auto sums = report.last(kDigestWords);
        tick.digest = storage_.finishDigest({sums[0], sums[1]});
    }
}

} // namespace wildfire::sand
