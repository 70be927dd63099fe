// All the state of the consequences. Each service is a few functions over it, in a file of its own.
#pragma once

#include "base/integers.hpp"
#include "consequences/burn_through.hpp"
#include "consequences/grid_cache.hpp"
#include "consequences/pool.hpp"
#include "runtime/capacity.hpp"

#include <wildfire/consequences.hpp>

#include <deque>
#include <map>
#include <memory>
#include <memory_resource>
#include <set>
#include <tuple>

namespace wildfire::consequences {

inline constexpr int kPercent = 100;
inline constexpr int kFullIntegrity = 1 << 20; ///< Undamaged, in fixed point.

/// The maximum fuel score of the goods of one entity or template.
inline constexpr int kMaxCapacity = 1'000'000;

/// Goods are numbered in the order in which they are lost: the most flammable first.
struct Good : GoodType {
    std::string_view name;
};

struct Template : EntityTemplate {
    std::string_view name;
};

struct Stack {
    std::uint32_t good = 0;
    int amount = 0;
    int initial = 0; ///< The amount before any fire. Stock does not use it.
};

using Stacks = std::vector<Stack>; ///< By the number of the good.

/// A cell of a footprint, for an undamaged, moist entity without stock.
struct FootprintCell {
    FixedCell fixedCell = {};
    Cell base;
    int contamination = 0;
    int reserve = 0;  ///< Fuel of the stock that the cell has no room for yet. At most Load::fuel.
    int arriving = 0; ///< What the queued FuelEdits will add to the cell; negative if they take.
    std::uint32_t rank = 0; ///< Ascends along a footprint, so that returning cells keep its order.
};

/// A cell of a footprint that has left the window, until a box write brings it back.
struct DepartedPart {
    FootprintCell part; ///< Its `fixedCell` and `arriving` are unused.
    Position position;  ///< In the world.
    Cell cell;          ///< This and `dry` are as of its departure.
    bool dry = false;
};

/// A queued change to the fuel of a part.
struct FuelEdit {
    EntityId entity = {};
    std::uint32_t part = 0;
    int before = 0;
    int after = 0;
    std::uint64_t tick = 0;
};

/// What an entity's stock adds to each of its cells.
struct FuelLoad {
    int fuel = 0;
    int flammability = 0;
    int contamination = 0;

    bool operator==(const FuelLoad&) const = default;
};

struct Entity {
    static constexpr const char* kNoun = "entity";

    /// The cell that stands for it in events.
    std::uint32_t getAnchorCell(const GridCache& cache) const {
        return parts.empty() ? lastCell : cache.getCell(parts.front().fixedCell);
    }

    std::size_t getCellCount() const { return parts.size() + departedParts.size(); }

    /// False once it is demolished.
    bool hasBody() const { return getCellCount() > 0 || isExternal; }

    std::uint32_t type = 0;
    int quarterTurns = 0;
    Stacks goods;
    Stacks stock;
    std::vector<FootprintCell> parts; ///< Those in the window. Empty once it is demolished.
    std::vector<DepartedPart> departedParts;
    std::uint32_t lastCell = 0; ///< Its anchor cell while `parts` is empty; may be kOutsideWindow.
    FuelLoad load;
    int heatedTicks = 0;
    std::int64_t pendingStockLoss =
        0; ///< Fuel score, in 1,024ths, that no lost good accounts for yet.
    std::uint64_t user = 0;
    std::uint64_t placedTick = 0;     ///< The tick in which its cells reach the grid.
    std::uint64_t nextReportTick = 0; ///< See passesReportCooldown().

    bool active = true;
    bool dry = false;
    bool dead = false;
    bool consumed = false; ///< A plant that took its lethal burn.
    bool spent = false;

    /// A plant without cells, which another solver burns. See external_plants.cpp.
    bool isExternal = false;
    bool isBurningExternally = false;

    // As last reported by events.
    bool closed = false;
    bool charred = false;
    bool demolished = false;
    int stage = 0;
};

/// The part of an entity that deltas modify. It is small, so that a large fire stays in the cache.
struct alignas(32) BurnState {
    int fuel = 0; ///< This and the next two are sums over its cells.
    int burningCells = 0;
    int hotCells = 0;
    int burnt = 0; ///< Fuel lost to fire in this tick.
    int integrity = kFullIntegrity;
    int updateThreshold =
        kFullIntegrity;   ///< While `integrity` is above this, burning causes no new loss or event.
    bool burning = false; ///< As last reported by events.
    bool dirty = false;   ///< It is in World::dirty.
};

struct Creature {
    static constexpr const char* kNoun = "creature";

