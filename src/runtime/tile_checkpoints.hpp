#pragma once

#include "runtime/capacity.hpp"
#include "runtime/checkpoint_list.hpp"
#include "runtime/tile_history.hpp"

#include <ranges>

namespace wildfire {

/// The checkpoints of a solver with a tiled grid, as tile_history.hpp describes them.
///
/// A `State` has a SavedTileSet `tiles`, and releaseInputs(), which drops what it shares with the
/// solver. A `Backend` has slots() and releaseSlotStorage(). A submission has getEpoch(),
/// getSavedTiles() and releaseSlots().
template <typename Owner, typename State, typename Backend>
class TileCheckpoints {
public:
    using List = CheckpointList<Owner, State>;

    TileCheckpoints(Backend& backend, std::uint32_t tileCount)
        : backend_(backend), tileCount_(tileCount) {}

    /// `capture(state)` overwrites every member but `tiles`.
    template <typename Capture>
    Checkpoint<Owner> add(std::uint64_t tick, const Capture& capture) {
        removeExpired();
        ticksWithoutCheckpoint_ = 0;
        return list_.add(tick, [&](State& state) {
            capture(state);
            state.tiles.reset(tileCount_, ++epoch_);
        });
    }

    List::Entry& find(const Checkpoint<Owner>& checkpoint) { return list_.find(checkpoint); }

    /// Call it before each submission. Returns its epoch, or 0 if it need not save tiles.
    template <typename Submissions>
    std::uint64_t prepareSubmission(std::size_t tickCount, const Submissions& active) {
        removeExpired();
        if (!list_.empty())
            return epoch_;
        // A host that replaces its only checkpoint now and then keeps the storage.
        ticksWithoutCheckpoint_ += tickCount;
        const auto isSaving = [](const auto& submission) {
            return submission->getEpoch() != 0;
        };
        if (ticksWithoutCheckpoint_ > ShrinkPolicy::kQuietTickCount &&
            std::ranges::none_of(active, isSaving))
            backend_.releaseSlotStorage();
        return 0;
    }

    /// Takes the tiles that a finished submission saved.
    template <typename Submission>
    void collect(Submission& submission) {
        for (auto& entry : list_.entries())
            entry.state.tiles.add(submission.getSavedTiles(), submission.getEpoch(),
                                  backend_.slots());
        submission.releaseSlots();
    }

    /// `apply(savedTiles)` copies those tiles to their slots, and then loads the checkpoint's.
    template <typename Apply>
    RestoreEvent restoreTiles(List::Entry& checkpoint, const Apply& apply) {
        overwrite(checkpoint.state.tiles.tiles() | std::views::transform(&SavedTile::tile), apply);
        return list_.markRestored(checkpoint);
    }

    /// The same, but `apply` then overwrites the whole grid with a snapshot of `tick`.
    template <typename Apply>
    RestoreEvent replaceTiles(std::uint64_t tick, const Apply& apply) {
        overwrite(std::views::iota(0U, tileCount_), apply);
        return list_.markReplaced(tick);
    }

protected:
    Backend& backend() const { return backend_; }

private:
    void removeExpired() {
        list_.removeExpired([this](State& state) {
            state.tiles.release(backend_.slots());
            state.releaseInputs();
        });
    }

    /// Passes `apply` a slot for each of `overwrittenTiles` that any checkpoint lacks.
    template <typename Tiles, typename Apply>
    void overwrite(const Tiles& overwrittenTiles, const Apply& apply) {
        lackingTiles_.clear();
        for (const std::uint32_t tile : overwrittenTiles) {
            const auto lacksTile = [tile](const List::Entry& entry) {
                return !entry.state.tiles.contains(tile) && !entry.token.expired();
            };
            if (std::ranges::any_of(list_.entries() | std::views::reverse, lacksTile))
                lackingTiles_.push_back(tile);
        }
        savedTiles_.clear();
        backend_.slots().allocate(lackingTiles_.size(), savedTiles_);
        for (std::size_t index = 0; index < savedTiles_.size(); ++index)
            savedTiles_[index].tile = lackingTiles_[index];
        try {
            for (auto& entry : list_.entries())
                entry.state.tiles.reserveFor(savedTiles_);
            apply(std::span<const SavedTile>(savedTiles_));
        } catch (...) {
            backend_.slots().release(savedTiles_);
            throw;
        }
        for (auto& entry : list_.entries())
            entry.state.tiles.add(savedTiles_, epoch_, backend_.slots());
        backend_.slots().release(savedTiles_);
    }

    Backend& backend_;
    std::uint32_t tileCount_;
    List list_;
    std::uint64_t epoch_ = 0; ///< The number of checkpoints created.
    std::uint64_t ticksWithoutCheckpoint_ = 0;
    std::vector<std::uint32_t> lackingTiles_;
    std::vector<SavedTile> savedTiles_;
};

} // namespace wildfire
