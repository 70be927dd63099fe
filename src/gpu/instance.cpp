#include "gpu/instance.hpp"

#include "base/checks.hpp"
#include "base/format.hpp"
#include "base/system.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>

namespace wildfire::gpu {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";
constexpr const char* kDriverAdvice =
    "install your GPU's driver, or the software driver lavapipe (mesa-vulkan-drivers on Debian)";

std::vector<std::string> getLoaderNames(const DeviceSettings& settings) {
    if (!settings.loader.empty())
        return {settings.loader};
    if (const auto name = system::getEnvironmentVariable("WILDFIRE_VULKAN_LOADER"))
        return {*name};
    return system::getVulkanLoaderNames();
}

PFN_vkGetInstanceProcAddr openLoader(const DeviceSettings& settings) {
    std::vector<std::string> causes;
    for (const std::string& name : getLoaderNames(settings)) {
        if (void* function =
                system::loadFunction(name, "vkGetInstanceProcAddr", causes.emplace_back()))
            return reinterpret_cast<PFN_vkGetInstanceProcAddr>(function);
    }
    fail(ErrorCode::NoLoader,
         "cannot open the Vulkan loader ({}); install it (libvulkan1 on Debian)",
         formatJoined(causes, "; "));
}

/// Keeps the drivers of a loader loaded until the process exits, by creating one idle instance that
/// is never destroyed. A loader unloads them with its last instance, and each load of NVIDIA's
/// driver takes static TLS that glibc does not reclaim: the 31st fails.
void pinDrivers(PFN_vkCreateInstance createInstance, const VkInstanceCreateInfo& info) {
    static std::mutex mutex;
    // Never destroyed, so that leak checkers find the instances reachable.
    static auto& instances = *new std::map<PFN_vkCreateInstance, VkInstance>;
    const std::scoped_lock lock(mutex);
    if (instances.contains(createInstance))
        return;
    VkInstance instance = VK_NULL_HANDLE;
    // After a failure, the caller's own vkCreateInstance reports the cause.
    if (createInstance(&info, nullptr, &instance) == VK_SUCCESS)
        instances.emplace(createInstance, instance);
}

VKAPI_ATTR VkBool32 VKAPI_CALL abortOnMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                              VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                              const VkDebugUtilsMessengerCallbackDataEXT* data,
                                              void* /*user*/) {
    std::fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    std::abort();
}

constexpr VkDebugUtilsMessengerCreateInfoEXT kMessengerInfo = {
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    // General messages are the loader's warnings about other vendors' drivers.
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                   VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = abortOnMessage,
};

/// Whether one of the vkEnumerate...ExtensionProperties functions lists a name.
template <typename Enumerate, typename... Owner>
bool hasExtension(std::string_view name, Enumerate enumerate, Owner... owner) {
    std::uint32_t count = 0;
    check(enumerate(owner..., nullptr, &count, nullptr), "listing extensions");
    std::vector<VkExtensionProperties> extensions(count);
    check(enumerate(owner..., nullptr, &count, extensions.data()), "listing extensions");
    return std::ranges::any_of(extensions, [&](const VkExtensionProperties& extension) {
        return extension.extensionName == name;
    });
}

DeviceKind toDeviceKind(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return DeviceKind::Discrete;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return DeviceKind::Integrated;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return DeviceKind::Virtual;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return DeviceKind::Cpu;
    default:
        return DeviceKind::Other;
    }
}

std::string formatHex(std::span<const std::uint8_t> bytes) {
    std::string text;
    for (const std::uint8_t byte : bytes)
        text += formatText("{:02x}", unsigned{byte});
    return text;
}

const PhysicalDevice& findAdapter(const std::vector<PhysicalDevice>& candidates,
                                  const DeviceSettings& settings) {
    const std::vector<std::uint8_t>& id = settings.adapterId;
    if (settings.index)
        fail(ErrorCode::InvalidArgument, "give the device's index or its adapterId, not both");
    if (id.size() != VK_UUID_SIZE && id.size() != VK_LUID_SIZE)
        fail(ErrorCode::InvalidArgument,
             "adapterId has {} bytes; expected 16 for a UUID or 8 for a LUID", id.size());
    std::vector<std::string> adapters;
    for (const PhysicalDevice& candidate : candidates) {
        const std::vector<std::uint8_t>& candidateId =
            id.size() == VK_UUID_SIZE ? candidate.info.uuid : candidate.info.luid;
        if (candidateId == id)
            return candidate;
        adapters.push_back(formatText("{} ({})", candidate.info.name,
                                      candidateId.empty() ? "no LUID" : formatHex(candidateId)));
    }
    fail(ErrorCode::NoDevice, "no Vulkan device has the adapterId {}; found {}", formatHex(id),
         formatJoined(adapters, ", "));
}

