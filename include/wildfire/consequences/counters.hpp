#pragma once

#include <cstdint>
#include <span>

namespace wildfire {

/// Totals since the consequences were created. They are saved.
struct ConsequenceCounters {
    // Entities.
    std::uint64_t treesKilled = 0;
    std::uint64_t plantsKilled = 0;     ///< Trees among them.
    std::uint64_t buildingsDamaged = 0; ///< Each time that a whole structure is damaged.
    std::uint64_t buildingsClosed = 0;
    std::uint64_t buildingsRepaired = 0;
    std::uint64_t repairsRefused = 0; ///< Deliveries to a hot structure.
    std::uint64_t goodsLost = 0;      ///< The sum of the next three.
    std::uint64_t yieldLost = 0;
    std::uint64_t structureLost = 0;
    std::uint64_t stockLost = 0;
    std::uint64_t goodsDelivered = 0;

    // Explosives.
    std::uint64_t volatileBlasts = 0;
    std::uint64_t heatPulses = 0;
    std::uint64_t explosiveInfrastructureConsidered = 0;
    std::uint64_t explosiveInfrastructureTriggered = 0;
    std::uint64_t explosiveInfrastructureSkippedSettingDisabled = 0;
    std::uint64_t detonatorsDisabled = 0;
    std::uint64_t detonatorsArmed = 0;
    std::uint64_t tunnelsUnstable = 0;
    std::uint64_t tunnelsDestroyed = 0;
    std::uint64_t tunnelDestructionDeferred = 0;

    // Ticks that creatures spent exposed to each class.
    std::uint64_t exposureFire = 0;
    std::uint64_t exposureHeat = 0;
    std::uint64_t exposureSmoke = 0;
    std::uint64_t exposureToxicSmoke = 0;
    std::uint64_t exposureSteam = 0;
    std::uint64_t exposureAsh = 0;
    std::uint64_t exposureWet = 0;

    // Times that a creature entered each state.
    std::uint64_t creaturesObserved = 0; ///< Exposed to anything, after a tick of nothing.
    std::uint64_t creaturesAvoided = 0;
    std::uint64_t creaturesInterrupted = 0;
    std::uint64_t creaturesCoughing = 0;
    std::uint64_t creaturesChoking = 0;
    std::uint64_t creaturesSinged = 0;
    std::uint64_t creaturesBurned = 0;
    std::uint64_t creaturesIncapacitated = 0;
    std::uint64_t creaturesDeathCandidate = 0;
    std::uint64_t creaturesDead = 0;
    std::uint64_t creaturesRecovered = 0;

    // Ash.
    std::uint64_t ashHarvested = 0;
    std::uint64_t ashHarvestsMissed = 0;
    std::uint64_t ashDecayed = 0;
    std::uint64_t cropDesignations = 0; ///< This and the next three are cells now, not totals.
    std::uint64_t forestryDesignations = 0;
    std::uint64_t pendingCells = 0;
    std::uint64_t appliedCells = 0;
    std::uint64_t consumedGoods = 0;
    std::uint64_t skippedNoGoods = 0;
    std::uint64_t skippedNoGrowable = 0;
    std::uint64_t contaminatedAshBlocked = 0;
    std::uint64_t ashWaterWashoutClean = 0; ///< Units.
    std::uint64_t ashWaterWashoutTainted = 0;
    std::uint64_t waterTaintAttempts = 0;
    std::uint64_t waterTaintSkipped = 0; ///< There was no open water, or it was tainted enough.
    std::uint64_t soilPoisoned = 0;

    // Ignition, alerts and firefighting.
    std::uint64_t sparks = 0;
    std::uint64_t alertsRaised = 0;
    std::uint64_t alarms = 0;
    std::uint64_t sprays = 0;
    std::uint64_t bucketsThrown = 0;
    std::uint64_t stamps = 0;
    std::uint64_t naturalWaterDrawn = 0;
    std::uint64_t storedWaterDrawn = 0;
    std::uint64_t smokeMoved = 0;

    bool operator==(const ConsequenceCounters&) const = default;
};

struct CounterField {
    const char* name; ///< For telemetry, such as "tunnel_destruction_deferred".
    std::uint64_t ConsequenceCounters::* member;
};

/// Every counter, in the order declared.
std::span<const CounterField> counterFields();

} // namespace wildfire
