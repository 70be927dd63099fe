#include "fire/edits.hpp"

#include "fire/placement.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wildfire::fire {
namespace {

/// The resulting ash or smoke of a cell, for each initial amount.
template <int MaxAmount>
class AmountTable {
public:
    constexpr AmountTable() {
        for (int amount = 0; amount <= MaxAmount; ++amount)
            entries_[amount].amount = amount;
    }

    void add(int added, int removed, int contamination) {
        if (added == 0 && removed == 0 && contamination == 0)
            return;
        for (Entry& entry : entries_) {
            entry.amount = std::max(std::min(entry.amount + added, MaxAmount) - removed, 0);
            entry.minContamination = std::max(entry.minContamination, contamination);
            if (entry.amount == 0)
                entry = {.keepsContamination = false};
        }
    }

    /// One byte for each of the four amounts from `first`.
    constexpr uint packEntries(int first) const {
        uint word = 0;
        for (int index = 0; index < 4; ++index) {
            const Entry& entry = entries_[first + index];
            const uint byte = entry.amount | entry.minContamination << kEntryMinContaminationShift |
                              (entry.keepsContamination ? 1 : 0) << kEntryKeepsContaminationShift;
            word |= byte << (8 * index);
        }
        return word;
    }

private:
    struct Entry {
        int amount = 0;
        int minContamination = 0;
        bool keepsContamination = true;
    };

    std::array<Entry, MaxAmount + 1> entries_;
};

struct Tables {
    constexpr std::array<uint, 3> pack() const {
        return {ash.packEntries(0), smoke.packEntries(0), smoke.packEntries(4)};
    }

    AmountTable<kAshMax> ash;
    AmountTable<kGasMax> smoke;
};

/// Accumulates the changes to one cell.
class EditBuilder {
public:
    void add(const FireChange& change) {
        if (change.setCell)
            set(0, kWholeCell, change.setCell->bits());
        increase(kHeatShift, kHeatMax, change.addHeat);
        increase(kFuelShift, kFuelMax, change.addFuel);
        set(kWaterShift, kWaterMax, change.setWater);
        set(kFuelShift, kFuelMax, change.setFuel);
        set(kHeatShift, kHeatMax, change.setHeat);
        set(kFlammabilityShift, kFlammabilityMax, change.setFlammability);
        set(kHeatLossShift, kHeatLossMax, change.setHeatLoss);
        set(kTerrainShift, kTerrainMax, change.setTerrain);
        if (!needsTransport(change))
            return;
        if (!tables_)
            tables_.emplace();
        tables_->ash.add(change.addAsh, change.removeAsh, change.ashContamination);
        tables_->smoke.add(change.addSmoke, change.removeSmoke, change.smokeContamination);
        if (change.setMaterial)
            material_ = change.setMaterial;
    }

    /// Element `index` of a box write. One that omits its deltas has already been written, and only
    /// cancels the earlier changes.
    void add(const FireBoxWrite& write, std::size_t index) {
        const auto& [cells, materials, transport] = write.content;
        const bool isReported = write.deltas == BoxDeltas::Report;
        if (!cells.empty()) {
            set(0, kWholeCell, isReported ? cells[index].bits() : 0);
            keep_ = isReported ? 0 : kWholeCell;
        }
        if (!materials.empty())
            material_ = isReported ? std::optional(materials[index]) : std::nullopt;
        if (!transport.empty()) {
            tables_.reset();
            transportBits_ = isReported ? kSetsTransport | uint{transport[index].bits()} << 16U : 0;
        }
    }

    /// Member by member: a copy of a temporary would stall on the stores that have just built it.
    void writeTo(Edit& edit, std::uint32_t index) const {
        constexpr std::array<uint, 3> kIdentity = Tables().pack();
        const auto [ash, lowSmoke, highSmoke] = tables_ ? tables_->pack() : kIdentity;
        edit.index = index;
        edit.keepAndSet = keep_ | set_ << 16U;
        edit.adds = adds_ | (material_ ? kSetsMaterial : 0) | transportBits_ |
                    (tables_ || transportBits_ != 0 ? kEditsTransport : 0);
        edit.ashTable = ash;
        edit.lowSmokeTable = lowSmoke;
        edit.highSmokeTable = highSmoke;
        edit.material = material_.value_or(Material()).bits();
    }

private:
    static constexpr uint kWholeCell = 0xffff;

    void set(uint shift, uint maxValue, std::optional<int> value) {
        if (!value)
            return;
        keep_ = withBitField(keep_, shift, maxValue, 0);
        set_ = withBitField(set_, shift, maxValue, *value);
        adds_ = withBitField(adds_, shift, maxValue, 0);
    }

    void increase(uint shift, uint maxValue, int amount) {
        const uint sum = std::min(getBitField(adds_, shift, maxValue) + amount, maxValue);
        adds_ = withBitField(adds_, shift, maxValue, sum);
    }

