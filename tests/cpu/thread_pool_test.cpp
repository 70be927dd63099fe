#include "cpu/job_queue.hpp"
#include "cpu/thread_pool.hpp"
#include "support/wait_until.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <future>
#include <stdexcept>

namespace wildfire::cpu {
namespace {

using testing::Each;
using testing::ElementsAre;

struct FunctionJob final : Job {
    explicit FunctionJob(std::function<void()> work) : function(std::move(work)) {}
    void run() override { function(); }
    std::function<void()> function;
};

std::shared_ptr<ThreadPool> createPool(std::size_t threadCount, TaskScheduler scheduler = {}) {
    return std::make_shared<ThreadPool>(threadCount, std::move(scheduler));
}

/// Runs loops of many sizes, and expects one call for each index, with exclusive thread numbers.
void expectCorrectLoops(ThreadPool& pool) {
    std::vector<std::atomic<int>> userCounts(pool.threadCount());
    for (std::size_t count = 0; count < 300; ++count) {
        std::vector<int> callCounts(count);
        pool.parallelFor(count, [&](std::size_t index, std::size_t thread) {
            EXPECT_EQ(++userCounts.at(thread), 1);
            ++callCounts[index];
            --userCounts[thread];
        });
        ASSERT_THAT(callCounts, Each(1));
    }
}

TEST(ThreadPool, RunsEachIndexOnce) {
    for (const std::size_t threadCount : {1, 2, 7})
        expectCorrectLoops(*createPool(threadCount));
}

TEST(ThreadPool, RunsLoopsOfConcurrentCallers) {
    const auto pool = createPool(3);
    std::vector<std::jthread> callers;
    callers.reserve(6);
    for (int index = 0; index < 6; ++index)
        callers.emplace_back([&] { expectCorrectLoops(*pool); });
}

TEST(ThreadPool, RunsIndicesConcurrently) {
    std::atomic<int> startedCount = 0;
    createPool(3)->parallelFor(3, [&](std::size_t, std::size_t) {
        ++startedCount;
        EXPECT_TRUE(test::waitUntil([&] { return startedCount == 3; }));
    });
}

TEST(ThreadPool, RethrowsExceptionOfBody) {
    const auto pool = createPool(3);
    const auto body = [](std::size_t index, std::size_t) {
        if (index == 17)
            throw std::runtime_error("injected");
    };
    EXPECT_THROW(pool->parallelFor(40, body), std::runtime_error);
    expectCorrectLoops(*pool);
}

TEST(ThreadPool, DoesNotWaitForHostTasksThatOutliveIt) {
    std::vector<SchedulerTask> tasks;
    std::weak_ptr<ThreadPool> observer;
    {
        const auto pool = createPool(4, [&](SchedulerTask task) { tasks.push_back(task); });
        observer = pool;
        expectCorrectLoops(*pool);
    }
    EXPECT_EQ(tasks.size(), 3U);
    for (const SchedulerTask& task : tasks)
        task.run(task.context);
    EXPECT_TRUE(observer.expired());
}

TEST(ThreadPool, AcceptsSchedulerThatRunsTasksInline) {
    expectCorrectLoops(*createPool(3, [](SchedulerTask task) { task.run(task.context); }));
}

TEST(JobQueue, RunsJobsInOrder) {
    for (const std::size_t threadCount : {1, 2, 7}) {
        const auto pool = createPool(threadCount);
        std::vector<int> order;
        FunctionJob first([&] { order.push_back(1); });
        FunctionJob second([&] {
            expectCorrectLoops(*pool);
            order.push_back(2);
        });
        FunctionJob third([&] { order.push_back(3); });
        JobQueue queue(*pool);
        queue.push(first, JobQueue::Start::OnWorker);
        queue.push(second, JobQueue::Start::OnWorker);
        queue.push(third, JobQueue::Start::Inline);
        queue.waitForAll();
        EXPECT_THAT(order, ElementsAre(1, 2, 3));
    }
}

TEST(JobQueue, PushReturnsWhileJobRunsOnWorker) {
    const auto pool = createPool(2);
    std::promise<void> release;
    const std::future<void> released = release.get_future();
    FunctionJob job([&] { released.wait(); });
    JobQueue queue(*pool);
    queue.push(job, JobQueue::Start::OnWorker);
    EXPECT_FALSE(queue.poll(job));
    release.set_value();
    EXPECT_TRUE(test::waitUntil([&] { return queue.poll(job); }));
}

TEST(JobQueue, RetriesJobThatThrew) {
    const auto pool = createPool(1);
    int callCount = 0;
    FunctionJob job([&] {
        if (++callCount <= 2)
            throw std::bad_alloc();
    });
    JobQueue queue(*pool);
    queue.push(job, JobQueue::Start::Inline);
    EXPECT_THROW(queue.wait(job), std::bad_alloc);
    EXPECT_TRUE(queue.poll(job));
    EXPECT_EQ(callCount, 3);
}

TEST(JobQueue, DestructorDropsJobsThatHaveNotStarted) {
    std::vector<SchedulerTask> tasks;
    const auto pool = createPool(2, [&](SchedulerTask task) { tasks.push_back(task); });
    bool hasRun = false;
    FunctionJob job([&] { hasRun = true; });
    JobQueue(*pool).push(job, JobQueue::Start::OnWorker);
    ASSERT_EQ(tasks.size(), 1U);
    tasks[0].run(tasks[0].context);
    EXPECT_FALSE(hasRun);
}

} // namespace
} // namespace wildfire::cpu
