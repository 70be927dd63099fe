// What fire does to a game's plants, buildings, goods and creatures. Link wildfire::consequences;
// docs/consequences.md is the guide.
//
//     FireSim fire(device, {.size = size, .allTransportDeltas = true}, cells);
//     Consequences world(fire, defaultConsequences());
//     const EntityId barn = world.add({.name = "Building", .place = {8, 8, 1}});
//
//     for (const GoodsLoss& loss : world.tick(fire.tick()).losses)
//         game.lose(loss.entity, loss.good, loss.amount);
#pragma once

#include <wildfire/consequences/counters.hpp>
#include <wildfire/consequences/events.hpp>
#include <wildfire/fire.hpp>
#include <wildfire/snapshots.hpp>

namespace wildfire {

class Consequences;
using ConsequenceCheckpoint = Checkpoint<Consequences>;

/// Turns a fire's deltas into damage, losses, injuries and alerts, and answers only by queueing
/// changes to that fire. It uses integers alone, so it is safe for lockstep.
///
/// Use it from one thread at a time. A call that throws has changed nothing. A stale id, an
/// unlisted name or a cell outside the grid throws InvalidArgument. What a call does to an entity
/// or creature shows among the events of the next tick. Cell indices refer to the fire's window
/// after the last tick that it has taken.
class Consequences {
public:
    /// The fire must have no tick in flight, and have `transport`, `cellDeltas` and
    /// `allTransportDeltas` on. Once it is destroyed or assigned over, only const queries work.
    Consequences(FireSim& fire, const ConsequenceSettings& settings);

    /// Resumes from a save, with the fire that was saved beside it. Throws BadFile if it is
    /// damaged.
    Consequences(FireSim& fire, const ConsequenceSnapshot& snapshot);

    ~Consequences();
    Consequences(Consequences&&) noexcept;
    Consequences& operator=(Consequences&&) noexcept;

    /// Takes every tick of the fire, once each and in order.
    ConsequenceTick tick(const FireTick& tick);

    // Entities.

    /// Throws if another entity has one of its cells, or if one lies outside the grid. A cell
    /// that the host mines or replaces leaves its entity in the tick that applies that change.
    EntityId add(const EntityDefinition& definition);

    /// Its cells become air, but for a tunnel's. Its goods go with it, and do not count as lost.
    void remove(EntityId entity);
    void update(EntityId entity, const EntityUpdate& update);

    /// Sets EntityUpdate::dry for every plant that there is now.
    void setDrought(bool drought);

    void store(EntityId entity, std::string_view good, int amount);

    /// Takes up to `amount` from its stock, and returns how many that was.
    int take(EntityId entity, std::string_view good, int amount);

    /// Repairs a structure with up to `amount` of a missing good, and returns how many it used:
    /// none while it is hot, or has cells outside the window. It reopens when nothing is missing.
    int deliver(EntityId entity, std::string_view good, int amount);

    bool contains(EntityId entity) const;
    std::vector<EntityId> entities() const;
    EntityState state(EntityId entity) const;
    EntityGoods goods(EntityId entity) const;
    std::vector<std::uint32_t> footprint(EntityId entity) const; ///< Its cells in the window.
    EntityId getOwner(std::uint32_t cell) const; ///< The default id if there is none.

    // Creatures. The host moves them.

    CreatureId addCreature(const CreatureDefinition& definition);
    void remove(CreatureId creature);
    void move(CreatureId creature, std::uint32_t cell);

    /// Sets where it works; the default id is nowhere. The job is cancelled as soon as that entity
    /// is hot or the creature cannot work.
    void assign(CreatureId creature, EntityId job);

    /// Clears its doses, unless it is dead.
    void treat(CreatureId creature);

    bool contains(CreatureId creature) const;
    std::vector<CreatureId> creatures() const;
    CreatureState state(CreatureId creature) const;

    static constexpr int kImpassable = 1'000'000;

    /// What to add to the cost of standing in a cell, where a step costs 1: more for heat, smoke
    /// and taint, kImpassable in or on flames, and 0 where there is none of them.
    int pathCost(std::uint32_t cell) const;

    // Firefighting. Fans and berms are entities.

    /// Makes it a firefighter, which gets orders, or with CrewRole::None discharges it. A station
    /// that is closed or paused gives none. Throws if the station's crew is full.
    void enlist(CreatureId creature, CrewRole role, EntityId station = {});

    /// Reports that its order has no path. It gets another, and avoids that target for a time.
    void giveUp(CreatureId creature);

    // Ash. It lies in the solid cell that burnt, or on top of one.

    /// Queues the removal of one unit, and returns false instead if no clean unit is unclaimed.
    /// When that applies, an AshEvent says whether it made a good.
    bool harvest(std::uint32_t cell, EntityId store = {}, CreatureId worker = {});

    /// Marks, or unmarks, the planting cells of a box: those on the ground that are open or hold a
    /// plant. The part outside the grid is ignored.
    void designate(const Box& box, Designation designation);
    std::vector<DesignatedCell> designations() const; ///< By index.

    /// Spreads one good from a store on a designated cell, and returns Pending while it is on its
    /// way. Any other result says why no good was used.
    FieldStatus fertilize(std::uint32_t cell, EntityId store, CreatureId worker = {});

    /// Percent of extra growth for a plant in this cell, from the ash in it and in its ground.
    int growthBonus(std::uint32_t cell) const;

    // Global state.

    /// A cell after the last processed tick, without waiting for the device.
    FireSample sample(std::uint32_t cell) const;

    std::span<const Alert> alerts() const; ///< The open ones, valid until the next tick.
    ConsequenceCounters counters() const;
    std::map<std::string, std::uint64_t> goodsLost() const; ///< Totals, by good.
    const ConsequenceSettings& settings() const;
    std::uint64_t tickCount() const;

    /// For Save::consequences. Throws unless it has taken every tick that the fire has started.
    ConsequenceSnapshot snapshot() const;

    /// Create it together with the fire's, with no call between them. Throws as snapshot() does.
    ConsequenceCheckpoint createCheckpoint();

    /// Restore the fire's checkpoint first: it throws unless the fire is at the checkpoint's tick.
    /// All checkpoints stay valid. An id that was issued after the checkpoint may be issued again.
    void restoreCheckpoint(const ConsequenceCheckpoint& checkpoint);

    /// Loads a snapshot in place, after the fire's. It must have this object's settings.
    void restoreSnapshot(const ConsequenceSnapshot& snapshot);

    /// Covers all that a snapshot holds. For a whole world, use combine(fire.digest(), digest()).
    Digest digest() const;

    struct Impl; ///< Wildfire's own; no public header defines it.

private:
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
