/* Devices, on which solvers run. */
#ifndef WILDFIRE_C_DEVICE_H
#define WILDFIRE_C_DEVICE_H

#include "library.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct WfDevice {
    uint64_t id;
} WfDevice;

typedef int32_t WfDeviceKind;
enum {
    WF_DEVICE_DISCRETE = 0,
    WF_DEVICE_INTEGRATED = 1,
    WF_DEVICE_VIRTUAL = 2,
    WF_DEVICE_OTHER = 3,
    WF_DEVICE_CPU = 4
};

/* Where fire, sand and water run, with identical results. Forests always use Vulkan. */
typedef int32_t WfBackend;
enum {
    WF_BACKEND_AUTO = 0, /* A GPU if there is one, and otherwise the CPU back end. */
    WF_BACKEND_CPU = 1,
    WF_BACKEND_VULKAN = 2 /* Includes software drivers. */
};

/* The vector instructions of the CPU back end. Results are identical. */
typedef int32_t WfInstructionSet;
enum {
    WF_INSTRUCTION_SET_AUTO = 0, /* The fastest that the processor supports. */
    WF_INSTRUCTION_SET_PORTABLE = 1,
    WF_INSTRUCTION_SET_SSE4 = 2,
    WF_INSTRUCTION_SET_AVX2 = 3,
    WF_INSTRUCTION_SET_NEON = 4
};

typedef void (*WfCallback)(void* context);

/* Queues a task on the host's job system, which must call `run(taskContext)` exactly once: on any
 * thread and at any later time, even after the device is destroyed. It is called from any thread,
 * also from inside a task. At most `threadCount` - 1 tasks are outstanding, and no call waits for
 * one that has not started. */
typedef void (*WfScheduleTask)(WfCallback run, void* taskContext, void* schedulerContext);

typedef struct WfDeviceSettings {
    uint32_t structSize;
    int32_t index;      /* Of a Vulkan device, which makes AUTO mean VULKAN; -1 is the fastest. */
    const char* loader; /* The Vulkan loader's file; NULL is the system's. */
    bool validation;

    /* If not NULL, parallel work runs on the host's job system, and Wildfire starts no thread. */
    WfScheduleTask scheduleTask;
    /* Retained until the device and all made from it are destroyed, and every task has run. */
    void* schedulerContext;
    /* May be NULL. Called once with `schedulerContext` at that point, on any thread. It is never
     * called if `scheduleTask` is NULL or the device's creation fails. */
    WfCallback releaseScheduler;

    WfBackend backend;
    int32_t threadCount; /* 1 to 256, with the caller's; 0 follows the process's CPU affinity. */
    WfInstructionSet instructionSet;

    /* If not 0, selects the adapter in place of `index`, by its UUID of 16 bytes or LUID of 8. */
    uint32_t adapterIdSize;
    const uint8_t* adapterId;
} WfDeviceSettings;

typedef struct WfDeviceInfo {
    uint32_t structSize;
    WfDeviceKind kind;
    const char* name;
    const char* driver;
    uint64_t memoryBytes;
    uint64_t maxBufferBytes;
    WfBackend backend; /* Never AUTO. CPU leaves the two sizes at 0. */
    uint32_t reserved;
    const uint8_t* uuid; /* 16 bytes; NULL on the CPU back end. */
    const uint8_t* luid; /* 8 bytes; NULL where the adapter has none. */
} WfDeviceInfo;

/* A Vulkan 1.2 device and one of its compute queues. */
typedef struct WfVulkanHandles {
    uint32_t structSize;
    uint32_t queueFamily;
    void* getInstanceProcAddr;
    void* instance;
    void* physicalDevice;
    void* device;
    void* queue;
} WfVulkanHandles;

/* Any thread. */
WF_API WfResult wfDefaultDeviceSettings(WfDeviceSettings* settings, size_t size);

/* `settings` may be NULL. Any thread. */
WF_API WfResult wfDeviceCreate(const WfDeviceSettings* settings, WfDevice* device);

/* Runs on the host's device, which must outlive all that is made from this one. The host must not
 * use that queue during a call on them. Any thread. */
WF_API WfResult wfDeviceBorrow(const WfVulkanHandles* handles, WfDevice* device);

/* The same, with the threads, scheduler and instruction set of `settings`. With WF_BACKEND_CPU,
 * only forests and GPU-side fields use the host's device. Any thread. */
WF_API WfResult wfDeviceBorrowWithSettings(const WfVulkanHandles* handles,
                                           const WfDeviceSettings* settings, WfDevice* device);

/* Those that this processor supports, fastest first. Any thread. */
WF_API WfResult wfListInstructionSets(WfInstructionSet* instructionSets, size_t capacity,
                                      size_t* count);

/* Any thread. The names are valid until the handle is destroyed. */
WF_API WfResult wfDeviceInfo(WfDevice device, WfDeviceInfo* info);

/* Writes the driver's pipeline cache, to load in the next run. Any thread. */
WF_API WfResult wfDeviceSavePipelineCache(WfDevice device, uint8_t* bytes, size_t capacity,
                                          size_t* count);

/* Avoids most kernel compilation in solvers created later. Bytes that are corrupt, or from another
 * device, driver or version, are not an error: they leave `accepted` false. Until the CPU back end
 * opens Vulkan, it keeps the bytes and checks only that they are not corrupt. Any thread. */
WF_API WfResult wfDeviceLoadPipelineCache(WfDevice device, const uint8_t* bytes, size_t size,
                                          bool* accepted);

/* Any thread. */
WF_API WfResult wfDeviceDestroy(WfDevice device);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
