#include "cpu/thread_pool.hpp"

#include "cpu/job_queue.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace wildfire::cpu {
namespace {

/// How long a thread without work spins before it sleeps. It spans the serial parts of a tick and
/// the gap between consecutive ticks. A host's thread has other work, and is returned sooner.
constexpr std::chrono::microseconds kOwnThreadSpinDuration(200);
constexpr std::chrono::microseconds kHostThreadSpinDuration(20);

/// The worker that this thread is running.
struct CurrentWorker {
    const ThreadPool* pool = nullptr;
    std::size_t thread = 0;
};
thread_local CurrentWorker currentWorker;

} // namespace

ThreadPool::ThreadPool(std::size_t threadCount, TaskScheduler scheduler)
    : scheduler_(std::move(scheduler)), workers_(threadCount - 1) {
    for (Worker& worker : workers_)
        worker.pool = this;
    for (Loop& loop : loops_)
        loop.ranges = std::vector<IndexRange>(threadCount);
}

ThreadPool::~ThreadPool() {
    isStopping_ = true;
    notifyChange();
    for (Worker& worker : workers_) {
        if (!worker.thread.joinable())
            continue;
        wakeWorker(worker);
        worker.thread.join();
    }
}

std::size_t ThreadPool::getThreadNumber() const {
    return currentWorker.pool == this ? currentWorker.thread : 0;
}

void ThreadPool::runLoop(std::size_t count, LoopBody body) {
    const std::size_t rangeCount = std::min(threadCount(), count);
    const auto claim = [](Loop& loop) {
        return !loop.isActive.exchange(true);
    };
    const auto found = rangeCount > 1 ? std::ranges::find_if(loops_, claim) : loops_.end();
    if (found == loops_.end()) {
        for (std::size_t index = 0; index < count; ++index)
            body.call(body.object, index, 0);
        return;
    }

    Loop& loop = *found;
    const std::size_t thread = getThreadNumber();
    while (thread == 0 && loop.hasThreadZero.exchange(true))
        std::this_thread::yield();
    loop.body = body;
    loop.pendingCount = count;
    for (std::size_t index = 0; index < rangeCount; ++index) {
        const std::uint64_t first = std::uint64_t{count} * index / rangeCount;
        const std::uint64_t end = std::uint64_t{count} * (index + 1) / rangeCount;
        loop.ranges[index].bounds = end << 32U | first;
    }
    wakeWorkers(thread == 0 ? rangeCount - 1 : rangeCount);
    drainLoop(loop, thread);
    while (loop.pendingCount > 0)
        std::this_thread::yield();

    const std::exception_ptr exception = std::exchange(loop.exception, nullptr);
    if (thread == 0)
        loop.hasThreadZero = false;
    loop.isActive = false;
    if (exception)
        std::rethrow_exception(exception);
}

std::optional<std::uint32_t> ThreadPool::IndexRange::claim(bool isOwner) {
    for (std::uint64_t current = bounds;;) {
        const auto first = static_cast<std::uint32_t>(current);
        const auto end = static_cast<std::uint32_t>(current >> 32U);
        if (first == end)
            return std::nullopt;
        if (bounds.compare_exchange_weak(current, isOwner ? current + 1
                                                          : current - (std::uint64_t{1} << 32U)))
            return isOwner ? first : end - 1;
    }
}

void ThreadPool::drainLoop(Loop& loop, std::size_t thread) {
    std::size_t finishedCount = 0;
    for (std::size_t offset = 0; offset < loop.ranges.size(); ++offset) {
        IndexRange& range = loop.ranges[(thread + offset) % loop.ranges.size()];
        while (const std::optional<std::uint32_t> index = range.claim(offset == 0)) {
            try {
                loop.body.call(loop.body.object, *index, thread);
            } catch (...) {
                const std::scoped_lock lock(mutex_);
                loop.exception = std::current_exception();
            }
            ++finishedCount;
        }
    }
    if (finishedCount > 0)
        loop.pendingCount -= finishedCount;
}

void ThreadPool::helpWithLoops() {
    const std::size_t thread = getThreadNumber();
    for (Loop& loop : loops_) {
        if (!loop.isActive || (thread == 0 && loop.hasThreadZero.exchange(true)))
            continue;
        drainLoop(loop, thread);
        if (thread == 0)
            loop.hasThreadZero = false;
    }
}

void ThreadPool::wakeWorkers(std::size_t count) {
    notifyChange();
    for (std::size_t index = 0; index < std::min(count, workers_.size()); ++index)
        wakeWorker(workers_[index]);
}

bool ThreadPool::wakeWorker(Worker& worker) noexcept {
    if (worker.isAwake != 0 || worker.isAwake.exchange(1) != 0)
        return false;
    if (scheduler_) {
        worker.taskReference = weak_from_this().lock();
        scheduler_({.run = runTask, .context = &worker});
        return true;
    }
    try {
        // A new thread may sleep, and be woken by another caller, before it has been assigned.
        const std::scoped_lock lock(mutex_);
        if (!worker.thread.joinable())
            worker.thread = std::thread(&ThreadPool::runThread, this, std::ref(worker));
    } catch (const std::exception&) {
        worker.isAwake = 0; // The system has no thread to spare, so the waiting thread works alone.
        return false;
    }
    worker.isAwake.notify_one();
    return true;
}

void ThreadPool::runWorker(Worker& worker) {
    const auto thread = static_cast<std::size_t>(&worker - workers_.data()) + 1;
    const CurrentWorker outer = std::exchange(currentWorker, {this, thread});
    while (!isStopping_) {
        const std::uint32_t generation = generation_;
        helpWithLoops();
        if (JobQueue::runReadyQueue(*this) || spinUntilChange(generation))
            continue;
        worker.isAwake = 0;
        // Work that was published while the flag was still set has not woken this worker.
        if (generation_ == generation || worker.isAwake.exchange(1) != 0)
            break;
    }
    currentWorker = outer;
}

void ThreadPool::runThread(Worker& worker) {
    while (!isStopping_) {
        worker.isAwake.wait(0);
        runWorker(worker);
    }
}

void ThreadPool::runTask(void* context) {
    Worker& worker = *static_cast<Worker*>(context);
    const std::shared_ptr<ThreadPool> pool = std::move(worker.taskReference);
    pool->runWorker(worker);
}

void ThreadPool::notifyChange() {
    ++generation_;
    generation_.notify_all();
}

bool ThreadPool::spinUntilChange(std::uint32_t generation) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline =
        Clock::now() + (scheduler_ ? kHostThreadSpinDuration : kOwnThreadSpinDuration);
    while (generation_ == generation) {
        if (Clock::now() >= deadline)
            return false;
        std::this_thread::yield();
    }
    return true;
}

} // namespace wildfire::cpu
