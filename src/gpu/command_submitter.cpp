#include "gpu/command_submitter.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

namespace wildfire::gpu {
namespace {

constexpr const char* kRecordingCommands = "recording commands";
constexpr const char* kStartWork = "start work on the device";
constexpr std::uint64_t kNoTimeout = std::numeric_limits<std::uint64_t>::max();

/// vkWaitForFences can fail with out-of-memory while the work still uses its buffers, so retry.
constexpr int kMaxDrainAttempts = 8;

/// Waking from a blocking wait takes about as long as a small tick, so poll the fence first.
constexpr std::chrono::microseconds kPollingTime(300);

} // namespace

void checkOrMarkLost(const Context& context, VkResult result, const char* operation) {
    try {
        context.check(result, operation);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::DeviceLost)
            context.abandon(error.what());
        throw;
    }
}

CommandSubmitter::CommandSubmitter(const Context& context)
    : context_(context), frame_(context.hostFrame()) {
    const DeviceFunctions& vk = context.vk();
    createPool(context.getActiveFamily());
    const VkFenceCreateInfo fenceInfo = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    fence_ =
        context.createObject(vk.vkCreateFence, fenceInfo, vk.vkDestroyFence, kRecordingCommands);
}

void CommandSubmitter::createPool(std::uint32_t family) {
    const DeviceFunctions& vk = context_.vk();
    const VkCommandPoolCreateInfo poolInfo = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                              .queueFamilyIndex = family};
    pool_ = context_.createObject(vk.vkCreateCommandPool, poolInfo, vk.vkDestroyCommandPool,
                                  kRecordingCommands);
    secondary_ = VK_NULL_HANDLE;
    primary_ = allocateBuffer(VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    family_ = family;
}

CommandSubmitter::~CommandSubmitter() {
    drain();
}

void CommandSubmitter::drain() noexcept {
    if (!std::exchange(isRunning_, false))
        return;
    try {
        ensureSubmitted();
    } catch (const std::exception&) {
        const std::scoped_lock lock(frame_.mutex);
        std::erase(frame_.pending, this);
        return; // The fence will never be signalled.
    }
    for (int attempt = 0; attempt < kMaxDrainAttempts; ++attempt) {
        const VkResult result = context_.vk().vkWaitForFences(
            context_.device(), 1, fence_.address(), VK_TRUE, kNoTimeout);
        if (result == VK_SUCCESS || result == VK_ERROR_DEVICE_LOST)
            return;
    }
}

VkCommandBuffer CommandSubmitter::allocateBuffer(VkCommandBufferLevel level) const {
    const VkCommandBufferAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = pool_.get(),
                                              .level = level,
                                              .commandBufferCount = 1};
    VkCommandBuffer buffer = VK_NULL_HANDLE;
    context_.check(context_.vk().vkAllocateCommandBuffers(context_.device(), &info, &buffer),
                   kRecordingCommands);
    return buffer;
}

void CommandSubmitter::beginBuffer(VkCommandBuffer buffer, bool isReusable) const {
    // Ignored for a primary command buffer.
    const VkCommandBufferInheritanceInfo inheritance = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = isReusable ? 0U : VkFlags{VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT},
        .pInheritanceInfo = &inheritance};
    context_.check(context_.vk().vkBeginCommandBuffer(buffer, &info), kRecordingCommands);
}

void CommandSubmitter::resetFence() const {
    context_.check(context_.vk().vkResetFences(context_.device(), 1, fence_.address()),
                   kRecordingCommands);
}

bool CommandSubmitter::pollFence() const {
    const VkResult status = context_.vk().vkGetFenceStatus(context_.device(), fence_.get());
    checkOrMarkLost(context_, status, "polling for work to finish");
    return status == VK_SUCCESS;
}

void CommandSubmitter::waitForFence() const {
    // Do not poll on a software driver, which needs the CPU for the work.
    if (context_.info().kind != DeviceKind::Cpu) {
        const auto end = std::chrono::steady_clock::now() + kPollingTime;
        while (std::chrono::steady_clock::now() < end) {
            if (pollFence())
                return;
        }
    }
    checkOrMarkLost(
        context_,
        context_.vk().vkWaitForFences(context_.device(), 1, fence_.address(), VK_TRUE, kNoTimeout),
        "waiting for work to finish");
}

