#include <wildfire/fire/rules.hpp>

#include "base/fields.hpp"
#include "fire/model/validation.hpp"

#include <algorithm>

namespace wildfire {

FireRules FireRules::classic() {
    return detail::disableExtensions({
        .keep = 2,
        .radiant = 3,
        .contact = 1,
        .contactCap = 3,
        .quench = 2,
        .evaporation = 10,
        .ignition = 11,
        .wetIgnition = 2,
        .dryPressure = 2,
        .wetPressure = 3,
        .burnHeat = 1,
    });
}

FireRules FireRules::outline() {
    return detail::disableExtensions({
        .keep = 3,
        .radiant = 0,
        .contact = 1,
        .contactCap = 6,
        .quench = 1,
        .evaporation = 8,
        .ignition = 12,
        .wetIgnition = 1,
        .dryPressure = 1,
        .wetPressure = 1,
        .burnHeat = 2,
    });
}

FireRules FireRules::natural() {
    return {.ignition = 7,
            .steamHeat = 7,
            .materialSpread = true,
            .diagonals = true,
            .hotAir = true,
            .oxygen = true,
            .indoorSmoke = true,
            .burnThrough = true,
            .emberRate = 100,
            .windSpeedup = 650,
            .slopeEffect = 170,
            .drying = 16};
}

std::optional<FireRules> FireRules::preset(std::string_view name) {
    if (name == "wildfire")
        return wildfire();
    if (name == "natural")
        return natural();
    if (name == "classic")
        return classic();
    if (name == "outline")
        return outline();
    return std::nullopt;
}

std::span<const RuleField> ruleFields() {
    static constexpr auto kFields = listFields<FireRules, int>([](const auto& field) {
        return RuleField{field.name, field.member, static_cast<int>(field.range.min),
                         static_cast<int>(field.range.max), field.help};
    });
    return {kFields.begin(), std::ranges::find(kFields, &FireRules::emberRate, &RuleField::member)};
}

void validate(const FireRules& rules) {
    validateFields(rules);
    if (rules.materialSpread)
        return;
    forEachField(rules, [&]<typename Member>(const FieldInfo& field, const Member& member) {
        if (fire::isNaturalTerm(rules, &member) && member != Member())
            fail(ErrorCode::InvalidArgument,
                 "the rule {} needs materialSpread, which is off; start from the preset natural",
                 field.name);
    });
}

} // namespace wildfire
