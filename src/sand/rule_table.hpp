#pragma once

#include "sand/cell.h"

#include <wildfire/sand/materials.hpp>

#include <memory>
#include <span>

namespace wildfire::sand {

/// A compiled material set. Safe to construct on any thread.
class RuleTable {
public:
    /// Throws at the first error in `set`.
    explicit RuleTable(const SandMaterials& set);
    virtual ~RuleTable() = default;
    RuleTable(const RuleTable&) = delete;
    RuleTable& operator=(const RuleTable&) = delete;

    const std::shared_ptr<const SandMaterials>& materials() const { return materials_; }
    const TableHeader& header() const { return header_; }
    std::span<const std::uint32_t> words() const { return words_; }
    virtual std::uint64_t bytes() const { return words().size_bytes(); }

    bool usesState() const { return (header_.features & kUsesState) != 0; }

    /// The state word of a cell that a stroke creates.
    std::uint32_t getNewState(std::uint32_t material) const {
        return getInitialState(words_[kProductsStart + material]);
    }

    /// Appends the kKeptStateWords of stroke_layout.h for a change from `previous`.
    void appendKeptStates(const RuleTable& previous, std::vector<std::uint32_t>& words) const;

    /// Appends this set's id for each material of `previous`, and then for the outside.
    void appendNewIds(const RuleTable& previous, std::vector<std::uint32_t>& ids) const;

protected:
    std::vector<std::uint32_t> words_;

private:
    std::shared_ptr<const SandMaterials> materials_;
    TableHeader header_;
};

using RuleTablePointer = std::shared_ptr<const RuleTable>;

} // namespace wildfire::sand
