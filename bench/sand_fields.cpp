#include "sand_fields.hpp"

#include "base/format.hpp"
#include "sand/cell.h"
#include "sand/materials/symbols.hpp"

#include <algorithm>

namespace wildfire::bench {
namespace {

constexpr int kBuiltInMaterialCount = 2;

SandMaterial makeNumberedMaterial(int number) {
    constexpr char32_t kFirstSymbol = 0x100;
    return {.name = formatText("material {}", number), .symbol = kFirstSymbol + number};
}

SandMap makeEmptyField(Size size, const SandMaterials& set) {
    return {.settings = {.width = size.width, .height = size.height, .seed = 7, .materials = set},
            .cells = std::vector<SandId>(Grid({size.width, size.height, 1}).cellCount())};
}

} // namespace

SandMap makeHalfFullField(Size size, const SandMaterials& set) {
    SandMap map = makeEmptyField(size, set);
    const auto kinds = static_cast<std::uint32_t>(set.materials.size()) - kBuiltInMaterialCount;
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        const std::uint32_t draw = sand::mixBits(index);
        const std::uint32_t kind = ((draw >> 16U) * kinds) >> 16U;
        map.cells[index] = static_cast<SandId>((draw & 1U) * (kBuiltInMaterialCount + kind));
    }
    return map;
}

SandMap makeSettledField(Size size) {
    SandMap map = makeEmptyField(size, SandMaterials::classic());
    const std::ptrdiff_t lowerHalf = std::ptrdiff_t{size.height / 2} * size.width;
    std::fill(map.cells.end() - lowerHalf, map.cells.end(), map.settings.materials.id("sand"));
    return map;
}

SandMap makeSettledLake(Size size) {
    constexpr int kMaxDepth = 64;
    SandMap map = makeEmptyField(size, SandMaterials::standard());
    const std::ptrdiff_t sandCells = std::ptrdiff_t{size.height / 2} * size.width;
    const std::ptrdiff_t waterCells =
        std::ptrdiff_t{std::min(size.height / 4, kMaxDepth)} * size.width;
    const auto bed = map.cells.end() - sandCells;
    std::fill(bed - waterCells, bed, map.settings.materials.id("water"));
    std::fill(bed, map.cells.end(), map.settings.materials.id("sand"));
    return map;
}

SandMaterials makeGrainSet(int materials) {
    SandMaterials set = SandMaterials::bare();
    SandClass grains = {.name = "grain", .symbol = U's'};
    for (int number = 0; number < materials - kBuiltInMaterialCount; ++number)
        grains.members.push_back(set.materials.emplace_back(makeNumberedMaterial(number)).name);
    set.classes = {grains};
    set.patterns = SandMaterials::classic().patterns;
    return set;
}

SandMaterials makeMixtureSet(int materials) {
    constexpr std::array kPhases = {SandPhase::Powder, SandPhase::Liquid, SandPhase::Gas};
    SandMaterials set = SandMaterials::bare();
    const int kinds = materials - kBuiltInMaterialCount;
    for (int number = 0; number < kinds; ++number) {
        SandMaterial material = makeNumberedMaterial(number);
        const std::string next = makeNumberedMaterial((number + 1) % kinds).name;
        const std::string distant = makeNumberedMaterial((number + 7) % kinds).name;
        material.phase = kPhases.at(number % kPhases.size());
        material.density = material.phase == SandPhase::Gas ? 0.001 * number : 1000 + number;
        if (number % 4 == 0) {
            material.lifetime = 500;
            material.becomes = next;
        }
        set.reactions.push_back({{material.name, next}, {distant, material.name}, 0.1});
        set.reactions.push_back({{material.name, "empty"}, {"empty", distant}, 0.01});
        if (number % 10 == 0)
            set.patterns.push_back(
                {formatText("{0}. / .. > .{0} / ..", sand::toUtf8(material.symbol)), 0.2});
        set.materials.push_back(material);
    }
    return set;
}

} // namespace wildfire::bench
