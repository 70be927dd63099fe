#include "sand/cpu/submission.hpp"

namespace wildfire::sand {

void CpuSubmission::launch() {
    reports_.resize(size());
    const std::size_t wordCount = (size() + 1) * changedWordCount();
    if (changedBits_.size() < wordCount)
        changedBits_ = cpu::ZeroedArray<std::uint32_t>(wordCount);

    cpu::JobQueue& jobs = storage_.jobs();
    const bool isAtRest = jobs.isIdle() && storage_.isSleepEnabled() &&
                          storage_.awakeTileCount() == 0 && inputWords().empty();
    using enum cpu::JobQueue::Start;
    jobs.push(*this, getStart().isBlocking || isAtRest ? Inline : OnWorker);
}

void CpuSubmission::run() {
    CpuTileSlots& tileSlots = storage_.tileSlots();
    if (!reservedSlots().empty())
        tileSlots.grow(storage_.slots());
    tileSlots.startSubmission(getEpoch(), reservedSlots());

    const std::size_t wordCount = changedWordCount();
    for (std::size_t tickIndex = 0; tickIndex < size(); ++tickIndex) {
        const TickPlan& plan = ticks()[tickIndex];
        if (plan.newIdsOffset)
            storage_.renumber(inputWords().subspan(*plan.newIdsOffset), *plan.rules);
        if (plan.move.jobCount > 0)
            storage_.moveWindow(plan.grid,
                                inputWords().subspan(plan.move.jobsOffset,
                                                     std::size_t{plan.move.jobCount} * kJobWords),
                                departedWords());
        if (plan.newIdsOffset)
            storage_.markEveryTileChanged();
        for (const PaintPass& pass : getPasses(plan))
            storage_.paint(plan.grid, inputWords(), pass, *plan.rules);
        storage_.step(plan.grid, *plan.rules);

        const auto bits = changedBits_.span().subspan((tickIndex + 1) * wordCount, wordCount);
        Report& report = reports_[tickIndex];
        report.changedBits =
            storage_.finishTick(bits) ? bits : changedBits_.span().first(wordCount);
        report.awakeTiles = storage_.awakeTileCount();
        if (storage_.reportsDigests())
            report.digest = storage_.updateDigest();
    }
    savedTileCount_ = tileSlots.assignedCount();
}

void CpuSubmission::readReport(std::size_t tickIndex, SandTick& tick) const {
    const Report& report = reports_[tickIndex];
    tick.changed.bits = report.changedBits;
    tick.awakeTiles = report.awakeTiles;
    tick.digest = report.digest;
}

} // namespace wildfire::sand
