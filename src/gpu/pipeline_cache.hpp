#pragma once

#include "gpu/vulkan.hpp"

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

namespace wildfire::gpu {

class Context;

/// A device's VkPipelineCache. Drivers do not validate cache data, so it is prefixed with a
/// checksum and a hash of the driver and library versions.
class PipelineCache {
public:
    PipelineCache(const Context& context, const VkPhysicalDeviceProperties& properties);

    /// Thread-safe.
    VkPipelineCache handle() const;

    std::vector<std::byte> save() const;

    /// Returns false unless `bytes` came from save() with the same device, driver and library.
    bool load(std::span<const std::byte> bytes);

    /// A cache with no pipelines, which load() accepts on every device.
    static std::vector<std::byte> saveEmpty();

    /// Whether the checksum matches. Unlike load(), it needs no driver.
    static bool isIntact(std::span<const std::byte> bytes);

private:
    UniqueHandle<VkPipelineCache> make(std::span<const std::byte> driverBytes) const;

    const Context& context_;
    std::uint64_t identity_;
    mutable std::mutex mutex_;

    /// The last is in use. Another thread may still be compiling with an earlier one.
    std::vector<UniqueHandle<VkPipelineCache>> caches_;
};

} // namespace wildfire::gpu
