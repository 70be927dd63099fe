#include "render/sand/looks.hpp"

#include "render/sand/looks.h"
#include "sand/units.hpp"

#include <cmath>

namespace wildfire::render {
namespace {

std::uint32_t packFraction(double fraction) {
    return static_cast<std::uint32_t>(std::lround(fraction * 255));
}

std::uint32_t packColour(SandColour colour, double fraction) {
    return colour[0] | colour[1] << 8U | colour[2] << 16U | packFraction(fraction) << 24U;
}

} // namespace

std::vector<std::uint32_t> compileLooks(const SandMaterials& materials) {
    std::vector<std::uint32_t> words;
    for (const SandMaterial& material : materials.materials) {
        const SandLook& look = material.look;
        const uint kind =
            words.empty() ? kKindEmpty : kKindSolid + static_cast<uint>(material.phase);
        const uint ages = material.lifetime > 0 ? 1 : 0;
        const uint conducts = material.heat.conductivity > 0 ? 1 : 0;
        words.insert(words.end(), {packColour(look.colour, look.opacity),
                                   packColour(look.fade.value_or(look.colour), look.glow),
                                   packFraction(look.grain) | kind << 8U | ages << 16U,
                                   sand::getCapacityShift(material.heat) | conducts << 8U});
    }
    words.resize(std::size_t{kLookCount} * kLookWords);
    return words;
}

} // namespace wildfire::render
