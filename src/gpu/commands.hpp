#pragma once

#include "gpu/descriptors.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace wildfire::gpu {

class CommandSubmitter;

enum class Recording {
    Once,
    Reusable, ///< For Commands::resubmit.
};

/// A command buffer with one submission in flight at a time: record, submit, wait, record again.
/// Resources must outlive the submission; the destructor waits, so declare this after them.
class Commands {
public:
    explicit Commands(Context& context);
    ~Commands();
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;

    /// Waits for the previous submission and starts a new recording, which executes after all
    /// earlier submissions.
    void begin(Recording recording = Recording::Once);

    /// The buffers stay bound for any later kernel with as many bindings.
    void bind(const Kernel& kernel, std::span<const BufferRange> buffers,
              std::span<const Texture* const> sampled = {},
              std::span<const Texture* const> stored = {},
              std::span<const VkBufferView> texelViews = {});

    /// A descriptor set for this recording, which the caller binds.
    VkDescriptorSet getDescriptorSet(const Layout& layout, const Resources& resources) {
        return sets_.find(layout, resources);
    }

    template <typename Constants>
    void push(const Kernel& kernel, const Constants& constants) {
        static_assert(sizeof(Constants) <= kPushConstantBytes);
        pushBytes(kernel, std::as_bytes(std::span(&constants, 1)));
    }

    /// Throws LimitExceeded if the device cannot run that many groups; all can run 65,535 a side.
    void dispatch(const Kernel& kernel, std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1);

    /// Reads the three group counts from a buffer when it runs.
    void dispatchIndirect(const Kernel& kernel, const Buffer& counts, std::uint64_t offset);

    void fill(const BufferRange& range, std::uint32_t word);
    void copy(const Buffer& from, const Buffer& to, std::span<const VkBufferCopy> regions);
    void copy(const Buffer& from, const Buffer& to);

    /// Sets every channel to zero.
    void clear(const Texture& texture);

    /// Later commands see what earlier ones wrote.
    void barrier();

    /// Later kernels see what earlier kernels wrote. It costs less than barrier(), which also
    /// orders copies and the counts of indirect dispatches.
    void kernelBarrier();

    /// Later kernels start after everything earlier on the queue, such as a host's reads of a
    /// field.
    void waitForReaders();

    /// gpuMicroseconds() measures the commands between these two calls.
    void startTimer();
    void stopTimer();

    /// Once the submission has finished, the host sees what it wrote.
    void submit();

    /// Waits for the previous submission, and submits its Reusable recording again. Returns false
    /// if the caller must record again: there is no such recording, a host's frame is open, or a
    /// Vulkan object has been created since, which may have replaced one that the recording uses.
    [[nodiscard]] bool resubmit();

    /// Never blocks. True also if nothing was submitted.
    bool finished();
    void wait();

    void submitAndWait() {
        submit();
        wait();
    }

    /// The GPU time of the finished submission. Empty if it was not timed, or the queue has no
    /// timestamps.
    std::optional<double> gpuMicroseconds() const;

    VkCommandBuffer handle() const { return buffer_; }

private:
    void pushBytes(const Kernel& kernel, std::span<const std::byte> bytes);

    Context& context_;
    const DeviceFunctions& vk_;
    DescriptorSets sets_;
    UniqueHandle<VkQueryPool> timestamps_;
    std::unique_ptr<CommandSubmitter> submitter_; ///< Declared last: its destructor waits.
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    std::uint64_t createdObjectCount_ = 0; ///< The context's value at submit().
    bool isTimed_ = false;
};

} // namespace wildfire::gpu
