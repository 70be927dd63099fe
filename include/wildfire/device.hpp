#pragma once

#include <wildfire/task_scheduler.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wildfire {

/// Where fire, sand and water run. Results are identical. Forests and pictures always use Vulkan.
enum class Backend {
    Auto,   ///< A GPU if there is one, and otherwise Cpu. WILDFIRE_BACKEND=cpu|vulkan overrides it.
    Cpu,    ///< Native code, which needs no Vulkan.
    Vulkan, ///< Any Vulkan device, including a software driver such as lavapipe.
};

/// "auto", "cpu" or "vulkan".
const char* toString(Backend backend);

/// The vector instructions of the CPU back end. Results are identical.
enum class InstructionSet { Portable, Sse4, Avx2, Neon };

/// Such as "AVX2".
const char* toString(InstructionSet instructionSet);

/// Those that this processor supports, fastest first.
std::vector<InstructionSet> listInstructionSets();

/// In the order of preference.
enum class DeviceKind { Discrete, Integrated, Virtual, Other, Cpu };

/// Such as "discrete GPU".
const char* toString(DeviceKind kind);

struct DeviceInfo {
    int index = 0; ///< Its index in listDevices(); -1 if borrowed, or the CPU back end.
    std::string name;
    std::string driver;
    DeviceKind kind = DeviceKind::Other; ///< Cpu is the CPU back end, or a software driver.
    std::uint64_t memoryBytes = 0;       ///< The size of its largest device-local heap.
    std::uint64_t maxBufferBytes = 0;    ///< maxStorageBufferRange.
    Backend backend = Backend::Vulkan;   ///< Never Auto. Cpu leaves the two sizes at 0.

    /// What other APIs and processes know the adapter by: 16 bytes, and on Windows 8 more. Both are
    /// empty on the CPU back end.
    std::vector<std::uint8_t> uuid = {};
    std::vector<std::uint8_t> luid = {};
};

struct DeviceSettings {
    static constexpr int kMaxThreadCount = 256;

    /// An index into listDevices(), which makes Auto mean Vulkan. By default the fastest device: by
    /// kind, then by memory size.
    std::optional<int> index = {};

    /// Turns on the Vulkan validation layer; its first message is printed and aborts the process.
    /// The environment variable WILDFIRE_VALIDATION=1 does the same.
    bool validation = false;

    /// The Vulkan loader's path, for a game that ships its own. If empty, WILDFIRE_VULKAN_LOADER or
    /// else the system's loader is used.
    std::string loader = {};

    Backend backend = Backend::Auto;

    /// The most threads that work at once, the caller's included. 0 follows the process's CPU
    /// affinity. With 1, no thread is started, and the CPU back end's submit() runs its ticks.
    int threadCount = 0;

    /// If set, parallel work runs on the host's job system, and Wildfire starts no thread.
    TaskScheduler taskScheduler = {};

    /// By default the first of listInstructionSets().
    std::optional<InstructionSet> instructionSet = {};

    /// Selects the adapter with this DeviceInfo::uuid or luid, such as the one that the host
    /// renders on, in place of `index`. It makes Auto mean Vulkan.
    std::vector<std::uint8_t> adapterId = {};
};

/// The Vulkan devices that can run Wildfire. Throws NoLoader or NoDevice if there are none.
std::vector<DeviceInfo> listDevices(const DeviceSettings& settings = {});

/// A GPU, or the CPU back end where there is none. Copies share one device, which lives as long as
/// any copy or solver does. Solvers on different threads may share it. To use a host's Vulkan
/// device instead, see vulkan_interop.hpp.
class Device {
public:
    Device() : Device(DeviceSettings{}) {}
    explicit Device(const DeviceSettings& settings);

    const DeviceInfo& info() const;

    /// Returns the driver's pipeline cache, to pass to loadPipelineCache in the next run.
    std::vector<std::byte> savePipelineCache() const;

    /// Avoids most kernel compilation in solvers created later. Returns false, and changes nothing,
    /// if `bytes` are corrupt or from another device, driver or version of Wildfire. Until the CPU
    /// back end opens Vulkan, it keeps the bytes and checks only that they are not corrupt.
    bool loadPipelineCache(std::span<const std::byte> bytes) const;

    struct Impl; ///< Internal; no public header defines it.

private:
    explicit Device(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}

    std::shared_ptr<Impl> impl_;
};

} // namespace wildfire
