#include "fire/levels/fuel_materials.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::scene {

FireMaterial makeFuelMaterial(const FuelModel& model, MaterialKind kind) {
    // One tick is one minute on squares of 30 m, and FireMaterial counts cells in 1,000 ticks.
    constexpr double kSpeedPerRate = 1000.0 / 30;
    constexpr double kBreeze = 4 / double{kLandscapeFullWind};
    requireRange("a fuel model's calmRate", model.calmRate, 0, 1e6);
    requireRange("a fuel model's breezeRate", model.breezeRate, 0, 1e6);
    const auto roundToRange = [](double value, double min) {
        return static_cast<int>(std::lround(std::clamp(value, min, 1000.0)));
    };
    const int calmSpeed = roundToRange(model.calmRate * kSpeedPerRate, 1);
    const double speedup = model.breezeRate * kSpeedPerRate / calmSpeed - 1;
    const double usualSpeedup = kBreeze * FireRules::natural().windSpeedup / 100;
    // A square is far wider than a flame, so hot air, embers and smoke do not reach the next one.
    return {.name = model.name,
            .kind = kind,
            .fuel = getDefaultCell(kind).fuel(),
            .ignitionHeat = 15,
            .spreadSpeed = calmSpeed,
            .windResponse = roundToRange(100 * speedup / usualSpeedup, 0),
            .burnTicks = 24,
            .heat = 11,
            .smoke = 3,
            .oxygen = 0};
}

double convertSlopeToWind(double tangent, int slopeEffect) {
    // Behave's slope term is quadratic. This is its median over the 53 US models.
    constexpr double kWindAt45Degrees = 0.66;
    return kWindAt45Degrees * tangent * tangent * slopeEffect / FireRules::natural().slopeEffect;
}

} // namespace wildfire::scene
