// A world's checkpoints: one of each solver, with the state of the links and the clock.
#include "fire/solver.hpp"
#include "water/query.hpp"
#include "world/scheduler.hpp"

namespace wildfire::world {

template <typename Visit>
void WorldScheduler::forEachArray(const Visit& visit) {
    if (gridState_)
        gridState_->mirror.forEachArray(visit);
    if (shore_)
        shore_->forEachArray(visit);
    if (flow_)
        flow_->forEachArray(visit);
}

void WorldScheduler::releaseExpiredCheckpoints() {
    checkpoints_.removeExpired([&](SavedState& saved) {
        forEachArray([&](auto& array) { array.releaseVersion(saved.version); });
        saved.fire = {};
        saved.consequences = {};
        saved.water = {};
        saved.shore.shoreline.reset();
    });
}

void WorldScheduler::saveOwnState(SavedState& saved) const {
    saved.settings = state_.settings;
    saved.counters = state_.counters;
    saved.sprayedCells = state_.sprayedCells;
    saved.dueConditions = state_.dueConditions;
    saved.lastAppliedTick = lastAppliedTick_;
    queue_.copyTo(saved.queued);
    if (shore_)
        shore_->saveState(saved.shore);
    if (flow_)
        saved.flow = flow_->saveState();
}

void WorldScheduler::restoreOwnState(std::uint64_t tick, const SavedState& saved) {
    if (shore_)
        shore_->restoreState(saved.shore);
    if (flow_)
        flow_->restoreState(saved.flow);
    state_.tick = tick;
    state_.settings = saved.settings;
    state_.counters = saved.counters;
    state_.sprayedCells = saved.sprayedCells;
    state_.dueConditions = saved.dueConditions;
    lastAppliedTick_ = saved.lastAppliedTick;
    queue_.assign(saved.queued, std::max(tick, lastAppliedTick_) + 1);
    changes_.clear();
    failure_.reset();
}

void WorldScheduler::requireRestorable() const {
    if (restoreListeners_.notifying())
        fail(ErrorCode::InvalidState, "a listener restored its world; it may only read and queue");
    if (solvers_.fire)
        getImpl(*solvers_.fire).pipeline().requireRestorable("restore");
    if (solvers_.water)
        water::requireRestorable(*solvers_.water);
}

WorldCheckpoint WorldScheduler::createCheckpoint() {
    if (solvers_.forest)
        fail(ErrorCode::InvalidState, "a world with a forest has no checkpoints; use save()");
    requireInStep();
    releaseExpiredCheckpoints();
    const std::uint64_t version = ++lastVersion_;
    WorldCheckpoint checkpoint = checkpoints_.add(state_.tick, [&](SavedState& saved) {
        saved.version = version;
        saveOwnState(saved);
    });
    // If the rest throws, the handle expires, and releases what was created.
    SavedState& saved = checkpoints_.entries().back().state;
    forEachArray([&](auto& array) { array.createVersion(version); });
    if (solvers_.fire)
        saved.fire = solvers_.fire->createCheckpoint();
    if (solvers_.consequences)
        saved.consequences = solvers_.consequences->createCheckpoint();
    if (solvers_.water)
        saved.water = solvers_.water->createCheckpoint();
    return checkpoint;
}

/// A failure after the first solver's restore leaves the world unusable until a restore succeeds.
void WorldScheduler::restoreCheckpoint(const WorldCheckpoint& checkpoint) {
    auto& entry = checkpoints_.find(checkpoint);
    const SavedState& saved = entry.state;
    requireRestorable();
    if (solvers_.fire)
        solvers_.fire->restoreCheckpoint(saved.fire);
    failure_ = "a checkpoint was restored only in part";
    if (solvers_.consequences)
        solvers_.consequences->restoreCheckpoint(saved.consequences);
    if (solvers_.water)
        solvers_.water->restoreCheckpoint(saved.water);

    forEachArray([&](auto& array) { array.restoreVersion(saved.version); });
    restoreOwnState(entry.tick, saved);
    restoreListeners_.notify(checkpoints_.markRestored(entry));
}

void WorldScheduler::requireSameLayout(const WorldScheduler& loaded) const {
    const auto require = [](bool isEqual, const char* name) {
        if (!isEqual)
            fail(ErrorCode::InvalidArgument,
                 "the save differs from the world in its {}, so it cannot be restored in place",
                 name);
    };
    const Solvers& other = loaded.solvers_;
    require(!solvers_.fire == !other.fire && !solvers_.consequences == !other.consequences &&
                !solvers_.water == !other.water,
            "solvers");
    require(!solvers_.fire || solvers_.fire->grid().size() == other.fire->grid().size(),
            "grid size");
    require(flow_ ? loaded.flow_ && flow_->id() == loaded.flow_->id() : !loaded.flow_,
            "flowing water");
    require(state_.ground == loaded.state_.ground, "ground");
    require(state_.settings.placement == loaded.state_.settings.placement, "placement");
    require(state_.settings.fireRate == loaded.state_.settings.fireRate, "fireRate");
    require(!other.consequences ||
                solvers_.consequences->settings() == other.consequences->settings(),
            "ConsequenceSettings");
}

void WorldScheduler::restoreSave(const Save& save, const WorldScheduler& loaded) {
    requireRestorable();
    requireSameLayout(loaded);
    SavedState saved;
    loaded.saveOwnState(saved);
    // Only the water can still reject the save, and it does so before it changes.
    try {
        if (save.water)
            solvers_.water->restoreSnapshot(*save.water);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::DeviceLost)
            failure_ = error.what();
        throw;
    }
    failure_ = "a save was restored only in part";
    if (save.fire)
        solvers_.fire->restoreSnapshot(*save.fire);
    if (save.consequences)
        solvers_.consequences->restoreSnapshot(*save.consequences);

    if (gridState_)
        gridState_->mirror.assign(loaded.gridState_->mirror);
    if (shore_)
        shore_->assignFlood(*loaded.shore_);
    if (flow_)
        flow_->assignColumns(*loaded.flow_);
    name_ = save.name;
    restoreOwnState(loaded.state_.tick, saved);
    restoreListeners_.notify(checkpoints_.markReplaced(state_.tick));
}

} // namespace wildfire::world
