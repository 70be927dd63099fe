// Reads a material set from TOML. The compiler finds most errors, and this adds their line numbers.
#include <wildfire/sand/material_file.hpp>

#include "formats/fields.hpp"
#include "sand/materials/compiler.hpp"
#include "sand/materials/symbols.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wildfire {
namespace {

using formats::Value;
using sand::EntryKind;

template <std::size_t Count>
using SandKeys = std::array<std::string_view, Count>;

char32_t readSandSymbol(const Value& value) {
    const std::u32string symbols = sand::fromUtf8(value.string()).value_or(U"");
    if (symbols.size() != 1)
        value.failExpecting("one character");
    return symbols.front();
}

SandColour readSandColour(const Value& value) {
    const int colour = formats::readColour(value);
    return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
            static_cast<std::uint8_t>(colour)};
}

/// Reads the fields that `table` has keys for. An entry's name is its own key, and the compiler
/// checks the ranges of real numbers, with a message that names the entry.
template <HasFields Entry>
void readSandEntry(const Value& table, Entry& entry, std::vector<std::string_view> keys = {}) {
    forEachLeafField(entry,
                     [&](const FieldInfo& field, const auto&) { keys.emplace_back(field.name); });
    std::erase(keys, "name");
    table.forEachMember([&](Value member) { // Unlike rejectOtherKeys, this names the entry.
        if (!formats::findName(member.key(), keys))
            member.fail(
                formatText("is an unknown key; {}", formats::formatSuggestion(member.key(), keys)));
    });
    forEachLeafField(entry, [&]<typename Type>(const FieldInfo& field, Type& member) {
        const std::optional<Value> value = table.find(field.name);
        if (!value)
            return;
        if constexpr (std::same_as<Type, char32_t>)
            member = readSandSymbol(*value);
        else if constexpr (std::convertible_to<SandColour, Type>)
            member = readSandColour(*value);
        else
            formats::readValue(*value, member, std::integral<Type> ? field.range : FieldRange());
    });
}

void readSandMaterial(const Value& entry, SandMaterial& material) {
    // By SandPhase, so that a powder sinks in a liquid and a gas rises.
    constexpr std::array kDefaultDensities = {1000.0, 1600.0, 1000.0, 0.5};
    const SandPhase basePhase = material.phase;
    if (const std::optional<Value> value = entry.find("color"))
        material.look.colour = readSandColour(*value);
    readSandEntry(entry, material, {"color"});
    if (material.symbol == 0)
        material.symbol = readSandSymbol(entry.at("symbol")); // Required, unless the base has one.
    if (material.phase != basePhase && !entry.find("density"))
        material.density = kDefaultDensities.at(static_cast<std::size_t>(material.phase));
}

SandMaterials readSandBase(const Value& root) {
    // A name always means the same set, so that a file keeps its results.
    constexpr std::array kBases = {SandMaterials::bare, SandMaterials::classic,
                                   SandMaterials::standard1, SandMaterials::standard};
    const std::optional<Value> base = root.find("base");
    return kBases.at(base ? base->choice(SandKeys<4>{"bare", "classic", "standard", "standard-2"})
                          : 0)();
}

/// The index of the material or class that `table` changes, which is appended if there is none. A
/// name that matches only loosely counts if `table` has that entry's symbol, or has none and
/// `isSymbolRequired` for a new entry.
template <typename Named>
std::size_t findOrAddEntry(std::vector<Named>& entries, const Value& table, bool isSymbolRequired) {
    const std::optional<Value> symbol = table.find("symbol");
    auto found = std::ranges::find(entries, table.key(), &Named::name);
    if (found == entries.end()) {
        found = std::ranges::find_if(entries, [&](const Named& entry) {
            return formats::namesMatch(entry.name, table.key()) &&
                   (symbol ? readSandSymbol(*symbol) == entry.symbol : isSymbolRequired);
        });
    }
    if (found == entries.end())
        found = entries.insert(found, {.name = std::string(table.key())});
    return found - entries.begin();
}

/// Respells each reference that matches a name of `set` only loosely, as keys do. Names that differ
/// in case alone stay distinct, since an exact match takes precedence.
void resolveSandNames(SandMaterials& set) {
    std::set<std::string> names;
    std::map<std::string, std::string> namesByFoldedName;
    const auto addNames = [&](const auto& entries) {
        for (const auto& entry : entries) {
            names.insert(entry.name);
            namesByFoldedName.try_emplace(formats::foldName(entry.name), entry.name);
        }
    };
    addNames(set.materials);
    addNames(set.classes);
    const auto resolve = [&](std::string& name) {
        const auto found = namesByFoldedName.find(formats::foldName(name));
        if (!names.contains(name) && found != namesByFoldedName.end())
            name = found->second;
    };
    for (SandMaterial& material : set.materials) {
        resolve(material.becomes);
        resolve(material.heat.hotProduct);
        resolve(material.heat.coldProduct);
    }
    for (SandClass& group : set.classes)
        std::ranges::for_each(group.members, resolve);
    for (SandReaction& reaction : set.reactions) {
        std::ranges::for_each(reaction.between, resolve);
        std::ranges::for_each(reaction.into, resolve);
    }
}

