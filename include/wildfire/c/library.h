/* Errors, the version, and the fixed timestep. */
#ifndef WILDFIRE_C_LIBRARY_H
#define WILDFIRE_C_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define WF_LINKAGE extern "C"
#else
#define WF_LINKAGE
#endif

#if defined(_WIN32) && defined(WILDFIRE_EXPORTS)
#define WF_API WF_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WF_API WF_LINKAGE __attribute__((visibility("default")))
#else
#define WF_API WF_LINKAGE
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* ---- The library ---- */

typedef int32_t WfResult;
enum {
    WF_OK = 0,
    WF_INVALID_ARGUMENT = 1, /* A value is NULL, out of range, or inconsistent with others. */
    WF_INVALID_STATE = 2,    /* The call is not allowed now. */
    WF_BAD_FILE = 3,         /* An input is missing, damaged or of an unknown version. */
    WF_WRITE_FAILED = 4,
    WF_LIMIT_EXCEEDED = 5, /* The request is larger than the device or the library allows. */
    WF_NO_LOADER = 6,      /* The Vulkan loader is not installed. */
    WF_NO_DEVICE = 7,
    WF_OUT_OF_MEMORY = 8,
    WF_DEVICE_LOST = 9, /* Its solvers are lost too. Create another, and load a save. */
    WF_DEVICE_FAILURE = 10,
    WF_BAD_HANDLE = 100,
    WF_SHORT_BUFFER = 101,
    WF_INTERNAL_ERROR = 102
};

/* Bit flags. */
typedef int32_t WfParts;
enum {
    WF_PART_FIRE = 1,
    WF_PART_CONSEQUENCES = 2,
    WF_PART_FOREST = 4,
    WF_PART_SAND = 8,
    WF_PART_WATER = 16,
    WF_PART_WORLD = 32,
    WF_PART_RENDER = 64
};

/* When a queued change applies. Where a function takes one, NULL is the next tick. */
typedef struct WfSchedule {
    uint64_t tick; /* It applies at the start of this tick; 0 is the next one to start. */
    uint64_t key;  /* A tick applies changes by ascending key, and then in the order queued. */
} WfSchedule;

typedef struct WfVector2 {
    float x;
    float y;
} WfVector2;

typedef struct WfVector3 {
    float x;
    float y;
    float z;
} WfVector3;

/* Overrides for a built-in scenario. Where a function takes one, NULL changes nothing. */
typedef struct WfScenarioSettings {
    uint32_t structSize;
    int32_t width; /* In each field, 0 keeps the scenario's value. */
    int32_t height;
    int32_t depth;
    uint32_t seed;
} WfScenarioSettings;

/* Such as "0.1.0". Any thread. The text is static. */
WF_API const char* wfVersion(void);

/* The parts that this build has; the functions of the others are absent. Any thread. */
WF_API WfParts wfParts(void);

/* The message of this thread's last failed call. Any thread. Valid until its next failure. */
WF_API const char* wfLastError(void);

/* Any thread. */
WF_API WfResult wfDefaultScenarioSettings(WfScenarioSettings* settings, size_t size);

/* Destroys every handle in the process, including those of other modules that loaded the same
 * library file, and returns their number. For a host that reloads the code that owns them. Call it
 * while its task scheduler's callbacks are still loaded. One thread, for every solver. */
WF_API size_t wfDestroyAllHandles(void);

/* ---- Fixed timestep ---- */

/* An accumulator that converts frame times to ticks. It reads no clock. */
typedef struct WfCadence {
    uint64_t id;
} WfCadence;

typedef struct WfCadenceInfo {
    uint32_t structSize;
    int32_t maxCatchUp;
    double ticksPerSecond;
    double fraction;       /* The interpolation factor from the last tick to the next, in [0, 1). */
    uint64_t droppedTicks; /* The total dropped because of `maxCatchUp`. */
} WfCadenceInfo;

/* `maxCatchUp` is the tick limit per frame, at least 1. Any thread. */
WF_API WfResult wfCadenceCreate(double ticksPerSecond, int32_t maxCatchUp, WfCadence* cadence);

/* Adds `seconds`, and gives the number of ticks that are due. One thread. */
WF_API WfResult wfCadenceAdvance(WfCadence cadence, double seconds, int32_t* tickCount);

/* Preserves `fraction`, so that interpolation is continuous. One thread. */
WF_API WfResult wfCadenceSetRate(WfCadence cadence, double ticksPerSecond, int32_t maxCatchUp);

/* One thread. */
WF_API WfResult wfCadenceGetInfo(WfCadence cadence, WfCadenceInfo* info);

/* Any thread. */
WF_API WfResult wfCadenceDestroy(WfCadence cadence);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
