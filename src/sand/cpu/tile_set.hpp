#pragma once

#include "runtime/capacity.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace wildfire::sand {

/// A set of tile indices. Its operations allocate nothing, and their cost follows its size.
class TileSet {
public:
    explicit TileSet(std::uint32_t tileCount) : isMember_(tileCount) { tiles_.reserve(tileCount); }

    /// Returns whether `tile` is new.
    bool insert(std::uint32_t tile) {
        if (isMember_[tile] != 0)
            return false;
        isMember_[tile] = 1;
        tiles_.push_back(tile);
        return true;
    }

    void clear() {
        for (const std::uint32_t tile : tiles_)
            isMember_[tile] = 0;
        tiles_.clear();
    }

    /// In the order of insertion.
    std::span<const std::uint32_t> tiles() const { return tiles_; }

    std::uint64_t bytes() const { return getCapacityBytes(isMember_, tiles_); }

private:
    std::vector<std::uint8_t> isMember_;
    std::vector<std::uint32_t> tiles_;
};

} // namespace wildfire::sand
