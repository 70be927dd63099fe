#pragma once

#include "cpu/zeroed_array.hpp"
#include "water/ripple_solver.hpp"

namespace wildfire::water {

/// The first element of each word's array.
using WordPointers = std::array<std::int32_t*, std::tuple_size_v<Texel>>;

/// A texel for each cell, initially zero, as one array for each word. A kernel may read one row
/// before the first cell and after the last.
class TexelArrays {
public:
    TexelArrays() = default;
    explicit TexelArrays(std::size_t cellCount);

    bool isEmpty() const { return words_.size() == 0; }
    const WordPointers& getWords() const { return pointers_; }
    std::uint64_t getMemoryBytes() const { return words_.sizeBytes(); }

    void read(std::size_t firstCell, std::span<Texel> texels) const;
    void write(std::size_t firstCell, std::span<const Texel> texels);
    void copy(const TexelArrays& source, CellSpan cells, std::size_t firstCell);
    void clear(CellSpan cells);

private:
    cpu::ZeroedArray<std::int32_t> words_;
    WordPointers pointers_ = {};
};

} // namespace wildfire::water
