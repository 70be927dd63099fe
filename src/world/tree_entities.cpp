#include "world/tree_entities.hpp"

#include "consequences/coordinator.hpp"
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::world {
namespace {

constexpr float kFootRadius = 0.002F; ///< Metres; of a felling that takes one tree.
constexpr float kCrewLitres = 10;     ///< On each square metre, for one use of water.
constexpr float kPulseReach = 1.5F;   ///< Cells from the centre of a blast's cell.
constexpr float kSparkHeight = 1;     ///< Metres above the ground that a spark ignites.

/// A grid can extend beyond the coordinates that a forest accepts.
bool isInForestRange(const ForestArea& area) {
    return std::max({std::abs(area.x), std::abs(area.z), area.radius}) <= kMaxForestCoordinate;
}

/// The whole of a tree, seen from above.
ForestArea getTreeArea(const Forest& forest, const ForestTree& tree) {
    ForestArea area = {tree.foot.x, tree.foot.z, kFootRadius};
    for (const ForestModule& module :
         forest.modules().subspan(tree.modules.first, tree.modules.count))
        area.radius =
            std::max(area.radius,
                     getLength(module.centre.x - area.x, module.centre.z - area.z) + kFootRadius);
    return area;
}

/// In percent. It is linear on each side of the fatal crown loss, which gives `lethalBurn`, so an
/// entity dies exactly when its tree does.
int computeTreeDamage(std::int64_t crownLoss, int lethalBurn) {
    const std::int64_t whole = forest::kCrownScale;
    const auto fatal = static_cast<std::int64_t>(forest::kFatalCrownLoss * forest::kCrownScale);
    if (crownLoss < fatal)
        return static_cast<int>(crownLoss * lethalBurn / fatal);
    const std::int64_t excess = std::min(crownLoss, whole) - fatal;
    return lethalBurn +
           static_cast<int>(excess * (consequences::kPercent - lethalBurn) / (whole - fatal));
}

} // namespace

std::vector<EntityId> createTreeEntities(const Forest& forest, const Ground& ground,
                                         const TreeTemplates& templates,
                                         Consequences& consequences) {
    consequences::Coordinator& coordinator = getImpl(consequences);
    const auto getTemplateName = [&](const ForestTree& tree) -> const std::string& {
        return tree.species == Species::Shrub ? templates.shrub : templates.tree;
    };
    for (const ForestTree& tree : forest.trees())
        requirePlantTemplate(coordinator.world(), getTemplateName(tree));
    requireEntityCapacity(coordinator.world(), forest.trees().size());

    std::vector<EntityId> entities(forest.trees().size());
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const ForestTree& tree = forest.trees()[index];
        if (const auto column = ground.findColumnUnder({tree.foot.x, tree.foot.y, tree.foot.z})) {
            const int layer = std::min(ground.tops[*column] + 1, ground.grid.depth() - 1);
            entities[index] = coordinator.addExternalPlant(getTemplateName(tree),
                                                           ground.getCell(*column, layer), index);
        }
    }
    return entities;
}

void syncTreeEntities(std::span<const EntityId> entities, const forest::Summary& summary,
                      ForestSim& forest, Consequences& consequences) {
    consequences::Coordinator& coordinator = getImpl(consequences);
    const consequences::World& world = coordinator.world();
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const EntityId entity = entities[index];
        const forest::TreeSummary& tree = summary.trees[index];
        if (!world.entities.contains(entity)) {
            const ForestPoint foot = forest.forest().trees()[index].foot;
            if (entity && tree.hasRoot != 0)
                forest.queue(ForestFelling{{foot.x, foot.z, kFootRadius}, false});
        } else if (tree.isFelled != 0) {
            if (world.entities.at(entity).isExternal)
                coordinator.demolishExternalPlant(entity);
        } else if (const int damage = computeTreeDamage(tree.crownLoss, world.rules.lethalBurn);
                   changesExternalPlant(world, entity, damage, tree.isBurning != 0)) {
            coordinator.burnExternalPlant(entity, damage, tree.isBurning != 0);
        }
    }
}

void applyConsequencesToForest(const ConsequenceTick& tick, const Consequences& consequences,
                               const Ground& ground, ForestSim& forest) {
    const consequences::World& world = getImpl(consequences).world();
    const float cellSize = ground.placement.cellSize;
    const auto getCellArea = [&](std::uint32_t cell, float radiusInCells) {
        const Vector3 centre = ground.getCellCentre(cell);
        return ForestArea{centre.x, centre.z, radiusInCells * cellSize};
    };
    const auto findTree = [&](EntityId entity) -> const ForestTree* {
        const std::span<const ForestTree> trees = forest.forest().trees();
        if (!world.entities.contains(entity) || !world.entities.at(entity).isExternal)
            return nullptr;
        const std::uint64_t index = world.entities.at(entity).user;
        return index < trees.size() ? &trees[index] : nullptr;
    };
    for (const CreatureEvent& event : tick.creatures) {
        if (event.kind != CreatureEvent::Kind::FoughtFire)
            continue;
        const CrewRules& crew = getCrewRules(world, consequences.state(event.creature).role);
        if (const ForestTree* tree = findTree(event.entity))
            forest.queue(ForestWater{getTreeArea(forest.forest(), *tree), kCrewLitres});
        const ForestArea splash = getCellArea(event.cell, static_cast<float>(crew.splash) + 0.5F);
        if (crew.loads > 0 && isInForestRange(splash))
            forest.queue(ForestWater{splash, kCrewLitres});
    }
    for (const Blast& blast : tick.blasts) {
        const ForestArea area = getCellArea(blast.cell, kPulseReach);
        const float height = ground.getCellCentre(blast.cell).y + area.radius -
                             forest.forest().ground().heightAt(area.x, area.z);
        if (world.rules.pulseHeat > 0 && height > 0 && isInForestRange(area))
            forest.queue(ForestIgnition{area, std::min(height, kMaxForestCoordinate)});
    }
    for (const Spark& spark : tick.sparks) {
        if (const ForestTree* tree = findTree(spark.entity))
            forest.queue(ForestIgnition{getTreeArea(forest.forest(), *tree), kSparkHeight});
    }
}

} // namespace wildfire::world
