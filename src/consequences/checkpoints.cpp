// Checkpoints and in-place restores of a World, and their effect on its recordings.
#include "consequences/coordinator.hpp"
#include "consequences/services.hpp"

namespace wildfire::consequences {

void Journal::clear() {
    records->clear();
    calls = {};
    marks.clear();
}

bool Journal::truncate(std::uint64_t version) {
    const auto mark = std::ranges::find(marks, version, &Mark::version);
    if (mark == marks.end())
        return false;
    const binary::Bytes bytes = mark->recordCount < records->size()
                                    ? std::move((*records)[mark->recordCount].calls)
                                    : std::move(calls).bytes();
    calls = {};
    calls.raw(std::span(bytes).first(mark->callByteCount));
    records->resize(mark->recordCount);
    marks.erase(std::next(mark), marks.end());
    return true;
}

void Coordinator::releaseExpiredCheckpoints() {
    checkpoints_.removeExpired([&](const SavedState& saved) {
        World::forEachArray([&](auto& array) { array.releaseVersion(saved.version); }, *world_);
        forEachJournal([&](Journal& journal) {
            std::erase_if(journal.marks,
                          [&](const Journal::Mark& mark) { return mark.version == saved.version; });
        });
    });
}

ConsequenceCheckpoint Coordinator::createCheckpoint() {
    World& world = *world_;
    requireFireWithin(world.tick, 0,
                      "to create a checkpoint, first give them every tick in flight");
    releaseExpiredCheckpoints();
    const std::uint64_t version = ++lastVersion_;
    ConsequenceCheckpoint checkpoint = checkpoints_.add(world.tick, [&](SavedState& saved) {
        if (!saved.copied)
            saved.copied = std::make_unique<CopiedState>();
        *saved.copied = world;
        saved.version = version;
        saved.fireStateId = fireStateId_;
        saved.rules = world.cache.rules();
        saved.worldOrigin = world.cache.worldOrigin();
    });
    // If these throw, the handle expires, and releases the versions that were created.
    World::forEachArray([&](auto& array) { array.createVersion(version); }, world);
    forEachJournal([&](Journal& journal) {
        journal.marks.push_back({version, journal.records->size(), journal.calls.bytes().size()});
    });
    return checkpoint;
}

void Coordinator::restoreCheckpoint(const ConsequenceCheckpoint& checkpoint) {
    releaseExpiredCheckpoints();
    const SavedState& saved = checkpoints_.find(checkpoint).state;
    if (fire_.tickCount() != checkpoint.tick())
        fail(ErrorCode::InvalidState,
             "the checkpoint is of tick {}, but the fire is at {}: restore the fire first",
             checkpoint.tick(), fire_.tickCount());
    if (fire_.getStateId(checkpoint.tick()) != saved.fireStateId)
        fail(ErrorCode::InvalidState,
             "the fire reached tick {} on another branch than the checkpoint: restore the fire's "
             "checkpoint that was created with it",
             checkpoint.tick());
    fireStateId_ = saved.fireStateId;
    World& world = *world_;
    World::forEachArray([&](auto& array) { array.restoreVersion(saved.version); }, world);
    static_cast<CopiedState&>(world) = *saved.copied;
    world.cache.restoreSettings(saved.rules, saved.worldOrigin);
    if (world.departedIndexGeneration != world.departedIndex.generation)
        rebuildDepartedIndex(world);
    forEachJournal([&](Journal& journal) {
        if (!journal.truncate(saved.version))
            journal.restart();
    });
}

void Coordinator::restoreSnapshot(const ConsequenceSnapshot& snapshot) {
    const std::unique_ptr<World> loaded = decodeWorld(snapshot.bytes, fire_.snapshot());
    World& world = *world_;
    if (!haveEqualSettings(world, *loaded))
        fail(ErrorCode::InvalidArgument,
             "the snapshot has other ConsequenceSettings, so it cannot be restored in place");
    releaseExpiredCheckpoints();
    World::forEachArray([](auto& array, const auto& source) { array.assign(source); }, world,
                        *loaded);
    static_cast<CopiedState&>(world) = *loaded;
    world.cache.restoreSettings(loaded->cache.rules(), loaded->cache.worldOrigin());
    fireStateId_ = fire_.getStateId(world.tick);
    rebuildDepartedIndex(world);
    world.partlessEntities.merge(loaded->partlessEntities);
    forEachJournal([](Journal& journal) { journal.restart(); });
}

} // namespace wildfire::consequences
