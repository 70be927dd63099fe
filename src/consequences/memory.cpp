// Releases the storage that a burst of changes or deltas needed.
#include "consequences/services.hpp"

#include <memory>

namespace wildfire::consequences {
namespace {

/// Assignment keeps a pmr container's resource, so the container is constructed again.
template <typename Container>
void moveToResource(Container& container, std::pmr::memory_resource* resource) {
    Container copy(container, resource);
    [&]() noexcept {
        std::destroy_at(&container);
        std::construct_at(&container, std::move(copy));
    }();
}

void movePooledContainers(World& world, std::pmr::memory_resource* resource) {
    [&](auto&... containers) {
        (moveToResource(containers, resource), ...);
    }(world.pendingActions, world.fuelEdits, world.queuedMaterials, world.ashReservations,
      world.fuses, world.burningExternalPlants);
}

} // namespace

void shrinkAfterBurst(World& world, const FireTick& tick) {
    world.shrinkPolicy.recordLoad(getSizeBytes(tick.changes, tick.cells, tick.transport));
    for (const FireBoxWrite& write : tick.boxes)
        world.shrinkPolicy.recordLoad(getSizeBytes(write.content.cells, write.content.transport));
    if (!world.shrinkPolicy.advanceTicks(1))
        return;
    world.scratch = {};
    world.events = {};
    shrinkStorage(world.changes, world.actionChanges, world.dirtyAshCells, world.dirty,
                  world.nonEmptyBuckets, world.outgoingChanges);
    World::forEachArray([](auto& array) { array.shrinkToFit(); }, world);

    // A pool frees its chunks only all at once.
    movePooledContainers(world, std::pmr::new_delete_resource());
    world.nodes.release();
    movePooledContainers(world, &world.nodes);
}

} // namespace wildfire::consequences
