// Follows the moves of the fire's window. Whatever leaves it is kept with its world position, and
// is suspended. Creatures and designations return with the window. An entity's cells, and the
// changes to cells outside, wait for the box write that brings their cell back.
#include "consequences/services.hpp"

#include <algorithm>
#include <bit>

namespace wildfire::consequences {
namespace {

/// A host need not return, so a move discards the oldest deferred changes above this count, if they
/// are more than kKeptWindowCount of the window's sides away.
constexpr std::size_t kMaxDistantChangeCount = 32768;
constexpr int kKeptWindowCount = 8;

/// Rounds down.
int getWorldTile(int coordinate) {
    return coordinate >> std::countr_zero(unsigned{kTileSide});
}

/// Maps the cell indices of the window before a move.
struct CellMapping {
    Position getWorldPosition(std::uint32_t oldCell) const {
        const auto [x, y, z] = grid.position(oldCell);
        return {oldOrigin.x + x, oldOrigin.y + y, oldOrigin.z + z};
    }

    std::uint32_t mapCell(std::uint32_t oldCell) const {
        return oldCell == kOutsideWindow
                   ? oldCell
                   : findWindowCell(grid, newOrigin, getWorldPosition(oldCell));
    }

    Grid grid;
    Position oldOrigin;
    Position newOrigin;
};

/// Keeps a copy of each departing part. eraseReleasedParts removes the part after the move.
void detachDepartingParts(Entity& entity, const GridCache& cache, const CellMapping& mapping) {
    for (const FootprintCell& part : entity.parts) {
        const std::uint32_t cell = cache.getCell(part.fixedCell);
        if (mapping.mapCell(cell) == kOutsideWindow)
            entity.departedParts.push_back(
                {part, mapping.getWorldPosition(cell), cache.cells[cell].cell, entity.dry});
    }
    entity.lastCell = kOutsideWindow;
}

/// Runs before the cache moves. Returns the entities that have a departing part.
std::set<std::uint32_t> moveEntities(World& world, const CellMapping& mapping) {
    const GridCache& cache = world.cache;
    std::set<std::uint32_t> departing;
    cache.forEachDepartingRange(mapping.newOrigin, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t cell = first; cell < end; ++cell) {
            if (const std::uint32_t owner = cache.cells[cell].owner; owner != 0)
                departing.insert(owner - 1);
        }
    });
    for (const std::uint32_t index : departing)
        detachDepartingParts(world.entities.items.edit(index), cache, mapping);
    for (const std::uint32_t index : world.partlessEntities) {
        if (index >= world.entities.size() || !world.entities.isUsed(index))
            continue;
        const Entity& entity = world.entities.items[index];
        if (entity.parts.empty() && entity.lastCell != kOutsideWindow)
            world.entities.items.edit(index).lastCell = mapping.mapCell(entity.lastCell);
    }
    return departing;
}

void moveCreatures(World& world, const CellMapping& mapping) {
    for (std::uint32_t index = 0; index < world.creatures.size(); ++index) {
        if (!world.creatures.isUsed(index))
            continue;
        Creature& creature = world.creatures.items.edit(index);
        CreatureState& state = creature.state;
        if (state.cell != kOutsideWindow)
            creature.departedPosition = mapping.getWorldPosition(state.cell);
        state.cell = world.cache.findCell(creature.departedPosition);
        for (std::uint32_t& cell : creature.unreachableCells)
            cell = mapping.mapCell(cell);
        std::erase(creature.unreachableCells, kOutsideWindow);
        if (state.order.task == Task::None)
            continue;
        state.order.target = mapping.mapCell(state.order.target);
        if (state.cell == kOutsideWindow || state.order.target == kOutsideWindow) {
            state.order = {};
            creature.orderChanged = true;
        }
    }
}

