#pragma once

#include <functional>

namespace wildfire {

/// Work that a host's scheduler runs by calling `run(context)`. It never throws.
struct SchedulerTask {
    void (*run)(void* context) = nullptr;
    void* context = nullptr;
};

/// Queues a task on the host's job system, in place of Wildfire's own threads.
///
/// Run each task exactly once, on any thread and at any later time, even after the Device has been
/// destroyed. The function is called from any thread, also from inside a task, and must not throw.
/// At most DeviceSettings::threadCount - 1 tasks are outstanding. Wildfire never waits for a task
/// that has not started: a blocking call does the remaining work itself.
using TaskScheduler = std::function<void(SchedulerTask)>;

} // namespace wildfire
