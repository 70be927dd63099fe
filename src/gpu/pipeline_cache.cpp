#include "gpu/pipeline_cache.hpp"

#include "base/format.hpp"
#include "gpu/context.hpp"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <string>

namespace wildfire::gpu {
namespace {

constexpr const char* kCaching = "accessing the pipeline cache";

/// Precedes the driver's data. Native byte order, since the cache is local to one machine.
struct CacheHeader {
    std::uint64_t identity = 0;
    std::uint64_t checksum = 0;
};

std::uint64_t hashDriverIdentity(const DeviceInfo& info,
                                 const VkPhysicalDeviceProperties& properties) {
    const std::string text =
        formatText("{} {} {} {} {} {} {}", WILDFIRE_VERSION, sizeof(void*), info.driver,
                   properties.driverVersion, properties.vendorID, properties.deviceID,
                   formatJoined(properties.pipelineCacheUUID, " "));
    return XXH64(text.data(), text.size(), 0);
}

/// `bytes` must hold a header.
CacheHeader readCacheHeader(std::span<const std::byte> bytes) {
    CacheHeader header;
    std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof(header));
    return header;
}

std::uint64_t hashDriverData(std::span<const std::byte> bytes) {
    // The null test is for the static analyser, which sees XXH64 test for null.
    const std::byte* const data = bytes.subspan(sizeof(CacheHeader)).data();
    return data != nullptr ? XXH64(data, bytes.size() - sizeof(CacheHeader), 0) : 0;
}

void writeCacheHeader(std::span<std::byte> bytes, std::uint64_t identity) {
    const CacheHeader header = {identity, hashDriverData(bytes)};
    std::memcpy(bytes.data(), &header, sizeof(header));
}

} // namespace

PipelineCache::PipelineCache(const Context& context, const VkPhysicalDeviceProperties& properties)
    : context_(context), identity_(hashDriverIdentity(context.info(), properties)) {
    caches_.push_back(make({}));
}

UniqueHandle<VkPipelineCache> PipelineCache::make(std::span<const std::byte> driverBytes) const {
    const VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = driverBytes.size(),
                                            .pInitialData = driverBytes.data()};
    const DeviceFunctions& vk = context_.vk();
    return context_.createObject(vk.vkCreatePipelineCache, info, vk.vkDestroyPipelineCache,
                                 kCaching);
}

VkPipelineCache PipelineCache::handle() const {
    const std::scoped_lock lock(mutex_);
    return caches_.back().get();
}

std::vector<std::byte> PipelineCache::save() const {
    context_.requireAlive();
    VkPipelineCache cache = handle();
    const auto read = context_.vk().vkGetPipelineCacheData;
    std::vector<std::byte> bytes;
    // It is incomplete if another thread has compiled a kernel between the two calls.
    for (VkResult result = VK_INCOMPLETE; result == VK_INCOMPLETE;) {
        std::size_t size = 0;
        context_.check(read(context_.device(), cache, &size, nullptr), kCaching);
        bytes.assign(sizeof(CacheHeader) + size, {});
        result = read(context_.device(), cache, &size, bytes.data() + sizeof(CacheHeader));
        context_.check(result, kCaching);
        bytes.resize(sizeof(CacheHeader) + size);
    }
    writeCacheHeader(bytes, identity_);
    return bytes;
}

std::vector<std::byte> PipelineCache::saveEmpty() {
    std::vector<std::byte> bytes(sizeof(CacheHeader));
    writeCacheHeader(bytes, 0);
    return bytes;
}

bool PipelineCache::isIntact(std::span<const std::byte> bytes) {
    if (bytes.size() < sizeof(CacheHeader) + sizeof(VkPipelineCacheHeaderVersionOne))
        return std::ranges::equal(bytes, saveEmpty());
    return readCacheHeader(bytes).checksum == hashDriverData(bytes);
}

bool PipelineCache::load(std::span<const std::byte> bytes) {
    if (!isIntact(bytes))
        return false;
    // A copy, since drivers read it as aligned words.
    const std::vector<std::byte> driverBytes(bytes.begin() + sizeof(CacheHeader), bytes.end());
    if (driverBytes.empty())
        return true;
    if (readCacheHeader(bytes).identity != identity_)
        return false;

    // The destination of a merge needs external synchronisation, so merge the old cache into the
    // new.
    UniqueHandle<VkPipelineCache> loaded = make(driverBytes);
    const std::scoped_lock lock(mutex_);
    context_.check(context_.vk().vkMergePipelineCaches(context_.device(), loaded.get(), 1,
                                                       caches_.back().address()),
                   kCaching);
    caches_.push_back(std::move(loaded));
    return true;
}

} // namespace wildfire::gpu
