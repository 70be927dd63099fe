#include "sand/rule_table.hpp"

#include "sand/materials/compiler.hpp"
#include "sand/stroke_layout.h"

namespace wildfire::sand {

RuleTable::RuleTable(const SandMaterials& set)
    : words_(compileTable(set)),
      materials_(std::make_shared<const SandMaterials>(set)),
      header_{words_[0], words_[1], words_[2], words_[3]} {}

void RuleTable::appendKeptStates(const RuleTable& previous,
                                 std::vector<std::uint32_t>& words) const {
    const std::size_t first = words.size();
    words.resize(first + kKeptStateWords);
    if (((header_.features ^ previous.header_.features) & kUsesState) != 0)
        return;
    // These fields give a state word its meaning.
    constexpr std::uint32_t kFields = kIsGas | kLevels | kHasMomentum | (3U << kCapacityShift);
    for (std::uint32_t id = 0; id < previous.header_.outside; ++id) {
        const std::optional<SandId> newId =
            materials_->find(previous.materials_->materials[id].name);
        if (newId &&
            ((words_[kPhysicsStart + *newId] ^ previous.words_[kPhysicsStart + id]) & kFields) == 0)
            words[first + (id / 32)] |= 1U << (id % 32);
    }
}

void RuleTable::appendNewIds(const RuleTable& previous, std::vector<std::uint32_t>& ids) const {
    for (const SandMaterial& material : previous.materials_->materials)
        ids.push_back(materials_->find(material.name).value_or(kSandEmpty));
    ids.push_back(header_.outside);
}

} // namespace wildfire::sand
