#include "view.hpp"

#include <cstring>
#include <span>
#include <stdexcept>

namespace engine {
namespace {

constexpr std::uint32_t kVertexCode[] = {
#include "screen.vert.inc"
};
constexpr std::uint32_t kFragmentCode[] = {
#include "island.frag.inc"
};

constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_SRGB;

VkPipelineShaderStageCreateInfo makeStage(VkDevice device, Cleanup& cleanup,
                                          VkShaderStageFlagBits stage,
                                          std::span<const std::uint32_t> code) {
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size_bytes(),
                                           .pCode = code.data()};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = cleanup.make(device, vkCreateShaderModule, info, vkDestroyShaderModule),
            .pName = "main"};
}

} // namespace

View::View(Gpu& gpu, VkExtent2D size, const wildfire::VulkanVisualField& fire,
           const wildfire::VulkanVisualField& water)
    : gpu_(gpu), device_(gpu.handles().device), size_(size) {
    createPass();
    createTarget();
    bindFields({fire, water});
    createPipeline();
    cleanup_.add([this] { vkDeviceWaitIdle(device_); });
}

VkDeviceMemory View::allocate(const VkMemoryRequirements& requirements,
                              VkMemoryPropertyFlags requiredFlags) {
    VkPhysicalDeviceMemoryProperties memory = {};
    vkGetPhysicalDeviceMemoryProperties(gpu_.handles().physicalDevice, &memory);
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool isAllowed = (requirements.memoryTypeBits >> type & 1U) != 0;
        if (!isAllowed || (memory.memoryTypes[type].propertyFlags & requiredFlags) != requiredFlags)
            continue;
        const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           .allocationSize = requirements.size,
                                           .memoryTypeIndex = type};
        return cleanup_.make(device_, vkAllocateMemory, info, vkFreeMemory);
    }
    throw std::runtime_error("the device has no memory of the kind needed");
}

void View::createPass() {
    const VkAttachmentDescription colour = {.format = kFormat,
                                            .samples = VK_SAMPLE_COUNT_1_BIT,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                            .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference reference = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &reference};
    constexpr VkPipelineStageFlags kDrawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkPipelineStageFlags kCopying = VK_PIPELINE_STAGE_TRANSFER_BIT;
    constexpr VkAccessFlags kDrawn = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    const std::array<VkSubpassDependency, 2> dependencies = {{
        {VK_SUBPASS_EXTERNAL, 0, kDrawing | kCopying, kDrawing, kDrawn, kDrawn},
        {0, VK_SUBPASS_EXTERNAL, kDrawing, kCopying, kDrawn, VK_ACCESS_TRANSFER_READ_BIT},
    }};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1,
                                         .pAttachments = &colour,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = dependencies.size(),
                                         .pDependencies = dependencies.data()};
    pass_ = cleanup_.make(device_, vkCreateRenderPass, info, vkDestroyRenderPass);
}

void View::createTarget() {
    const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = kFormat,
                                     .extent = {size_.width, size_.height, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    target_ = cleanup_.make(device_, vkCreateImage, image, vkDestroyImage);
    VkMemoryRequirements requirements = {};
    vkGetImageMemoryRequirements(device_, target_, &requirements);
    VkDeviceMemory memory = allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device_, target_, memory, 0));

    const VkImageViewCreateInfo viewInfo = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = target_,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = kFormat,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkImageView view = cleanup_.make(device_, vkCreateImageView, viewInfo, vkDestroyImageView);
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = pass_,
                                          .attachmentCount = 1,
                                          .pAttachments = &view,
                                          .width = size_.width,
                                          .height = size_.height,
                                          .layers = 1};
    framebuffer_ = cleanup_.make(device_, vkCreateFramebuffer, info, vkDestroyFramebuffer);
}

