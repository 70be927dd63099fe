#include "gpu.hpp"

#include <cstdint>
#include <stdexcept>

namespace engine {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL keepMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                           VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                           const VkDebugUtilsMessengerCallbackDataEXT* data,
                                           void* messages) {
    static_cast<std::vector<std::string>*>(messages)->emplace_back(data->pMessage);
    return VK_FALSE;
}

template <typename Function>
Function instanceFunction(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

} // namespace

void check(VkResult result) {
    if (result < VK_SUCCESS)
        throw std::runtime_error("a Vulkan call failed with VkResult " + std::to_string(result));
}

Cleanup::~Cleanup() {
    for (; !steps_.empty(); steps_.pop_back())
        steps_.back()();
}

Gpu::Gpu(bool validation) {
    createInstance(validation);
    choosePhysicalDevice();
    createDevice();
    for (Frame& frame : frames_)
        frame = createFrame();
    cleanup_.add([this] { vkDeviceWaitIdle(handles_.device); });
}

void Gpu::createInstance(bool validation) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                   VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &synchronisation};
    if (validation) {
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        info.enabledExtensionCount = extensions.size();
        info.ppEnabledExtensionNames = extensions.data();
    }
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, nullptr, &instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        throw std::runtime_error("the Vulkan validation layer is not installed");
    check(result);
    handles_.instance = instance;
    cleanup_.add([instance] { vkDestroyInstance(instance, nullptr); });
    if (!validation)
        return;

    const VkDebugUtilsMessengerCreateInfoEXT listening = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = keepMessage,
        .pUserData = &messages_};
    const auto create = instanceFunction<PFN_vkCreateDebugUtilsMessengerEXT>(
        instance, "vkCreateDebugUtilsMessengerEXT");
    const auto destroy = instanceFunction<PFN_vkDestroyDebugUtilsMessengerEXT>(
        instance, "vkDestroyDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(create(instance, &listening, nullptr, &messenger));
    cleanup_.add([=] { destroy(instance, messenger, nullptr); });
}

/// Any that can draw and compute on one queue, and a software one only if there is no other.
void Gpu::choosePhysicalDevice() {
    std::uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(handles_.instance, &count, nullptr));
    std::vector<VkPhysicalDevice> devices(count);
    check(vkEnumeratePhysicalDevices(handles_.instance, &count, devices.data()));
    for (VkPhysicalDevice device : devices) {
        VkPhysicalDeviceProperties properties = {};
        vkGetPhysicalDeviceProperties(device, &properties);
        vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
        for (std::uint32_t family = 0; family < count; ++family) {
            constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
            if ((families[family].queueFlags & kNeeded) != kNeeded)
                continue;
            handles_.physicalDevice = device;
            handles_.queueFamily = family;
            if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
                return;
        }
    }
    if (handles_.physicalDevice == VK_NULL_HANDLE)
        throw std::runtime_error("no Vulkan device can both draw and compute");
}

void Gpu::createDevice() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = handles_.queueFamily,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue};
    check(vkCreateDevice(handles_.physicalDevice, &info, nullptr, &handles_.device));
    cleanup_.add([this] { vkDestroyDevice(handles_.device, nullptr); });
    vkGetDeviceQueue(handles_.device, handles_.queueFamily, 0, &handles_.queue);
}

Gpu::Frame Gpu::createFrame() {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = handles_.queueFamily};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                     .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    Frame frame = {
        .pool = cleanup_.make(handles_.device, vkCreateCommandPool, pool, vkDestroyCommandPool),
        .finished = cleanup_.make(handles_.device, vkCreateFence, fence, vkDestroyFence)};
    const VkCommandBufferAllocateInfo buffer = {.sType =
                                                    VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = frame.pool,
                                                .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(handles_.device, &buffer, &frame.commands));
    return frame;
}

VkCommandBuffer Gpu::beginFrame() {
    current_ = (current_ + 1) % frames_.size();
    const Frame& frame = frames_[current_];
    check(vkWaitForFences(handles_.device, 1, &frame.finished, VK_TRUE, UINT64_MAX));
    check(vkResetCommandPool(handles_.device, frame.pool, 0));
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(frame.commands, &info));
    return frame.commands;
}

void Gpu::submitFrame() {
    const Frame& frame = frames_[current_];
    check(vkEndCommandBuffer(frame.commands));
    check(vkResetFences(handles_.device, 1, &frame.finished));
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &frame.commands};
    check(vkQueueSubmit(handles_.queue, 1, &info, frame.finished));
}

void Gpu::waitUntilIdle() const {
    check(vkQueueWaitIdle(handles_.queue));
}

} // namespace engine
