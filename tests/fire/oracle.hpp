#pragma once

#include <wildfire/fire.hpp>

#include <array>
#include <vector>

namespace wildfire::test {

/// The rules of docs/fire.md and docs/natural-fire.md, a cell at a time and with no tricks. Where
/// the kernels gather smoke and ash, this scatters them.
struct Oracle {
    Oracle(const FireMap& map, const FireSettings& startingSettings);

    void apply(const FireChange& change);
    void step();
    FireCounts counts() const;
    Digest digest() const;

    /// What stands for a cell in its random numbers and in the digest.
    std::uint32_t getKey(std::uint32_t index) const;

    /// 0 to 255. It selects where the gas and ash of a cell move.
    int getDirectionRandom(Position position) const;

    Grid grid;
    FireSettings settings;
    std::uint32_t tick = 0;
    std::vector<Cell> cells;
    std::vector<Transport> transport;
    std::vector<Material> materials;
};

} // namespace wildfire::test
