#pragma once

#include "sand/rule_table.hpp"

namespace wildfire::sand {

/// The pattern trees of a set with few materials, with a row of actions for every three materials.
/// A row's index is then computed in vector registers, where the tree needs three dependent loads
/// for each lane.
struct FlatTrees {
    static constexpr uint kIdCount = 8; ///< Including the outside.

    /// The shift of each cell's material in a row's offset. A row holds actions, and then products.
    static constexpr uint kZShift = 5;
    static constexpr uint kYShift = kZShift + 3;
    static constexpr uint kXShift = kYShift + 3;

    uint root = 0; ///< 0 if the set has too many materials, or no patterns.
    uint mirroredRoot = 0;
};

/// A compiled material set, with its FlatTrees after the words of rule/table.h.
class CpuRuleTable final : public RuleTable {
public:
    explicit CpuRuleTable(const SandMaterials& set);

    const FlatTrees& flatTrees() const { return flatTrees_; }

private:
    /// Returns the root of the copy.
    uint appendFlatTree(uint root);

    FlatTrees flatTrees_;
};

} // namespace wildfire::sand
