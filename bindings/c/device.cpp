// Devices: the back end, threads, task scheduler and pipeline cache.
#include "library.hpp"

#if WILDFIRE_WITH_VULKAN
#include <wildfire/vulkan_interop.hpp>
#else
#include "gpu/absent.hpp"
#endif

#include <cstring>

namespace wildfire::c {
namespace {

/// The sizes of the two structs in release 0.1.
constexpr std::size_t kOldDeviceSettingsSize = offsetof(WfDeviceSettings, scheduleTask);
constexpr std::size_t kOldDeviceInfoSize = offsetof(WfDeviceInfo, backend);

constexpr WfDeviceSettings kDefaultDeviceSettings = {.index = -1};

static_assert(static_cast<int>(InstructionSet::Neon) + WF_INSTRUCTION_SET_PORTABLE ==
              WF_INSTRUCTION_SET_NEON);

/// Fields that the caller's struct lacks get their defaults.
WfDeviceSettings readDeviceSettings(const WfDeviceSettings* settings) {
    WfDeviceSettings result = kDefaultDeviceSettings;
    if (settings != nullptr)
        std::memcpy(&result, settings,
                    requireKnownSize<WfDeviceSettings>(settings->structSize, kOldDeviceSettingsSize,
                                                       "settings"));
    return result;
}

/// Owns a host's `schedulerContext`. Copies of the TaskScheduler share it.
struct SchedulerContext {
    SchedulerContext() = default;
    ~SchedulerContext() {
        if (release != nullptr)
            release(pointer);
    }
    SchedulerContext(const SchedulerContext&) = delete;
    SchedulerContext& operator=(const SchedulerContext&) = delete;

