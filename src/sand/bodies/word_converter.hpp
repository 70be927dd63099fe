#pragma once

#include "sand/rule_table.hpp"
#include "sand/state.hpp"

namespace wildfire::sand {

/// Does to a word on the host what a change of the material set does to the grid.
class WordConverter {
public:
    /// `rules` must outlive it.
    WordConverter(const RuleTable& previous, const RuleTable& rules) : rules_(rules) {
        rules.appendKeptStates(previous, keptStates_);
        rules.appendNewIds(previous, newIds_);
    }

    SandWord convert(SandWord word) const {
        const std::uint32_t id = getCellMaterial(getCellWord(word));
        const bool keepsState = ((keptStates_[id / 32] >> (id % 32)) & 1U) != 0;
        return packWord(renumberCell(getCellWord(word), newIds_[id]),
                        keepsState ? getStateWord(word) : rules_.getNewState(newIds_[id]));
    }

private:
    const RuleTable& rules_;
    std::vector<std::uint32_t> keptStates_;
    std::vector<std::uint32_t> newIds_;
};

} // namespace wildfire::sand
