// The table words of heat, pressure and momentum.
#include "sand/materials/passes.hpp"
#include "sand/units.hpp"

#include <bit>

namespace wildfire::sand {
namespace {

bool canLevel(const SandMaterial& material) {
    return material.dynamics.pressure && material.phase == SandPhase::Liquid && material.flow > 0;
}

bool canFly(const SandMaterial& material) {
    return material.dynamics.momentum &&
           (material.phase == SandPhase::Liquid || material.phase == SandPhase::Powder);
}

void checkHeat(const SandHeat& heat, const EntryReporter& reporter) {
    if (!std::has_single_bit(static_cast<unsigned>(heat.capacity)))
        reporter.reject("capacity",
                        formatText("capacity is {}, but must be 1, 2, 4 or 8", heat.capacity));
    if (heat.heatSource && !heat.temperature)
        reporter.reject("heatSource", "heatSource needs a temperature");
    if (heat.minTemperature && heat.maxTemperature && *heat.minTemperature >= *heat.maxTemperature)
        reporter.reject("minTemperature", "minTemperature must be below maxTemperature");
}

void warnOfUnusedFields(CompilerState& state, const SandMaterial& material,
                        const EntryReporter& reporter) {
    const auto warnIf = [&](bool isUnused, const char* field, const char* missing) {
        if (isUnused)
            state.result.warnings.push_back(reporter.makeDiagnostic(
                field, formatText("{} has no effect without {}", field, missing)));
    };
    const SandHeat& heat = material.heat;
    warnIf(heat.hotProduct != "empty" && !heat.maxTemperature, "hotProduct", "maxTemperature");
    warnIf(heat.coldProduct != "empty" && !heat.minTemperature, "coldProduct", "minTemperature");
    const SandDynamics& dynamics = material.dynamics;
    warnIf(dynamics.bounce > 0 && !dynamics.momentum, "bounce", "momentum");
    warnIf(dynamics.pressure && !canLevel(material), "pressure",
           "the phase liquid and a flow above 0");
    warnIf(dynamics.momentum && !canFly(material), "momentum", "the phase powder or liquid");
}

std::uint32_t encodeLimits(const SandHeat& heat) {
    return (heat.minTemperature ? encodeTemperature(*heat.minTemperature) : 0) |
           (heat.maxTemperature ? (kTemperatureMax - encodeTemperature(*heat.maxTemperature)) << 16U
                                : 0);
}

std::uint32_t encodeThermalFields(const SandHeat& heat) {
    constexpr double kAmbient = SandHeat::kAmbientTemperature;
    const bool changesAtAmbient = heat.heatSource ||
                                  heat.maxTemperature.value_or(kAmbient) < kAmbient ||
                                  heat.minTemperature.value_or(kAmbient) > kAmbient;
    // A cell cools in every second tick.
    const std::uint32_t cooling = quantizeChance(1U << kCoolingBits, 2 * heat.cooling);
    return (heat.heatSource ? kIsHeatSource : 0) | (heat.temperature ? kHasInitialHeat : 0) |
           (changesAtAmbient ? kChangesAtAmbient : 0) | (getCapacityShift(heat) << kCapacityShift) |
           (encodeRate(cooling) << kCoolingShift) |
           (quantizeChance(kConductivityMax, heat.conductivity) << kConductivityShift);
}

std::uint32_t encodeDynamics(const SandMaterial& material) {
    return (material.phase == SandPhase::Gas ? kIsGas : 0) | (canLevel(material) ? kLevels : 0) |
           (canFly(material) ? kHasMomentum : 0) |
           (quantizeChance(kFractionMax, material.dynamics.bounce) << kBounceShift) |
           (quantizeChance(kFractionMax, material.dynamics.push) << kPushShift);
}

std::uint32_t getStateFeatures(const SandMaterial& material) {
    return (material.heat != SandHeat() ? kUsesHeat : 0) |
           (canLevel(material) ? kUsesPressure : 0) | (canFly(material) ? kUsesMomentum : 0);
}

} // namespace

bool usesState(const SandMaterials& set) {
    return std::ranges::any_of(set.materials, getStateFeatures);
}

void addPhysics(CompilerState& state) {
    std::vector<std::uint32_t>& table = state.result.table;
    for (std::size_t id = 0; id < state.set.materials.size(); ++id) {
        const SandMaterial& material = state.set.materials[id];
        const SandHeat& heat = material.heat;
        const EntryReporter reporter(state.set, EntryKind::Material, id);
        checkHeat(heat, reporter);
        warnOfUnusedFields(state, material, reporter);

        table[kPhysicsStart + id] = encodeThermalFields(heat) | encodeDynamics(material);
        table[kLimitsStart + id] = encodeLimits(heat);
        table[kProductsStart + id] =
            state.symbols.findMaterial(heat.hotProduct, reporter, "hotProduct") |
            (state.symbols.findMaterial(heat.coldProduct, reporter, "coldProduct") << 8U) |
            encodeHeat(encodeTemperature(heat.temperature.value_or(SandHeat::kAmbientTemperature)),
                       getCapacityShift(heat));
        state.header.features |= getStateFeatures(material);
    }
    // Empty has no heat, so a product that is empty passes its cell's heat to the ambient.
    table[kPhysicsStart + kSandEmpty] |= kHasInitialHeat;
}

} // namespace wildfire::sand
