#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace wildfire::fire {

/// Union-find with path halving. A set's root is its smallest item.
class DisjointSet {
public:
    explicit DisjointSet(std::size_t items) : parents_(items) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t findRoot(std::uint32_t item) {
        while (parents_[item] != item) {
            parents_[item] = parents_[parents_[item]];
            item = parents_[item];
        }
        return item;
    }

    /// A cheap test that implies that the items are in one set.
    bool haveSameParent(std::uint32_t one, std::uint32_t other) const {
        return parents_[one] == parents_[other];
    }

    void unite(std::uint32_t one, std::uint32_t other) {
        const std::uint32_t first = findRoot(one);
        const std::uint32_t second = findRoot(other);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace wildfire::fire