    void* pointer = nullptr;
    WfCallback release = nullptr;
};

DeviceSettings toDeviceSettings(const WfDeviceSettings& input) {
    DeviceSettings settings = {
        .index = input.index != -1 ? std::optional(input.index) : std::nullopt,
        .validation = input.validation,
        .loader = input.loader != nullptr ? input.loader : "",
        .backend = toEnum<Backend::Vulkan, WF_BACKEND_VULKAN>(input.backend, "backend"),
        .threadCount = input.threadCount};
    const auto adapterId = toSpan(input.adapterId, input.adapterIdSize, "adapterId");
    settings.adapterId.assign(adapterId.begin(), adapterId.end());
    requireRange("instructionSet", input.instructionSet, 0, int{WF_INSTRUCTION_SET_NEON});
    if (input.instructionSet != WF_INSTRUCTION_SET_AUTO)
        settings.instructionSet =
            static_cast<InstructionSet>(input.instructionSet - WF_INSTRUCTION_SET_PORTABLE);
    return settings;
}

/// Registers the result of `open(DeviceSettings)` as `*device`.
template <typename Open>
WfResult createDevice(const char* function, const WfDeviceSettings* cSettings, WfDevice* device,
                      const Open& open) {
    WfDeviceSettings input = {};
    std::shared_ptr<SchedulerContext> context;
    const WfResult result = create(function, device, [&] {
        input = readDeviceSettings(cSettings);
        DeviceSettings settings = toDeviceSettings(input);
        if (input.scheduleTask != nullptr) {
            context = std::make_shared<SchedulerContext>();
            context->pointer = input.schedulerContext;
            settings.taskScheduler = [schedule = input.scheduleTask, context](SchedulerTask task) {
                schedule(task.run, task.context, context->pointer);
            };
        }
        return open(settings);
    });
    // After a failure, the caller still owns schedulerContext.
    if (result == WF_OK && context)
        context->release = input.releaseScheduler;
    return result;
}

#if WILDFIRE_WITH_VULKAN
Device borrowHandles(const WfVulkanHandles& input, const DeviceSettings& settings) {
    return borrowDevice({.getInstanceProcAddr =
                             reinterpret_cast<PFN_vkGetInstanceProcAddr>(input.getInstanceProcAddr),
                         .instance = static_cast<VkInstance>(input.instance),
                         .physicalDevice = static_cast<VkPhysicalDevice>(input.physicalDevice),
                         .device = static_cast<VkDevice>(input.device),
                         .queue = static_cast<VkQueue>(input.queue),
                         .queueFamily = input.queueFamily},
                        settings);
}
#else
Device borrowHandles(const WfVulkanHandles& /*input*/, const DeviceSettings& /*settings*/) {
    gpu::failWithoutVulkan("borrowing a device");
}
#endif

WfResult createBorrowedDevice(const char* function, const WfVulkanHandles* handles,
                              const WfDeviceSettings* cSettings, WfDevice* device) {
    return createDevice(function, cSettings, device, [&](const DeviceSettings& settings) {
        return borrowHandles(requireSized(handles, "handles"), settings);
    });
}

} // namespace

extern "C" {

WF_API WfResult wfDefaultDeviceSettings(WfDeviceSettings* settings, size_t size) {
    return guard(__func__, [&] {
        requireKnownSize<WfDeviceSettings>(size, kOldDeviceSettingsSize, "the struct");
        writeStructPrefix(settings, size, kDefaultDeviceSettings);
    });
}

WF_API WfResult wfDeviceCreate(const WfDeviceSettings* settings, WfDevice* device) {
    return createDevice(__func__, settings, device,
                        [](const DeviceSettings& converted) { return Device(converted); });
}

WF_API WfResult wfDeviceBorrow(const WfVulkanHandles* handles, WfDevice* device) {
    return createBorrowedDevice(__func__, handles, nullptr, device);
}

WF_API WfResult wfDeviceBorrowWithSettings(const WfVulkanHandles* handles,
                                           const WfDeviceSettings* settings, WfDevice* device) {
    return createBorrowedDevice(__func__, handles, settings, device);
}

WF_API WfResult wfListInstructionSets(WfInstructionSet* instructionSets, size_t capacity,
                                      size_t* count) {
    return guard(__func__, [&] {
        fill(instructionSets, capacity, count, listInstructionSets(), [](InstructionSet value) {
            return static_cast<WfInstructionSet>(value) + WF_INSTRUCTION_SET_PORTABLE;
        });
    });
}

WF_API WfResult wfDeviceInfo(WfDevice device, WfDeviceInfo* info) {
    return guard(__func__, [&] {
        const auto object = find(device);
        const DeviceInfo& source = object->info();
        const std::size_t size = requireKnownSize<WfDeviceInfo>(required(info, "info").structSize,
                                                                kOldDeviceInfoSize, "info");
        writeStructPrefix(info, size,
                          {.kind = fromEnum<DeviceKind::Cpu, WF_DEVICE_CPU>(source.kind),
                           .name = source.name.c_str(),
                           .driver = source.driver.c_str(),
                           .memoryBytes = source.memoryBytes,
                           .maxBufferBytes = source.maxBufferBytes,
                           .backend = fromEnum<Backend::Vulkan, WF_BACKEND_VULKAN>(source.backend),
                           .uuid = source.uuid.empty() ? nullptr : source.uuid.data(),
                           .luid = source.luid.empty() ? nullptr : source.luid.data()});
    });
}

WF_API WfResult wfDeviceSavePipelineCache(WfDevice device, uint8_t* bytes, size_t capacity,
                                          size_t* count) {
    return guard(__func__, [&] {
        fill(bytes, capacity, count, find(device)->savePipelineCache(),
             [](std::byte value) { return std::to_integer<std::uint8_t>(value); });
    });
}

WF_API WfResult wfDeviceLoadPipelineCache(WfDevice device, const uint8_t* bytes, size_t size,
                                          bool* accepted) {
    return guard(__func__, [&] {
        const auto object = find(device);
        bool& isAccepted = required(accepted, "accepted");
        isAccepted = object->loadPipelineCache(std::as_bytes(toSpan(bytes, size, "bytes")));
    });
}

WF_API WfResult wfDeviceDestroy(WfDevice device) {
    return destroy(__func__, device);
}

} // extern "C"
} // namespace wildfire::c
