#include "fire/cpu/kernels.hpp"

#include "cpu/simd.hpp"
#include "fire/cpu/cell_stepper.hpp"

#include <bit>
#include <cstring>

#define HWY_TARGET_INCLUDE "fire/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "fire/cpu/kernel_attribute-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wildfire::fire::HWY_NAMESPACE {
namespace {

#include "fire/cpu/lanes-inl.hpp"

#include "fire/cpu/rule-inl.hpp"

#include "fire/cpu/step-inl.hpp"

static_assert(sizeof(CellDelta) == 8 && sizeof(TransportDelta) == 8,
              "a delta of either kind is written as two words");

FIRE_KERNEL void emitDeltas(const CpuTick& tick, uint stream, std::span<const uint> tiles,
                            std::span<std::byte> deltas) {
    const CpuStorage& storage = tick.storage;
    const TileLayout layout = storage.layout;
    const std::uint8_t* oldPlane = storage.getPlane(stream, tick.constants.step - 1);
    const std::uint8_t* newPlane = storage.getPlane(stream, tick.constants.step);
    const uint reportedBits = tick.reportedBits[stream];
    std::byte* next = deltas.data();
    for (const uint tile : tiles) {
        const Coordinates position = layout.getTilePosition(tile);
        const uint storedIndex = layout.getStoredIndex(position);
        const RowSet deltaRows = storage.tiles[storedIndex].changes[stream].deltaRows;
        for (RowSet runs = toRuns(deltaRows); runs != 0; runs &= runs - 1) {
            const auto row = static_cast<uint>(std::countr_zero(runs));
            const std::size_t offset =
                storedIndex * layout.tileBytes + TileLayout::getRowOffset(row);
            const Words before = keepBits(loadWords(oldPlane + offset), reportedBits);
            const Words after = keepBits(loadWords(newPlane + offset), reportedBits);
            const std::array<Uints, 4> joined = joinWords(before, after);
            HWY_ALIGN std::array<uint, std::size_t{kRunRows} * kRunWidth> pairs;
            for (uint quarter = 0; quarter < 4; ++quarter)
                hn::Store(joined[quarter].value, UintTag(),
                          &pairs[std::size_t{4} * kRunRows * quarter]);
            const uint firstIndex = layout.getCellIndex(layout.getRowStart(position, row));
            for (uint cells = getNonZeroBits(before ^ after); cells != 0; cells &= cells - 1) {
                const auto cell = static_cast<uint>(std::countr_zero(cells));
                const uint x = cell % kRunWidth;
                const uint y = cell / kRunWidth;
                const std::array<uint, 2> delta = {firstIndex + x + y * layout.shape.width,
                                                   pairs[x / 4 * 4 * kRunRows + 4 * y + x % 4]};
                std::memcpy(next, delta.data(), sizeof(delta));
                next += sizeof(delta);
            }
        }
    }
}

/// Sums the digest terms of runs.
class DigestAccumulator {
public:
    DigestAccumulator(const CpuStorage& storage, Rule& rule) : storage_(storage), rule_(rule) {}

    /// Adds the run's state after `step`. It is at `offset` in a plane.
    void addRun(uint step, RunStart start, std::size_t offset) {
        static constexpr std::array<uint, 4> kColumns = {0, 1, 2, 3};
        const auto load = [offset](const std::uint8_t* plane) HWY_ATTR {
            return plane != nullptr ? loadWords(plane + offset) : Words{kZeroBytes, kZeroBytes};
        };
        const Bytes valid = rule_.getValidCellMask(start);
        const auto masks = joinWords({valid, valid}, {valid, valid});
        const auto words = joinWords(load(storage_.getPlane(kCellStream, step)),
                                     load(storage_.getPlane(kTransportStream, step)));
        const auto materials =
            joinWords(load(storage_.materialLowPlane()), load(storage_.materialHighPlane()));
        const Uints indices = rule_.getIndices(start, kColumns);
        for (uint quarter = 0; quarter < 4; ++quarter) {
            const Rule::DigestTerm term =
                rule_.hashCellWords(indices + 4 * quarter, words[quarter], materials[quarter]);
            low_ += term.low & masks[quarter];
            high_ += term.high & masks[quarter];
        }
    }

