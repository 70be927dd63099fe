#include "sand/materials/compiler.hpp"

#include "base/checks.hpp"
#include "sand/materials/passes.hpp"
#include "sand/materials/tree_lookup.hpp"

namespace wildfire::sand {
namespace {

void checkBuiltInMaterials(const SandMaterials& set) {
    const std::vector<SandMaterial> builtIn = SandMaterials::bare().materials;
    for (std::size_t id = 0; id < builtIn.size(); ++id) {
        if (id >= set.materials.size() || set.materials[id].name != builtIn[id].name)
            fail(ErrorCode::InvalidArgument,
                 R"(a set must start with "empty" and "wall", as SandMaterials::bare() does)");
        SandMaterial withDefaultLook = set.materials[id];
        withDefaultLook.look = builtIn[id].look;
        if (withDefaultLook != builtIn[id])
            EntryReporter(set, EntryKind::Material, id).reject("", "only its look can be changed");
    }
    if (set.materials.size() > SandMaterials::kMaxMaterials)
        EntryReporter(set, EntryKind::Material, SandMaterials::kMaxMaterials)
            .reject("", formatText("a set holds at most {} materials, with empty and wall",
                                   SandMaterials::kMaxMaterials));
}

void markInertMaterials(CompilerState& state) {
    std::vector<std::uint32_t>& table = state.result.table;
    const TableHeader& header = state.header;
    for (std::uint32_t id = 0; id <= header.outside; ++id) {
        const bool hasLifetime = ((table[kTraitsStart + id] >> kAgeingShift) & kRateMax) != 0;
        const bool reacts = table[kReactionsStart + (id * state.rowWords()) + id] != 0;
        const bool hasPattern = (header.features & kHasPatterns) != 0 &&
                                table[host::findAction(table, header.root, id, id, id, id)] != 0;
        if (!hasLifetime && !reacts && !hasPattern)
            table[kPhysicsStart + id] |= kIsInertInBulk;
    }
}

} // namespace

Compilation compile(const SandMaterials& set) {
    checkBuiltInMaterials(set);
    CompilerState state = {.set = set, .symbols = SymbolTable(set)};
    state.header.outside = static_cast<std::uint32_t>(set.materials.size());
    state.result.table.resize(kReactionsStart + (state.rowWords() * state.rowWords()));
    addTraits(state);
    addPhysics(state);
    addReactions(state);
    addPatterns(state);
    markInertMaterials(state);

    const TableHeader& header = state.header;
    std::ranges::copy(std::array{header.outside, header.features, header.root, header.mirroredRoot},
                      state.result.table.begin());
    return std::move(state.result);
}

std::vector<std::uint32_t> compileTable(const SandMaterials& set) {
    return compile(set).table;
}

} // namespace wildfire::sand
