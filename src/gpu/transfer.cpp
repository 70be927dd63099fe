#include "gpu/transfer.hpp"

#include <algorithm>
#include <cstring>

namespace wildfire::gpu {
namespace {

constexpr std::uint64_t kMinStagingBytes = 4096;
constexpr std::uint64_t kMaxStagingBytes = 16 << 20;

} // namespace

/// Calls `copy(regions, copiedBytes, bytes)` once per fill of the staging buffer. `regions` are
/// from the device buffer to the staging buffer, and `copiedBytes` is the total of earlier calls.
template <typename Copy>
void Transfer::forEachChunk(std::span<const Extent> extents, const Copy& copy) {
    std::uint64_t total = 0;
    for (const Extent& extent : extents)
        total += extent.size;
    const std::uint64_t capacity = std::clamp(total, kMinStagingBytes, kMaxStagingBytes);
    if (staging_.size() < capacity)
        staging_ = Buffer(context_, capacity, Memory::Readback);

    std::vector<VkBufferCopy> regions;
    std::uint64_t copiedBytes = 0;
    std::uint64_t staged = 0;
    for (Extent rest : extents) {
        while (rest.size > 0) {
            const std::uint64_t chunkBytes = std::min(rest.size, staging_.size() - staged);
            regions.push_back({.srcOffset = rest.offset, .dstOffset = staged, .size = chunkBytes});
            rest = {rest.offset + chunkBytes, rest.size - chunkBytes};
            staged += chunkBytes;
            if (staged == staging_.size() || copiedBytes + staged == total) {
                copy(regions, copiedBytes, staged);
                regions.clear();
                copiedBytes += std::exchange(staged, 0);
            }
        }
    }
}

void Transfer::upload(std::span<const std::byte> from, const Buffer& to,
                      std::span<const Extent> extents) {
    forEachChunk(
        extents, [&](std::span<VkBufferCopy> regions, std::size_t copiedBytes, std::size_t bytes) {
            for (VkBufferCopy& region : regions)
                std::swap(region.srcOffset, region.dstOffset);
            commands_.begin();
            std::memcpy(staging_.mapped<std::byte>().data(), from.data() + copiedBytes, bytes);
            staging_.flush();
            commands_.copy(staging_, to, regions);
            commands_.submitAndWait();
        });
}

void Transfer::download(const Buffer& from, std::span<const Extent> extents,
                        std::span<std::byte> to) {
    forEachChunk(
        extents, [&](std::span<VkBufferCopy> regions, std::size_t copiedBytes, std::size_t bytes) {
            commands_.begin();
            commands_.copy(from, staging_, regions);
            commands_.submitAndWait();
            std::memcpy(to.data() + copiedBytes, staging_.mapped<std::byte>().data(), bytes);
        });
}

} // namespace wildfire::gpu
