// Copy-on-write checkpoints of arrays in host memory.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

namespace wildfire {

/// An array that can return to any of its live versions. Its owner numbers the versions from 1, in
/// ascending order. A block of `BlockSize` elements is copied before its first edit after the
/// newest version, and belongs to that version. A restore is itself an edit, so version N is always
/// the array with the blocks of version N and all later ones undone.
template <typename Element, std::size_t BlockSize, bool IsRotatable = false>
class VersionedArray {
public:
    /// Access without copy on write, for hot loops. Valid until the next non-const call.
    struct View {
        Element& operator[](std::size_t index) const {
            return elements[getOffset(index, rotation, size)];
        }

        Element* elements;
        std::size_t rotation;
        std::size_t size;
    };

    explicit VersionedArray(std::size_t size = 0) { resize(size); }

    std::size_t size() const { return size_; }
    const Element& operator[](std::size_t index) const { return elements_[getOffset(index)]; }

    /// The reference may be written until the next call of another non-const function.
    Element& edit(std::size_t index) {
        const std::size_t offset = getOffset(index);
        saveBlock(offset / BlockSize);
        return elements_[offset];
    }

    /// Calls edit() for each of `indices`, whose elements may then be written through the result.
    template <typename Indices>
    View editAll(Indices&& indices) {
        if (newestNumber_ != 0) {
            for (const std::size_t index : indices)
                edit(index);
        }
        return {elements_.data(), rotation_, size_};
    }

    /// New elements have the default value. Not for an array that has been rotated.
    void resize(std::size_t size) {
        const std::size_t reusedEnd = std::min(size, elements_.size());
        if (size > elements_.size())
            resizeStorage(size);
        for (std::size_t index = std::exchange(size_, size); index < reusedEnd; ++index)
            edit(index) = {};
    }

    void append(const Element& element) {
        resize(size_ + 1);
        edit(size_ - 1) = element;
    }

    /// Makes the element at index `count`, modulo the size, the first. It moves no element.
    void rotate(std::int64_t count)
        requires IsRotatable
    {
        const auto size = static_cast<std::int64_t>(size_);
        rotation_ = getOffset(static_cast<std::size_t>((count % size + size) % size));
    }

    /// Copies the elements of `other`, and keeps its own versions.
    void assign(const VersionedArray& other) {
        resize(other.size_);
        for (std::size_t index = 0; index < size_; ++index) {
            if constexpr (std::equality_comparable<Element>) {
                if ((*this)[index] == other[index])
                    continue;
            }
            edit(index) = other[index];
        }
    }

    void createVersion(std::uint64_t number) {
        versions_.push_back({number, size_, rotation_});
        newestNumber_ = number;
    }

    /// Does nothing if there is no such version.
    void releaseVersion(std::uint64_t number) {
        const auto version = std::ranges::find(versions_, number, &Version::number);
        if (version == versions_.end())
            return;
        Version* const previous = version == versions_.begin() ? nullptr : &*std::prev(version);
        for (std::size_t slot = version->firstSlot; slot != kNoSlot;) {
            Slot& saved = slots_[slot];
            const bool isNeeded = previous != nullptr && saved.previousNumber < previous->number;
            std::size_t& list = isNeeded ? previous->firstSlot : firstFreeSlot_;
            slot = std::exchange(saved.next, std::exchange(list, slot));
        }
        versions_.erase(version);
        newestNumber_ = versions_.empty() ? 0 : versions_.back().number;
    }

    /// The version must be live, and stays so.
    void restoreVersion(std::uint64_t number) {
        const auto first = std::ranges::find(versions_, number, &Version::number);
        for (const Version& version : std::ranges::subrange(first, versions_.end())) {
            for (std::size_t slot = version.firstSlot; slot != kNoSlot; slot = slots_[slot].next) {
                if (slots_[slot].previousNumber >= number)
                    continue;
                const std::size_t block = slots_[slot].block;
                saveBlock(block);
                std::ranges::copy(savedBlocks_[slot], &elements_[block * BlockSize]);
            }
        }
        size_ = first->size;
        rotation_ = first->rotation;
    }

    /// Frees the unused storage, unless a version is live.
    void shrinkToFit() {
        if (!versions_.empty())
            return;
        resizeStorage(size_);
        elements_.shrink_to_fit();
        savedNumbers_.shrink_to_fit();
        slots_ = std::vector<Slot>();
        savedBlocks_ = std::vector<Block>();
        firstFreeSlot_ = kNoSlot;
    }

private:
    static constexpr std::size_t kNoSlot = SIZE_MAX;

    using Block = std::array<Element, BlockSize>;

    /// Describes the element of `savedBlocks_` with the same index.
    struct Slot {
        std::size_t block = 0;
        std::uint64_t previousNumber = 0; ///< The version for which the block was copied before.
        std::size_t next = kNoSlot;       ///< In the list of its version, or of the free slots.
    };

    struct Version {
        std::uint64_t number = 0;
        std::size_t size = 0;
        std::size_t rotation = 0;
        std::size_t firstSlot = kNoSlot;
    };

    static std::size_t getOffset(std::size_t index, std::size_t rotation, std::size_t size) {
        if (!IsRotatable || rotation == 0)
            return index;
        return index + rotation < size ? index + rotation : index + rotation - size;
    }

    std::size_t getOffset(std::size_t index) const { return getOffset(index, rotation_, size_); }

    void resizeStorage(std::size_t size) {
        savedNumbers_.resize((size + BlockSize - 1) / BlockSize);
        elements_.resize(savedNumbers_.size() * BlockSize);
    }

    void saveBlock(std::size_t block) {
        if (newestNumber_ != 0 && savedNumbers_[block] < newestNumber_) [[unlikely]]
            copyBlock(block);
    }

    void copyBlock(std::size_t block) {
        if (firstFreeSlot_ == kNoSlot) {
            savedBlocks_.resize(slots_.size() + 1);
            slots_.emplace_back();
            firstFreeSlot_ = slots_.size() - 1;
        }
        const std::size_t slot = firstFreeSlot_;
        std::copy_n(&elements_[block * BlockSize], BlockSize, savedBlocks_[slot].begin());
        firstFreeSlot_ = slots_[slot].next;
        slots_[slot] = {block, std::exchange(savedNumbers_[block], newestNumber_),
                        std::exchange(versions_.back().firstSlot, slot)};
    }

    std::vector<Element> elements_; ///< Whole blocks, as many as any live version has.
    std::size_t size_ = 0;
    std::size_t rotation_ = 0;
    std::uint64_t newestNumber_ = 0;          ///< 0 while no version is live.
    std::vector<std::uint64_t> savedNumbers_; ///< By block: the version of its last copy.
    std::vector<Version> versions_;           ///< Oldest first.
    std::vector<Slot> slots_;
    std::vector<Block> savedBlocks_;
    std::size_t firstFreeSlot_ = kNoSlot;
};

/// A VersionedArray of bits, all initially false.
class VersionedBits : public VersionedArray<std::uint64_t, 16> {
public:
    explicit VersionedBits(std::size_t bitCount)
        : VersionedArray((bitCount + kWordBits - 1) / kWordBits) {}

    bool test(std::size_t bit) const { return ((*this)[bit / kWordBits] & getMask(bit)) != 0; }

    void set(std::size_t bit, bool value = true) {
        if (test(bit) != value)
            edit(bit / kWordBits) ^= getMask(bit);
    }

private:
    static constexpr std::size_t kWordBits = 64;

    static std::uint64_t getMask(std::size_t bit) { return std::uint64_t{1} << bit % kWordBits; }
};

} // namespace wildfire
