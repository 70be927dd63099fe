#pragma once

#include "runtime/versioned_array.hpp"

#include <wildfire/consequences/entities.hpp>

#include <utility>

namespace wildfire::consequences {

[[noreturn]] void failStaleId(const char* noun, std::uint32_t index, std::uint32_t generation);

/// A generational pool, which reuses indices. A slot's generation is odd while it is in use.
template <typename Item, typename ItemId>
struct Pool {
    VersionedArray<Item, 1> items;
    VersionedArray<std::uint32_t, 32> generations;
    VersionedArray<std::uint32_t, 32> free;

    std::uint32_t size() const { return static_cast<std::uint32_t>(items.size()); }
    bool isUsed(std::uint32_t index) const { return generations[index] % 2 == 1; }
    ItemId getId(std::uint32_t index) const { return {index, generations[index]}; }

    bool contains(ItemId id) const {
        return id.index < size() && isUsed(id.index) && generations[id.index] == id.generation;
    }

    const Item& at(ItemId id) const {
        if (!contains(id))
            failStaleId(Item::kNoun, id.index, id.generation);
        return items[id.index];
    }

    Item& edit(ItemId id) {
        at(id);
        return items.edit(id.index);
    }

    ItemId add(Item item) {
        if (free.size() == 0) {
            free.append(size());
            items.append({});
            generations.append(0);
        }
        const std::uint32_t index = free[free.size() - 1];
        free.resize(free.size() - 1);
        items.edit(index) = std::move(item);
        return {index, ++generations.edit(index)};
    }

    void remove(ItemId id) {
        edit(id) = {};
        ++generations.edit(id.index);
        free.append(id.index);
    }

    std::vector<ItemId> ids() const {
        std::vector<ItemId> all;
        for (std::uint32_t index = 0; index < size(); ++index) {
            if (isUsed(index))
                all.push_back(getId(index));
        }
        return all;
    }

    /// Calls `visit` with the same array of each of `pools`.
    template <typename Visit, typename... Pools>
    static void forEachArray(const Visit& visit, Pools&... pools) {
        visit(pools.items...);
        visit(pools.generations...);
        visit(pools.free...);
    }
};

} // namespace wildfire::consequences
