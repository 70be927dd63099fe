#include "sand/cpu/rule_table.hpp"

#include "sand/materials/tree_lookup.hpp"

#include <algorithm>

namespace wildfire::sand {

CpuRuleTable::CpuRuleTable(const SandMaterials& set) : RuleTable(set) {
    if ((header().features & kHasPatterns) == 0 || header().outside >= FlatTrees::kIdCount)
        return;
    flatTrees_.root = appendFlatTree(header().root);
    flatTrees_.mirroredRoot = header().mirroredRoot == header().root
                                  ? flatTrees_.root
                                  : appendFlatTree(header().mirroredRoot);
}

uint CpuRuleTable::appendFlatTree(uint root) {
    static_assert(2 * (FlatTrees::kIdCount - 1 + kReservedIds) <= 1U << FlatTrees::kZShift);
    const uint outside = header().outside;
    const auto flatRoot = static_cast<uint>(words_.size());
    words_.resize(flatRoot + ((outside + 1) << FlatTrees::kXShift));
    for (uint x = 0; x <= outside; ++x) {
        for (uint y = 0; y <= outside; ++y) {
            for (uint z = 0; z <= outside; ++z) {
                const uint offset = (x << FlatTrees::kXShift) | (y << FlatTrees::kYShift) |
                                    (z << FlatTrees::kZShift);
                std::copy_n(&words_[host::findAction(words_, root, x, y, z, 0)],
                            2 * (outside + kReservedIds), &words_[flatRoot + offset]);
            }
        }
    }
    return flatRoot;
}

} // namespace wildfire::sand
