// Compute kernels, buffers and work lists for the render passes.
#pragma once

#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "gpu/shader_code.hpp"

#include <vector>

namespace wildfire::render {

/// What a kernel reads and writes, each kind in the order of its bindings.
struct Bindings {
    std::vector<gpu::BufferRange> buffers = {};
    std::vector<const gpu::Texture*> sampled = {};
    std::vector<const gpu::Texture*> stored = {};
    std::vector<VkBufferView> texelViews = {};
};

/// A compute kernel whose pipeline is created on first use, so that unused kernels cost nothing.
class ComputeKernel {
public:
    ComputeKernel(gpu::Context& context, gpu::ShaderCode code) : context_(context), code_(code) {}

    /// Dispatches. The binding counts must be the same in every call.
    template <typename Constants, typename Extent>
    void start(gpu::Commands& commands, const Bindings& bindings, const Constants& constants,
               const Extent& extent) {
        bind(commands, bindings);
        commands.push(*kernel_, constants);
        dispatch(commands, extent);
    }

    /// The same, followed by a barrier.
    template <typename Constants, typename Extent>
    void run(gpu::Commands& commands, const Bindings& bindings, const Constants& constants,
             const Extent& extent) {
        start(commands, bindings, constants, extent);
        commands.barrier();
    }

private:
    void bind(gpu::Commands& commands, const Bindings& bindings);

    /// The extent is either a texel count, dispatched in groups of 8x8x1, or a work list.
    void dispatch(gpu::Commands& commands, VkExtent3D texels) const;
    void dispatch(gpu::Commands& commands, const gpu::Buffer& list) const;

    gpu::Context& context_;
    gpu::ShaderCode code_;
    std::shared_ptr<const gpu::Kernel> kernel_;
};

/// Creates a storage buffer. Throws LimitExceeded, naming `description`, if it is too large.
gpu::Buffer makeWordBuffer(const gpu::Context& context, std::uint64_t wordCount,
                           std::string_view description);

/// Creates a buffer in the layout of work_list.glsl.
gpu::Buffer makeWorkList(const gpu::Context& context, std::uint64_t capacity,
                         std::string_view description);
void clearWorkList(gpu::Commands& commands, const gpu::Buffer& list);

/// Clears new textures, which also sets their layout, and waits for the device.
void clearTexturesAndWait(gpu::Context& context, const std::vector<const gpu::Texture*>& textures);

/// A device buffer that the host rewrites each frame. It grows as needed.
class UploadBuffer {
public:
    /// The previous frame must have finished.
    void upload(const gpu::Context& context, gpu::Commands& commands,
                std::span<const std::byte> bytes, std::string_view description);

    gpu::BufferRange range() const { return deviceBuffer_.whole(); }

private:
    gpu::Buffer staging_;
    gpu::Buffer deviceBuffer_;
};

} // namespace wildfire::render