    uint keep_ = kWholeCell;
    uint set_ = 0;
    uint adds_ = 0;
    uint transportBits_ = 0;       ///< For Edit::adds.
    std::optional<Tables> tables_; ///< Most changes need none.
    std::optional<Material> material_;
};

/// Returns whether the cells of `changes` ascend.
[[gnu::flatten]] bool convertEach(std::span<const FireChange> changes, std::span<Edit> edits) {
    bool isAscending = true;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        EditBuilder builder;
        builder.add(changes[index]);
        builder.writeTo(edits[index], changes[index].cell);
        isAscending = isAscending && (index == 0 || changes[index - 1].cell < changes[index].cell);
    }
    return isAscending;
}

} // namespace

void EditList::clear() {
    ends_.clear();
}

std::span<Edit> EditList::reserveEdits(std::size_t count) {
    const std::size_t first = getTickOffset(ends_.size());
    edits_.resize(std::max(edits_.size(), first + count));
    return std::span(edits_).subspan(first, count);
}

bool EditList::convertChanges(std::span<const FireChange> changes, std::span<Edit> edits) const {
    constexpr std::size_t kChangesInTask = 2048;
    if (threadPool_ == nullptr || changes.size() < 2 * kChangesInTask)
        return convertEach(changes, edits);
    std::atomic<bool> isAscending = true;
    threadPool_->parallelForRanges(
        changes.size(), kChangesInTask, [&](std::size_t first, std::size_t end) {
            if (!convertEach(changes.subspan(first, end - first), edits.subspan(first)) ||
                (first > 0 && changes[first - 1].cell >= changes[first].cell))
                isAscending = false;
        });
    return isAscending;
}

EditList::Chain& EditList::findOrAddChain(std::uint32_t cell) {
    const std::size_t mask = chainTable_.size() - 1;
    std::size_t slot = scramble(cell) & mask;
    for (; chainTable_[slot] != kNone; slot = (slot + 1) & mask) {
        if (chains_[chainTable_[slot]].cell == cell)
            return chains_[chainTable_[slot]];
    }
    chainTable_[slot] = static_cast<std::uint32_t>(chains_.size());
    return chains_.emplace_back(cell);
}

void EditList::linkChanges(std::span<const FireChange> changes, const Grid& grid) {
    std::size_t maxCellCount = changes.size();
    for (const FireBoxWrite* write : relevantBoxes_)
        maxCellCount += write->deltas == BoxDeltas::Report ? countCells(write->box.size) : 0;
    chainTable_.assign(std::bit_ceil(2 * maxCellCount), kNone);
    nextChanges_.assign(changes.size(), kNone);
    chains_.clear();
    for (std::uint32_t index = 0; index < changes.size(); ++index) {
        Chain& chain = findOrAddChain(changes[index].cell);
        (chain.first == kNone ? chain.first : nextChanges_[chain.last]) = index;
        chain.last = index;
    }
    for (const FireBoxWrite* write : relevantBoxes_) {
        if (write->deltas == BoxDeltas::Report)
            forEachCell(write->box, [&](Position position, std::size_t) {
                findOrAddChain(grid.index(position));
            });
    }
}

Edit EditList::foldChain(const Chain& chain, std::span<const FireChange> changes,
                         const Grid& grid) const {
    EditBuilder builder;
    std::uint32_t next = chain.first;
    const auto addChangesBefore = [&](std::size_t end) {
        for (; next != kNone && next < end; next = nextChanges_[next])
            builder.add(changes[next]);
    };
    const Position position = relevantBoxes_.empty() ? Position() : grid.position(chain.cell);
    for (const FireBoxWrite* write : relevantBoxes_) {
        if (contains(write->box, position)) {
            addChangesBefore(write->precedingChangeCount);
            builder.add(*write, getIndexInBox(write->box, position));
        }
    }
    addChangesBefore(changes.size());
    Edit edit = {};
    builder.writeTo(edit, chain.cell);
    return edit;
}

void EditList::addTick(std::span<const FireChange> changes, std::span<const FireBoxWrite> boxes,
                       const Grid& grid, EditOrder order) {
    relevantBoxes_.clear();
    for (const FireBoxWrite& write : boxes) {
        if (!relevantBoxes_.empty() || write.precedingChangeCount > 0 ||
            write.deltas == BoxDeltas::Report)
            relevantBoxes_.push_back(&write);
    }
    std::span<Edit> tickEdits = reserveEdits(changes.size());
    // Ascending cells are distinct, so there is nothing to fold.
    hasDistinctCells_ = relevantBoxes_.empty() && convertChanges(changes, tickEdits);
    if (!relevantBoxes_.empty() || (!hasDistinctCells_ && order == EditOrder::Any)) {
        hasDistinctCells_ = true;
        linkChanges(changes, grid);
        tickEdits = reserveEdits(chains_.size());
        for (std::size_t index = 0; index < chains_.size(); ++index)
            tickEdits[index] = foldChain(chains_[index], changes, grid);
    }
    ends_.push_back(getTickOffset(ends_.size()) + tickEdits.size());
}

} // namespace wildfire::fire