/// A field's handles never change, so this is done once.
void View::bindFields(const std::array<wildfire::VulkanVisualField, 2>& fields) {
    constexpr VkDescriptorType kSampler = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    const std::array<VkDescriptorSetLayoutBinding, 2> bindings = {{
        {0, kSampler, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
        {1, kSampler, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
    }};
    const VkDescriptorSetLayoutCreateInfo setInfo = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindings.size(),
        .pBindings = bindings.data()};
    VkDescriptorSetLayout setLayout =
        cleanup_.make(device_, vkCreateDescriptorSetLayout, setInfo, vkDestroyDescriptorSetLayout);
    const VkPipelineLayoutCreateInfo layout = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &setLayout};
    layout_ = cleanup_.make(device_, vkCreatePipelineLayout, layout, vkDestroyPipelineLayout);

    const VkDescriptorPoolSize room = {kSampler, bindings.size()};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = 1,
                                             .pPoolSizes = &room};
    const VkDescriptorSetAllocateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool =
            cleanup_.make(device_, vkCreateDescriptorPool, pool, vkDestroyDescriptorPool),
        .descriptorSetCount = 1,
        .pSetLayouts = &setLayout};
    check(vkAllocateDescriptorSets(device_, &set, &fields_));

    for (std::uint32_t binding = 0; binding < fields.size(); ++binding) {
        const VkDescriptorImageInfo image = {fields[binding].sampler, fields[binding].view,
                                             VK_IMAGE_LAYOUT_GENERAL};
        const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = fields_,
                                            .dstBinding = binding,
                                            .descriptorCount = 1,
                                            .descriptorType = kSampler,
                                            .pImageInfo = &image};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
}

void View::createPipeline() {
    const std::array stages = {
        makeStage(device_, cleanup_, VK_SHADER_STAGE_VERTEX_BIT, kVertexCode),
        makeStage(device_, cleanup_, VK_SHADER_STAGE_FRAGMENT_BIT, kFragmentCode)};
    const VkPipelineVertexInputStateCreateInfo noVertices = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo triangles = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport = {.width = static_cast<float>(size_.width),
                                 .height = static_cast<float>(size_.height),
                                 .maxDepth = 1};
    const VkRect2D scissor = {.extent = size_};
    const VkPipelineViewportStateCreateInfo wholeTarget = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &viewport,
        .scissorCount = 1,
        .pScissors = &scissor};
    const VkPipelineRasterizationStateCreateInfo filled = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo oneSample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState everyChannel = {.colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo opaque = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &everyChannel};
    const VkGraphicsPipelineCreateInfo info = {.sType =
                                                   VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = stages.size(),
                                               .pStages = stages.data(),
                                               .pVertexInputState = &noVertices,
                                               .pInputAssemblyState = &triangles,
                                               .pViewportState = &wholeTarget,
                                               .pRasterizationState = &filled,
                                               .pMultisampleState = &oneSample,
                                               .pColorBlendState = &opaque,
                                               .layout = layout_,
                                               .renderPass = pass_};
    check(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
    cleanup_.add([this] { vkDestroyPipeline(device_, pipeline_, nullptr); });
}

void View::draw(VkCommandBuffer commands) const {
    const VkRenderPassBeginInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass_,
                                        .framebuffer = framebuffer_,
                                        .renderArea = {.extent = size_}};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &fields_, 0,
                            nullptr);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
}

std::vector<Colour> View::screenshot() {
    std::vector<Colour> pixels(std::size_t{size_.width} * size_.height);
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = pixels.size() * sizeof(Colour),
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = cleanup_.make(device_, vkCreateBuffer, info, vkDestroyBuffer);
    VkMemoryRequirements requirements = {};
    vkGetBufferMemoryRequirements(device_, buffer, &requirements);
    VkDeviceMemory memory = allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device_, buffer, memory, 0));

    VkCommandBuffer commands = gpu_.beginFrame();
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {size_.width, size_.height, 1}};
    vkCmdCopyImageToBuffer(commands, target_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1,
                           &whole);
    const VkMemoryBarrier copied = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &copied, 0, nullptr, 0, nullptr);
    gpu_.submitFrame();
    gpu_.waitUntilIdle();

    void* mapped = nullptr;
    check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    std::memcpy(pixels.data(), mapped, info.size);
    return pixels;
}

} // namespace engine
