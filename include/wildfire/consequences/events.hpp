// What a tick of the consequences reports.
#pragma once

#include <wildfire/consequences/entities.hpp>

namespace wildfire {

struct EntityEvent {
    enum class Kind {
        Ignited,
        WentOut,
        Died, ///< A plant, of fire.
        Charred,
        Closed,
        StageChanged, ///< Down by fire, or up by repair.
        Reopened,
        DynamiteTriggered, ///< A Blast comes with it.
        DynamiteSkipped,   ///< It would have gone off, but for ConsequenceRules::triggerDynamite.
        DetonatorDisabled,
        DetonatorArmed,
        TunnelUnstable,
        TunnelCollapsed, ///< A Blast comes with it. The terrain is the host's to change.
        Alarm,           ///< A station sends out its crew: a bell rings.
        Demolished,      ///< The host mined or replaced its last cell. It is inert until removed.
    };

    Kind kind = Kind::Ignited;
    EntityId entity = {};
    int stage = 0; ///< EntityState::stage, afterwards.
};

struct GoodsLoss {
    enum class From { Yield, Structure, Stock };

    From from = From::Yield;
    EntityId entity = {};
    std::string_view good; ///< Valid while the Consequences live.
    int amount = 0;
};

/// The heat pulse is already queued. What the blast destroys is for the host to decide.
struct Blast {
    EntityId entity = {};
    std::uint32_t cell = 0;
    int radius = 0;
};

/// A rare ignition. Its heat is already queued.
struct Spark {
    enum class Cause { HeatUse, DeadPlant, DryPlant };

    Cause cause = Cause::HeatUse;
    EntityId entity = {};
    std::uint32_t cell = 0;
};

struct CreatureEvent {
    enum class Kind {
        Fled,
        Calmed,
        WorkCancelled, ///< It no longer has its job, which `entity` names.
        Coughing,
        Choking,
        Singed,
        Burned,
        Incapacitated,
        DeathCandidate, ///< It took a lethal dose, whether or not death is on.
        Died,
        Recovered,  ///< From every condition.
        Ordered,    ///< Its order changed, perhaps to none.
        DrewWater,  ///< At `cell`; if `entity` is set, one good left that store.
        FoughtFire, ///< At `cell`; `entity` is set if it was a forest's tree.
    };

    Kind kind = Kind::Fled;
    CreatureId creature = {};
    std::uint32_t cell = 0;
    EntityId entity = {};
};

struct AshEvent {
    enum class Kind {
        Harvested,     ///< One good was made.
        HarvestMissed, ///< No clean unit was left when the gatherer's turn came.
        Applied,       ///< One good was used.
        Refunded,      ///< The cell had become full or tainted, so the good went back.
        WashedOut,
        WaterTainted,
        SoilPoisoned,
    };

    Kind kind = Kind::Harvested;
    std::uint32_t cell = 0;

    /// Where a good that was made or refunded now lies. If that store has gone, or none was given,
    /// this is the default id and the good is the host's to place.
    EntityId store = {};
    CreatureId worker = {};
};

/// Occurrences of one class that are close together in space and time.
struct Alert {
    enum class Kind { Fire, Building, Loss, Creature, Ash };

    Kind kind = Kind::Fire;
    std::uint32_t number = 0; ///< From 1, in the order raised.
    std::uint32_t cell = 0;   ///< Of a recent occurrence: a position for an icon or a camera.
    Box area = {};            ///< Holds them all, in squares of 16 columns.
    std::uint64_t count = 0;  ///< Cells lit, structures closed, losses, frights and hurts, or ash.
    std::uint64_t firstTick = 0;
    std::uint64_t lastTick = 0;

    bool operator==(const Alert&) const = default;
};

/// Its spans are valid until the next Consequences::tick; other calls leave them alone. Their order
/// is the same on every machine.
struct ConsequenceTick {
    std::uint64_t tick = 0;
    std::span<const EntityEvent> entities = {};
    std::span<const GoodsLoss> losses = {};
    std::span<const Blast> blasts = {};
    std::span<const Spark> sparks = {};
    std::span<const CreatureEvent> creatures = {};
    std::span<const AshEvent> ash = {};
    std::span<const Alert> alerts = {}; ///< Those raised by this tick.
};

} // namespace wildfire
