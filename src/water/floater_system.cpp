#include "water/floater_system.hpp"

#include "water/validation.hpp"

#include <utility>

namespace wildfire::water {
namespace {

constexpr std::size_t kJobSize = 128;

/// Fewer jobs finish before a worker can wake.
constexpr std::size_t kMinParallelJobCount = 5;

std::size_t getJobCount(std::size_t floaters) {
    return floaters / kJobSize + 1;
}

constexpr auto kGetMoveId = [](const MoveQueue::Entry& entry) {
    return entry.change.id;
};

/// The `items`, which are sorted by floater id, that belong to the job whose floaters start at
/// index `first`. Each id that no floater has belongs to one job too.
template <typename Item, typename GetId>
std::span<Item> findJobItems(std::span<Item> items, std::span<const Floater> floaters,
                             std::size_t first, const GetId& getId) {
    const auto findStart = [&](std::size_t index) {
        if (index == 0)
            return index;
        return index < floaters.size() ? lowerBoundNear(items, index, floaters[index].id, getId)
                                       : items.size();
    };
    const std::size_t start = findStart(first);
    return items.subspan(start, findStart(first + kJobSize) - start);
}

template <typename Item>
void copyTo(std::span<Item> output, std::size_t offset, const std::vector<Item>& items) {
    std::copy(items.begin(), items.end(), output.data() + offset);
}

} // namespace

FloaterSystem::FloaterSystem(cpu::Context& context, int maxThreadCount)
    : threadPool_(context.threadPool()) {
    do
        passes_.emplace_back(context.instructionSet());
    while (passes_.size() < threadPool_.threadCount() && std::ssize(passes_) != maxThreadCount);
}

std::size_t FloaterSystem::getThreadCount(std::size_t jobCount) const {
    return jobCount < kMinParallelJobCount ? 1 : std::min(jobCount, passes_.size());
}

void FloaterSystem::wakeWorkers(std::size_t floaters) {
    if (const std::size_t threadCount = getThreadCount(getJobCount(floaters)); threadCount > 1)
        threadPool_.wakeWorkers(threadCount - 1);
}

template <typename Body>
void FloaterSystem::forEachJob(std::size_t jobCount, const Body& body) const {
    const std::size_t shareCount = getThreadCount(jobCount);
    if (shareCount > 1 && passes_.size() == threadPool_.threadCount()) {
        threadPool_.parallelFor(jobCount, body);
        return;
    }
    // One loop index for each allowed thread caps the number that work at once.
    threadPool_.parallelFor(shareCount, [&](std::size_t share, std::size_t /*thread*/) {
        const std::size_t end = jobCount * (share + 1) / shareCount;
        for (std::size_t index = jobCount * share / shareCount; index < end; ++index)
            body(index, share);
    });
}

template <typename Predicate>
bool FloaterSystem::checkAllJobs(std::size_t count, const Predicate& isTrue) const {
    std::atomic<bool> areAllTrue = true;
    forEachJob(getJobCount(count), [&](std::size_t index, std::size_t /*pass*/) {
        if (!isTrue(index * kJobSize, std::min((index + 1) * kJobSize, count)))
            areAllTrue.store(false, std::memory_order_relaxed);
    });
    return areAllTrue;
}

bool FloaterSystem::copyMoves(std::span<const FloaterMove> moves, std::uint64_t key,
                              std::span<MoveQueue::Entry> entries) const {
    return checkAllJobs(moves.size(), [=](std::size_t first, std::size_t end) {
        bool areValid = true;
        for (std::size_t index = first; index < end; ++index) {
            areValid &= isTriviallyValid(moves[index].motion);
            entries[index] = {moves[index], key};
        }
        return areValid;
    });
}

FloaterSystem::Result FloaterSystem::run(WaterObjects& objects, Moves moves,
                                         const FloaterInputs& inputs, std::span<char> isStamped,
                                         std::span<FloaterBackup> backup) {
    const std::span<Floater> floaters = objects.content.floaters;
    Result result;

    // Sorted moves are applied in parallel, by the jobs.
    const auto isSorted = [&](std::size_t first, std::size_t end) {
        const std::size_t previous = first > 0 ? first - 1 : 0;
        return std::ranges::is_sorted(moves.subspan(previous, end - previous), {}, kGetMoveId);
    };
    if (!checkAllJobs(moves.size(), isSorted)) {
        backUpFloaters(objects, 0, floaters.size(), std::exchange(backup, {}));
        result.ignoredMoves = applyMoves(moves, floaters);
        moves = {};
    }
    jobs_.resize(getJobCount(floaters.size()));
    forEachJob(jobs_.size(), [&](std::size_t index, std::size_t pass) {
        const std::size_t first = index * kJobSize;
        const std::size_t count = std::min(kJobSize, floaters.size() - first);
        const Moves jobMoves = findJobItems(moves, floaters, first, kGetMoveId);
        backUpFloaters(objects, first, count, backup);
        jobs_[index].ignoredMoves = applyMoves(jobMoves, floaters.subspan(first, count));
        FloaterResults& results = jobs_[index].results;
        passes_[pass].run(objects, first, count, inputs, results);
        results.events.clear();
        if (inputs.previousOverlaps)
            appendOverlapEvents(
                findJobItems(*inputs.previousOverlaps, floaters, first, getOverlapFloater),
                results.overlaps, results.events);
    });

    Counts& counts = result.counts;
    for (Job& job : jobs_) {
        job.offsets = counts;
        counts.forces += job.results.forces.size();
        counts.overlaps += job.results.overlaps.size();
        counts.events += job.results.events.size();
        counts.stamps += job.results.rippleInputs.stamps.size();
        counts.probes += job.results.rippleInputs.probes.size();
        result.ignoredMoves += job.ignoredMoves;
        for (std::size_t body = 0; body < isStamped.size(); ++body)
            isStamped[body] = std::max(isStamped[body], job.results.rippleInputs.isStamped[body]);
    }
    return result;
}

void FloaterSystem::appendFlowWakes(std::vector<flow::FlowWake>& wakes) const {
    for (const Job& job : jobs_)
        wakes.insert(wakes.end(), job.results.flowWakes.begin(), job.results.flowWakes.end());
}

void FloaterSystem::gather(const OutputSpans& outputs) {
    forEachJob(jobs_.size(), [&](std::size_t index, std::size_t /*thread*/) {
        const FloaterResults& results = jobs_[index].results;
        const Counts& offsets = jobs_[index].offsets;
        copyTo(outputs.forces, offsets.forces, results.forces);
        copyTo(outputs.overlaps, offsets.overlaps, results.overlaps);
        copyTo(outputs.events, offsets.events, results.events);
        copyTo(outputs.stamps, offsets.stamps, results.rippleInputs.stamps);
        copyTo(outputs.probes, offsets.probes, results.rippleInputs.probes);
        copyTo(outputs.requests, offsets.probes, results.rippleInputs.requests);
    });
}

} // namespace wildfire::water
