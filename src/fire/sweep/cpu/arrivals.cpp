#include "fire/sweep/cpu/arrivals.hpp"

#include "cpu/simd.hpp"

#include <bit>

#define HWY_TARGET_INCLUDE "fire/sweep/cpu/arrivals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "fire/cpu/kernel_attribute-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wildfire::fire::HWY_NAMESPACE {
namespace {

#include "fire/cpu/lanes-inl.hpp"

#include "fire/cpu/rule-inl.hpp"

class ArrivalRule : public Rule {
public:
    using Rule::Rule;

#include "fire/rule/arrival.glsl"
};

/// Reads only the runs that changed: a cell that burns without changing was reached earlier.
FIRE_KERNEL void recordArrivals(const CpuStorage& storage, const RuleConstants& constants,
                                std::span<const uint> tiles, Arrivals& arrivals) {
    const TileLayout layout = storage.layout;
    const std::uint8_t* oldPlane = storage.getPlane(kCellStream, constants.step - 1);
    const std::uint8_t* newPlane = storage.getPlane(kCellStream, constants.step);
    ArrivalRule rule(storage, constants);
    for (const uint tile : tiles) {
        const uint lowestTile = tile % (layout.tiles.width * layout.tiles.height);
        for (RowSet runs = toRuns(storage.tiles[tile].changes[kCellStream].rows); runs != 0;
             runs &= runs - 1) {
            const auto row = static_cast<uint>(std::countr_zero(runs));
            const std::size_t offset =
                layout.getStoredIndex(tile) * layout.tileBytes + TileLayout::getRowOffset(row);
            uint& reachedBits = arrivals.reachedBits[lowestTile * kTileHeight + row % kTileHeight];
            uint cells =
                ~reachedBits & getTrueBits(rule.isReachedByFire(loadWords(oldPlane + offset),
                                                                loadWords(newPlane + offset)));
            if (cells == 0)
                continue;
            reachedBits |= cells;
            const uint firstColumn = layout.getCellIndex(
                layout.getRowStart(layout.getTilePosition(lowestTile), row % kTileHeight));
            for (; cells != 0; cells &= cells - 1) {
                const auto cell = static_cast<uint>(std::countr_zero(cells));
                arrivals.entries[arrivals.count++] = {firstColumn + cell % kRunWidth +
                                                          cell / kRunWidth * layout.shape.width,
                                                      constants.step};
            }
        }
    }
}

} // namespace

constexpr RecordArrivals kRecordArrivals = recordArrivals;

} // namespace wildfire::fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::fire {

RecordArrivals getRecordArrivals(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kRecordArrivals);
}

} // namespace wildfire::fire
#endif
