// Applies a fire tick to the world: first its changes, and then its deltas.
#include "consequences/box_writes.hpp"
#include "consequences/services.hpp"
#include "fire/model/change.hpp"

#include <algorithm>
#include <ranges>

namespace wildfire::consequences {
namespace {

void addDirty(World& world, std::uint32_t index) {
    if (!std::exchange(world.burnStates.edit(index).dirty, true))
        world.dirty.push_back(index);
}

/// The tick's changes, with a `setCell` in its order for each entity's cell that a box write
/// covers.
std::span<const FireChange> expandBoxWrites(World& world, const FireTick& tick) {
    if (tick.boxes.empty())
        return tick.changes;
    std::vector<FireChange>& changes = world.scratch.expandedChanges;
    changes.clear();
    forEachInput(
        tick, [&](const FireChange& change) { changes.push_back(change); },
        [&](const FireBoxWrite& write) {
            forEachValue(world.cache.grid(), write.box, write.content.cells,
                         [&](std::uint32_t cell, Cell value) {
                             if (world.cache.cells[cell].owner != 0)
                                 changes.push_back({.cell = cell, .setCell = value});
                         });
        });
    return changes;
}

void readMaterials(World& world, const FireTick& tick) {
    const auto setMaterial = [&](std::uint32_t cell, Material material) {
        if (world.cache.materials[cell] != material)
            world.cache.materials.edit(cell) = material;
    };
    const auto readChange = [&](const FireChange& change) {
        if (!change.setMaterial)
            return;
        setMaterial(change.cell, *change.setMaterial);
        const auto queued = world.queuedMaterials.find(change.cell);
        if (queued != world.queuedMaterials.end() && queued->second.tick <= world.tick)
            world.queuedMaterials.erase(queued);
    };
    forEachInput(tick, readChange, [&](const FireBoxWrite& write) {
        forEachValue(world.cache.grid(), write.box, write.content.materials, setMaterial);
    });
}

/// Follows FireMaterial::becomes. A cell that it converts leaves its entity, whose damage has
/// already counted that cell's fuel.
void readBurnThrough(World& world, const FireTick& tick) {
    GridCache& cache = world.cache;
    std::vector<std::uint32_t>& released = world.scratch.convertedEntityCells;
    released.clear();
    findBurntThroughCells(
        tick, [&](std::uint32_t cell) { return cache.cells[cell].cell; },
        world.scratch.burntThroughCells);
    for (const BurntThroughCell& cell : world.scratch.burntThroughCells) {
        const Material product =
            world.fireMaterials.getProduct(cell.burnt, cache.materials[cell.index]);
        cache.materials.edit(cell.index) = product;
        const Entity* owner = world.findOwner(cell.index);
        if (owner != nullptr && world.getTemplate(*owner).kind != EntityKind::Tunnel &&
            world.tick >= owner->placedTick)
            released.push_back(cell.index);
    }
    releaseCells(world, released);
}

/// A delta's fuel difference includes both edits and burning. This subtracts the edits.
void readEdits(World& world, std::span<const FireChange> changes) {
    std::pmr::map<std::uint32_t, Cell> edited(&world.nodes);
    for (const FireChange& change : changes) {
        const CachedCell& cached = world.cache.cells[change.cell];
        if (cached.owner == 0 || (!change.setCell && !change.setFuel && change.addFuel == 0))
            continue;
        Cell& cell = edited.try_emplace(change.cell, cached.cell).first->second;
        const Cell before = std::exchange(cell, fire::applyToCell(change, cell));
        world.burnStates.edit(cached.owner - 1).burnt += cell.fuel() - before.fuel();
        addDirty(world, cached.owner - 1);
    }
}

/// Finds each action's index in `changes`, or `changes.size()` if it is absent. Actions apply last,
/// so matching from the end never mistakes a host's equal change for one.
void findActionIndices(std::span<const PendingAction> due, std::span<const FireChange> changes,
                       std::vector<std::size_t>& indices) {
    indices.resize(due.size());
    std::ranges::fill(indices, changes.size());
    std::size_t left = due.size();
    for (std::size_t index = changes.size(); index > 0; --index) {
        while (left > 0 && due[left - 1].cell == kOutsideWindow)
            --left;
        if (left == 0)
            break;
        if (changes[index - 1] == due[left - 1].change())
            indices[--left] = index - 1;
    }
}

/// Updates the words that `write` covers.
void applyBoxWrite(const Grid& grid, const FireBoxWrite& write,
                   std::pmr::map<std::uint32_t, Transport>& words) {
    if (write.content.transport.empty())
        return;
    for (auto& [cell, word] : words) {
        const std::uint32_t offset =
            findWindowCell(Grid(write.box.size), write.box.origin, grid.position(cell));
        if (offset != kOutsideWindow)
            word = write.content.transport[offset];
    }
}

/// Replays the inputs in the solver's order, to find each cell's state just before its action.
void completeActions(World& world, const FireTick& tick) {
    const std::span<const FireChange> changes = tick.changes;
    std::span<const FireBoxWrite> boxes = tick.boxes;
    std::vector<PendingAction>& due = world.scratch.dueActions;
    due.clear();
    std::pmr::map<std::uint32_t, Transport> words(&world.nodes);
    while (!world.pendingActions.empty() && world.pendingActions.front().tick <= world.tick) {
        const PendingAction& action = due.emplace_back(world.pendingActions.front());
        world.pendingActions.pop_front();
        world.reserveAsh(action, -1);
        if (action.cell != kOutsideWindow)
            words[action.cell] = world.cache.cells[action.cell].transport;
    }

    std::vector<std::size_t>& indices = world.scratch.actionIndices;
    findActionIndices(due, changes, indices);
    std::size_t next = 0;
    for (std::size_t number = 0; number < due.size(); ++number) {
        std::optional<Transport> found;
        if (indices[number] < changes.size()) {
            for (;; ++next) {
                for (; !boxes.empty() && boxes.front().precedingChangeCount <= next;
                     boxes = boxes.subspan(1))
                    applyBoxWrite(world.cache.grid(), boxes.front(), words);
                if (next == indices[number])
                    break;
                if (const auto word = words.find(changes[next].cell); word != words.end())
                    word->second = fire::applyToTransport(changes[next], word->second);
            }
            found = words[due[number].cell];
        }
        if (due[number].kind == PendingAction::Kind::Fan)
            completeFan(world, due[number], found.value_or(Transport()));
        else if (due[number].kind != PendingAction::Kind::Vent)
            completeAshAction(world, due[number], found);
        else if (found)
            completeVent(world, due[number], *found);
    }
}

int getTraitDelta(Traits trait, Traits before, Traits after) {
    return ((after & trait) != 0 ? 1 : 0) - ((before & trait) != 0 ? 1 : 0);
}

void handleTraitChange(World& world, std::uint32_t cell, Traits before, Traits after) {
    world.cache.updateTileStats(cell, before, after);
    if (getTraitDelta(kBurning, before, after) > 0)
        addAlertOccurrence(world, Alert::Kind::Fire, cell);
    if (getTraitDelta(kWashes, before, after) > 0) {
        world.dirtyAshCells.push_back(cell);
        world.dirtyAshCells.push_back(world.cache.findCellAbove(cell).value_or(cell));
    }
}

/// Returns the indices for which `predicate` is true. The result is unpredictable and mostly false,
/// so the loop is branchless.
template <typename Indices, typename Predicate>
std::span<const std::uint32_t> filterIndices(World& world, const Indices& indices,
                                             Predicate predicate) {
    std::vector<std::uint32_t>& filteredIndices = world.scratch.filteredIndices;
    filteredIndices.resize(std::max<std::size_t>(filteredIndices.size(), indices.size()));
    std::uint32_t* const kept = filteredIndices.data();
    std::size_t count = 0;
    for (const std::uint32_t index : indices) {
        kept[count] = index;
        count += predicate(index) ? 1 : 0;
    }
    return {kept, count};
}

template <typename Delta>
auto getIndices(std::span<const Delta> deltas) {
    return std::views::iota(0U, static_cast<std::uint32_t>(deltas.size()));
}

void readCells(World& world, std::span<const CellDelta> deltas) {
    GridCache& cache = world.cache;
    const auto cells = cache.cells.editAll(deltas | std::views::transform(&CellDelta::index));
    const auto filteredIndices = filterIndices(world, getIndices(deltas), [&](std::uint32_t index) {
        const CellDelta delta = deltas[index];
        cells[delta.index].cell = delta.after;
        return cache.getTraits(delta.before) != cache.getTraits(delta.after);
    });

    const auto getOwnerIndex = [&](std::uint32_t index) {
        return cells[deltas[index].index].owner - 1U;
    };
    const auto burnStates = world.burnStates.editAll(
        filteredIndices | std::views::transform(getOwnerIndex) |
        std::views::filter([&](std::uint32_t index) { return index < world.burnStates.size(); }));
    std::size_t dirty = world.dirty.size();
    world.dirty.resize(dirty + filteredIndices.size());
    BurnState unowned = {.dirty = true};
    const auto flipped = filterIndices(world, filteredIndices, [&](std::uint32_t index) {
        const CellDelta delta = deltas[index];
        const Traits before = cache.getTraits(delta.before);
        const Traits after = cache.getTraits(delta.after);
        const std::uint32_t owner = cells[delta.index].owner;
        BurnState& burn = owner == 0 ? unowned : burnStates[owner - 1];
        const int lost = delta.before.fuel() - delta.after.fuel();
        burn.fuel -= lost;
        burn.burnt += lost;
        burn.burningCells += getTraitDelta(kBurning, before, after);
        burn.hotCells += getTraitDelta(kHot, before, after);
        world.dirty[dirty] = owner - 1;
        dirty += std::exchange(burn.dirty, true) ? 0 : 1;
        return ((before ^ after) & (kBurning | kOpenWater | kWashes)) != 0;
    });
    world.dirty.resize(dirty);

    for (const std::uint32_t index : flipped) {
        const CellDelta delta = deltas[index];
        handleTraitChange(world, delta.index, cache.getTraits(delta.before),
                          cache.getTraits(delta.after));
    }
}

void readTransport(World& world, std::span<const TransportDelta> deltas) {
    GridCache& cache = world.cache;
    const auto cells = cache.cells.editAll(deltas | std::views::transform(&TransportDelta::index));
    const auto ashIndices = filterIndices(world, getIndices(deltas), [&](std::uint32_t index) {
        const TransportDelta delta = deltas[index];
        cells[delta.index].transport = delta.after;
        return delta.before.ashOnly() != delta.after.ashOnly();
    });
    for (const std::uint32_t index : ashIndices) {
        const TransportDelta delta = deltas[index];
        if (delta.after.ash() == 0 || !cache.holdsAsh(delta.index))
            continue;
        world.dirtyAshCells.push_back(delta.index);
        if (delta.before.ash() == 0)
            addAlertOccurrence(world, Alert::Kind::Ash, delta.index);
    }
}

/// The deltas that a box write with BoxDeltas::Omit left out, for one member of the cached cells.
template <typename Value, typename Delta>
std::span<const Delta> findOmittedDeltas(const GridCache& cache, const Box& box,
                                         std::span<const Value> values, Value CachedCell::* member,
                                         std::vector<Delta>& deltas) {
    deltas.clear();
    forEachValue(cache.grid(), box, values, [&](std::uint32_t cell, Value value) {
        if (cache.cells[cell].*member != value)
            deltas.push_back({cell, cache.cells[cell].*member, value});
    });
    return deltas;
}

/// New rules change which cells burn without producing deltas.
void readRules(World& world, const FireRules& rules) {
    if (rules == world.cache.rules())
        return;
    const bool startsBurningThrough = rules.burnThrough && !world.cache.rules().burnThrough;
    world.cache.setRules(rules);
    for (const EntityId id : world.entities.ids()) {
        if (startsBurningThrough)
            protectCells(world, id.index);
        countCells(world, id.index);
        addDirty(world, id.index);
    }
}

} // namespace

void readDeltas(World& world, const FireTick& tick) {
    updateWindow(world, tick);
    readRules(world, tick.rules);
    const std::span<const FireChange> changes = expandBoxWrites(world, tick);
    releaseReplacedCells(world, changes);
    readMaterials(world, tick);
    readBurnThrough(world, tick);
    readEdits(world, changes);
    completeActions(world, tick);
    for (const FireBoxWrite& write : tick.boxes) {
        if (write.deltas == BoxDeltas::Omit)
            readCells(world, findOmittedDeltas(world.cache, write.box, write.content.cells,
                                               &CachedCell::cell, world.scratch.boxCellDeltas));
    }
    readCells(world, tick.cells);
    retireFuelEdits(world);
    for (const FireBoxWrite& write : tick.boxes) {
        if (write.deltas == BoxDeltas::Omit)
            readTransport(world, findOmittedDeltas(world.cache, write.box, write.content.transport,
                                                   &CachedCell::transport,
                                                   world.scratch.boxTransportDeltas));
    }
    readTransport(world, tick.transport);
    requeueDeferredChanges(world, tick);
}

} // namespace wildfire::consequences
