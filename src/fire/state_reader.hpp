#pragma once

#include "fire/model/validation.hpp"
#include "fire/tick_plan.hpp"

#include <wildfire/fire.hpp>

#include <array>
#include <limits>

namespace wildfire::fire {

struct StateSummary {
    Digest digest;
    FireCounts counts;
};

/// The two sums of rule/digest.glsl over some cells.
using DigestSums = std::array<uint, kDigestWords>;

/// Tiles store the step of their last change in 32 bits, which cannot be compared across a longer
/// gap.
inline constexpr std::uint64_t kMaxStepGap = std::numeric_limits<std::int32_t>::max();

/// The state for which a reader has summarised each tile.
struct SummaryVersion {
    std::uint64_t step = 0;
    std::optional<FireRules> rules = {}; ///< Empty if there is no summary.

    /// Whether only the tiles that have changed after `step` are stale in `state`.
    bool canUpdateTo(const TickState& state) const {
        return rules == state.rules && state.step - step <= kMaxStepGap;
    }
};

/// Blocking reads of the grid. `state` is that of the last tick, which must have finished.
class StateReader {
public:
    /// Fills those vectors of each box that are not empty. The boxes must lie in the grid.
    virtual void read(const TickState& state, std::span<FireBox> boxes) = 0;

    /// `indices` must be valid, and `samples` as long.
    virtual void query(const TickState& state, std::span<const std::uint32_t> indices,
                       std::span<FireSample> samples) = 0;

    /// Reads only the tiles that have changed since the last call.
    virtual StateSummary summarise(const TickState& state) = 0;

    /// `sums` has an element for each of the grid's tiles.
    virtual void sumTileDigests(const TickState& state, std::span<DigestSums> sums) = 0;

    /// The scratch memory that reads have retained.
    virtual std::uint64_t getBufferBytes() const { return 0; }

protected:
    ~StateReader() = default;
};

/// `values` has cells, and either both other kinds of value or neither.
inline FireSample getBoxSample(const FireBox& values, std::size_t index) {
    if (values.materials.empty())
        return {.cell = values.cells[index]};
    return {values.cells[index], values.transport[index], values.materials[index]};
}

/// The digest, from the two sums of rule/digest.glsl over the cells.
Digest finishDigest(Shape shape, std::span<const std::uint32_t, kDigestWords> sums);

/// The sums of rule/summary.glsl over the cells.
using Counters = std::array<std::uint64_t, kSummaryCounterCount>;
FireCounts toFireCounts(const Counters& counters);

/// Throws unless each index is of a cell in the grid.
void validateIndices(std::span<const std::uint32_t> indices, const Grid& grid);

} // namespace wildfire::fire