/// A departed cell's decay starts again when its ash is written back.
void moveQueuedWork(World& world, const CellMapping& mapping) {
    world.ashReservations.clear();
    for (PendingAction& action : world.pendingActions) {
        action.cell = world.cache.findCell(action.position);
        if (action.kind == PendingAction::Kind::Fan)
            action.outlet = mapping.mapCell(action.outlet);
        world.reserveAsh(action, 1);
    }
    for (std::size_t index = world.firstDecayTimer; index < world.decayTimers.size(); ++index)
        world.decayTimers.edit(index).cell = mapping.mapCell(world.decayTimers[index].cell);
    compactDecayTimers(world);

    decltype(world.queuedMaterials) materials(&world.nodes);
    for (const auto& [cell, queued] : world.queuedMaterials)
        materials.emplace(mapping.mapCell(cell), queued);
    materials.erase(kOutsideWindow);
    world.queuedMaterials.swap(materials);
}

void moveDesignations(World& world, const CellMapping& mapping) {
    if (world.designations->empty() && world.departedDesignations->empty())
        return;
    std::vector<DepartedDesignation>& departed = world.departedDesignations.edit();
    std::map<std::uint32_t, Designation>& designations = world.designations.edit();
    for (const auto& [cell, designation] : designations)
        departed.push_back({mapping.getWorldPosition(cell), designation});
    designations.clear();
    std::erase_if(departed, [&](const DepartedDesignation& mark) {
        const std::uint32_t cell = world.cache.findCell(mark.position);
        if (cell != kOutsideWindow)
            designations.emplace_hint(designations.end(), cell, mark.designation);
        return cell != kOutsideWindow;
    });
}

/// An alert keeps the part of its area that is in the window, and closes if there is none.
void moveAlerts(World& world, Position oldOrigin, Position newOrigin) {
    const Grid& grid = world.cache.grid();
    const auto moveInto = [](int coordinate, int from, int to, int max) {
        return static_cast<int>(
            std::clamp<std::int64_t>(std::int64_t{coordinate} + from - to, 0, max));
    };
    const auto movePosition = [&](Position position, int margin) -> Position {
        return {moveInto(position.x, oldOrigin.x, newOrigin.x, grid.width() - margin),
                moveInto(position.y, oldOrigin.y, newOrigin.y, grid.height() - margin),
                moveInto(position.z, oldOrigin.z, newOrigin.z, grid.depth() - margin)};
    };
    for (Alert& alert : world.alerts) {
        const auto [origin, size] = alert.area;
        const Position min = movePosition(origin, 0);
        const Position end = movePosition({origin.x + size.width, origin.y + size.height}, 0);
        alert.area = {{min.x, min.y, 0}, {end.x - min.x, end.y - min.y, size.depth}};
        alert.cell = grid.index(movePosition(grid.position(alert.cell), 1));
    }
    std::erase_if(world.alerts, [](const Alert& alert) {
        return alert.area.size.width == 0 || alert.area.size.height == 0;
    });
}

void discardDistantChanges(World& world, Position worldOrigin) {
    if (world.deferredChanges->size() <= kMaxDistantChangeCount)
        return;
    const Size size = world.cache.grid().size();
    const auto isDistant = [](int coordinate, int origin, std::int64_t side) {
        const std::int64_t offset = std::int64_t{coordinate} - origin;
        return offset < -kKeptWindowCount * side || offset >= (kKeptWindowCount + 1) * side;
    };
    std::size_t excessCount = world.deferredChanges->size() - kMaxDistantChangeCount;
    std::erase_if(world.deferredChanges.edit(), [&](const PositionedChange& deferred) {
        const auto [x, y, z] = deferred.position;
        const bool isDiscarded = excessCount > 0 && (isDistant(x, worldOrigin.x, size.width) ||
                                                     isDistant(y, worldOrigin.y, size.height) ||
                                                     isDistant(z, worldOrigin.z, size.depth));
        excessCount -= isDiscarded ? 1 : 0;
        return isDiscarded;
    });
}

