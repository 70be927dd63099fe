#pragma once

#include "cpu/thread_pool.hpp"
#include "fire/rule/edit.h"
#include "runtime/capacity.hpp"

#include <wildfire/fire/box.hpp>
#include <wildfire/fire/change.hpp>

#include <span>
#include <utility>
#include <vector>

namespace wildfire::fire {

/// Whether the change is to smoke, ash or the material.
inline bool needsTransport(const FireChange& change) {
    return change.addAsh > 0 || change.removeAsh > 0 || change.ashContamination > 0 ||
           change.setMaterial.has_value() || change.addSmoke > 0 || change.removeSmoke > 0 ||
           change.smokeContamination > 0;
}

enum class EditOrder {
    Any,        ///< Edits have distinct cells.
    Sequential, ///< Cells may repeat, so the edits apply in order and are reverted in reverse.
};

/// Folds a tick's changes into one edit per cell, equivalent to applying them in order. The device
/// can then apply all edits in parallel.
class EditList {
public:
    explicit EditList(cpu::ThreadPool* threadPool = nullptr) : threadPool_(threadPool) {}

    /// Keeps the capacity.
    void clear();

    /// The edits apply after the `boxes` with BoxDeltas::Omit, and include the others.
    void addTick(std::span<const FireChange> changes, std::span<const FireBoxWrite> boxes = {},
                 const Grid& grid = Grid(), EditOrder order = EditOrder::Any);

    std::span<Edit> edits() { return std::span(edits_).first(getTickOffset(ends_.size())); }

    /// Whether the last tick's edits are known to have distinct cells.
    bool hasDistinctCells() const { return hasDistinctCells_; }

    /// The index in edits() of a tick's first edit. For one past the last tick, the edit count.
    std::size_t getTickOffset(std::size_t tick) const { return tick == 0 ? 0 : ends_[tick - 1]; }

    std::uint64_t getHeapBytes() const {
        return getCapacityBytes(edits_, ends_, chains_, nextChanges_, chainTable_, relevantBoxes_);
    }

private:
    static constexpr std::uint32_t kNone = ~0U;

    /// The changes to one cell, linked through `nextChanges_`.
    struct Chain {
        std::uint32_t cell = 0;
        std::uint32_t first = kNone;
        std::uint32_t last = kNone;
    };

    /// The edits that follow those of the earlier ticks. Their values are unspecified.
    std::span<Edit> reserveEdits(std::size_t count);

    /// Makes an edit of each change, and returns whether their cells ascend.
    bool convertChanges(std::span<const FireChange> changes, std::span<Edit> edits) const;

    Chain& findOrAddChain(std::uint32_t cell);
    void linkChanges(std::span<const FireChange> changes, const Grid& grid);
    Edit foldChain(const Chain& chain, std::span<const FireChange> changes, const Grid& grid) const;

    cpu::ThreadPool* threadPool_; ///< May be null.
    std::vector<Edit> edits_;     ///< Its size does not shrink, so it is initialised only once.
    std::vector<std::size_t> ends_;
    bool hasDistinctCells_ = false;
    std::vector<Chain> chains_;
    std::vector<std::uint32_t> nextChanges_;
    std::vector<std::uint32_t> chainTable_; ///< A hash table of indices into `chains_`, by cell.
    std::vector<const FireBoxWrite*> relevantBoxes_; ///< Those that can affect an edit.
};

} // namespace wildfire::fire
