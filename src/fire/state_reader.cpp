#include "fire/state_reader.hpp"

#include "base/checks.hpp"

namespace wildfire::fire {

Digest finishDigest(Shape shape, std::span<const std::uint32_t, kDigestWords> sums) {
    const uint size = scramble(scramble(scramble(shape.width) + shape.height) + shape.depth);
    return {std::uint64_t{sums[1] ^ size} << 32U | sums[0]};
}

FireCounts toFireCounts(const Counters& counters) {
    return {.burningCells = counters[kBurningCount],
            .hotCells = counters[kHotCount],
            .wetCells = counters[kWetCount],
            .fuel = counters[kFuelCount],
            .smoke = counters[kSmokeCount],
            .steam = counters[kSteamCount],
            .ash = counters[kAshCount],
            .taintedAsh = counters[kTaintedAshCount]};
}

void validateIndices(std::span<const std::uint32_t> indices, const Grid& grid) {
    for (const std::uint32_t index : indices)
        requireRange("cell index", index, 0, grid.cellCount() - 1);
}

} // namespace wildfire::fire
