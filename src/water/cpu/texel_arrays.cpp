#include "water/cpu/texel_arrays.hpp"

#include "water/cpu/kernels.hpp"

#include <bit>

namespace wildfire::water {
namespace {

/// The extra cache line keeps the arrays in different cache sets.
constexpr std::size_t kPaddingCells = kMaxGridSide + cpu::kCacheLineBytes / sizeof(std::int32_t);

} // namespace

TexelArrays::TexelArrays(std::size_t cellCount)
    : words_(std::tuple_size_v<Texel> * (cellCount + kPaddingCells) + kPaddingCells) {
    for (std::size_t word = 0; word < pointers_.size(); ++word)
        pointers_[word] = words_.data() + kPaddingCells + word * (cellCount + kPaddingCells);
}

void TexelArrays::read(std::size_t firstCell, std::span<Texel> texels) const {
    const auto [first, second, third, fourth] = pointers_;
    for (std::size_t index = 0, cell = firstCell; index < texels.size(); ++index, ++cell)
        texels[index] =
            std::bit_cast<Texel>(std::array{first[cell], second[cell], third[cell], fourth[cell]});
}

void TexelArrays::write(std::size_t firstCell, std::span<const Texel> texels) {
    for (std::size_t word = 0; word < pointers_.size(); ++word) {
        std::int32_t* target = pointers_[word] + firstCell;
        for (const Texel& texel : texels)
            *target++ = static_cast<std::int32_t>(texel[word]);
    }
}

void TexelArrays::copy(const TexelArrays& source, CellSpan cells, std::size_t firstCell) {
    for (std::size_t word = 0; word < pointers_.size(); ++word)
        std::copy_n(source.pointers_[word] + cells.first, cells.count, pointers_[word] + firstCell);
}

void TexelArrays::clear(CellSpan cells) {
    for (std::int32_t* words : pointers_)
        std::fill_n(words + cells.first, cells.count, 0);
}

} // namespace wildfire::water
