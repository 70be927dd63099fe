// Cells that the host mines or replaces leave their entities.
#include "consequences/services.hpp"
#include "fire/model/change.hpp"

#include <algorithm>
#include <utility>

namespace wildfire::consequences {
namespace {

/// An entity's cell after the changes of this tick that were processed so far.
struct EditedBlock {
    Cell cell;
    bool isReplaced = false;
};

void applyChange(EditedBlock& block, const FireChange& change) {
    const Cell after = fire::applyToCell(change, block.cell);
    const Cell before = std::exchange(block.cell, after);
    if (change.setCell ? replacesBlock(before, after) : before.terrain() && !after.terrain())
        block.isReplaced = true;
}

/// Whether this is the change by which addEntity places a cell of the entity with this owner
/// number.
bool placesCell(const FireChange& change, std::uint32_t owner) {
    return change.setTerrain == true && change.setMaterial &&
           std::cmp_equal(change.setMaterial->owner(), owner);
}

} // namespace

/// Fuel, heat and water are the state of a block. The other fields say which block it is.
bool replacesBlock(Cell before, Cell after) {
    return before.terrain() && (!after.terrain() || after.flammability() != before.flammability() ||
                                after.heatLoss() != before.heatLoss());
}

void eraseReleasedParts(World& world, std::uint32_t index) {
    std::vector<FootprintCell>& parts = world.entities.items.edit(index).parts;
    const auto isReleased = [&](const FootprintCell& part) {
        // The index of a departed cell is outside the grid, or that of a cell that has entered.
        const std::uint32_t cell = world.cache.getCell(part.fixedCell);
        return cell >= world.cache.cells.size() || world.cache.cells[cell].owner != index + 1;
    };
    std::pmr::vector<std::uint32_t> releasedParts(&world.nodes);
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        if (isReleased(parts[part]))
            releasedParts.push_back(part);
    }
    const EntityId id = world.entities.getId(index);
    std::erase_if(world.fuelEdits, [&](const FuelEdit& edit) {
        return edit.entity == id && isReleased(parts[edit.part]);
    });
    for (FuelEdit& edit : world.fuelEdits) {
        if (edit.entity == id)
            edit.part -= static_cast<std::uint32_t>(
                std::ranges::lower_bound(releasedParts, edit.part) - releasedParts.begin());
    }
    std::erase_if(parts, isReleased);
}

void shrinkFootprint(World& world, std::uint32_t index) {
    Entity& entity = world.entities.items.edit(index);
    entity.lastCell =
        entity.departedParts.empty() ? entity.getAnchorCell(world.cache) : kOutsideWindow;
    eraseReleasedParts(world, index);
    indexPartlessEntity(world, index);
    entity.active = entity.active && entity.getCellCount() > 0;
    countCells(world, index);
    world.markDirty(index);
}

void releaseCells(World& world, std::span<const std::uint32_t> cells) {
    std::pmr::set<std::uint32_t> owners(&world.nodes);
    for (const std::uint32_t cell : cells) {
        owners.insert(std::uint32_t{world.cache.cells[cell].owner});
        world.cache.setOwner(cell, 0);
    }
    for (const std::uint32_t owner : owners)
        shrinkFootprint(world, owner - 1);
}

void releaseReplacedCells(World& world, std::span<const FireChange> changes) {
    std::vector<std::uint32_t>& released = world.scratch.releasedCells;
    released.clear();
    const auto mayReplace = [](const FireChange& change) {
        return change.setCell || change.setTerrain == false;
    };
    if (!world.releasesCells || std::ranges::none_of(changes, mayReplace))
        return;

    std::pmr::map<std::uint32_t, EditedBlock> blocks(&world.nodes);
    for (const FireChange& change : changes) {
        // A tunnel does not own the terrain around it, and before `placedTick` the grid holds what
        // an entity replaces.
        const Entity* entity = world.findOwner(change.cell);
        if (entity == nullptr || world.getTemplate(*entity).kind == EntityKind::Tunnel ||
            world.tick < entity->placedTick)
            continue;
        const CachedCell& cached = world.cache.cells[change.cell];
        EditedBlock& block =
            blocks.try_emplace(change.cell, EditedBlock{cached.cell}).first->second;
        applyChange(block, change);
        if (world.tick == entity->placedTick && placesCell(change, cached.owner))
            block.isReplaced = false;
    }
    for (const auto& [cell, block] : blocks) {
        if (block.isReplaced)
            released.push_back(cell);
    }
    releaseCells(world, released);
}

void enableCellRelease(World& world) {
    world.releasesCells = true;
}

} // namespace wildfire::consequences
