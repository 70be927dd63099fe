#include "fire/model/fuel_resampling.hpp"

#include <array>
#include <deque>
#include <optional>
#include <ranges>

namespace wildfire::levels {
namespace {

std::size_t getVolume(Size size) {
    return static_cast<std::size_t>(size.width) * size.height * size.depth;
}

/// The blocks from `first` to `second` inclusive, grown by `margin` elements and clipped.
Box getWindow(Position first, Position second, int factor, int margin, Size sourceSize) {
    const auto getSpan = [&](int a, int b, int limit) {
        const int begin = std::max(std::min(a, b) * factor - margin, 0);
        return std::pair(begin, std::min((std::max(a, b) + 1) * factor + margin, limit) - begin);
    };
    const auto [x, width] = getSpan(first.x, second.x, sourceSize.width);
    const auto [y, height] = getSpan(first.y, second.y, sourceSize.height);
    const auto [z, depth] = getSpan(first.z, second.z, sourceSize.depth);
    return {{x, y, z}, {width, height, depth}};
}

/// Breadth-first search across faces within a window. It reuses its buffers between searches.
class FloodFill {
public:
    /// Marks every position of `window` as unvisited.
    void reset(const Box& window) {
        window_ = window;
        isVisited_.assign(getVolume(window.size), false);
    }

    /// Visits the unvisited fuel connected to `start`, and returns how many elements that is.
    /// Stops early once `target` is visited.
    template <typename IsFuel>
    std::size_t fill(Position start, const IsFuel& isFuel, std::optional<Position> target = {}) {
        std::size_t visitedCount = 0;
        const auto enqueue = [&](Position position) {
            const std::optional<std::size_t> offset = findOffset(position);
            if (!offset || isVisited_[*offset] || !isFuel(position))
                return;
            isVisited_[*offset] = true;
            queue_.push_back(position);
            ++visitedCount;
        };
        queue_.clear();
        for (enqueue(start); !queue_.empty() && queue_.front() != target; queue_.pop_front()) {
            for (const Position neighbour : getFaceNeighbours(queue_.front()))
                enqueue(neighbour);
        }
        return visitedCount;
    }

    bool isVisited(Position position) const {
        const std::optional<std::size_t> offset = findOffset(position);
        return offset && isVisited_[*offset];
    }

private:
    std::optional<std::size_t> findOffset(Position position) const {
        const int x = position.x - window_.origin.x;
        const int y = position.y - window_.origin.y;
        const int z = position.z - window_.origin.z;
        const auto [width, height, depth] = window_.size;
        if (x < 0 || y < 0 || z < 0 || x >= width || y >= height || z >= depth)
            return std::nullopt;
        return (static_cast<std::size_t>(z) * height + y) * width + x;
    }

    Box window_;
    std::vector<bool> isVisited_;
    std::deque<Position> queue_;
};

/// A block that has both fuel and other elements. Its largest fuel component represents it.
struct MixedBlock {
    std::uint32_t cellIndex = 0;
    Position seed = {};      ///< An element of that component.
    std::uint16_t share = 0; ///< The component's fraction of the block, where 65,535 is all.
};

class FuelResampler {
public:
    FuelResampler(const FuelMask& source, int factor, const Grid& grid,
                  std::vector<FuelCoverage> coverage)
        : source_(source),
          factor_(factor),
          grid_(grid),
          coverage_(std::move(coverage)),
          isFuel_(grid.cellCount()) {}

    std::vector<bool> run() && {
        for (std::uint32_t index = 0; index < grid_.cellCount(); ++index) {
            if (coverage_[index] == FuelCoverage::Full)
                isFuel_[index] = true;
            else if (coverage_[index] != FuelCoverage::None)
                addMixedBlock(index);
        }
        // Blocks are accepted in descending order of fuel, so a barrier takes those with the least.
        std::vector<MixedBlock> sorted = mixedBlocks_;
        std::ranges::stable_sort(sorted, std::greater(), &MixedBlock::share);
        for (const MixedBlock& block : sorted)
            acceptIfConnected(block);
        for (const MixedBlock& block : std::views::reverse(sorted))
            erodeFrom(grid_.position(block.cellIndex));
        return std::move(isFuel_);
    }

private:
    bool isFuelCell(Position cell) const {
        return grid_.contains(cell.x, cell.y, cell.z) && isFuel_[grid_.index(cell)];
    }

