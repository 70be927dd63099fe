#include "fire/save/input_format.hpp"

#include "fire/model/validation.hpp"

namespace wildfire {
namespace {

/// Calls `visit(bit, member)` for each field after `cell`, with its bit in the presence mask.
template <typename Visit>
void forEachMaskedField(FireChange& change, const Visit& visit) {
    std::uint64_t bit = 0;
    forEachField(change, [&](const FieldInfo& /*field*/, auto& member) {
        if (bit != 0)
            visit(bit, member);
        bit = bit == 0 ? 1 : bit << 1U;
    });
}

template <typename Member>
void transferPresent(Archive& archive, Member& member) {
    if constexpr (OptionalValue<Member>)
        transferPresent(archive, member ? *member : member.emplace());
    else if constexpr (std::same_as<Member, int>)
        archive.transferBounded(member, std::numeric_limits<int>::max());
    else
        archive(member);
}

} // namespace

void serialize(Archive& archive, FireChange& change) {
    if (archive.isReading())
        change = {};
    std::uint64_t mask = 0;
    forEachMaskedField(change, [&]<typename Member>(std::uint64_t bit, const Member& member) {
        mask |= member != Member() ? bit : 0;
    });
    archive(change.cell, mask);
    forEachMaskedField(change, [&](std::uint64_t bit, auto& member) {
        if ((mask & bit) != 0)
            transferPresent(archive, member);
        mask &= ~bit;
    });
    if (mask != 0)
        binary::failNewer(formatText("part {} of a change", std::countr_zero(mask)));
}

void serialize(Archive& archive, FireRules& rules) {
    // A constant that a file lacks was added after it was written. `classic` disables every such
    // constant, whereas the defaults would change how an old save continues.
    if (archive.isReading())
        rules = FireRules::classic();
    archive.transferNamed("rule", [&](NamedValues& values) {
        // Terms that are off are omitted, so a release without them opens the file.
        forEachField(rules, [&](const FieldInfo& field, auto& member) {
            if (archive.isReading() || rules.materialSpread || !fire::isNaturalTerm(rules, &member))
                values.transfer(field.name, member);
        });
    });
}

void serialize(Archive& archive, FireMaterials& materials) {
    std::vector entries(materials.entries().begin(), materials.entries().end());
    archive(entries);
    if (archive.isReading())
        materials = FireMaterials(entries);
}

void serialize(Archive& archive, WindField& field) {
    auto [width, height, spacing, originX, originY] = field.layout();
    auto origin = std::bit_cast<std::array<std::uint32_t, 2>>(std::array{originX, originY});
    std::vector winds(field.winds().begin(), field.winds().end());
    archive(width, height, spacing, origin, winds);
    if (archive.isReading())
        field = WindField(
            {width, height, spacing, static_cast<int>(origin[0]), static_cast<int>(origin[1])},
            winds);
}

} // namespace wildfire