/// The first compute family that has graphics, or that lacks it.
std::optional<std::uint32_t> findComputeFamily(std::span<const VkQueueFamilyProperties> families,
                                               bool hasGraphics) {
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        const VkQueueFlags flags = families[family].queueFlags;
        if ((flags & VK_QUEUE_COMPUTE_BIT) != 0 &&
            ((flags & VK_QUEUE_GRAPHICS_BIT) != 0) == hasGraphics)
            return family;
    }
    return std::nullopt;
}

} // namespace

DeviceInfo queryDeviceInfo(const InstanceFunctions& vk, VkPhysicalDevice device) {
    VkPhysicalDeviceIDProperties ids = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, .pNext = &ids};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &driver};
    vk.vkGetPhysicalDeviceProperties2(device, &all);

    DeviceInfo info = {
        .index = -1,
        .name = all.properties.deviceName,
        .driver = formatText("{} {}", driver.driverName, driver.driverInfo),
        .kind = toDeviceKind(all.properties.deviceType),
        .maxBufferBytes = all.properties.limits.maxStorageBufferRange,
        .uuid = {std::begin(ids.deviceUUID), std::end(ids.deviceUUID)},
    };
    if (ids.deviceLUIDValid == VK_TRUE)
        info.luid.assign(std::begin(ids.deviceLUID), std::end(ids.deviceLUID));

    VkPhysicalDeviceMemoryProperties memory = {};
    vk.vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
            info.memoryBytes = std::max<std::uint64_t>(info.memoryBytes, heap.size);
    }
    return info;
}

std::vector<VkQueueFamilyProperties> getQueueFamilies(const InstanceFunctions& vk,
                                                      VkPhysicalDevice device) {
    std::uint32_t count = 0;
    vk.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vk.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

const PhysicalDevice& selectPhysicalDevice(const std::vector<PhysicalDevice>& candidates,
                                           const DeviceSettings& settings) {
    if (!settings.adapterId.empty())
        return findAdapter(candidates, settings);
    if (settings.index) {
        requireRange("the device index", *settings.index, 0, std::ssize(candidates) - 1);
        return candidates[*settings.index];
    }
    return *std::ranges::min_element(candidates,
                                     [](const PhysicalDevice& a, const PhysicalDevice& b) {
                                         if (a.info.kind != b.info.kind)
                                             return a.info.kind < b.info.kind;
                                         return a.info.memoryBytes > b.info.memoryBytes;
                                     });
}

Instance::Instance(const DeviceSettings& settings, std::vector<const char*> extensions)
    : Instance(openLoader(settings), settings, std::move(extensions)) {}

Instance::Instance(PFN_vkGetInstanceProcAddr loader, const DeviceSettings& settings,
                   std::vector<const char*> extensions)
    : getProcAddr_(loader) {
    const bool validation =
        settings.validation ||
        system::getEnvironmentVariable("WILDFIRE_VALIDATION").value_or("0") != "0";
    create(std::move(extensions), validation);
    try {
        vk_ = InstanceFunctions(getProcAddr_, handle_);
        if (validation) {
            const auto createMessenger =
                find<PFN_vkCreateDebugUtilsMessengerEXT>("vkCreateDebugUtilsMessengerEXT");
            check(createMessenger(handle_, &kMessengerInfo, nullptr, &messenger_),
                  "starting validation");
        }
    } catch (...) {
        destroy();
        throw;
    }
}

Instance::~Instance() {
    destroy();
}

void Instance::create(std::vector<const char*> extensions, bool validation) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pEngineName = "Wildfire",
                                           .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};

    // The loader hides MoltenVK from programs that do not ask for it.
    const auto enumerate =
        find<PFN_vkEnumerateInstanceExtensionProperties>("vkEnumerateInstanceExtensionProperties");
    if (hasExtension("VK_KHR_portability_enumeration", enumerate)) {
        extensions.push_back("VK_KHR_portability_enumeration");
        info.flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }

    const auto createInstance = find<PFN_vkCreateInstance>("vkCreateInstance");
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    pinDrivers(createInstance, info);

    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .pNext = &kMessengerInfo,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &synchronisation};
    if (validation) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &kValidationLayer;
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();

    const VkResult result = createInstance(&info, nullptr, &handle_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        fail(ErrorCode::NoDevice, "no Vulkan driver was found; {}", kDriverAdvice);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail(ErrorCode::DeviceFailure, "validation is on, but its layer is not installed "
                                       "(vulkan-validationlayers on Debian)");
    check(result, "starting Vulkan");
}

