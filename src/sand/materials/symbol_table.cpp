#include "sand/materials/symbol_table.hpp"

#include "base/format.hpp"
#include "sand/materials/symbols.hpp"

#include <algorithm>

namespace wildfire::sand {
namespace {

constexpr std::size_t kMaxNameLength = 64;
constexpr std::u32string_view kReservedSymbols = U"?/>";

bool isValidName(const std::string& name) {
    const std::u32string characters = fromUtf8(name).value_or(U"");
    const auto isValid = [](char32_t character) {
        return character == U' ' || isVisible(character);
    };
    return !characters.empty() && characters.size() <= kMaxNameLength &&
           std::ranges::all_of(characters, isValid);
}

} // namespace

SymbolTable::SymbolTable(const SandMaterials& set) {
    MaterialGroup wildcard = {.name = "anything"};
    for (std::size_t id = 0; id < set.materials.size(); ++id) {
        const EntryReporter reporter(set, EntryKind::Material, id);
        const MaterialGroup group = {set.materials[id].name, MaterialMask().set(id),
                                     static_cast<SandId>(id)};
        addName(group, reporter);
        addSymbol(set.materials[id].symbol, group, reporter);
        wildcard.members.set(id);
    }
    symbols_[kWildcard] = wildcard;

    for (std::size_t index = 0; index < set.classes.size(); ++index) {
        const SandClass& sandClass = set.classes[index];
        const EntryReporter reporter(set, EntryKind::Class, index);
        MaterialGroup group = {.name = sandClass.name};
        for (const std::string& member : sandClass.members) {
            if (!names_.contains(member))
                reporter.reject("members",
                                formatText("there is no material or earlier class \"{}\"", member));
            group.members |= names_.at(member).members;
        }
        addName(group, reporter);
        if (sandClass.symbol != 0)
            addSymbol(sandClass.symbol, group, reporter);
    }
}

void SymbolTable::addName(const MaterialGroup& group, const EntryReporter& reporter) {
    if (!isValidName(group.name))
        reporter.reject("",
                        formatText("a name must be 1 to {} visible characters", kMaxNameLength));
    if (!names_.try_emplace(group.name, group).second)
        reporter.reject("", "another material or class has that name");
}

void SymbolTable::addSymbol(char32_t symbol, const MaterialGroup& group,
                            const EntryReporter& reporter) {
    if (!isVisible(symbol) || kReservedSymbols.find(symbol) != std::u32string_view::npos)
        reporter.reject("symbol", "its symbol must be one visible character other than ?, / and >");
    const auto [entry, isNew] = symbols_.try_emplace(symbol, group);
    if (!isNew)
        reporter.reject("symbol", formatText(R"(its symbol "{}" already stands for "{}")",
                                             toUtf8(symbol), entry->second.name));
}

const MaterialGroup& SymbolTable::findByName(const std::string& name, const EntryReporter& reporter,
                                             const char* field) const {
    const auto entry = names_.find(name);
    if (entry == names_.end())
        reporter.reject(field, formatText("there is no material or class \"{}\"", name));
    return entry->second;
}

const MaterialGroup& SymbolTable::findBySymbol(char32_t symbol,
                                               const EntryReporter& reporter) const {
    const auto entry = symbols_.find(symbol);
    if (entry == symbols_.end())
        reporter.reject("rule",
                        formatText("no material or class has the symbol \"{}\"", toUtf8(symbol)));
    return entry->second;
}

SandId SymbolTable::findMaterial(const std::string& name, const EntryReporter& reporter,
                                 const char* field) const {
    const std::optional<SandId> id = findByName(name, reporter, field).material;
    if (!id)
        reporter.reject(field,
                        formatText("\"{}\" is a class, and {} needs one material", name, field));
    return *id;
}

} // namespace wildfire::sand