void moveWindow(World& world, Position oldOrigin, Position newOrigin) {
    const CellMapping mapping = {world.cache.grid(), oldOrigin, newOrigin};
    const std::set<std::uint32_t> departing = moveEntities(world, mapping);
    world.cache.moveWindow(newOrigin);
    for (const std::uint32_t index : departing) {
        eraseReleasedParts(world, index);
        indexDepartedParts(world, index);
    }
    // A rebuild visits every entity, so it waits until as many entries may be stale.
    if (world.departedIndex.entries.size() >
        2 * (world.departedIndex.rebuiltSize + world.entities.size()))
        rebuildDepartedIndex(world);
    discardDistantChanges(world, newOrigin);
    moveCreatures(world, mapping);
    moveQueuedWork(world, mapping);
    moveDesignations(world, mapping);
    moveAlerts(world, oldOrigin, newOrigin);
}

/// The fire has applied those whose cells are in the window. The others are deferred.
void retireOutgoingChanges(World& world) {
    std::erase_if(world.outgoingChanges, [&](const PositionedChange& outgoing) {
        const bool isDue = outgoing.tick <= world.tick;
        if (isDue && world.cache.findCell(outgoing.position) == kOutsideWindow)
            world.deferredChanges.edit().push_back(outgoing);
        return isDue;
    });
}

/// The cell that the last of the tick's box writes gives a world position, if any does.
std::optional<Cell> findWrittenCell(const World& world, const FireTick& tick, Position position) {
    const std::uint32_t cell = world.cache.findCell(position);
    if (cell == kOutsideWindow)
        return std::nullopt;
    const Position local = world.cache.grid().position(cell);
    for (const FireBoxWrite& write : tick.boxes | std::views::reverse) {
        const std::uint32_t offset = findWindowCell(Grid(write.box.size), write.box.origin, local);
        if (offset != kOutsideWindow && !write.content.cells.empty())
            return write.content.cells[offset];
    }
    return std::nullopt;
}

void attachPart(World& world, std::uint32_t index, const DepartedPart& departed) {
    Entity& entity = world.entities.items.edit(index);
    FootprintCell part = departed.part;
    const std::uint32_t cell = world.cache.findCell(departed.position);
    part.fixedCell = world.cache.getFixedCell(cell);
    part.arriving = 0;
    const auto next = std::ranges::upper_bound(entity.parts, part.rank, {}, &FootprintCell::rank);
    for (FuelEdit& edit : world.fuelEdits) {
        if (edit.entity == world.entities.getId(index) && edit.part >= next - entity.parts.begin())
            ++edit.part;
    }
    entity.parts.insert(next, part);
    world.cache.setOwner(cell, index + 1);
    if (departed.dry != entity.dry) {
        const FireChange change = makeDrynessChange(world, part, entity.dry);
        world.deferredChanges.edit().push_back({change, departed.position});
    }
}

/// Returns whether the tick wrote any of its departed cells. Such a cell leaves the entity if it is
/// another block now, or another entity's.
bool attachReturningParts(World& world, std::uint32_t index, const FireTick& tick) {
    const auto isWritten = [&](const DepartedPart& departed) {
        return findWrittenCell(world, tick, departed.position).has_value();
    };
    if (index >= world.entities.size() ||
        std::ranges::none_of(world.entities.items[index].departedParts, isWritten))
        return false;
    Entity& entity = world.entities.items.edit(index);
    const bool isTunnel = world.getTemplate(entity).kind == EntityKind::Tunnel;
    std::erase_if(entity.departedParts, [&](const DepartedPart& departed) {
        const std::optional<Cell> written = findWrittenCell(world, tick, departed.position);
        if (!written)
            return false;
        const std::uint32_t cell = world.cache.findCell(departed.position);
        if (!world.findOwner(cell) && (isTunnel || !replacesBlock(departed.cell, *written))) {
            attachPart(world, index, departed);
            return true;
        }
        entity.lastCell = cell;
        std::erase_if(world.deferredChanges.edit(), [&](const PositionedChange& deferred) {
            return deferred.position == departed.position;
        });
        return true;
    });
    shrinkFootprint(world, index);
    return true;
}

