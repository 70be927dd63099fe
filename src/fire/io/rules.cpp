#include "fire/io/rules.hpp"

#include "fire/model/validation.hpp"
#include "formats/fields.hpp"

#include <array>
#include <functional>

namespace wildfire {
namespace {

using namespace formats;

constexpr std::array<std::string_view, 4> kPresets = {"wildfire", "natural", "classic", "outline"};

/// The keys may be at the top level, or all under `[rules]`.
Value rulesTable(Value root) {
    const std::optional<Value> table = root.find("rules");
    if (!table || table->kind() != ValueKind::Object)
        return root;
    root.forEachMember([](Value member) {
        if (!namesMatch(member.key(), "rules"))
            member.fail("must stand under [rules] with the other keys");
    });
    return *table;
}

/// New constants are appended to FireRules, and `submergedQuench` is the first since release 0.1.
template <typename Member>
bool isVersion1Member(const FireRules& rules, const Member& member) {
    return std::less<const void*>()(&member, &rules.submergedQuench);
}

/// Whether the table has no preset and sets exactly the constants of release 0.1, as its writeRules
/// did. It then describes a whole rule, which has none of the later terms.
bool isCompleteVersion1Table(Value table) {
    const FireRules rules;
    bool isComplete = !table.find("preset");
    forEachField(rules, [&](const FieldInfo& field, const auto& member) {
        isComplete =
            isComplete && table.find(field.name).has_value() == isVersion1Member(rules, member);
    });
    return isComplete;
}

} // namespace

FireRules formats::readRulesTable(Value table) {
    FireRules rules;
    if (const std::optional<Value> preset = table.find("preset"))
        rules = FireRules::preset(kPresets[preset->choice(kPresets)]).value_or(rules);
    if (isCompleteVersion1Table(table))
        rules = FireRules::classic(); // Disables the later constants; the table sets the others.
    readFields(table, rules, {"preset"});
    return rules;
}

FireRules readRules(const Source& source) {
    const Document document = parseToml(source);
    return readRulesTable(rulesTable(document.root()));
}

std::string writeRules(const FireRules& rules) {
    validate(rules);
    std::string text =
        formatText("# Fire rules for Wildfire. A key that is left out keeps its default,\n"
                   "# or takes it from `preset`: {}.\n\n",
                   formatAlternatives(kPresets));
    forEachField(rules, [&](const FieldInfo& field, const auto& value) {
        if (!rules.materialSpread && fire::isNaturalTerm(rules, &value))
            return;
        const std::string assignment =
            formatText("{} = {}", field.name, formatValue(value, TextSyntax::Toml));
        const std::string range = field.range.isBounded()
                                      ? formatText("{} to {}: ", field.range.min, field.range.max)
                                      : "";
        text += formatText("{:<20} # {}{}\n", assignment, range, field.help);
    });
    return text +
           "# At a burnRate of 0, the chance to burn fuel rises with the cell's heat instead.\n";
}

} // namespace wildfire
