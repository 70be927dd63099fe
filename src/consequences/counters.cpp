#include <wildfire/consequences/counters.hpp>

#include <array>

namespace wildfire {
namespace {

using Counters = ConsequenceCounters;

constexpr auto kFields = std::to_array<CounterField>({
    {"trees_killed", &Counters::treesKilled},
    {"plants_killed", &Counters::plantsKilled},
    {"buildings_damaged", &Counters::buildingsDamaged},
    {"buildings_closed", &Counters::buildingsClosed},
    {"buildings_repaired", &Counters::buildingsRepaired},
    {"repairs_refused", &Counters::repairsRefused},
    {"goods_lost", &Counters::goodsLost},
    {"yield_lost", &Counters::yieldLost},
    {"structure_lost", &Counters::structureLost},
    {"stock_lost", &Counters::stockLost},
    {"goods_delivered", &Counters::goodsDelivered},
    {"volatile_blasts", &Counters::volatileBlasts},
    {"heat_pulses", &Counters::heatPulses},
    {"explosive_infrastructure_considered", &Counters::explosiveInfrastructureConsidered},
    {"explosive_infrastructure_triggered", &Counters::explosiveInfrastructureTriggered},
    {"explosive_infrastructure_skipped_setting_disabled",
     &Counters::explosiveInfrastructureSkippedSettingDisabled},
    {"detonators_disabled", &Counters::detonatorsDisabled},
    {"detonators_armed", &Counters::detonatorsArmed},
    {"tunnels_unstable", &Counters::tunnelsUnstable},
    {"tunnels_destroyed", &Counters::tunnelsDestroyed},
    {"tunnel_destruction_deferred", &Counters::tunnelDestructionDeferred},
    {"exposure_fire", &Counters::exposureFire},
    {"exposure_heat", &Counters::exposureHeat},
    {"exposure_smoke", &Counters::exposureSmoke},
    {"exposure_toxic_smoke", &Counters::exposureToxicSmoke},
    {"exposure_steam", &Counters::exposureSteam},
    {"exposure_ash", &Counters::exposureAsh},
    {"exposure_wet", &Counters::exposureWet},
    {"creatures_observed", &Counters::creaturesObserved},
    {"creatures_avoided", &Counters::creaturesAvoided},
    {"creatures_interrupted", &Counters::creaturesInterrupted},
    {"creatures_coughing", &Counters::creaturesCoughing},
    {"creatures_choking", &Counters::creaturesChoking},
    {"creatures_singed", &Counters::creaturesSinged},
    {"creatures_burned", &Counters::creaturesBurned},
    {"creatures_incapacitated", &Counters::creaturesIncapacitated},
    {"creatures_death_candidate", &Counters::creaturesDeathCandidate},
    {"creatures_dead", &Counters::creaturesDead},
    {"creatures_recovered", &Counters::creaturesRecovered},
    {"ash_harvested", &Counters::ashHarvested},
    {"ash_harvests_missed", &Counters::ashHarvestsMissed},
    {"ash_decayed", &Counters::ashDecayed},
    {"crop_designations", &Counters::cropDesignations},
    {"forestry_designations", &Counters::forestryDesignations},
    {"pending_cells", &Counters::pendingCells},
    {"applied_cells", &Counters::appliedCells},
    {"consumed_goods", &Counters::consumedGoods},
    {"skipped_no_goods", &Counters::skippedNoGoods},
    {"skipped_no_growable", &Counters::skippedNoGrowable},
    {"contaminated_ash_blocked", &Counters::contaminatedAshBlocked},
    {"ash_water_washout_clean", &Counters::ashWaterWashoutClean},
    {"ash_water_washout_tainted", &Counters::ashWaterWashoutTainted},
    {"water_taint_attempts", &Counters::waterTaintAttempts},
    {"water_taint_skipped", &Counters::waterTaintSkipped},
    {"soil_poisoned", &Counters::soilPoisoned},
    {"sparks", &Counters::sparks},
    {"alerts_raised", &Counters::alertsRaised},
    {"alarms", &Counters::alarms},
    {"sprays", &Counters::sprays},
    {"buckets_thrown", &Counters::bucketsThrown},
    {"stamps", &Counters::stamps},
    {"natural_water_drawn", &Counters::naturalWaterDrawn},
    {"stored_water_drawn", &Counters::storedWaterDrawn},
    {"smoke_moved", &Counters::smokeMoved},
});

static_assert(sizeof(Counters) == kFields.size() * sizeof(std::uint64_t), "a counter is unlisted");

} // namespace

std::span<const CounterField> counterFields() {
    return kFields;
}

} // namespace wildfire
