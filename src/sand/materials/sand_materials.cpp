#include <wildfire/sand/materials.hpp>

#include "base/checks.hpp"
#include "sand/materials/compiler.hpp"

#include <algorithm>

namespace wildfire {
namespace {

template <typename Key, typename Field>
std::optional<SandId> findId(const std::vector<SandMaterial>& materials, const Key& key,
                             Field field) {
    const auto found = std::ranges::find(materials, key, field);
    if (found == materials.end())
        return std::nullopt;
    return static_cast<SandId>(found - materials.begin());
}

} // namespace

SandMaterials SandMaterials::bare() {
    return {.materials = {{.name = "empty",
                           .symbol = U'.',
                           .phase = SandPhase::Gas,
                           .density = 1,
                           .speed = 1,
                           .look = {.colour = {0, 0, 0}, .grain = 0, .opacity = 0}},
                          {.name = "wall",
                           .symbol = U'#',
                           .look = {.colour = {0x5C, 0x60, 0x6C}, .grain = 0.1}}}};
}

SandMaterials SandMaterials::classic() {
    SandMaterials set = bare();
    set.materials.push_back(
        {.name = "sand", .symbol = U's', .look = {.colour = {0xE2, 0xBE, 0x72}, .grain = 0.3}});
    set.patterns = {{"s./.. > ../s."}, {"ss/s. > s./ss"}, {"ss/.. > ../ss"},
                    {"s./.s > ../ss"}, {"s./s. > ../ss"}, {"s#/.. > .#/s."},
                    {"s#/.# > .#/s#"}, {"s./.# > ../s#"}, {"s./#. > ../#s"}};
    return set;
}

std::optional<SandId> SandMaterials::find(std::string_view name) const {
    return findId(materials, name, &SandMaterial::name);
}

std::optional<SandId> SandMaterials::findSymbol(char32_t symbol) const {
    return findId(materials, symbol, &SandMaterial::symbol);
}

SandId SandMaterials::id(std::string_view name) const {
    if (const std::optional<SandId> found = find(name))
        return *found;
    std::string names;
    for (const SandMaterial& material : materials)
        names += (names.empty() ? "" : ", ") + material.name;
    fail(ErrorCode::InvalidArgument, "there is no material \"{}\"; the set has {}", name, names);
}

std::vector<std::string> SandMaterials::validate() const {
    std::vector<std::string> warnings;
    for (const sand::Diagnostic& warning : sand::compile(*this).warnings)
        warnings.push_back(warning.message);
    return warnings;
}

} // namespace wildfire
