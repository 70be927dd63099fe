#pragma once

#include <cstdint>
#include <string>

namespace wildfire {

/// Cell coordinates: x runs east, y north and z up.
struct Position {
    int x = 0;
    int y = 0;
    int z = 0;

    bool operator==(const Position&) const = default;
};

/// An extent in cells. `depth` is the number of layers.
struct Size {
    int width = 1;
    int height = 1;
    int depth = 1;

    bool operator==(const Size&) const = default;
};

struct Box {
    Position origin; ///< The corner with the lowest x, y and z.
    Size size;

    bool operator==(const Box&) const = default;
};

/// Such as "256x256x32".
std::string toString(Size size);

/// Maps coordinates to cell indices: `index = x + y * width + z * width * height`.
class Grid {
public:
    static constexpr int kMaxSide = 65536;
    static constexpr std::uint32_t kMaxCells = 1U << 30U;

    /// Throws unless each side is 1 to kMaxSide and there are at most kMaxCells cells.
    explicit Grid(Size size = {});

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    int depth() const { return size_.depth; }
    std::uint32_t cellCount() const { return cellCount_; }

    bool contains(int x, int y, int z) const {
        return x >= 0 && x < width() && y >= 0 && y < height() && z >= 0 && z < depth();
    }

    /// Throws InvalidArgument if the position is outside the grid.
    std::uint32_t index(int x, int y, int z) const {
        if (!contains(x, y, z))
            throwOutside({x, y, z});
        return static_cast<std::uint32_t>(x + width() * (y + height() * z));
    }

    std::uint32_t index(Position position) const {
        return index(position.x, position.y, position.z);
    }

    /// Throws if the index is past the last cell.
    Position position(std::uint32_t index) const;

    bool operator==(const Grid&) const = default;

private:
    [[noreturn]] void throwOutside(Position position) const;

    Size size_;
    std::uint32_t cellCount_ = 1;
};

} // namespace wildfire