    CreatureState state;
    int safeTicks = 0;
    bool deathCandidate = false;
    bool isIdle = false; ///< Its last tick changed nothing, so one without exposure can be skipped.
    bool orderChanged = false;
    std::uint64_t readyTick = 0;
    std::uint64_t unreachableExpiryTick = 0;
    std::vector<std::uint32_t> unreachableCells; ///< Targets without a path.
    Position departedPosition = {}; ///< In the world, while `state.cell` is kOutsideWindow.
};

/// A queued change whose result is needed, and is known only once the fire has applied it.
struct PendingAction {
    enum class Kind { Harvest, Fertilize, Wash, Decay, Fan, Vent };

    Kind kind = Kind::Harvest;
    std::uint32_t cell = 0;
    std::uint32_t outlet = 0; ///< Where a fan puts the smoke.
    int smoke = 0;            ///< What a vent lets out.
    int contamination = 0;
    EntityId store = {};
    CreatureId worker = {};
    std::uint64_t tick = 0;
    Position position = {}; ///< Of `cell` in the world. It and `outlet` may be kOutsideWindow.

    FireChange change() const;
};

/// Units of ash that pending actions will remove from a cell, or add to it.
struct AshReservations {
    int leaving = 0;
    int arriving = 0;
};

struct Timer {
    std::uint64_t tick = 0;
    std::uint32_t cell = 0;
};

struct QueuedMaterial {
    Material material;
    std::uint64_t tick = 0;
};

inline FireChange withCell(FireChange change, std::uint32_t cell) {
    change.cell = cell;
    return change;
}

/// A change to the cell at a world position. Its own cell index is unused.
struct PositionedChange {
    FireChange change;
    Position position;
    std::uint64_t tick = 0;
};

struct DepartedDesignation {
    Position position;
    Designation designation = Designation::None;
};

/// A value that rarely changes, which copies share until one of them is edited.
template <typename Value>
class CopyOnWrite {
public:
    const Value& operator*() const { return *value_; }
    const Value* operator->() const { return value_.get(); }

    Value& edit() {
        if (value_.use_count() > 1)
            value_ = std::make_shared<Value>(*value_);
        return *value_;
    }

private:
    std::shared_ptr<Value> value_ = std::make_shared<Value>();
};

/// One tick's occurrences of one alert class in one tile.
struct AlertBucket {
    std::uint32_t count = 0;
    std::uint32_t cell = 0;
};

struct Events {
    std::vector<EntityEvent> entities;
    std::vector<GoodsLoss> losses;
    std::vector<Blast> blasts;
    std::vector<Spark> sparks;
    std::vector<CreatureEvent> creatures;
    std::vector<AshEvent> ash;
    std::vector<Alert> alerts;
};

/// Lists that one step of a tick works in. They are kept, so that a steady tick allocates nothing.
struct Scratch {
    std::vector<std::uint32_t> filteredIndices; ///< Into the tick's deltas.
    std::vector<PendingAction> dueActions;
    std::vector<std::size_t> actionIndices;
    std::vector<std::uint32_t> crew;
    std::vector<Position> takenTargets;
    std::vector<std::uint32_t> lane;
    std::vector<std::uint32_t> releasedCells;
    std::vector<BurntThroughCell> burntThroughCells;
    std::vector<std::uint32_t> convertedEntityCells;
    std::vector<FireChange> expandedChanges; ///< The tick's changes, with those of its box writes.
    std::vector<CellDelta> boxCellDeltas;
    std::vector<TransportDelta> boxTransportDeltas;
    std::vector<std::uint32_t> returningEntities;
};

/// The part of a World that a checkpoint copies whole. The rest is in VersionedArrays.
struct CopiedState {
    explicit CopiedState(std::pmr::memory_resource* resource = std::pmr::new_delete_resource())
        : pendingActions(resource),
          fuelEdits(resource),
          queuedMaterials(resource),
          ashReservations(resource),
          fuses(resource),
          burningExternalPlants(resource) {}

    // Saved.
    std::uint64_t tick = 0;
    std::vector<std::uint32_t> dirty;
    std::pmr::deque<PendingAction> pendingActions;
    std::pmr::deque<FuelEdit> fuelEdits;
    std::size_t firstDecayTimer = 0; ///< Those before it in World::decayTimers have expired.
    std::pmr::map<std::uint32_t, QueuedMaterial> queuedMaterials;
    CopyOnWrite<std::map<std::uint32_t, Designation>> designations;
    std::vector<Alert> alerts;
    ConsequenceCounters counters;
    std::vector<std::uint64_t> lostByGood;

    // Saved, and empty unless the grid is a window. See window.cpp.
    std::vector<PositionedChange> outgoingChanges; ///< By tick.
    CopyOnWrite<std::vector<PositionedChange>> deferredChanges;
    CopyOnWrite<std::vector<DepartedDesignation>> departedDesignations;