class SandFileReader {
public:
    explicit SandFileReader(const Value& root) : root_(root) {
        root.rejectOtherKeys(SandKeys<5>{"base", "materials", "classes", "reactions", "patterns"});
        set_ = readSandBase(root);
        if (const std::optional<Value> materials = root.find("materials"))
            materials->forEachMember([&](Value entry) { addMaterial(entry); });
        if (const std::optional<Value> classes = root.find("classes"))
            classes->forEachMember([&](Value entry) { addClass(entry); });

        // The file's rules are inserted before the base set's, so they take precedence.
        std::size_t index = 0;
        if (const std::optional<Value> reactions = root.find("reactions"))
            reactions->forEachItem([&](Value entry) { addReaction(entry, index++); });
        index = 0;
        if (const std::optional<Value> patterns = root.find("patterns"))
            patterns->forEachItem([&](Value entry) { addPattern(entry, index++); });
        resolveSandNames(set_);
    }

    SandMaterialFile finish() const {
        SandMaterialFile file = {.materials = set_, .warnings = warnings_};
        try {
            for (const sand::Diagnostic& warning : sand::compile(set_).warnings) {
                if (const std::optional<Value> value = findValue(warning))
                    file.warnings.push_back(addLocation(*value, warning.message));
            }
        } catch (const sand::CompileError& error) {
            findValue(error.diagnostic()).value_or(root_).failHere(error.what());
        }
        return file;
    }

private:
    void addMaterial(const Value& entry) {
        const std::size_t index = findOrAddEntry(set_.materials, entry, true);
        readSandMaterial(entry, set_.materials[index]);
        entries_.emplace(std::pair(EntryKind::Material, index), entry);
    }

    void addClass(const Value& entry) {
        entry.rejectOtherKeys(SandKeys<2>{"symbol", "members"});
        const std::size_t index = findOrAddEntry(set_.classes, entry, false);
        SandClass& group = set_.classes[index];
        const SandClass& first = *std::ranges::find_if(set_.classes, [&](const SandClass& other) {
            return formats::namesMatch(other.name, group.name);
        });
        if (&first != &group)
            warnings_.push_back(addLocation(
                entry,
                formatText(R"(class "{}" is a new class; to add members to "{}", spell it so)",
                           group.name, first.name)));
        if (const std::optional<Value> symbol = entry.find("symbol"))
            group.symbol = readSandSymbol(*symbol);
        entry.at("members").forEachItem(
            [&](Value member) { group.members.emplace_back(member.string()); });
        entries_.emplace(std::pair(EntryKind::Class, index), entry);
    }

    void addReaction(const Value& entry, std::size_t index) {
        SandReaction reaction;
        readSandEntry(entry, reaction);
        for (const char* requiredKey : {"between", "into"})
            entry.at(requiredKey);
        set_.reactions.insert(set_.reactions.begin() + std::ptrdiff_t(index), reaction);
        entries_.emplace(std::pair(EntryKind::Reaction, index), entry);
    }

    void addPattern(const Value& entry, std::size_t index) {
        SandPattern pattern;
        const bool isRuleOnly = entry.kind() == formats::ValueKind::String;
        if (!isRuleOnly)
            readSandEntry(entry, pattern);
        pattern.rule = (isRuleOnly ? entry : entry.at("rule")).string();
        set_.patterns.insert(set_.patterns.begin() + std::ptrdiff_t(index), pattern);
        entries_.emplace(std::pair(EntryKind::Pattern, index), entry);
    }

    /// The TOML value that `diagnostic` refers to; empty for an entry of the base set.
    std::optional<Value> findValue(const sand::Diagnostic& diagnostic) const {
        const auto found = entries_.find({diagnostic.kind, diagnostic.index});
        if (found == entries_.end())
            return std::nullopt;
        const Value& entry = found->second;
        if (entry.kind() != formats::ValueKind::Object)
            return entry;
        return entry.find(diagnostic.field).value_or(entry);
    }

    /// Formats a warning with the same location prefix as an error at `value`.
    static std::string addLocation(const Value& value, const std::string& message) {
        try {
            value.failHere(message);
        } catch (const Error& error) {
            return error.what();
        }
    }

    Value root_;
    SandMaterials set_;
    std::vector<std::string> warnings_;
    std::map<std::pair<EntryKind, std::size_t>, Value> entries_;
};

} // namespace

SandMaterialFile readSandMaterials(const Source& source) {
    const formats::Document document = formats::parseToml(source);
    // An editor truncates a file before saving it, and reloading that as the bare set would erase a
    // world.
    if (document.valueCount() <= 1)
        document.text().failAt(0,
                               "the file is empty; for only empty and wall, say base = \"bare\"");
    return SandFileReader(document.root()).finish();
}

} // namespace wildfire
