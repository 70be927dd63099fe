#include "fire/model/change.hpp"

#include "base/fields.hpp"

#include <algorithm>

namespace wildfire {

static_assert(
    []<typename... Entries>(const detail::FieldTable<Entries...>&) {
        return !requires { FireChange{typename Entries::Type()..., {}}; };
    }(kFieldTable<FireChange>),
    "a member of FireChange is missing from its field table");

void validate(const FireChange& change, const Grid& grid) {
    requireRange("cell index", change.cell, 0, grid.cellCount() - 1);
    validateFields(change);
}

Cell fire::applyToCell(const FireChange& change, Cell cell) {
    const CellFields fields = change.setCell.value_or(cell).fields();
    const int fuel = std::min<int>(fields.fuel + change.addFuel, shared::kFuelMax);
    const int heat = std::min<int>(fields.heat + change.addHeat, shared::kHeatMax);
    return Cell({.fuel = change.setFuel.value_or(fuel),
                 .heat = change.setHeat.value_or(heat),
                 .flammability = change.setFlammability.value_or(fields.flammability),
                 .water = change.setWater.value_or(fields.water),
                 .terrain = change.setTerrain.value_or(fields.terrain),
                 .heatLoss = change.setHeatLoss.value_or(fields.heatLoss)});
}

Transport fire::applyToTransport(const FireChange& change, Transport transport) {
    TransportFields word = transport.fields();
    const auto edit = [](int& amount, int& contamination, int max, int added, int removed,
                         int minContamination) {
        amount = std::max(std::min(amount + added, max) - removed, 0);
        contamination = amount > 0 ? std::max(contamination, minContamination) : 0;
    };
    edit(word.ash, word.ashContamination, shared::kAshMax, change.addAsh, change.removeAsh,
         change.ashContamination);
    edit(word.smoke, word.smokeContamination, shared::kGasMax, change.addSmoke, change.removeSmoke,
         change.smokeContamination);
    return Transport(word);
}

} // namespace wildfire
