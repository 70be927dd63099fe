#pragma once

#include "gpu/commands.hpp"
#include "gpu/extent.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace wildfire::gpu {

/// Blocking copies between host memory and device buffers, through a bounded staging buffer. The
/// extents are contiguous in host memory.
class Transfer {
public:
    explicit Transfer(Context& context) : context_(context), commands_(context) {}

    void upload(std::span<const std::byte> from, const Buffer& to, std::span<const Extent> extents);
    void download(const Buffer& from, std::span<const Extent> extents, std::span<std::byte> to);

    template <typename T>
    void upload(std::span<const T> from, const Buffer& to) {
        const Extent whole = {0, from.size_bytes()};
        upload(std::as_bytes(from), to, {&whole, 1});
    }

    template <typename T>
    std::vector<T> download(const Buffer& from) {
        std::vector<T> values(from.size() / sizeof(T));
        const Extent whole = {0, values.size() * sizeof(T)};
        download(from, {&whole, 1}, std::as_writable_bytes(std::span(values)));
        return values;
    }

    /// Frees the staging buffer until it is next needed.
    void trim() { staging_ = {}; }

    std::uint64_t stagingBytes() const { return staging_.size(); }

private:
    template <typename Copy>
    void forEachChunk(std::span<const Extent> extents, const Copy& copy);

    Context& context_;
    Buffer staging_;
    Commands commands_;
};

} // namespace wildfire::gpu
