#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace wildfire::cpu {

inline constexpr std::size_t kCacheLineBytes = 64;

/// A zero-initialised array that starts on a cache line. calloc maps a large one lazily, so pages
/// that are never written cost neither time nor resident memory.
template <typename T>
class ZeroedArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    ZeroedArray() = default;
    explicit ZeroedArray(std::size_t size)
        : allocation_(std::calloc(size * sizeof(T) + kCacheLineBytes, 1)), size_(size) {
        if (!allocation_)
            throw std::bad_alloc();
        void* first = allocation_.get();
        std::size_t space = sizeBytes() + kCacheLineBytes;
        data_ = static_cast<T*>(std::align(kCacheLineBytes, sizeBytes(), first, space));
    }

    T* data() const { return data_; }
    std::size_t size() const { return size_; }
    std::size_t sizeBytes() const { return size_ * sizeof(T); }
    std::span<T> span() const { return {data_, size_}; }
    T& operator[](std::size_t index) const { return data_[index]; }

private:
    struct Free {
        void operator()(void* allocation) const { std::free(allocation); }
    };

    std::unique_ptr<void, Free> allocation_;
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace wildfire::cpu