VkCommandBuffer CommandSubmitter::begin(bool isReusable) {
    frame_.requireNotRecorded(kStartWork);
    isSubmitted_ = false;
    // In this order, since a frame opens only after Context::useMainQueue().
    isInFrame_ = frame_.phase != HostFrame::Phase::Closed;
    if (const std::uint32_t family = context_.getActiveFamily(); family != family_)
        createPool(family);
    context_.check(context_.vk().vkResetCommandPool(context_.device(), pool_.get(), 0),
                   kRecordingCommands);
    isPrimaryUsed_ = false;
    isReusable_ = isReusable && !isInFrame_;
    if (isInFrame_ && secondary_ == VK_NULL_HANDLE) {
        executedFlag_ = Buffer(context_, sizeof(std::uint32_t), Memory::Coherent);
        secondary_ = allocateBuffer(VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    }
    VkCommandBuffer buffer = isInFrame_ ? secondary_ : primary_;
    beginBuffer(buffer, isReusable_);
    return buffer;
}

void CommandSubmitter::submit() {
    frame_.requireNotRecorded(kStartWork);
    VkCommandBuffer buffer = isInFrame_ ? secondary_ : primary_;
    if (isInFrame_)
        context_.vk().vkCmdFillBuffer(buffer, executedFlag_.handle(), 0, VK_WHOLE_SIZE, 1);
    recordMemoryBarrier(context_.vk(), buffer, kWriteScope,
                        {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT});
    context_.check(context_.vk().vkEndCommandBuffer(buffer), kRecordingCommands);
    resetFence();
    if (isInFrame_)
        submitToFrame();
    else
        context_.submit(primary_, fence_.get(), family_);
    isSubmitted_ = true;
    isRunning_ = true;
}

void CommandSubmitter::submitToFrame() {
    const std::scoped_lock lock(frame_.mutex);
    frame_.requireNotRecorded(kStartWork);
    hasExecuted() = 0;
    if (frame_.phase == HostFrame::Phase::Closed)
        submitStandalone(); // Another thread has ended the frame meanwhile.
    else
        frame_.pending.push_back(this);
}

bool CommandSubmitter::resubmit() {
    if (!isReusable_ || !isSubmitted_ || frame_.phase != HostFrame::Phase::Closed ||
        family_ != context_.getActiveFamily())
        return false;
    isSubmitted_ = false;
    resetFence();
    context_.submit(primary_, fence_.get(), family_);
    isSubmitted_ = true;
    isRunning_ = true;
    return true;
}

void CommandSubmitter::submitStandalone() {
    // Retry after a failure. Resetting the pool would also reset the secondary command buffer.
    if (isPrimaryUsed_)
        primary_ = allocateBuffer(VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    isPrimaryUsed_ = true;
    beginBuffer(primary_, false);
    context_.vk().vkCmdExecuteCommands(primary_, 1, &secondary_);
    context_.check(context_.vk().vkEndCommandBuffer(primary_), kRecordingCommands);
    context_.submit(primary_, fence_.get(), family_);
}

void CommandSubmitter::submitFence() {
    context_.submit(VK_NULL_HANDLE, fence_.get(), family_);
}

bool CommandSubmitter::wasSubmittedByHost() {
    submitFence();
    waitForFence();
    resetFence();
    return hasExecuted() != 0;
}

/// Whether the work is pending in an open frame, in which case the fence must not be used. The
/// caller holds the frame's mutex.
bool CommandSubmitter::isPendingInFrame() const {
    if (hasSubmitFailed_)
        fail(ErrorCode::DeviceFailure,
             "vkQueueSubmit failed for a CommandRecorder's last frame; create new solvers");
    return std::ranges::find(frame_.pending, this) != frame_.pending.end();
}

/// Makes sure that the fence will be signalled. Throws InvalidState if only the host can do that.
void CommandSubmitter::ensureSubmitted() {
    if (!isInFrame_)
        return;
    const std::scoped_lock lock(frame_.mutex);
    if (!isPendingInFrame())
        return;
    frame_.requireNotRecorded("wait for the device");
    frame_.flushPending(&CommandSubmitter::submitStandalone);
}

void CommandSubmitter::markCompleted() {
    if (isInFrame_ && hasExecuted() == 0)
        fail(ErrorCode::InvalidState,
             "a recorded command buffer has not run; call submitted() only after vkQueueSubmit "
             "to the device's queue, and dropped() for a buffer that is not submitted");
    context_.countCompletion();
    isRunning_ = false;
}

bool CommandSubmitter::finished() {
    context_.requireAlive();
    if (!isRunning_)
        return true;
    if (isInFrame_) {
        const std::scoped_lock lock(frame_.mutex);
        if (isPendingInFrame())
            return false;
    }
    if (pollFence())
        markCompleted();
    return !isRunning_;
}

void CommandSubmitter::wait() {
    try {
        context_.requireAlive();
        if (!isRunning_)
            return;
        ensureSubmitted();
        waitForFence();
        markCompleted();
    } catch (const Error& error) {
        // A device that is only marked as lost still executes, and the caller may now free its
        // buffers.
        if (error.code() == ErrorCode::DeviceLost)
            drain();
        throw;
    }
}

} // namespace wildfire::gpu
