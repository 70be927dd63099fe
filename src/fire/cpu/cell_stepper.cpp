#include "fire/cpu/cell_stepper.hpp"

#include <bit>
#include <cstdlib>

namespace wildfire::fire {
namespace {

struct Point {
    int x;
    int y;
    int z;

    Point operator+(Point other) const { return {x + other.x, y + other.y, z + other.z}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y, z - other.z}; }
};

using std::abs;
using std::max;
using std::min;

int findLSB(uint bits) {
    return std::countr_zero(bits);
}

class CellRule {
public:
    explicit CellRule(const CpuTick& tick)
        : push(tick.constants),
          offsets_(tick.storage.axisOffsets.getView()),
          cellPlane_(tick.storage.getPlane(kCellStream, push.step - 1)),
          transportPlane_(tick.storage.hasTransport
                              ? tick.storage.getPlane(kTransportStream, push.step - 1)
                              : nullptr),
          materialPlanes_{tick.storage.materialLowPlane(), tick.storage.materialHighPlane()},
          traits_(tick.cellTraits) {}

#define RULE_SLOT(name, slot, member) static constexpr uint name = slot;
#define INOUT(Type) Type& // NOLINT(bugprone-macro-parentheses)
#define UNROLL _Pragma("GCC unroll 8")
#define LIST_RULE_SLOTS
#include "fire/rule/heat.glsl"
#undef LIST_RULE_SLOTS

#include "fire/rule/natural/cell.glsl"
#undef RULE_SLOT
#undef INOUT
#undef UNROLL

private:
    uint getRule(uint slot) const { return getRuleSlot(push.rules, slot); }
    bool hasNaturalFlag(uint flag) const { return (getRule(kNaturalFlags) & flag) != 0; }

    std::size_t getOffset(Point position) const {
        return offsets_.getOffset(position.x, position.y, position.z);
    }

    uint loadCell(Point position) const { return loadWord(cellPlane_ + getOffset(position)); }

    uint loadSmoke(Point position) const {
        return transportPlane_ == nullptr
                   ? 0
                   : getBitField(transportPlane_[getOffset(position)], kSmokeShift, kGasMax);
    }

    uint loadMaterial(Point position) const {
        const std::size_t offset = getOffset(position);
        return materialPlanes_[0] == nullptr ? 0
                                             : loadWord(materialPlanes_[0] + offset) |
                                                   loadWord(materialPlanes_[1] + offset) << 16U;
    }

    uint getTraits(uint cell) const { return traits_[cell % kTraitTableSize]; }

    int getAirHeight(Point /*position*/) const { return static_cast<int>(push.shape.depth); }

    uint getPointIndex(Point position) const {
        return mapIndex(push.indexMap, position.x, position.y, position.z);
    }

    const FuelProperties& getFuelProperties(uint index) const { return push.fuels[index]; }
    uint loadWindSample(uint index) const { return packWind(push.windSamples[index]); }

    const RuleConstants& push; // NOLINT(readability-identifier-naming): as in the kernels.
    AxisOffsets::View offsets_;
    const std::uint8_t* cellPlane_;
    const std::uint8_t* transportPlane_;
    std::array<const std::uint8_t*, 2> materialPlanes_;
    const uint* traits_;
};

} // namespace

void TraitTable::update(const CpuTick& tick) {
    const std::array rules = {getRuleSlot(tick.constants.rules, kIgnition),
                              getRuleSlot(tick.constants.rules, kWetIgnition)};
    if (std::exchange(rules_, rules) == rules)
        return;
    CellRule rule(tick);
    for (uint cell = 0; cell < kTraitTableSize; ++cell)
        traits_[cell] = rule.computeTraits(cell);
}

[[gnu::flatten]] void stepCells(const CpuTick& tick, Coordinates start, uint cellBits,
                                RunBytes& bytes) {
    CellRule rule(tick);
    for (; cellBits != 0; cellBits &= cellBits - 1) {
        const auto cell = static_cast<uint>(std::countr_zero(cellBits));
        const Point position = {static_cast<int>(start.x + cell % kTileWidth),
                                static_cast<int>(start.y + cell / kTileWidth),
                                static_cast<int>(start.z)};
        const uint result = rule.stepCell(position, bytes[0][cell] | uint{bytes[1][cell]} << 8U |
                                                        uint{bytes[2][cell]} << 16U);
        for (uint byte = 0; byte < bytes.size(); ++byte)
            bytes[byte][cell] = static_cast<std::uint8_t>(result >> (8 * byte));
    }
}

void replaceMaterials(const CpuTick& tick, std::span<const uint> tiles) {
    const CpuStorage& storage = tick.storage;
    const std::uint8_t* oldPlane = storage.getPlane(kCellStream, tick.constants.step - 1);
    const std::uint8_t* newPlane = storage.getPlane(kCellStream, tick.constants.step);
    const auto replace = [&](std::size_t offset) {
        const uint cell = loadWord(oldPlane + offset);
        if (!hasBurntThrough(cell, loadWord(newPlane + offset)))
            return;
        const uint index = identifyFireMaterial(cell, loadWord(storage.materialLowPlane() + offset),
                                                static_cast<uint>(tick.constants.fuels.size()));
        const uint product = tick.constants.fuels[index].productMaterial;
        storeWord(storage.materialLowPlane() + offset, product);
        storeWord(storage.materialHighPlane() + offset, product >> 16U);
    };
    for (const uint tile : tiles) {
        const uint storedIndex = storage.layout.getStoredIndex(tile);
        for (RowSet rows = std::exchange(storage.tiles[storedIndex].burntThroughRows, 0); rows != 0;
             rows &= rows - 1) {
            const std::size_t rowOffset =
                storedIndex * storage.layout.tileBytes +
                TileLayout::getRowOffset(static_cast<uint>(std::countr_zero(rows)));
            for (uint x = 0; x < kTileWidth; ++x)
                replace(rowOffset + x);
        }
    }
}

} // namespace wildfire::fire
