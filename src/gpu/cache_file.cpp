#include "gpu/cache_file.hpp"

#include "base/device_impl.hpp"
#include "base/paths.hpp"
#include "base/system.hpp"
#include "gpu/context.hpp"
#include "gpu/pipeline_cache.hpp"

#include <cctype>
#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace wildfire::gpu {
namespace {

/// Far above the size of all kernels. A larger file is ignored and overwritten.
constexpr std::uintmax_t kMaxCacheFileBytes = 128 << 20;

std::filesystem::path getCacheDirectory() {
    if (const std::optional<std::string> chosen =
            system::getEnvironmentVariable("WILDFIRE_CACHE_DIR"))
        return pathFromUtf8(*chosen);
    for (const auto& [variable, subdirectory] :
         {std::pair("XDG_CACHE_HOME", "wildfire"), std::pair("LOCALAPPDATA", "wildfire"),
          std::pair("HOME", ".cache/wildfire")}) {
        const std::filesystem::path base =
            pathFromUtf8(system::getEnvironmentVariable(variable).value_or(""));
        if (base.is_absolute())
            return base / subdirectory;
    }
    return {};
}

std::string makeCacheFileName(const DeviceInfo& info) {
    std::string name = info.name;
    for (char& character : name)
        character = std::isalnum(static_cast<unsigned char>(character)) != 0 ? character : '-';
    return name + ".pipelines";
}

} // namespace

CacheFile::CacheFile(Device device) : device_(std::move(device)) {
    Device::Impl& impl = Device::Impl::get(device_);
    const std::scoped_lock lock(impl.gpuContextMutex);
    if (impl.gpuContext)
        load(*impl.gpuContext);
    else
        impl.onVulkanOpened = std::bind_front(&CacheFile::load, this);
}

CacheFile::~CacheFile() {
    try {
        Device::Impl& impl = Device::Impl::get(device_);
        std::unique_lock lock(impl.gpuContextMutex);
        impl.onVulkanOpened = nullptr;
        lock.unlock();
        store();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next run compiles them.
    }
}

void CacheFile::load(Context& context) noexcept {
    try {
        const std::filesystem::path directory = getCacheDirectory();
        if (directory.empty())
            return;
        path_ = directory / makeCacheFileName(context.info());
        if (!std::filesystem::is_regular_file(path_) ||
            std::filesystem::file_size(path_) > kMaxCacheFileBytes)
            return;
        const std::vector<std::byte> bytes = system::readFile(path_);
        if (context.pipelineCache().load(bytes))
            loadedBytes_ = bytes.size();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the kernels are compiled.
    }
}

void CacheFile::store() const {
    if (path_.empty() || std::filesystem::is_other(path_))
        return;
    const std::vector<std::byte> bytes = device_.savePipelineCache();
    if (bytes.size() == loadedBytes_)
        return;
    std::filesystem::create_directories(path_.parent_path());
    system::writeFile(path_, bytes);
}

} // namespace wildfire::gpu
