// The Solver's checkpoints and restores.
#include "sand/solver.hpp"

namespace wildfire::sand {

SandCheckpoint Solver::createCheckpoint() {
    return checkpoints_.add(tickCount_, [this](CheckpointState& saved) {
        paints_.copyTo(saved.paints);
        effects_.copyTo(saved.effects);
        ruleTables_.copyTo(saved.ruleTables);
        copyBodies(saved.bodies);
        saved.rules = rules_;
        saved.seed = settings_.seed;
        saved.worldOrigin = settings_.worldOrigin;
        saved.newestMaterialCount = newestMaterialCount_;
    });
}

Restore Solver::makeRestore(std::uint64_t tick, const CheckpointState& restored) const {
    Restore restore = {.replacedTick = tickCount_,
                       .grid = storage_->getParams(tick),
                       .hasNewRules = restored.rules != rules_,
                       .hasMoved = restored.worldOrigin != settings_.worldOrigin};
    moveParams(restore.grid, restored.worldOrigin.value_or(SandPoint()));
    return restore;
}

void Solver::restoreCheckpoint(const SandCheckpoint& checkpoint,
                               std::vector<SandRect>* changedTiles) {
    pipeline_.requireRestorable("restoreCheckpoint");
    auto& entry = checkpoints_.find(checkpoint);
    Restore restore = makeRestore(entry.tick, entry.state);
    const SandParams& grid = restore.grid;
    const bool changesEveryTile = restore.hasNewRules || restore.hasMoved;
    // All that can throw precedes the restore.
    auto newSet =
        restore.hasNewRules ? std::optional(*entry.state.rules->materials()) : std::nullopt;
    restoredTiles_.clear();
    if (changedTiles != nullptr) {
        restoredTiles_.reserve(entry.state.tiles.tiles().size());
        changedTiles->reserve(entry.state.tiles.tiles().size());
    }

    restore.changedTiles = changedTiles != nullptr && !changesEveryTile ? &restoredTiles_ : nullptr;
    const RestoreEvent event =
        checkpoints_.restoreTiles(entry, [&](std::span<const SavedTile> savedTiles) {
            restore.savedTiles = savedTiles;
            restore.loadedTiles = entry.state.tiles.tiles();
            storage_->restore(restore);
        });
    finishRestore(entry.tick, entry.state, std::move(newSet));
    restoreBodies(entry.state.bodies.get(),
                  changesEveryTile ? std::nullopt : std::optional(entry.state.tiles.tiles()));

    if (changedTiles != nullptr) {
        changedTiles->clear();
        const auto appendTile = [&](std::uint32_t tile) {
            changedTiles->push_back(getTileRect(grid, tile));
        };
        for (std::uint32_t& tile : restoredTiles_)
            tile = fromStoredTile(grid, tile);
        std::ranges::sort(restoredTiles_);
        std::ranges::for_each(restoredTiles_, appendTile);
        if (changesEveryTile)
            forEachGridTile(grid, appendTile);
    }
    pipeline_.notifyRestored(event);
}

void Solver::restoreState(const State& loaded) {
    pipeline_.requireRestorable("restoreSnapshot");
    if (loaded.settings.width != settings_.width || loaded.settings.height != settings_.height)
        fail(ErrorCode::InvalidArgument,
             "the snapshot is of a {}x{} grid, but the solver has {}x{}", loaded.settings.width,
             loaded.settings.height, settings_.width, settings_.height);
    if (loaded.settings.worldOrigin.has_value() != hasWindow_)
        fail(ErrorCode::InvalidArgument, "the snapshot has {} world origin, but the solver has {}",
             hasWindow_ ? "no" : "a", hasWindow_ ? "one" : "none");
    SandMaterials set = loaded.settings.materials;
    CheckpointState restored = {.rules = storage_->compileRules(set),
                                .seed = loaded.settings.seed,
                                .worldOrigin = loaded.settings.worldOrigin,
                                .newestMaterialCount = set.materials.size(),
                                .paints = loaded.paints,
                                .effects = loaded.effects};
    for (const auto& [queuedSet, when] : loaded.sets) {
        restored.ruleTables.emplace_back(storage_->compileRules(queuedSet), when);
        restored.newestMaterialCount = queuedSet.materials.size();
    }
    const RowSource source = std::bind_front(&State::copyRow, &loaded);
    if (restored.rules->usesState())
        storage_->createStates();

    Restore restore = makeRestore(loaded.tick, restored);
    restore.source = &source;
    restore.outside = restored.rules->header().outside;
    const RestoreEvent event =
        checkpoints_.replaceTiles(loaded.tick, [&](std::span<const SavedTile> savedTiles) {
            restore.savedTiles = savedTiles;
            storage_->restore(restore);
        });
    finishRestore(loaded.tick, restored, std::move(set));
    restoreBodies(loaded.bodies.get(), std::nullopt);
    pipeline_.notifyRestored(event);
}

void Solver::finishRestore(std::uint64_t tick, const CheckpointState& restored,
                           std::optional<SandMaterials> newSet) {
    tickCount_ = tick;
    hasSubmitted_ = false;
    awakeTileCount_.reset();
    prefetcher_.invalidate();
    settings_.seed = restored.seed;
    storage_->setSeed(restored.seed);
    settings_.worldOrigin = restored.worldOrigin;
    storage_->setWorldOrigin(restored.worldOrigin.value_or(SandPoint()));
    rules_ = restored.rules;
    if (newSet)
        settings_.materials = std::move(*newSet);
    currentMaterialCount_ = settings_.materials.materials.size();
    newestMaterialCount_ = restored.newestMaterialCount;
    effects_.assign(restored.effects, tick + 1);
    paints_.assign(restored.paints, tick + 1);
    ruleTables_.assign(restored.ruleTables, tick + 1);
}

} // namespace wildfire::sand
