// Resolves the names and symbols of a set to materials.
#pragma once

#include "sand/materials/diagnostics.hpp"

#include <bitset>
#include <map>
#include <string>

namespace wildfire::sand {

using MaterialMask = std::bitset<256>;

struct MaterialGroup {
    std::string name;
    MaterialMask members;
    std::optional<SandId> material; ///< Empty for a class.
};

class SymbolTable {
public:
    static constexpr char32_t kWildcard = U'?';

    /// Throws CompileError for a name or symbol that is invalid, duplicate or unknown.
    explicit SymbolTable(const SandMaterials& set);

    /// These throw CompileError through `reporter` if there is no match.
    const MaterialGroup& findByName(const std::string& name, const EntryReporter& reporter,
                                    const char* field) const;
    const MaterialGroup& findBySymbol(char32_t symbol, const EntryReporter& reporter) const;
    SandId findMaterial(const std::string& name, const EntryReporter& reporter,
                        const char* field) const;

private:
    void addName(const MaterialGroup& group, const EntryReporter& reporter);
    void addSymbol(char32_t symbol, const MaterialGroup& group, const EntryReporter& reporter);

    std::map<std::string, MaterialGroup> names_;
    std::map<char32_t, MaterialGroup> symbols_;
};

} // namespace wildfire::sand
