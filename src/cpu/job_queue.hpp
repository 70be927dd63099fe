#pragma once

#include "cpu/thread_pool.hpp"

namespace wildfire::cpu {

/// Work for a JobQueue, such as a batch of ticks. It must outlive its time in the queue.
class Job {
public:
    /// If it throws, the job stays first in its queue, and the next poll or wait calls it again. It
    /// must therefore be able to resume.
    virtual void run() = 0;

protected:
    ~Job() = default;

private:
    friend class JobQueue;

    std::atomic<bool> isPending_ = false;
    Job* next_ = nullptr;
};

/// The CPU's counterpart of a Vulkan queue: runs one solver's jobs in order, in the background. One
/// thread at a time may call it. It allocates nothing.
class JobQueue {
public:
    enum class Start {
        OnWorker, ///< Like Inline if the pool has no worker.
        Inline,   ///< For a blocking call, or a job too short to wake a worker for. If earlier jobs
                  ///< are pending, like OnWorker.
    };

    explicit JobQueue(ThreadPool& pool) : pool_(pool) {}

    /// Declare the queue after what jobs use, or call cancel() before that is destroyed.
    ~JobQueue() { cancel(); }
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    void push(Job& job, Start start) noexcept;

    /// Whether `job` has finished. It blocks only to retry a job that threw.
    bool poll(const Job& job);

    /// Runs the jobs up to `job`, or helps the worker that does. Rethrows a job's exception.
    void wait(const Job& job);
    void waitForAll();

    /// Drops `job` if it is pending, so that it may be destroyed. If a thread is running the queue,
    /// it waits until that thread has run `job` or has stopped.
    void remove(Job& job) noexcept;

    /// Waits for the running job and drops the others. Only destruction may follow.
    void cancel() noexcept;

    /// Whether no job is pending, so that the caller may access what jobs modify.
    bool isIdle() const { return pendingCount_ == 0; }

private:
    friend class ThreadPool;

    enum class State {
        Stopped, ///< It is empty, or its first job threw.
        Ready,   ///< In the pool's list.
        Running,
    };

    /// Runs the first ready queue until it is empty. Returns false if there is none.
    static bool runReadyQueue(ThreadPool& pool);

    /// The pool's mutex must be locked. Returns false if another thread is running the queue.
    bool tryClaim();

    /// Runs the claimed queue's jobs up to `last`, or all if it is null, and releases the claim.
    std::exception_ptr runJobs(const Job* last) noexcept;

    void markReady(std::unique_lock<std::mutex>& lock);

    ThreadPool& pool_;
    std::atomic<std::size_t> pendingCount_ = 0;
    std::atomic<State> state_ = State::Stopped;
    Job* first_ = nullptr;
    Job* last_ = nullptr;
    JobQueue* nextReady_ = nullptr;
    bool isCancelled_ = false;
};

} // namespace wildfire::cpu