    // Recomputed after a load.
    FireMaterials fireMaterials;
    std::pmr::map<std::uint32_t, AshReservations> ashReservations;
    std::pmr::set<std::uint32_t> fuses; ///< Hot entities that can explode.
    CopyOnWrite<std::set<std::uint32_t>> fans;
    CopyOnWrite<std::set<std::uint32_t>> waterStores;

    /// The anchor cell and the index of each entity with `isBurningExternally`.
    std::pmr::set<std::pair<std::uint32_t, std::uint32_t>> burningExternalPlants;

    /// The DepartedIndex::generation that lists the departed parts of this state.
    std::uint64_t departedIndexGeneration = 0;
};

/// Finds the entities that have departed parts in a region of the world.
struct DepartedIndex {
    /// The x and y of each world tile, with each entity index that has had a departed part there.
    /// Only a rebuild erases any, so they are valid for each checkpoint of the same generation.
    std::set<std::tuple<int, int, std::uint32_t>> entries;
    std::uint64_t generation = 0; ///< The number of rebuilds.
    std::size_t rebuiltSize = 0;  ///< Of `entries`, after the last rebuild.
};

/// A base class, so that the pool outlives the containers of CopiedState.
struct NodePool {
    /// The maps, sets and deques allocate from this pool, which recycles their nodes. memory.cpp
    /// must list each member that does.
    std::pmr::unsynchronized_pool_resource nodes;
};

struct World : NodePool, CopiedState {
    World(const FireSnapshot& fire, ConsequenceSettings given);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// The tick in which a change that is queued now applies.
    std::uint64_t getApplyTick() const { return tick + 1 + settings.ticksInFlight; }

    void queue(const FireChange& change);
    void queue(PendingAction action);
    void reserveAsh(const PendingAction& action, int sign);
    AshReservations getAshReservations(std::uint32_t cell) const;

    /// A cell's material once all queued changes have applied.
    MaterialFields getPendingMaterial(std::uint32_t cell) const;

    std::uint32_t getGoodIndex(std::string_view name) const;
    std::uint32_t getTemplateIndex(std::string_view name) const;
    std::uint32_t getCell(const FootprintCell& part) const { return cache.getCell(part.fixedCell); }
    const Template& getTemplate(const Entity& entity) const { return templates[entity.type]; }

    /// Null if the cell has no owner.
    const Entity* findOwner(std::uint32_t cell) const {
        const std::uint32_t owner = cache.cells[cell].owner;
        return owner == 0 ? nullptr : &entities.items[owner - 1];
    }

    /// Forces a full update of the entity in the next tick.
    void markDirty(std::uint32_t index);
    void report(EntityEvent::Kind kind, std::uint32_t index);
    void report(CreatureEvent::Kind kind, std::uint32_t index, EntityId entity = {});

    /// A hash of the arguments, the tick and the seed.
    std::uint32_t getRandom(std::uint32_t number, std::uint32_t salt) const;

    /// Calls `visit` with the same VersionedArray of each of `worlds`.
    template <typename Visit, typename... Worlds>
    static void forEachArray(const Visit& visit, Worlds&... worlds) {
        decltype(entities)::forEachArray(visit, worlds.entities...);
        decltype(creatures)::forEachArray(visit, worlds.creatures...);
        GridCache::forEachArray(visit, worlds.cache...);
        visit(worlds.burnStates...);
        visit(worlds.decayTimers...);
    }

    // Fixed.
    const ConsequenceSettings settings;
    const ConsequenceRules& rules = settings.rules;
    const std::uint32_t seed;
    std::vector<Good> goods;
    std::vector<Template> templates; ///< By name.
    std::map<std::string_view, std::uint32_t> goodIndices;
    std::uint32_t ashGood = 0;
    std::uint32_t waterGood = 0;

    // Saved.
    Pool<Entity, EntityId> entities;
    VersionedArray<BurnState, 4> burnStates; ///< One for each slot of `entities`.
    Pool<Creature, CreatureId> creatures;
    VersionedArray<Timer, 32> decayTimers; ///< By tick, from `firstDecayTimer`.

    // Recomputed after a load.
    GridCache cache;
    DepartedIndex departedIndex;

    /// With a window, includes the index of each entity without parts. Nothing is erased.
    std::set<std::uint32_t> partlessEntities;

    // Of one tick or call.
    Events events;
    std::vector<FireChange> changes;
    std::vector<FireChange> actionChanges; ///< They apply after all others, in this order.
    std::vector<std::uint32_t> dirtyAshCells;
    std::vector<AlertBucket> alertBuckets;      ///< By tile, and then class.
    std::vector<std::uint32_t> nonEmptyBuckets; ///< Indices into `alertBuckets`.
    Scratch scratch;
    ShrinkPolicy shrinkPolicy;

    /// False while replaying a tick whose record has no enableCellRelease call.
    bool releasesCells = true;
};

} // namespace wildfire::consequences
