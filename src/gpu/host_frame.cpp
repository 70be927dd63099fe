#include "gpu/host_frame.hpp"

#include "base/checks.hpp"
#include "base/device_impl.hpp"
#include "gpu/command_submitter.hpp"
#include "gpu/context.hpp"

#include <wildfire/vulkan_recorder.hpp>

#include <mutex>

namespace wildfire::gpu {

void HostFrame::requireNotRecorded(const char* action) const {
    if (phase == Phase::Recorded)
        fail(ErrorCode::InvalidState,
             "cannot {} while ticks are recorded in a command buffer that is not submitted; "
             "call submitted() or dropped() on the CommandRecorder first",
             action);
}

void HostFrame::flushPending(void (CommandSubmitter::*submit)()) {
    while (!pending.empty()) {
        (pending.front()->*submit)();
        pending.erase(pending.begin());
    }
}

bool acceptsWork(const Context& context) {
    return context.hostFrame().phase != HostFrame::Phase::Recorded;
}

bool acceptsBackgroundWork(const Context& context) {
    return context.hostFrame().phase == HostFrame::Phase::Closed;
}

void requireAcceptsWork(const Context& context) {
    context.hostFrame().requireNotRecorded("start work on the device");
}

void requireNoHostFrame(const Context& context) {
    if (context.hostFrame().phase != HostFrame::Phase::Closed)
        fail(ErrorCode::InvalidState, "cannot draw a picture while a CommandRecorder has a frame "
                                      "open; call its submitted() or dropped() first");
}

} // namespace wildfire::gpu

namespace wildfire {
namespace {

using FramePhase = gpu::HostFrame::Phase;

void requireOwnFrame(const gpu::HostFrame& frame, const CommandRecorder* recorder,
                     const char* call) {
    if (frame.recorder != recorder)
        fail(ErrorCode::InvalidState, "{}() was called with no frame open; begin() one", call);
}

void closeFrame(gpu::HostFrame& frame) {
    frame.pending.clear();
    frame.recorder = nullptr;
    frame.phase = FramePhase::Closed;
}

} // namespace

CommandRecorder::CommandRecorder(const Device& device) : device_(device) {}

CommandRecorder::~CommandRecorder() {
    const std::shared_ptr<gpu::Context> context = findGpuContext(device_);
    if (!context)
        return;
    gpu::HostFrame& frame = context->hostFrame();
    const std::scoped_lock lock(frame.mutex);
    if (frame.recorder != this)
        return;
    try {
        const bool hasExecuted = frame.phase == FramePhase::Recorded && !frame.pending.empty() &&
                                 frame.pending.front()->wasSubmittedByHost();
        frame.flushPending(hasExecuted ? &gpu::CommandSubmitter::submitFence
                                       : &gpu::CommandSubmitter::submitStandalone);
    } catch (const std::exception&) {
        for (gpu::CommandSubmitter* submitter : frame.pending)
            submitter->markSubmitFailed();
    }
    closeFrame(frame);
}

void CommandRecorder::begin() {
    gpu::getContext(device_)->requireAlive();
    gpu::getContext(device_)->useMainQueue();
    gpu::HostFrame& frame = gpu::getContext(device_)->hostFrame();
    const std::scoped_lock lock(frame.mutex);
    if (frame.phase != FramePhase::Closed)
        fail(ErrorCode::InvalidState, "begin() was called while the device has a frame open; end "
                                      "that with submitted() or dropped() first");
    frame.recorder = this;
    frame.phase = FramePhase::Collecting;
}

void CommandRecorder::record(VkCommandBuffer commands, VkPipelineStageFlags readers) {
    if (commands == VK_NULL_HANDLE)
        fail(ErrorCode::InvalidArgument, "record(): the command buffer is null");
    if (readers == 0)
        fail(ErrorCode::InvalidArgument,
             "record(): readers is 0, expected at least one pipeline stage");
    gpu::HostFrame& frame = gpu::getContext(device_)->hostFrame();
    const std::scoped_lock lock(frame.mutex);
    requireOwnFrame(frame, this, "record");
    if (frame.phase == FramePhase::Recorded)
        fail(ErrorCode::InvalidState, "record() was called twice in one frame");
    const gpu::DeviceFunctions& vk = gpu::getContext(device_)->vk();
    for (const gpu::CommandSubmitter* submitter : frame.pending) {
        VkCommandBuffer secondary = submitter->secondary();
        vk.vkCmdExecuteCommands(commands, 1, &secondary);
    }
    gpu::recordMemoryBarrier(vk, commands, gpu::kWriteScope, {readers, VK_ACCESS_MEMORY_READ_BIT});
    frame.phase = FramePhase::Recorded;
}

void CommandRecorder::submitted() {
    gpu::HostFrame& frame = gpu::getContext(device_)->hostFrame();
    const std::scoped_lock lock(frame.mutex);
    requireOwnFrame(frame, this, "submitted");
    if (frame.phase != FramePhase::Recorded)
        fail(ErrorCode::InvalidState, "submitted() was called before record()");
    frame.flushPending(&gpu::CommandSubmitter::submitFence);
    closeFrame(frame);
}

void CommandRecorder::dropped() {
    gpu::HostFrame& frame = gpu::getContext(device_)->hostFrame();
    const std::scoped_lock lock(frame.mutex);
    requireOwnFrame(frame, this, "dropped");
    frame.flushPending(&gpu::CommandSubmitter::submitStandalone);
    closeFrame(frame);
}

} // namespace wildfire
