// Compiles the rule source for the CPU. Include this after lanes-inl.hpp.

/// The first cell of a run. Its x and y are negative if it is padding before the grid.
using RunStart = Coordinates;

using std::min;

/// The first row of each run.
inline constexpr RowSet kRunStartRows = kRunRows == 1 ? kAllRows : 0x55555555;

/// The first rows of the runs that hold any of `rows`.
inline RowSet toRuns(RowSet rows) {
    return (rows | rows >> (kRunRows - 1)) & kRunStartRows;
}

/// All rows of `runs`.
inline RowSet toRows(RowSet runs) {
    return runs | runs << (kRunRows - 1);
}

/// The rule for one tick, as member functions, and the access to the grid that it needs. Keep it in
/// a local variable, so that the compiler hoists the rule's constants out of loops.
class Rule {
public:
    Rule(const CpuStorage& storage, const RuleConstants& constants)
        : push(constants),
          layout_(storage.layout),
          oldCellPlane_(storage.getPlane(kCellStream, constants.step - 1)),
          oldTransportPlane_(storage.getPlane(kTransportStream, constants.step - 1)),
          materialPlane_(storage.materialLowPlane()) {}

    const RuleConstants push;

#define RULE_SLOT(name, slot, member) static constexpr uint name = slot;
#define INOUT(Type) Type& // NOLINT(bugprone-macro-parentheses)
#include "fire/rule/stencil.glsl"

#include "fire/rule/cell.glsl"
#include "fire/rule/random.glsl"

#include "fire/rule/heat.glsl"

#include "fire/rule/activity.glsl"
#include "fire/rule/digest.glsl"
#include "fire/rule/summary.glsl"
#include "fire/rule/transport.glsl"

#include "fire/rule/natural/run.glsl"
#include "fire/rule/natural/smoke.glsl"
#undef RULE_SLOT
#undef INOUT

    /// Element i is the index of the cell `offsets[i]` along each row of the run.
    Uints getIndices(RunStart start, const std::array<uint, 4>& offsets) const {
        const Bytes rows =
            combineRows(kZeroBytes, toBytes(splatUints(push.indexMap.strideY).value));
        return loadOffsets(offsets) + toUints(rows.value) +
               mapIndex(push.indexMap, start.x, start.y, start.z);
    }

    /// Call it before stepTransport, with the offsets in a plane of that run and the one below.
    void selectRun(std::size_t offset, std::size_t offsetBelow) {
        runOffset_ = offset;
        offsetBelow_ = offsetBelow;
    }

    /// A mask of the lanes that are cells, not padding.
    Bytes getValidCellMask(RunStart start) const {
        if (!hasPadding(start))
            return kAllBytes;
        return getColumnMask(push.shape.width - start.x) & ~getColumnMask(countBefore(start.x, 0)) &
               getRowMask(push.shape.height - start.y) & ~getRowMask(countBefore(start.y, 0));
    }

private:
    uint getRule(uint slot) const { return getRuleSlot(push.rules, slot); }
    bool hasNaturalFlag(uint flag) const { return (getRule(kNaturalFlags) & flag) != 0; }
    uint getTickPhase() const { return push.tickPhase; }
    uint getFirstRunIndex() const { return push.indexMap.base - layout_.phase.x; }
    bool hasRuleFlag(uint flag) const { return (getRule(kRuleFlags) & flag) != 0; }

    /// The number of coordinates from `first`, which may be negative, that are below `end`.
    static uint countBefore(uint first, int end) {
        return static_cast<uint>(std::max(end - static_cast<int>(first), 0));
    }

