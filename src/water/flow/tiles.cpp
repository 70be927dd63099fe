#include "water/flow/tiles.hpp"

#include <utility>

namespace wildfire::flow {

void TileSet::insert(std::uint32_t tile) {
    const std::uint32_t column = tile % columns_;
    rows_[tile / columns_][column / 64] |= std::uint64_t{1} << column % 64;
    isEmpty_ = false;
}

void TileSet::insertAll() {
    std::ranges::fill(rows_, Row{~std::uint64_t{0}, ~std::uint64_t{0}});
    isEmpty_ = false;
}

void TileSet::clear() {
    if (!std::exchange(isEmpty_, true))
        std::ranges::fill(rows_, Row{});
}

void TileSet::dilate() {
    Row previous = {};
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Row own = rows_[index];
        const Row next = index + 1 < rows_.size() ? rows_[index + 1] : Row{};
        const std::uint64_t low = previous[0] | own[0] | next[0];
        const std::uint64_t high = previous[1] | own[1] | next[1];
        rows_[index] = {low | low << 1U | low >> 1U | high << 63U,
                        high | high << 1U | high >> 1U | low >> 63U};
        previous = own;
    }
}

void TileSet::list(std::vector<std::uint32_t>& tiles) const {
    tiles.clear();
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        for (std::uint32_t word = 0; word < 2; ++word) {
            for (std::uint64_t bits = rows_[row][word]; bits != 0; bits &= bits - 1) {
                const std::uint32_t column = 64 * word + std::countr_zero(bits);
                if (column >= columns_)
                    break;
                tiles.push_back(row * columns_ + column);
            }
        }
    }
}

} // namespace wildfire::flow
