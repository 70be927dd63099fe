#include <wildfire/consequences/files.hpp>

#include "formats/fields.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace wildfire {
namespace {

using namespace formats;

constexpr unsigned char kBuiltIn[] = {
#include "consequences.toml.inc"
};

constexpr std::array<std::string_view, 5> kTopKeys = {"ashGood", "waterGood", "rules", "goods",
                                                      "templates"};

/// The key of `map` that matches `name`, such as `Log` for `log`; otherwise `name`.
template <typename Map>
std::string findSpelling(const Map& map, std::string_view name) {
    if (!map.contains(name)) {
        for (const auto& entry : map) {
            if (namesMatch(entry.first, name))
                return entry.first;
        }
    }
    return std::string(name);
}

Goods readGoods(Value table, const ConsequenceSettings& settings) {
    Goods goods;
    table.forEachMember([&](Value amount) {
        const std::string name = findSpelling(settings.goods, amount.key());
        if (!settings.goods.contains(name) && name != settings.ashGood &&
            name != settings.waterGood)
            amount.fail("is not listed under [goods]");
        if (!goods.emplace(name, amount.smallInteger(0, kMaxGoods)).second)
            amount.fail("is given twice");
    });
    return goods;
}

void readTemplate(Value table, ConsequenceSettings& settings) {
    const auto [entry, isNew] =
        settings.templates.try_emplace(findSpelling(settings.templates, table.key()));
    EntityTemplate& type = entry->second;
    readFields(table, type, {"goods"});
    if (isNew) // A new template must state its kind.
        readValue(table.at("kind"), type.kind);
    if (const std::optional<Value> goods = table.find("goods"))
        type.goods = readGoods(*goods, settings);
}

/// A TOML string escapes as a JSON one does.
std::string formatKey(const std::string& name) {
    const bool isBare = !name.empty() && std::ranges::all_of(name, [](char letter) {
        return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z');
    });
    return isBare ? name : quoteJson(name);
}

/// One line for each field of type `Member`, with its range or choices as a comment.
template <typename Member, typename Owner>
std::string formatLines(const Owner& owner) {
    std::string text;
    for (const auto& field : listFields<Owner, Member>(std::identity())) {
        const std::string line =
            formatText("{} = {}", field.name, formatValue(owner.*field.member, TextSyntax::Toml));
        if constexpr (NamedEnum<Member>)
            text += formatText("{} # {}\n", line, formatAlternatives(kEnumNames<Member>));
        else if constexpr (std::same_as<Member, int>)
            text += formatText("{:<24} # {} to {}\n", line, field.range.min, field.range.max);
        else
            text += line + "\n";
    }
    return text;
}

std::string formatGood(const std::string& name, const GoodType& good) {
    std::vector<std::string> pairs;
    forEachField(good, [&](const FieldInfo& field, int value) {
        pairs.push_back(formatText("{} = {}", field.name, value));
    });
    return formatText("{} = {{ {} }}\n", formatKey(name), formatJoined(pairs, ", "));
}

std::string formatTemplate(const std::string& name, const EntityTemplate& type) {
    std::vector<std::string> goods;
    for (const auto& [good, amount] : type.goods)
        goods.push_back(formatText("{} = {}", formatKey(good), amount));
    return formatText("\n[templates.{}]\nkind = {}\n{}goods = {{ {} }}\n{}{}", formatKey(name),
                      formatValue(type.kind, TextSyntax::Toml), formatLines<Size>(type),
                      formatJoined(goods, ", "), formatLines<bool>(type), formatLines<int>(type));
}

} // namespace

ConsequenceSettings defaultConsequences() {
    return readConsequences({std::as_bytes(std::span(kBuiltIn)), "the built-in consequences"}, {});
}

ConsequenceSettings readConsequences(const Source& source, ConsequenceSettings base) {
    const Document document = parseToml(source);
    const Value root = document.root();
    root.rejectOtherKeys(kTopKeys);
    if (const std::optional<Value> rules = root.find("rules"))
        readFields(*rules, base.rules);
    if (const std::optional<Value> goods = root.find("goods"))
        goods->forEachMember([&](Value good) {
            readFields(good, base.goods[findSpelling(base.goods, good.key())]);
        });
    if (const std::optional<Value> name = root.find("ashGood"))
        base.ashGood = findSpelling(base.goods, name->string());
    if (const std::optional<Value> name = root.find("waterGood"))
        base.waterGood = findSpelling(base.goods, name->string());
    if (const std::optional<Value> templates = root.find("templates"))
        templates->forEachMember([&](Value table) { readTemplate(table, base); });
    callWithLocation(root.find("rules").value_or(root), [&] { validate(base); });
    return base;
}

std::string writeConsequences(const ConsequenceSettings& settings) {
    validate(settings);
    const ConsequenceRules& rules = settings.rules;
    std::string text =
        formatText("# Consequences for Wildfire. A key that is left out keeps its default.\n\n"
                   "ashGood = {}\nwaterGood = {}\n\n[rules]\n",
                   quoteJson(settings.ashGood), quoteJson(settings.waterGood));
    text += formatLines<HarmStage>(rules) + formatLines<bool>(rules) + formatLines<int>(rules);
    for (const auto& crew : listFields<ConsequenceRules, CrewRules>(std::identity()))
        text += formatText("\n[rules.{}]\n{}", crew.name, formatLines<int>(rules.*crew.member));
    text += "\n[goods]\n";
    for (const auto& [name, good] : settings.goods)
        text += formatGood(name, good);
    for (const auto& [name, type] : settings.templates)
        text += formatTemplate(name, type);
    return text;
}

} // namespace wildfire