    /// Masks of the first `count` columns and rows of a run.
    static Bytes getColumnMask(uint count) {
        static constexpr std::array<std::uint8_t, kRunWidth> kColumns = {
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        return toMask(isLess(loadRowPattern(kColumns), splatBytes(min(count, kRunWidth))));
    }
    static Bytes getRowMask(uint count) {
        return toMask(
            isLess(combineRows(kZeroBytes, splatBytes(1)), splatBytes(min(count, kRunRows))));
    }

    Bytes hasEast(RunStart start) const { return getColumnMask(push.shape.width - start.x - 1); }
    Bytes hasNorth(RunStart start) const { return getRowMask(push.shape.height - start.y - 1); }
    static Bytes hasWest(RunStart start) { return ~getColumnMask(countBefore(start.x, 1)); }
    static Bytes hasSouth(RunStart start) { return ~getRowMask(countBefore(start.y, 1)); }

    bool hasPadding(RunStart start) const {
        return start.x + kRunWidth > push.shape.width || start.y + kRunRows > push.shape.height ||
               static_cast<int>(start.x | start.y) < 0;
    }

    RowCounts countAdjacentRows(RunStart start) const {
        const auto countSides = [](uint coordinate, uint size) {
            return (coordinate > 0 ? 1U : 0U) + (coordinate + 1 < size ? 1U : 0U);
        };
        return RowCounts{countSides(start.y, push.shape.height),
                         countSides(start.y + kRunRows - 1, push.shape.height)} +
               countSides(start.z, push.shape.depth);
    }

    /// Moves by runs along x, and by single rows and layers along y and z.
    static RunStart getAdjacentRun(RunStart start, int x, int y, int z) {
        return {start.x + x * kRunWidth, start.y + y, start.z + z};
    }
    static RunStart getAdjacentRun(RunStart start, uint direction) {
        const auto getStep = [direction](uint forward, uint backward) {
            return static_cast<int>(direction == forward) - static_cast<int>(direction == backward);
        };
        return getAdjacentRun(start, getStep(kEast, kWest), getStep(kNorth, kSouth),
                              getStep(kUp, kDown));
    }

    Lanes getEvenIndices(RunStart start) const {
        static constexpr std::array<uint, 4> kEvenColumns = {0, 2, 4, 6};
        const Uints west = getIndices(start, kEvenColumns);
        return {west, west + kRunCells};
    }
    Uints getOctetIndices(RunStart start) const {
        static constexpr std::array<uint, 4> kOctetColumns = {0, kRunCells, 0, kRunCells};
        return getIndices(start, kOctetColumns);
    }

    /// getDirectionRandom for the cells of a run and for their neighbours. A row has four words and
    /// a direction needs two, so each hash serves two directions.
    ByteStencil getDirectionStencil(RunStart start) {
        const Uints octets = getOctetIndices(start);
        const Uints alongX = getDirectionNibbles(octets + offsetsAlongX_);
        const Uints alongY = getDirectionNibbles(octets + offsetsAlongY_);
        const Uints alongZ = getDirectionNibbles(octets + offsetsAlongZ_);
        const Bytes here = unpackNibbles(alongX);
        const Bytes ends = unpackNibbles<2, 3>(alongX);
        return {here,
                shiftFromEast(here, ends),
                shiftFromWest(here, ends),
                unpackNibbles(alongY),
                unpackNibbles<2, 3>(alongY),
                unpackNibbles(alongZ),
                unpackNibbles<2, 3>(alongZ)};
    }

    static Uints loadOffsets(const std::array<uint, 4>& offsets) {
        return {hn::LoadDup128(UintTag(), offsets.data())};
    }
    static Uints getOppositeOffsets(uint stride) {
        return loadOffsets({stride, stride, 0U - stride, 0U - stride});
    }

    /// `start` may be any row, in the grid or not.
    Words loadRows(const std::uint8_t* plane, RunStart start) const {
        const std::uint8_t* first = plane + layout_.getContainingRowOffset(start);
        const std::uint8_t* last =
            plane + layout_.getContainingRowOffset(getAdjacentRun(start, 0, kRunRows - 1, 0));
        const auto load = [&](std::size_t offset) HWY_ATTR {
            return combineRows({hn::LoadDup128(ByteTag(), first + offset)},
                               {hn::LoadDup128(ByteTag(), last + offset)});
        };
        return {load(0), load(kHighByteOffset)};
    }

    Words loadOldCells(RunStart start) const { return loadRows(oldCellPlane_, start); }
    Words loadOldTransport(RunStart start) const { return loadRows(oldTransportPlane_, start); }

    Words loadMaterialsIf(bool condition, RunStart /*start*/) const {
        return loadWords(materialPlane_ + (condition ? runOffset_ : layout_.outsideOffset));
    }
    Words loadMaterialsBelowIf(bool condition, RunStart /*start*/) const {
        return loadWords(materialPlane_ + (condition ? offsetBelow_ : layout_.outsideOffset));
    }

    const TileLayout layout_;
    const std::uint8_t* oldCellPlane_;
    const std::uint8_t* oldTransportPlane_;
    const std::uint8_t* materialPlane_;
    Uints offsetsAlongX_ = loadOffsets({0, 0, kRunWidth, 0U - kRunWidth});
    Uints offsetsAlongY_ = getOppositeOffsets(push.indexMap.strideY);
    Uints offsetsAlongZ_ = getOppositeOffsets(push.indexMap.strideZ);
    std::size_t runOffset_ = 0;
    std::size_t offsetBelow_ = 0;
};
