// The links between the grid and the forest.
#pragma once

#include "world/link_context.hpp"

namespace wildfire::world {

class TreeLinks {
public:
    TreeLinks(const Ground& ground, ForestSim& forest);

    /// Each newly burning cell ignites the branches that its flame reaches.
    void lightTrees(const LinkContext& context, const FireTick& tick);

    /// Newly burning modules ignite cells; they and burnt-out modules drop ash.
    void runForestLinks(const LinkContext& context, std::span<const ForestEvent> events);

private:
    /// The geometry of a module.
    struct Branch {
        ForestPoint centre;
        ForestPoint foot; ///< Of its tree.
        float height = 0; ///< Metres above its tree's foot, as a ForestIgnition measures it.
    };

    void addFlame(const LinkContext& context, std::uint32_t cell, ForestIgnition flame, float tip);
    void markLit(std::uint32_t cell);

    /// `origin` is where the module's lines of sight start.
    void lightAround(const LinkContext& context, const ForestModule& module, Vector3 origin);
    void dropEmber(const LinkContext& context, std::uint32_t module, Vector3 origin);

    ForestSim& forest_;
    std::vector<Branch> branches_;            ///< Sorted by column, and then by height.
    std::vector<std::uint32_t> columnStarts_; ///< Each column's first index in `branches_`.

    // These last for one tick, and keep their storage.
    std::vector<const Branch*> visible_;
    std::vector<const Branch*> singleBranches_;
    std::vector<ForestChange> ignitions_;
    std::vector<std::uint32_t> lit_;
    std::vector<bool> isLit_; ///< For each cell, whether it is in `lit_`.
};

} // namespace wildfire::world
