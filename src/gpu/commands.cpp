#include "gpu/commands.hpp"

#include "base/checks.hpp"
#include "gpu/command_submitter.hpp"
#include "gpu/context.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace wildfire::gpu {
namespace {

constexpr VkPipelineStageFlags kKernelStage = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags kWorkStages =
    VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | kKernelStage | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags kReads =
    VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

} // namespace

Commands::Commands(Context& context)
    : context_(context),
      vk_(context.vk()),
      sets_(context),
      submitter_(std::make_unique<CommandSubmitter>(context)) {}

Commands::~Commands() = default;

void Commands::begin(Recording recording) {
    wait();
    buffer_ = submitter_->begin(recording == Recording::Reusable);
    sets_.recycle();
    isTimed_ = false;
    barrier();
}

void Commands::bind(const Kernel& kernel, std::span<const BufferRange> buffers,
                    std::span<const Texture* const> sampled, std::span<const Texture* const> stored,
                    std::span<const VkBufferView> texelViews) {
    VkDescriptorSet set = getDescriptorSet(kernel.layout(), {buffers, sampled, stored, texelViews});
    vk_.vkCmdBindDescriptorSets(buffer_, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.layout().handle(),
                                0, 1, &set, 0, nullptr);
}

void Commands::pushBytes(const Kernel& kernel, std::span<const std::byte> bytes) {
    vk_.vkCmdPushConstants(buffer_, kernel.layout().handle(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           static_cast<std::uint32_t>(bytes.size()), bytes.data());
}

void Commands::dispatch(const Kernel& kernel, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    const auto& maxCounts = context_.limits().maxComputeWorkGroupCount;
    if (x > maxCounts[0] || y > maxCounts[1] || z > maxCounts[2])
        fail(ErrorCode::LimitExceeded,
             "the {} kernel needs {}x{}x{} groups, and {} runs at most {}x{}x{} "
             "(maxComputeWorkGroupCount)",
             kernel.name(), x, y, z, context_.info().name, maxCounts[0], maxCounts[1],
             maxCounts[2]);
    vk_.vkCmdBindPipeline(buffer_, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline());
    vk_.vkCmdDispatch(buffer_, x, y, z);
}

void Commands::dispatchIndirect(const Kernel& kernel, const Buffer& counts, std::uint64_t offset) {
    vk_.vkCmdBindPipeline(buffer_, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline());
    vk_.vkCmdDispatchIndirect(buffer_, counts.handle(), offset);
}

void Commands::fill(const BufferRange& range, std::uint32_t word) {
    vk_.vkCmdFillBuffer(buffer_, range.buffer, range.offset, range.range, word);
}

void Commands::copy(const Buffer& from, const Buffer& to, std::span<const VkBufferCopy> regions) {
    // The validation layer's cost is quadratic in the region count of one command.
    constexpr std::size_t kMaxRegions = 64;
    for (std::size_t first = 0; first < regions.size(); first += kMaxRegions) {
        const std::size_t count = std::min(regions.size() - first, kMaxRegions);
        vk_.vkCmdCopyBuffer(buffer_, from.handle(), to.handle(), static_cast<std::uint32_t>(count),
                            &regions[first]);
    }
}

void Commands::copy(const Buffer& from, const Buffer& to) {
    const VkBufferCopy region = {.size = std::min(from.size(), to.size())};
    copy(from, to, {&region, 1});
}

void Commands::clear(const Texture& texture) {
    const VkImageMemoryBarrier discard = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = kWrites,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = texture.handle(),
                                          .subresourceRange = kFullSubresourceRange};
    vk_.vkCmdPipelineBarrier(buffer_, kWorkStages, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                             nullptr, 1, &discard);
    const VkClearColorValue zero = {};
    vk_.vkCmdClearColorImage(buffer_, texture.handle(), VK_IMAGE_LAYOUT_GENERAL, &zero, 1,
                             &kFullSubresourceRange);
}

void Commands::barrier() {
    recordMemoryBarrier(vk_, buffer_, {kWorkStages, kWrites}, {kWorkStages, kReads | kWrites});
}

void Commands::kernelBarrier() {
    recordMemoryBarrier(vk_, buffer_, {kKernelStage, VK_ACCESS_SHADER_WRITE_BIT},
                        {kKernelStage, VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT});
}

void Commands::waitForReaders() {
    vk_.vkCmdPipelineBarrier(buffer_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, kKernelStage, 0, 0,
                             nullptr, 0, nullptr, 0, nullptr);
}

void Commands::startTimer() {
    if (context_.timestampBits() == 0)
        return;
    if (timestamps_.get() == VK_NULL_HANDLE) {
        const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                            .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                            .queryCount = 2};
        timestamps_ = context_.createObject(vk_.vkCreateQueryPool, info, vk_.vkDestroyQueryPool,
                                            "creating a query pool");
    }
    vk_.vkCmdResetQueryPool(buffer_, timestamps_.get(), 0, 2);
    vk_.vkCmdWriteTimestamp(buffer_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 0);
}

void Commands::stopTimer() {
    if (context_.timestampBits() == 0)
        return;
    vk_.vkCmdWriteTimestamp(buffer_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 1);
    isTimed_ = true;
}

void Commands::submit() {
    submitter_->submit();
    createdObjectCount_ = context_.createdObjectCount();
}

bool Commands::resubmit() {
    wait();
    return createdObjectCount_ == context_.createdObjectCount() && submitter_->resubmit();
}

bool Commands::finished() {
    return submitter_->finished();
}

void Commands::wait() {
    submitter_->wait();
}

std::optional<double> Commands::gpuMicroseconds() const {
    if (!isTimed_ || !submitter_->isSubmitted())
        return std::nullopt;
    std::array<std::uint64_t, 2> timestamps = {};
    checkOrMarkLost(context_,
                    vk_.vkGetQueryPoolResults(context_.device(), timestamps_.get(), 0, 2,
                                              sizeof(timestamps), timestamps.data(),
                                              sizeof(timestamps[0]),
                                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "reading timestamps");
    // The counter wraps at its number of valid bits.
    const std::uint64_t valid =
        std::numeric_limits<std::uint64_t>::max() >> (64 - context_.timestampBits());
    const auto elapsed = static_cast<double>((timestamps[1] - timestamps[0]) & valid);
    return elapsed * context_.limits().timestampPeriod / 1000;
}

} // namespace wildfire::gpu
