// The functions over a World, by the file that defines them. Those that a host calls check all
// their arguments before they change anything.
#pragma once

#include "consequences/world.hpp"

namespace wildfire::consequences {

// entities.cpp
EntityId addEntity(World& world, const EntityDefinition& definition);
/// Throws LimitExceeded unless `count` more entities fit.
void requireEntityCapacity(const World& world, std::size_t count);
void removeEntity(World& world, EntityId id);
void updateEntity(World& world, EntityId id, const EntityUpdate& update);
void setDrought(World& world, bool drought);
EntityState getEntityState(const World& world, EntityId id);
/// Sets the owner of the footprint's cells, and adds the entity to every list that is not saved.
void registerEntity(World& world, std::uint32_t index);
/// Gives an owner to the material of each cell that has neither one nor a fireMaterial, so that it
/// does not burn through or fall.
void protectCells(World& world, std::uint32_t index);

void countCells(World& world, std::uint32_t index);
FireChange makeDrynessChange(const World& world, const FootprintCell& part, bool dry);

// external_plants.cpp
/// Throws unless the template `name` is a plant's.
void requirePlantTemplate(const World& world, const std::string& name);
/// `cell` stands for the plant in events, and does not belong to it.
EntityId addExternalPlant(World& world, const std::string& name, std::uint32_t cell,
                          std::uint64_t user);
/// Whether `id` is an external plant that burnExternalPlant would change.
bool changesExternalPlant(const World& world, EntityId id, int damage, bool isBurning);
/// Raises its damage to `damage` percent.
void burnExternalPlant(World& world, EntityId id, int damage, bool isBurning);
/// Makes it inert, as an entity is whose cells were all mined.
void demolishExternalPlant(World& world, EntityId id);

// goods.cpp
Stacks makeStacks(const World& world, const Goods& goods);
/// Sums the fuel scores.
std::int64_t sumFuelScore(const World& world, const Stacks& stacks,
                          int Stack::* count = &Stack::amount);
FuelLoad computeLoad(const World& world, const Stacks& stacks, std::size_t cells, int scorePerFuel,
                     int cap);
int getStock(const Entity& entity, std::uint32_t good);
void changeStock(World& world, std::uint32_t index, std::uint32_t good, int change);
void addWaterStore(World& world, std::uint32_t index);
/// Brings the entity's cells up to date with its stock, unless some of them have departed.
void syncStockToCells(World& world, std::uint32_t index);
void storeGoods(World& world, EntityId id, const std::string& good, int amount);
int takeGoods(World& world, EntityId id, const std::string& good, int amount);
int deliverGoods(World& world, EntityId id, const std::string& good, int amount);
EntityGoods getEntityGoods(const World& world, EntityId id);

// fuel.cpp. A part's fuel is its reserve, and what its cell will hold once all queued edits apply.
int getFuel(const World& world, const Entity& entity, const FootprintCell& part);
/// Queues as much as the cell has room for, and keeps the rest in reserve.
void setFuel(World& world, std::uint32_t index, FootprintCell& part, int fuel);
/// Refills the cells from their reserves, and returns the entity's fuel that is not in them yet.
int refillCells(World& world, std::uint32_t index);
void retireFuelEdits(World& world);

// deltas.cpp
void readDeltas(World& world, const FireTick& tick);

// window.cpp
/// Follows the tick's window move, and takes back what its box writes return. Call it first.
void updateWindow(World& world, const FireTick& tick);
/// Queues what waited for the cells that the tick's box writes returned. Call it after the deltas.
void requeueDeferredChanges(World& world, const FireTick& tick);
/// Appends the changes that are due in `tick`, with their indices in the window at `worldOrigin`.
void appendDueChanges(const World& world, std::uint64_t tick, Position worldOrigin,
                      std::vector<FireChange>& changes);
/// Adds the entity to World::partlessEntities, if it belongs there.
void indexPartlessEntity(World& world, std::uint32_t index);
/// Adds the entity to World::departedIndex.
void indexDepartedParts(World& world, std::uint32_t index);
/// Starts a generation of World::departedIndex that has only the present departed parts.
void rebuildDepartedIndex(World& world);

// demolition.cpp
/// Whether writing `after` over `before` takes the cell from its entity.
bool replacesBlock(Cell before, Cell after);
/// Erases the parts whose cells it no longer owns, and renumbers the queued edits of the others.
void eraseReleasedParts(World& world, std::uint32_t index);
/// Calls eraseReleasedParts, and updates what depends on the footprint.
void shrinkFootprint(World& world, std::uint32_t index);
/// Takes from their entities the cells that these changes mine or replace, and lists them in
/// Scratch::releasedCells. Call it before the tick's deltas are read.
void releaseReplacedCells(World& world, std::span<const FireChange> changes);
/// Takes each of these cells, which must all have an owner, out of its entity's footprint.
void releaseCells(World& world, std::span<const std::uint32_t> cells);
/// Recorded in a log before each tick that releases a cell. Logs of release 0.1, whose ticks
/// released none, lack it and so replay unchanged.
void enableCellRelease(World& world);

// memory.cpp
/// Records the tick's load, and frees unused storage once a burst is over.
void shrinkAfterBurst(World& world, const FireTick& tick);

// damage.cpp
void updateDamage(World& world);
void loseGoods(World& world, std::uint32_t index, GoodsLoss::From from, Stack& stack, int amount);
int computeRemainingYield(const World& world, int initial, int integrity);
int computeStage(const Template& type, int integrity);

// hazards.cpp
bool canExplode(const World& world, const Entity& entity);
void explodeStock(World& world, std::uint32_t index);
void burnFuses(World& world);
void emitSparks(World& world);

// creatures.cpp
CreatureId addCreature(World& world, const CreatureDefinition& definition);
void removeCreature(World& world, CreatureId id);
void moveCreature(World& world, CreatureId id, std::uint32_t cell);
void assignJob(World& world, CreatureId id, EntityId job);
void treatCreature(World& world, CreatureId id);
int pathCost(const World& world, std::uint32_t cell);
void exposeCreatures(World& world);

// firefighting.cpp
const CrewRules& getCrewRules(const World& world, CrewRole role);
void enlist(World& world, CreatureId id, CrewRole role, EntityId station);
void giveUp(World& world, CreatureId id);
void updateCrews(World& world);

// fans.cpp
void runFans(World& world);
void completeFan(World& world, const PendingAction& action, Transport found);
void completeVent(World& world, const PendingAction& action, Transport found);

// ash.cpp
bool harvestAsh(World& world, std::uint32_t cell, EntityId store, CreatureId worker);
void designate(World& world, const Box& box, Designation designation);
std::vector<DesignatedCell> listDesignatedCells(const World& world);
FieldStatus fertilize(World& world, std::uint32_t cell, EntityId store, CreatureId worker);
int growthBonus(const World& world, std::uint32_t cell);
/// `found` is the cell's word just before the action's change applied; nothing if it never did.
void completeAshAction(World& world, const PendingAction& action, std::optional<Transport> found);
/// Erases the timers that have expired, or whose cell is kOutsideWindow.
void compactDecayTimers(World& world);
void updateAsh(World& world);

// alerts.cpp
inline constexpr std::uint32_t kAlertClasses = 5;
void addAlertOccurrence(World& world, Alert::Kind kind, std::uint32_t cell);
/// Rate-limits a repeating event: true the first time, and after `alertTicks` without a call.
bool passesReportCooldown(const World& world, Entity& entity);
void updateAlerts(World& world);

} // namespace wildfire::consequences
