// For hosts that want Wildfire's work in their own command buffers. Link any solver.
//
//     recorder.begin();
//     fire.submit();
//     field.request(fire);
//     recorder.record(commands);
//     // ... draw, end the buffer, vkQueueSubmit ...
//     recorder.submitted();
#pragma once

#include <wildfire/vulkan_interop.hpp>

namespace wildfire {

/// Records ticks and field updates into a host's command buffer, one frame at a time, with the same
/// results as direct submission. It collects the work of everything on its Device, from any thread;
/// for solvers that must run outside the frame, borrow the same handles a second time.
///
/// A call out of order throws InvalidState, and changes nothing.
class CommandRecorder {
public:
    explicit CommandRecorder(const Device& device);

    /// Ends an open frame. If that was recorded, it waits for the queue to learn whether the buffer
    /// was submitted; one that was not is dropped.
    ~CommandRecorder();

    CommandRecorder(const CommandRecorder&) = delete;
    CommandRecorder& operator=(const CommandRecorder&) = delete;

    /// Opens a frame: the device's work is collected instead of submitted. A call that must wait
    /// for collected work, such as FireSim::tick, first submits all of it directly. A Renderer
    /// cannot draw until the frame ends.
    void begin();

    /// Records the collected work into `commands`, a primary command buffer of the device's queue
    /// family, outside a render pass, followed by a barrier that makes the fields visible to the
    /// `readers` stages. Rebind your pipelines and descriptor sets afterwards. Submit `commands`
    /// once, to the device's queue.
    ///
    /// Until the frame ends, changes can still be queued and ticks polled, but a call that would
    /// start work or wait for this frame's throws InvalidState, and no solver or field in the frame
    /// may be destroyed.
    void record(VkCommandBuffer commands,
                VkPipelineStageFlags readers = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);

    /// Ends the frame, once vkQueueSubmit has returned. It never waits.
    void submitted();

    /// Ends a frame, recorded or not, whose buffer will never be submitted. Wildfire submits the
    /// work itself, so no tick is lost. The buffer may then only be reset, begun again or freed.
    void dropped();

private:
    Device device_;
};

} // namespace wildfire