    DigestSums getSums() const {
        return {hn::GetLane(hn::SumOfLanes(UintTag(), low_.value)),
                hn::GetLane(hn::SumOfLanes(UintTag(), high_.value))};
    }

private:
    const CpuStorage& storage_;
    Rule& rule_;
    Uints low_ = splatUints(0);
    Uints high_ = splatUints(0);
};

FIRE_KERNEL DigestSums updateDigest(const CpuTick& tick, std::span<const uint> tiles,
                                    DigestSums* runDigests) {
    const TileLayout layout = tick.storage.layout;
    Rule rule(tick.storage, tick.constants);
    DigestSums change = {};
    for (const uint tile : tiles) {
        const Coordinates position = layout.getTilePosition(tile);
        const uint storedIndex = layout.getStoredIndex(position);
        TileState& state = tick.storage.tiles[storedIndex];
        const RowSet validRuns = toRuns(layout.getValidRows(position));
        DigestSums* tileDigests = runDigests + std::size_t{storedIndex} * kTileRows;
        for (RowSet runs = toRuns(
                 std::exchange(state.isOverwritten, false) ? kAllRows : state.getChangedRows());
             runs != 0; runs &= runs - 1) {
            const auto row = static_cast<uint>(std::countr_zero(runs));
            DigestAccumulator digest(tick.storage, rule);
            if ((validRuns >> row & 1U) != 0)
                digest.addRun(tick.constants.step, layout.getRowStart(position, row),
                              storedIndex * layout.tileBytes + TileLayout::getRowOffset(row));
            const DigestSums sums = digest.getSums();
            addSums(change, {sums[0] - tileDigests[row][0], sums[1] - tileDigests[row][1]});
            tileDigests[row] = sums;
        }
    }
    return change;
}

inline TileSummary summariseTile(const CpuStorage& storage, Rule& rule, uint storedIndex) {
    const TileLayout& layout = storage.layout;
    const Coordinates position = layout.findStoredTile(storedIndex);
    const uint step = rule.push.step;
    DigestAccumulator digest(storage, rule);
    std::array<hn::Vec<LongTag>, kSummaryCounterCount> sums;
    for (auto& sum : sums)
        sum = hn::Zero(LongTag());
    for (RowSet runs = toRuns(layout.getValidRows(position)); runs != 0; runs &= runs - 1) {
        const auto row = static_cast<uint>(std::countr_zero(runs));
        const std::size_t offset = storedIndex * layout.tileBytes + TileLayout::getRowOffset(row);
        const Words cells = loadWords(storage.getPlane(kCellStream, step) + offset);
        const Words words = storage.hasTransport
                                ? loadWords(storage.getPlane(kTransportStream, step) + offset)
                                : Words{kZeroBytes, kZeroBytes};
        digest.addRun(step, layout.getRowStart(position, row), offset);
        HWY_UNROLL(8)
        for (uint counter = 0; counter < kSummaryCounterCount; ++counter)
            sums[counter] += hn::SumsOf8(rule.getCounterTerms(counter, cells, words).value);
    }
    TileSummary summary = {.digest = digest.getSums()};
    for (uint counter = 0; counter < kSummaryCounterCount; ++counter)
        summary.counters[counter] =
            static_cast<std::uint16_t>(hn::GetLane(hn::SumOfLanes(LongTag(), sums[counter])));
    return summary;
}

FIRE_KERNEL void summariseTiles(const CpuStorage& storage, const RuleConstants& constants,
                                std::span<const uint> storedIndices, TileSummary* summaries) {
    Rule rule(storage, constants);
    for (const uint storedIndex : storedIndices)
        summaries[storedIndex] = summariseTile(storage, rule, storedIndex);
}

} // namespace

constexpr CpuKernels kKernels = {stepTiles, emitDeltas, updateDigest, summariseTiles};

} // namespace wildfire::fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::fire {

const CpuKernels& getCpuKernels(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kKernels);
}

} // namespace wildfire::fire
#endif
