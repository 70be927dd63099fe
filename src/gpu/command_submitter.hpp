// Submits recorded commands, directly to the queue or through a CommandRecorder's frame.
#pragma once

#include "gpu/buffer.hpp"

#include <atomic>
#include <mutex>
#include <vector>

namespace wildfire {
class CommandRecorder;
}

namespace wildfire::gpu {

class CommandSubmitter;

/// The state of a device's CommandRecorder frame. Submissions outside a frame read only `phase`,
/// and take no lock.
struct HostFrame {
    enum class Phase { Closed, Collecting, Recorded };

    /// Throws InvalidState in a recorded frame. `action` completes "cannot ...".
    void requireNotRecorded(const char* action) const;

    /// Calls `submit` on each of `pending`, oldest first. If one throws, the rest stay pending.
    void flushPending(void (CommandSubmitter::*submit)());

    std::mutex mutex; ///< Guards all writes here, and the submitters in `pending`.
    std::atomic<Phase> phase = Phase::Closed;
    const CommandRecorder* recorder = nullptr;
    std::vector<CommandSubmitter*> pending;
};

/// Checks the result of a query on submitted work. After a failure the work's state is unknown, so
/// the device is marked as lost.
void checkOrMarkLost(const Context& context, VkResult result, const char* operation);

/// The command buffers and fence of a Commands. Inside a host's frame it records a secondary
/// command buffer, which the host's primary executes, or its own primary if the host drops the
/// frame.
class CommandSubmitter {
public:
    explicit CommandSubmitter(const Context& context);
    ~CommandSubmitter();
    CommandSubmitter(const CommandSubmitter&) = delete;
    CommandSubmitter& operator=(const CommandSubmitter&) = delete;

    /// The buffer to record into. The previous submission must have finished.
    VkCommandBuffer begin(bool isReusable);

    void submit();
    bool resubmit();
    bool finished();
    void wait();

    /// Whether the last recording has been submitted.
    bool isSubmitted() const { return isSubmitted_; }

    // The frame calls the following, with its mutex locked.

    VkCommandBuffer secondary() const { return secondary_; }

    /// Submits the secondary command buffer in this object's own primary.
    void submitStandalone();

    /// After the host's submission: submits only the fence, which signals after all earlier work.
    void submitFence();

    /// Waits for the queue, and returns whether the host submitted the secondary command buffer.
    bool wasSubmittedByHost();

    /// vkQueueSubmit failed, and the frame is being closed.
    void markSubmitFailed() { hasSubmitFailed_ = true; }

private:
    /// Replaces the pool and its command buffers, none of which may be pending.
    void createPool(std::uint32_t family);

    VkCommandBuffer allocateBuffer(VkCommandBufferLevel level) const;
    void beginBuffer(VkCommandBuffer buffer, bool isReusable) const;
    void resetFence() const;
    bool pollFence() const;
    void waitForFence() const;
    void submitToFrame();
    bool isPendingInFrame() const;
    void ensureSubmitted();
    void markCompleted();

    /// Waits for the submission if it can still complete.
    void drain() noexcept;

    std::uint32_t& hasExecuted() const { return executedFlag_.mapped<std::uint32_t>().front(); }

    const Context& context_;
    HostFrame& frame_;
    UniqueHandle<VkCommandPool> pool_;
    std::uint32_t family_ = 0; ///< Of `pool_`.
    UniqueHandle<VkFence> fence_;
    VkCommandBuffer primary_ = VK_NULL_HANDLE;
    VkCommandBuffer secondary_ = VK_NULL_HANDLE;
    Buffer executedFlag_; ///< One word: 0 until the secondary command buffer has executed.

    bool isInFrame_ = false; ///< The recording is in the secondary buffer.
    bool isReusable_ = false;
    bool isSubmitted_ = false;
    bool isRunning_ = false;
    bool isPrimaryUsed_ = false; ///< Begun by submitStandalone since the last reset.
    bool hasSubmitFailed_ = false;
};

} // namespace wildfire::gpu
