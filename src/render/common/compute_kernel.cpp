#include "render/common/compute_kernel.hpp"

#include "render/common/frame.h"

#include <algorithm>

namespace wildfire::render {
namespace {

constexpr std::uint64_t kWordBytes = sizeof(std::uint32_t);

std::uint32_t getGroupCount(std::uint32_t texels) {
    return (texels + kGroupSide - 1) / kGroupSide;
}

} // namespace

void ComputeKernel::bind(gpu::Commands& commands, const Bindings& bindings) {
    if (!kernel_) {
        kernel_ = context_.kernel(
            {.name = code_.name,
             .words = code_.words,
             .bufferCount = static_cast<std::uint32_t>(bindings.buffers.size()),
             .sampledCount = static_cast<std::uint32_t>(bindings.sampled.size()),
             .storedCount = static_cast<std::uint32_t>(bindings.stored.size()),
             .texelViewCount = static_cast<std::uint32_t>(bindings.texelViews.size())});
    }
    commands.bind(*kernel_, bindings.buffers, bindings.sampled, bindings.stored,
                  bindings.texelViews);
}

void ComputeKernel::dispatch(gpu::Commands& commands, VkExtent3D texels) const {
    commands.dispatch(*kernel_, getGroupCount(texels.width), getGroupCount(texels.height),
                      texels.depth);
}

void ComputeKernel::dispatch(gpu::Commands& commands, const gpu::Buffer& list) const {
    commands.dispatchIndirect(*kernel_, list, 0);
}

gpu::Buffer makeWordBuffer(const gpu::Context& context, std::uint64_t wordCount,
                           std::string_view description) {
    gpu::requireBindable(context, wordCount * kWordBytes, description);
    return {context, wordCount * kWordBytes, gpu::Memory::Device};
}

gpu::Buffer makeWorkList(const gpu::Context& context, std::uint64_t capacity,
                         std::string_view description) {
    return makeWordBuffer(context, kListHeaderWords + capacity, description);
}

void clearWorkList(gpu::Commands& commands, const gpu::Buffer& list) {
    commands.fill(list.range(0, kListHeaderWords * kWordBytes), 0);
}

void clearTexturesAndWait(gpu::Context& context, const std::vector<const gpu::Texture*>& textures) {
    gpu::Commands commands(context);
    commands.begin();
    for (const gpu::Texture* texture : textures)
        commands.clear(*texture);
    commands.submitAndWait();
}

void UploadBuffer::upload(const gpu::Context& context, gpu::Commands& commands,
                          std::span<const std::byte> bytes, std::string_view description) {
    // A binding cannot be empty.
    constexpr std::uint64_t kMinBytes = 256;
    const std::uint64_t needed = std::max<std::uint64_t>(bytes.size(), kMinBytes);
    if (deviceBuffer_.size() < needed) {
        staging_ = gpu::Buffer(context, needed, gpu::Memory::Upload);
        deviceBuffer_ = makeWordBuffer(context, needed / kWordBytes, description);
    }
    if (bytes.empty())
        return;
    std::ranges::copy(bytes, staging_.mapped<std::byte>().begin());
    const VkBufferCopy region = {.size = bytes.size()};
    commands.copy(staging_, deviceBuffer_, {&region, 1});
}

} // namespace wildfire::render
