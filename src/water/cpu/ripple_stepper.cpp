#include "water/cpu/ripple_stepper.hpp"

#include "base/integers.hpp"
#include "water/rule/sleep.h"

namespace wildfire::water {
namespace {

/// The sizes of tasks, each about 10 us of work.
constexpr int kMaxBandCells = 8192;
constexpr std::size_t kProbesPerTask = 256;
constexpr std::size_t kMinStampsPerTask = 256;

/// Each stamp task reads every stamp, so more tasks than this gain little.
constexpr std::size_t kMaxStampTaskCount = 8;

/// The number of stamps from which the boundaries of the tasks are estimated.
constexpr std::size_t kStampSampleCount = 64;

/// A smaller substep finishes before a worker can wake.
constexpr std::size_t kMinParallelCellCount = 16384;

/// The first cell of the stamp's first row.
std::uint32_t getStampRowCell(const Stamp& stamp) {
    return stamp.firstCell + (stamp.grid >> 24U) * ((stamp.grid & 0xffU) + 1);
}

} // namespace

RippleStepper::RippleStepper(CpuRippleState& state)
    : state_(state),
      threadPool_(state.context->threadPool()),
      kernels_(getRippleKernels(state.context->instructionSet())) {
    // A band that is not its body's last holds more than half of kMaxBandCells.
    tasks_.reserve(state.bodies.size() + state.cellCount / (kMaxBandCells / 2));
}

/// Each task owns a range of cells, so it needs no atomic operation.
void RippleStepper::applyStamps(std::span<const Stamp> stamps, std::uint64_t tick) {
    const WordPointers& cells = state_.getCells(tick).getWords();
    const std::size_t taskCount = std::min(
        {stamps.size() / kMinStampsPerTask, threadPool_.threadCount(), kMaxStampTaskCount});
    if (taskCount <= 1) {
        kernels_.applyStamps(cells, stamps, {0, state_.cellCount});
        return;
    }
    std::array<std::uint32_t, kStampSampleCount + 1> quantiles = {};
    for (std::size_t index = 1; index < kStampSampleCount; ++index)
        quantiles[index] = getStampRowCell(stamps[stamps.size() * index / kStampSampleCount]);
    quantiles.back() = state_.cellCount;
    std::ranges::sort(quantiles);
    threadPool_.parallelFor(taskCount, [&](std::size_t task, std::size_t /*thread*/) {
        const std::uint32_t first = quantiles[kStampSampleCount * task / taskCount];
        const std::uint32_t end = quantiles[kStampSampleCount * (task + 1) / taskCount];
        kernels_.applyStamps(cells, stamps, {first, end - first});
    });
}

std::size_t RippleStepper::planSubstep(std::span<const BodyStep> steps, std::uint32_t substep,
                                       std::uint32_t tick, std::span<char> isAsleep) {
    tasks_.clear();
    std::size_t cellCount = 0;
    for (const BodyStep& step : steps) {
        if (substep >= step.substepCount)
            break;
        const std::uint32_t group = step.params.group;
        const SleepPhase phase =
            getSleepPhase(tick, state_.lastActiveTicks[group], step.params.ticksSinceStamp);
        isAsleep[group] = phase.isAsleep ? 1 : 0;
        const int bandRowCount = kMaxBandCells / step.columnCount;
        for (int row = 0; row < step.rowCount; row += bandRowCount)
            tasks_.push_back({{.params = step.params,
                               .columnCount = step.columnCount,
                               .firstRow = row,
                               .endRow = std::min(row + bandRowCount, step.rowCount),
                               .isLinked = step.isLinked,
                               .updatesFoam = substep + 1 == step.substepCount},
                              phase.zeroesCells,
                              phase.recordsActivity});
        cellCount += static_cast<std::size_t>(step.columnCount) * step.rowCount;
    }
    return cellCount;
}

void RippleStepper::stepBodies(std::span<const BodyStep> steps, std::uint64_t tick,
                               std::span<char> isAsleep) {
    const auto tickWord = static_cast<std::uint32_t>(tick);
    const std::uint32_t substepCount = steps.empty() ? 0 : steps.front().substepCount;
    for (std::uint32_t substep = 0; substep < substepCount; ++substep) {
        const std::size_t cellCount = planSubstep(steps, substep, tickWord, isAsleep);
        TexelArrays& target = state_.getCells(tick + substep);
        const StepArrays arrays = {state_.getCells(tick + substep - 1).getWords(),
                                   target.getWords(), state_.terrain.getWords(),
                                   state_.links.getWords()};
        const auto runTask = [&](std::size_t index, std::size_t /*thread*/) {
            BandTask& task = tasks_[index];
            const RowBand& band = task.band;
            if (task.zeroesCells)
                target.clear({band.params.firstCell + band.firstRow * band.columnCount,
                              static_cast<uint>((band.endRow - band.firstRow) * band.columnCount)});
            else
                task.isActive = kernels_.stepRows(arrays, band);
        };
        if (cellCount >= kMinParallelCellCount) {
            threadPool_.parallelFor(tasks_.size(), runTask);
        } else {
            for (std::size_t index = 0; index < tasks_.size(); ++index)
                runTask(index, 0);
        }
        for (const BandTask& task : tasks_) {
            if (task.isActive && task.recordsActivity)
                state_.lastActiveTicks[task.band.params.group] = tickWord;
        }
    }
}

void RippleStepper::sampleProbes(std::span<const Probe> probes, std::uint64_t tick,
                                 ProbeResult* results) {
    const WordPointers& cells = state_.getCells(tick).getWords();
    const std::size_t taskCount = divideRoundingUp(probes.size(), kProbesPerTask);
    threadPool_.parallelFor(taskCount, [&](std::size_t task, std::size_t /*thread*/) {
        const std::size_t first = task * kProbesPerTask;
        kernels_.sampleProbes(
            cells, probes.subspan(first, std::min(kProbesPerTask, probes.size() - first)),
            results + first);
    });
}

} // namespace wildfire::water
