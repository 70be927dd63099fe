#pragma once

#include "runtime/capacity.hpp"
#include "runtime/scheduled_queue.hpp"

#include <iterator>

namespace wildfire {

/// A vector with this allocator leaves the trivially copyable elements that resize() adds
/// unwritten.
template <typename Element>
struct UninitializedAllocator : std::allocator<Element> {
    using std::allocator<Element>::allocator;

    void construct(Element* /*element*/) { static_assert(std::is_trivially_copyable_v<Element>); }
};

/// In place of the `getChange` of ScheduledQueue::push: `write(entries, key)` sets all the new
/// entries at once, and may throw.
template <typename Write>
struct BulkChanges {
    Write write;
};

/// One tick's changes with their keys, in the order queued. It is a Batch of ScheduledQueue.
template <typename Change, template <typename> typename Allocator = std::allocator>
struct KeyedChanges {
    struct Entry {
        Change change;
        std::uint64_t key = 0;
    };

    using Entries = std::vector<Entry, Allocator<Entry>>;

    /// `getChange` may not throw.
    template <typename GetChange>
    void append(std::size_t count, const GetChange& getChange, std::uint64_t key) {
        reserveMore(entries, count);
        isSorted = isSorted && (entries.empty() || entries.back().key <= key);
        for (std::size_t index = 0; index < count; ++index)
            entries.push_back({getChange(index), key});
    }

    template <typename Write>
    void append(std::size_t count, const BulkChanges<Write>& changes, std::uint64_t key) {
        const std::size_t oldCount = entries.size();
        reserveMore(entries, count);
        entries.resize(oldCount + count);
        try {
            changes.write(std::span(entries).subspan(oldCount), key);
        } catch (...) {
            entries.resize(oldCount);
            throw;
        }
        isSorted = isSorted && (oldCount == 0 || entries[oldCount - 1].key <= key);
    }

    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (const Entry& entry : entries)
            visit(entry.change, entry.key);
    }

    void moveFrom(KeyedChanges& source) {
        entries.reserve(source.entries.capacity());
        std::ranges::move(source.entries, std::back_inserter(entries));
        isSorted = source.isSorted;
        source.clear();
    }

    bool empty() const { return entries.empty(); }
    void clear() {
        entries.clear();
        isSorted = true;
    }
    void shrinkToFit() { entries.shrink_to_fit(); }
    std::uint64_t getHeapBytes() const { return getCapacityBytes(entries); }

    Entries entries;
    bool isSorted = true;
};

/// A ScheduledQueue that sorts each tick's changes as it hands them over.
template <typename Change, template <typename> typename Allocator = std::allocator>
class ChangeQueue : public ScheduledQueue<Change, KeyedChanges<Change, Allocator>> {
    using Batch = KeyedChanges<Change, Allocator>;
    using Base = ScheduledQueue<Change, Batch>;

public:
    using Entry = Batch::Entry;
    using Entries = Batch::Entries;

    using Base::Base;

    /// Starts the next tick and hands over its changes, in the order in which they apply. It keeps
    /// the vector's old storage.
    void take(Entries& due) {
        Batch batch = {std::move(due)};
        Base::take(batch);
        due = std::move(batch.entries);
        if (!batch.isSorted)
            sortByKey(due);
    }

    /// Undoes the last take, for a tick that could not start.
    void putBack(Entries& due) {
        Batch batch = {std::move(due)};
        Base::putBack(batch);
        due = std::move(batch.entries);
    }

    /// Only the thread that takes may call these two.
    void shrinkToFit() {
        Base::shrinkToFit();
        releaseStorage(order_, sorted_);
    }
    std::uint64_t getHeapBytes() const {
        return Base::getHeapBytes() + getCapacityBytes(order_, sorted_);
    }

private:
    /// Equal keys keep their order. std::stable_sort would allocate.
    void sortByKey(Entries& entries) {
        order_.clear();
        for (const Entry& entry : entries)
            order_.emplace_back(entry.key, order_.size());
        std::sort(order_.begin(), order_.end());
        sorted_.reserve(entries.capacity());
        for (const auto& [key, index] : order_)
            sorted_.push_back(std::move(entries[index]));
        entries.swap(sorted_);
        sorted_.clear();
    }

    std::vector<std::pair<std::uint64_t, std::size_t>> order_;
    Entries sorted_;
};

} // namespace wildfire