/// Appends the entities that may have a departed part in the columns of `box`.
void findDepartedEntities(const World& world, const Box& box, Position worldOrigin,
                          std::vector<std::uint32_t>& indices) {
    const Position min = {worldOrigin.x + box.origin.x, worldOrigin.y + box.origin.y};
    const int lastY = getWorldTile(min.y + box.size.height - 1);
    for (int x = getWorldTile(min.x); x <= getWorldTile(min.x + box.size.width - 1); ++x) {
        const auto first = world.departedIndex.entries.lower_bound({x, getWorldTile(min.y), 0});
        const auto end = world.departedIndex.entries.lower_bound({x, lastY + 1, 0});
        for (const auto& [tileX, tileY, index] : std::ranges::subrange(first, end))
            indices.push_back(index);
    }
}

} // namespace

void indexDepartedParts(World& world, std::uint32_t index) {
    for (const DepartedPart& departed : world.entities.items[index].departedParts)
        world.departedIndex.entries.insert(
            {getWorldTile(departed.position.x), getWorldTile(departed.position.y), index});
}

void rebuildDepartedIndex(World& world) {
    DepartedIndex& departedIndex = world.departedIndex;
    world.departedIndexGeneration = ++departedIndex.generation;
    departedIndex.entries.clear();
    for (std::uint32_t index = 0; index < world.entities.size(); ++index)
        indexDepartedParts(world, index);
    departedIndex.rebuiltSize = departedIndex.entries.size();
}

void indexPartlessEntity(World& world, std::uint32_t index) {
    if (world.cache.worldOrigin() && world.entities.items[index].parts.empty())
        world.partlessEntities.insert(index);
}

void updateWindow(World& world, const FireTick& tick) {
    const std::optional<Position> oldOrigin = world.cache.worldOrigin();
    if (!oldOrigin || !tick.worldOrigin)
        return;
    if (oldOrigin != tick.worldOrigin)
        moveWindow(world, *oldOrigin, *tick.worldOrigin);
    retireOutgoingChanges(world);

    std::vector<std::uint32_t>& returning = world.scratch.returningEntities;
    returning.clear();
    for (const FireBoxWrite& write : tick.boxes)
        findDepartedEntities(world, write.box, *tick.worldOrigin, returning);
    std::ranges::sort(returning);
    returning.erase(std::ranges::unique(returning).begin(), returning.end());
    std::erase_if(returning,
                  [&](std::uint32_t index) { return !attachReturningParts(world, index, tick); });
}

void requeueDeferredChanges(World& world, const FireTick& tick) {
    if (tick.boxes.empty())
        return;
    const auto isWritten = [&](const PositionedChange& deferred) {
        return findWrittenCell(world, tick, deferred.position).has_value();
    };
    if (std::ranges::any_of(*world.deferredChanges, isWritten)) {
        std::erase_if(world.deferredChanges.edit(), [&](const PositionedChange& deferred) {
            if (!isWritten(deferred))
                return false;
            world.queue(withCell(deferred.change, world.cache.findCell(deferred.position)));
            return true;
        });
    }
    for (const std::uint32_t index : world.scratch.returningEntities)
        syncStockToCells(world, index);
}

void appendDueChanges(const World& world, std::uint64_t tick, Position worldOrigin,
                      std::vector<FireChange>& changes) {
    const auto append = [&](const FireChange& change, Position position) {
        const std::uint32_t cell = findWindowCell(world.cache.grid(), worldOrigin, position);
        if (cell != kOutsideWindow)
            changes.push_back(withCell(change, cell));
    };
    for (const PositionedChange& outgoing : world.outgoingChanges) {
        if (outgoing.tick == tick)
            append(outgoing.change, outgoing.position);
    }
    for (const PendingAction& action : world.pendingActions) {
        if (action.tick == tick)
            append(action.change(), action.position);
    }
}

} // namespace wildfire::consequences
