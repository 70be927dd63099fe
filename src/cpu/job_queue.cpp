#include "cpu/job_queue.hpp"

namespace wildfire::cpu {

void JobQueue::cancel() noexcept {
    std::unique_lock lock(pool_.mutex_);
    isCancelled_ = true;
    while (!tryClaim()) {
        const std::uint32_t generation = pool_.generation_;
        lock.unlock();
        pool_.generation_.wait(generation);
        lock.lock();
    }
    state_ = State::Stopped;
}

void JobQueue::remove(Job& job) noexcept {
    std::unique_lock lock(pool_.mutex_);
    while (job.isPending_ && state_ == State::Running) {
        const std::uint32_t generation = pool_.generation_;
        lock.unlock();
        pool_.generation_.wait(generation);
        lock.lock();
    }
    if (!job.isPending_)
        return;
    Job* previous = nullptr;
    for (Job* other = first_; other != &job; other = other->next_)
        previous = other;
    (previous != nullptr ? previous->next_ : first_) = job.next_;
    if (last_ == &job)
        last_ = previous;
    --pendingCount_;
    job.isPending_ = false;
    if (first_ == nullptr) {
        tryClaim();
        state_ = State::Stopped;
    }
}

bool JobQueue::tryClaim() {
    if (state_ == State::Running)
        return false;
    if (pool_.firstReadyQueue_ == this)
        pool_.firstReadyQueue_ = nextReady_;
    for (JobQueue* queue = pool_.firstReadyQueue_; queue != nullptr; queue = queue->nextReady_) {
        if (queue->nextReady_ == this)
            queue->nextReady_ = nextReady_;
    }
    nextReady_ = nullptr;
    state_ = State::Running;
    return true;
}

void JobQueue::markReady(std::unique_lock<std::mutex>& lock) {
    state_ = State::Ready;
    JobQueue* tail = pool_.firstReadyQueue_;
    while (tail != nullptr && tail->nextReady_ != nullptr)
        tail = tail->nextReady_;
    if (tail != nullptr)
        tail->nextReady_ = this;
    else
        pool_.firstReadyQueue_ = this;
    lock.unlock();

    pool_.notifyChange();
    for (ThreadPool::Worker& worker : pool_.workers_) {
        if (pool_.wakeWorker(worker))
            break;
    }
}

void JobQueue::push(Job& job, Start start) noexcept {
    std::unique_lock lock(pool_.mutex_);
    job.isPending_ = true;
    job.next_ = nullptr;
    ++pendingCount_;
    const bool wasEmpty = first_ == nullptr;
    (wasEmpty ? first_ : last_->next_) = &job;
    last_ = &job;
    if (!wasEmpty)
        return;
    if (start == Start::OnWorker && pool_.threadCount() > 1) {
        markReady(lock);
        return;
    }
    state_ = State::Running;
    lock.unlock();
    runJobs(&job); // After an exception, poll or wait runs the job again and reports it.
}

std::exception_ptr JobQueue::runJobs(const Job* last) noexcept {
    // Once the state is not Running and the mutex is unlocked, the owner may destroy the queue.
    ThreadPool& pool = pool_;
    std::unique_lock lock(pool.mutex_);
    std::exception_ptr exception;
    for (bool isDone = false; first_ != nullptr && !isCancelled_ && !isDone;) {
        Job& job = *first_;
        lock.unlock();
        try {
            job.run();
        } catch (...) {
            exception = std::current_exception();
        }
        lock.lock();
        if (exception)
            break;
        first_ = job.next_;
        isDone = &job == last;
        --pendingCount_;
        job.isPending_ = false;
        pool.notifyChange();
    }
    state_ = State::Stopped;
    if (exception || isCancelled_)
        pool.notifyChange();
    else if (first_ != nullptr && pool.threadCount() > 1)
        markReady(lock);
    return exception;
}

bool JobQueue::runReadyQueue(ThreadPool& pool) {
    if (pool.firstReadyQueue_ == nullptr)
        return false;
    std::unique_lock lock(pool.mutex_);
    JobQueue* queue = pool.firstReadyQueue_;
    if (queue == nullptr)
        return false;
    queue->tryClaim();
    lock.unlock();
    queue->runJobs(nullptr);
    return true;
}

bool JobQueue::poll(const Job& job) {
    if (job.isPending_ && state_ == State::Stopped)
        wait(job);
    return !job.isPending_;
}

void JobQueue::wait(const Job& job) {
    while (job.isPending_) {
        std::unique_lock lock(pool_.mutex_);
        const std::uint32_t generation = pool_.generation_;
        if (!job.isPending_)
            return;
        const bool isClaimed = tryClaim();
        lock.unlock();
        if (!isClaimed) {
            pool_.helpWithLoops();
            if (!pool_.spinUntilChange(generation))
                pool_.generation_.wait(generation);
        } else if (const std::exception_ptr exception = runJobs(&job)) {
            std::rethrow_exception(exception);
        }
    }
}

void JobQueue::waitForAll() {
    if (!isIdle())
        wait(*last_);
}

} // namespace wildfire::cpu