    bool areConnected(Position start, Position target, const Box& window) {
        floodFill_.reset(window);
        floodFill_.fill(start, source_.isFuel, target);
        return floodFill_.isVisited(target);
    }

    /// Leaves out a block that a barrier splits into two components of `factor_` elements or more.
    void addMixedBlock(std::uint32_t cellIndex) {
        struct Component {
            std::size_t size = 0;
            Position seed = {};
        };
        const Position cell = grid_.position(cellIndex);
        const Box block = getBlock(cell, factor_, source_.size);
        Component largest;
        Component second;
        floodFill_.reset(block);
        forEachPosition(block, [&](Position position) {
            const Component component = {floodFill_.fill(position, source_.isFuel), position};
            if (component.size > largest.size)
                second = std::exchange(largest, component);
            else if (component.size > second.size)
                second = component;
        });
        if (std::cmp_greater_equal(second.size, factor_) &&
            !areConnected(largest.seed, second.seed,
                          getWindow(cell, cell, factor_, factor_, source_.size)))
            return;
        const std::size_t share = largest.size * UINT16_MAX / getVolume(block.size);
        mixedBlocks_.push_back({cellIndex, largest.seed, static_cast<std::uint16_t>(share)});
    }

    Position findSeed(Position fuelCell) const {
        const std::uint32_t index = grid_.index(fuelCell);
        if (coverage_[index] == FuelCoverage::Full)
            return getBlock(fuelCell, factor_, source_.size).origin;
        return std::ranges::lower_bound(mixedBlocks_, index, {}, &MixedBlock::cellIndex)->seed;
    }

    /// Makes the block fuel if the source connects it to every neighbour accepted so far. If that
    /// takes a detour, the block is beside a gap, and may be eroded so that the gap stays narrow.
    void acceptIfConnected(const MixedBlock& block) {
        const Position cell = grid_.position(block.cellIndex);
        for (const Position neighbour : getFaceNeighbours(cell)) {
            if (!isFuelCell(neighbour))
                continue;
            const auto isConnectedWithin = [&](int margin) {
                return areConnected(block.seed, findSeed(neighbour),
                                    getWindow(cell, neighbour, factor_, margin, source_.size));
            };
            if (isConnectedWithin(1))
                continue;
            if (!isConnectedWithin(factor_))
                return;
            coverage_[block.cellIndex] = FuelCoverage::Minority;
        }
        isFuel_[block.cellIndex] = true;
    }

    Box getNeighbourhood(Position cell) const { return getWindow(cell, cell, 1, 1, grid_.size()); }

    /// Whether the fuel at the faces of `cell` is disconnected in the 3x3x3 cells without it.
    bool isLocalBridge(Position cell) {
        const auto isOtherFuel = [&](Position other) {
            return other != cell && isFuelCell(other);
        };
        floodFill_.reset(getNeighbourhood(cell));
        int componentCount = 0;
        for (const Position neighbour : getFaceNeighbours(cell))
            componentCount += floodFill_.fill(neighbour, isOtherFuel) > 0 ? 1 : 0;
        return componentCount > 1;
    }

    /// Removes minority cells that are not bridges. A removal can make its neighbours removable.
    void erodeFrom(Position start) {
        pending_.assign(1, start);
        while (!pending_.empty()) {
            const Position cell = pending_.back();
            pending_.pop_back();
            const std::uint32_t index = grid_.index(cell);
            if (!isFuel_[index] || coverage_[index] != FuelCoverage::Minority ||
                isLocalBridge(cell))
                continue;
            isFuel_[index] = false;
            forEachPosition(getNeighbourhood(cell),
                            [&](Position neighbour) { pending_.push_back(neighbour); });
        }
    }

    const FuelMask& source_;
    int factor_;
    const Grid& grid_;
    std::vector<FuelCoverage> coverage_;
    std::vector<bool> isFuel_;
    std::vector<MixedBlock> mixedBlocks_; ///< In ascending order of cellIndex.
    std::vector<Position> pending_;
    FloodFill floodFill_;
};

} // namespace

Box getBlock(Position cell, int factor, Size sourceSize) {
    return getWindow(cell, cell, factor, 0, sourceSize);
}

std::vector<bool> resampleFuel(const FuelMask& source, int factor, const Grid& grid,
                               std::vector<FuelCoverage> coverage) {
    return FuelResampler(source, factor, grid, std::move(coverage)).run();
}

} // namespace wildfire::levels
