#pragma once

#include <wildfire/device.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>

namespace wildfire::gpu {

class Context;

/// Persists a device's pipeline cache in the user's cache directory. The file is only an
/// optimisation, so I/O errors are ignored.
class CacheFile {
public:
    /// Loads the file now, or on the CPU back end when the device opens Vulkan.
    explicit CacheFile(Device device);

    /// Rewrites the file if the device has compiled new pipelines.
    ~CacheFile();
    CacheFile(const CacheFile&) = delete;
    CacheFile& operator=(const CacheFile&) = delete;

private:
    void load(Context& context) noexcept;
    void store() const;

    Device device_;
    std::filesystem::path path_; ///< Empty until Vulkan opens, or with no cache directory.
    std::optional<std::size_t> loadedBytes_;
};

} // namespace wildfire::gpu