void Instance::destroy() {
    if (messenger_ != VK_NULL_HANDLE) {
        const auto destroyMessenger =
            find<PFN_vkDestroyDebugUtilsMessengerEXT>("vkDestroyDebugUtilsMessengerEXT");
        destroyMessenger(handle_, messenger_, nullptr);
    }
    find<PFN_vkDestroyInstance>("vkDestroyInstance")(handle_, nullptr);
}

bool Instance::supportsExtension(VkPhysicalDevice device, std::string_view extension) const {
    return hasExtension(extension, vk_.vkEnumerateDeviceExtensionProperties, device);
}

VkDevice Instance::openDevice(const PhysicalDevice& candidate,
                              std::vector<const char*> extensions) const {
    // Vulkan obliges a program to enable this extension wherever it is offered.
    constexpr const char* kPortabilitySubset = "VK_KHR_portability_subset";
    if (supportsExtension(candidate.handle, kPortabilitySubset))
        extensions.push_back(kPortabilitySubset);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = candidate.queueFamily,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    std::array queues = {queue, queue};
    queues[1].queueFamilyIndex = candidate.computeOnlyFamily.value_or(0);
    const auto extensionCount = static_cast<std::uint32_t>(extensions.size());
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = candidate.computeOnlyFamily ? 2U : 1U,
                                     .pQueueCreateInfos = queues.data(),
                                     .enabledExtensionCount = extensionCount,
                                     .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = VK_NULL_HANDLE;
    check(vk_.vkCreateDevice(candidate.handle, &info, nullptr, &device), "opening the device");
    return device;
}

std::vector<PhysicalDevice> Instance::candidates() const {
    std::uint32_t count = 0;
    const VkResult result = vk_.vkEnumeratePhysicalDevices(handle_, &count, nullptr);
    // The loader returns this if drivers are installed but none finds its hardware.
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        fail(ErrorCode::NoDevice, "no Vulkan device was found; {}", kDriverAdvice);
    check(result, "listing devices");
    std::vector<VkPhysicalDevice> devices(count);
    check(vk_.vkEnumeratePhysicalDevices(handle_, &count, devices.data()), "listing devices");

    std::vector<PhysicalDevice> found;
    for (VkPhysicalDevice device : std::span(devices).first(count)) {
        VkPhysicalDeviceProperties properties = {};
        vk_.vkGetPhysicalDeviceProperties(device, &properties);
        const std::vector<VkQueueFamilyProperties> families = getQueueFamilies(vk_, device);
        const std::optional<std::uint32_t> withGraphics = findComputeFamily(families, true);
        const std::optional<std::uint32_t> computeOnly = findComputeFamily(families, false);
        const std::optional<std::uint32_t> family = withGraphics ? withGraphics : computeOnly;
        if (properties.apiVersion < VK_API_VERSION_1_2 || !family)
            continue;
        found.push_back({device, *family, queryDeviceInfo(vk_, device),
                         withGraphics ? computeOnly : std::nullopt});
        found.back().info.index = static_cast<int>(found.size()) - 1;
    }
    if (found.empty())
        fail(ErrorCode::NoDevice, "none of the {} Vulkan devices offers Vulkan 1.2 compute; {}",
             count, kDriverAdvice);
    return found;
}

} // namespace wildfire::gpu
