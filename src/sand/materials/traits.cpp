#include "sand/cell.h"
#include "sand/materials/passes.hpp"

#include <set>

namespace wildfire::sand {
namespace {

/// Encodes the chance per tick of one age increment.
std::uint32_t encodeAgeing(int lifetime) {
    if (lifetime == 0)
        return 0;
    constexpr std::uint32_t kCertain = 1U << kAgeingChanceBits;
    return encodeRate(
        std::min(kCertain * kAgeMax / static_cast<std::uint32_t>(lifetime), kCertain));
}

std::uint32_t encodeMotion(const SandMaterial& material, std::uint32_t weight) {
    if (material.phase == SandPhase::Solid)
        return kFixed;
    std::uint32_t traits = weight << kWeightShift;
    traits |= quantizeChance(kSpeedMax, material.speed) << kSpeedShift;
    traits |= quantizeChance(kSlideMax, material.slide) << kSlideShift;
    if (material.phase != SandPhase::Powder)
        traits |= kFluid | (quantizeChance(kFlowMax, material.flow) << kFlowShift);
    if (material.phase == SandPhase::Liquid && material.lifetime == 0)
        traits |= kHasFatigue;
    return traits;
}

} // namespace

void addTraits(CompilerState& state) {
    const std::vector<SandMaterial>& materials = state.set.materials;
    std::set<double> densities;
    for (std::size_t id = 0; id < materials.size(); ++id) {
        EntryReporter(state.set, EntryKind::Material, id).checkRanges(materials[id]);
        densities.insert(materials[id].density);
    }

    for (std::size_t id = 0; id < materials.size(); ++id) {
        const SandMaterial& material = materials[id];
        const auto weight = std::distance(densities.begin(), densities.find(material.density));
        state.result.table[kTraitsStart + id] =
            encodeMotion(material, static_cast<std::uint32_t>(weight)) |
            (encodeAgeing(material.lifetime) << kAgeingShift);
        if (id != kSandEmpty && material.phase != SandPhase::Solid)
            state.header.features |= kHasMotion;
    }
    state.result.table[kTraitsStart + state.header.outside] = kFixed;
}

} // namespace wildfire::sand
