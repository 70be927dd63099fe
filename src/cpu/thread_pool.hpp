#pragma once

#include "cpu/zeroed_array.hpp"

#include <wildfire/task_scheduler.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace wildfire::cpu {

class JobQueue;

/// Runs parallel loops and JobQueues on workers, which are lazily started threads or the tasks of a
/// host's scheduler. A worker is only an accelerator: a waiting thread does all the work that no
/// worker has claimed. Thread-safe. Own it with a shared_ptr, which a host's tasks extend.
class ThreadPool : public std::enable_shared_from_this<ThreadPool> {
public:
    /// `threadCount` includes the calling thread. If `scheduler` is empty, the pool owns threads.
    ThreadPool(std::size_t threadCount, TaskScheduler scheduler);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    std::size_t threadCount() const { return workers_.size() + 1; }

    /// Returns once `body(index, thread)` has run for every index below `count` < 2^32, and
    /// rethrows its exception. `thread` is below threadCount(), and unique among this loop's
    /// concurrent calls. Each thread starts on the same share of the indices in every loop, whose
    /// data is still in its cache, and then steals. An index should be several microseconds of
    /// work. With a `count` of 1, no worker wakes. It allocates nothing.
    template <typename Body>
    void parallelFor(std::size_t count, const Body& body) {
        runLoop(count, {&body, [](const void* erased, std::size_t index, std::size_t thread) {
                            (*static_cast<const Body*>(erased))(index, thread);
                        }});
    }

    /// Splits the indices below `count` into ranges of at least `minRangeSize`, or into one, and
    /// calls `body(first, end)` for each as parallelFor does.
    template <typename Body>
    void parallelForRanges(std::size_t count, std::size_t minRangeSize, const Body& body) {
        const std::size_t rangeCount = count < minRangeSize ? 1 : count / minRangeSize;
        parallelFor(rangeCount, [&](std::size_t range, std::size_t) {
            body(count * range / rangeCount, count * (range + 1) / rangeCount);
        });
    }

    /// Wakes up to `count` workers ahead of a loop, because waking takes tens of microseconds.
    void wakeWorkers(std::size_t count);

private:
    friend class JobQueue;

    struct LoopBody {
        const void* object = nullptr;
        void (*call)(const void* object, std::size_t index, std::size_t thread) = nullptr;
    };

    /// The unclaimed indices of one thread's share of a loop: the first in the low half, and the
    /// end in the high half. Its thread claims from the front and the others from the back, so each
    /// works on adjacent indices.
    struct alignas(kCacheLineBytes) IndexRange {
        std::atomic<std::uint64_t> bounds = 0;

        std::optional<std::uint32_t> claim(bool isOwner);
    };

    /// Loops are never freed, so a late worker finds either no index or one of a newer loop.
    struct Loop {
        std::atomic<bool> isActive = false;
        std::atomic<bool> hasThreadZero = false; ///< All threads but the workers share number 0.
        LoopBody body;
        std::vector<IndexRange> ranges;
        std::exception_ptr exception; ///< Guarded by `mutex_`.
        alignas(kCacheLineBytes) std::atomic<std::size_t> pendingCount = 0;
    };

    struct alignas(kCacheLineBytes) Worker {
        ThreadPool* pool = nullptr;
        std::atomic<std::uint32_t> isAwake = 0; ///< 32 bits wide, so that it is a futex.
        std::thread thread;
        std::shared_ptr<ThreadPool> taskReference; ///< Set while the host holds a task.
    };

    /// Solvers that tick at the same time each take one. A loop that finds none runs serially.
    static constexpr std::size_t kLoopCount = 4;

    void runLoop(std::size_t count, LoopBody body);
    void drainLoop(Loop& loop, std::size_t thread);
    std::size_t getThreadNumber() const;

    /// Runs unclaimed indices of every active loop on the calling thread.
    void helpWithLoops();

    /// Returns whether the worker was asleep.
    bool wakeWorker(Worker& worker) noexcept;
    void runWorker(Worker& worker);
    void runThread(Worker& worker);
    static void runTask(void* context);

    void notifyChange();

    /// Spins briefly, and returns whether notifyChange() was called since `generation`.
    bool spinUntilChange(std::uint32_t generation) const;

    TaskScheduler scheduler_;
    std::vector<Worker> workers_;
    std::array<Loop, kLoopCount> loops_;
    std::atomic<bool> isStopping_ = false;
    alignas(kCacheLineBytes) std::atomic<std::uint32_t> generation_ = 0;

    std::mutex mutex_;                         ///< Also guards the state of every JobQueue.
    std::atomic<JobQueue*> firstReadyQueue_{}; ///< A list of those with jobs and no thread.
};

} // namespace wildfire::cpu
